"""Holds one game at a private table as a guest knows it, and checks it once it is over."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribbage.rules import shuffle
from cribbage.rules.events import Claim, Discard, End, Event, Hidden, Play, seen_by
from cribbage.rules.terms import Terms
from cribbage.rules.view import View
from cribbage.store.record import Record
from cribbage.table.messages import Update


class SeenGame:
    """The events of one game that a guest has received, and how far the player has read them.

    The server may be several moves ahead of a player who is still reading the count of a hand.
    So `terms`, `view` and `events`, which make this a `Seat`, go only as far as the screen has.
    """

    def __init__(self, first: Update) -> None:
        self.number = first.game
        self.received = list(first.events)
        self.shown = first
        """The update that is on the screen."""
        self.is_dismissed = False
        """Whether the player has finished reading that update."""
        self.seats = first.terms.seats
        """The players' names as they are now. A seat can change hands between two updates."""

    def show(self, update: Update) -> None:
        self.shown = update
        self.is_dismissed = False

    @property
    def terms(self) -> Terms:
        return replace(self.shown.terms, seats=self.seats)

    def view(self) -> View:
        return self.shown.view

    def events(self, since: int = 0) -> Sequence[Event]:
        return self.received[since : self.events_shown]

    @property
    def events_shown(self) -> int:
        """Return how many of the game's events have reached the screen."""
        return self.shown.since + len(self.shown.events)

    @property
    def has_received_the_end(self) -> bool:
        return isinstance(self.received[-1], End)

    @property
    def has_chosen_since_shown(self) -> bool:
        """Return whether this seat has made a choice later than the position on the screen."""
        last_choice = last_choice_index(self.received, self.shown.view.seat)
        # In a replay, the server says so with `answered` before the choice itself has come.
        return self.shown.answered or last_choice >= self.events_shown

    @property
    def is_read_to_the_finish(self) -> bool:
        """Return whether the screen has reached the end of the game, and of any match."""
        last_shown = self.received[self.events_shown - 1]
        if not isinstance(last_shown, End):
            return False
        match = self.terms.match
        return match is None or match.after(last_shown).winner is not None

    def own_choices(self, since: int, until: int) -> list[Discard | Play]:
        """Return this seat's discards and plays among the events in that range."""
        return [
            event
            for event in self.received[since:until]
            if isinstance(event, Discard | Play) and event.seat == self.shown.view.seat
        ]


def last_choice_index(log: Sequence[Event], seat: int) -> int:
    """Return the index of that seat's last discard, play or claim, or -1 if it has none."""
    for index in reversed(range(len(log))):
        event = log[index]
        if isinstance(event, Discard | Play | Claim) and event.seat == seat:
            return index
    return -1


def is_genuine(record: Record, seat: int, fingerprint: str | None, seen: SeenGame | None) -> bool:
    """Return whether a finished game, replayed from its seed, is the one that this seat was shown.

    `fingerprint` is the one shown before the game's first move, and `seen` has the events that
    were received. Either is None if the guest missed it, and that check is then left out.
    """
    game = record.game
    if not game.end or seat not in record.people:
        return False
    if fingerprint is not None and fingerprint != shuffle.fingerprint(game.setup.seed):
        return False
    return seen is None or _visible(seen.received, seat) == _visible(game.events, seat)


def _visible(log: Sequence[Event], seat: int) -> list[Event]:
    """Return the events as that seat sees them, leaving out any that this release cannot read."""
    return [event for event in seen_by(log, seat) if not isinstance(event, Hidden)]
