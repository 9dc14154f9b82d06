"""One game at a private table, as far as a guest has been told it, and as far as they have read."""

from collections.abc import Sequence

from cribbage.rules import events, shuffle
from cribbage.rules.terms import Terms
from cribbage.rules.view import View
from cribbage.store.record import Record
from cribbage.table.messages import Update


class SeenGame:
    """It is a `Seat` for the screen, which gets only what has been `shown`."""

    def __init__(self, first: Update) -> None:
        self.number, self.received = first.game, list(first.events)
        self.shown = first

    @property
    def terms(self) -> Terms:
        return self.shown.terms

    @property
    def read(self) -> int:
        return self.shown.since + len(self.shown.events)

    @property
    def is_overtaken(self) -> bool:
        """Whether the seat has made a choice since what is shown, so there is no use in pausing."""
        return self.shown.answered or last_choice(self.received, self.shown.view.seat) >= self.read

    @property
    def is_the_last(self) -> bool:
        """Whether it has been read to its end, and leaves no match to go on with."""
        end, match = self.received[self.read - 1], self.terms.match
        return isinstance(end, events.End) and not (match and match.after(end).winner is None)

    def own_choices(self, since: int, until: int) -> list[events.Discard | events.Play]:
        log = self.received[since:until]
        choices = (event for event in log if isinstance(event, events.Discard | events.Play))
        return [choice for choice in choices if choice.seat == self.shown.view.seat]

    def view(self) -> View:
        return self.shown.view

    def events(self, since: int = 0) -> Sequence[events.Event]:
        return self.received[since : self.read]


def last_choice(log: Sequence[events.Event], seat: int) -> int:
    """The number of the event in which that seat last chose anything, or else -1."""
    for number in reversed(range(len(log))):
        event = log[number]
        if isinstance(event, events.Discard | events.Play | events.Claim) and event.seat == seat:
            return number
    return -1


def checks_out(record: Record, seat: int, fingerprint: str | None, seen: SeenGame | None) -> bool:
    """Whether a finished game, replayed from its seed, is the one that this seat was shown."""
    game = record.game
    if not game.end or seat not in record.people:
        return False
    if fingerprint not in (None, shuffle.fingerprint(game.setup.seed)):
        return False
    return not seen or _known(seen.received, seat) == _known(game.events, seat)


def _known(log: Sequence[events.Event], seat: int) -> list[events.Event]:
    """Without any events that a later release has added."""
    return [event for event in events.seen_by(log, seat) if not isinstance(event, events.Hidden)]
