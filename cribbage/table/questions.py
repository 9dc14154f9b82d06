"""What a player is being asked, and which commands apply. Every screen draws this one value."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from cribbage.rules.terms import Terms
from cribbage.rules.view import View

Kind = Literal[
    "discard", "play", "claim",  # The player's own move.
    "confirm", "pause",  # Something to read, until they go on or for a moment.
    "wait",  # For other people's moves, or for the server.
    "lobby", "another", "rematch",  # Before a game; whether to play on; for the others to say.
]  # fmt: skip
CommandName = Literal["hint", "say", "sit", "start", "remove", "computer", "reopen", "withdraw"]
NO_HINTS = "The host has not allowed hints at this table."
TOO_SOON = (
    "A computer can stand in once a player has been away a minute, or kept you waiting three."
)


class Question(NamedTuple):
    kind: Kind
    view: View | None = None
    awaited: tuple[int, ...] = ()
    """The people for whom the table waits."""
    commands: frozenset[CommandName] = frozenset()

    @property
    def is_move(self) -> bool:
        return self.kind in ("discard", "play", "claim")

    @property
    def is_forced(self) -> bool:
        """A person at a screen is not asked for such a card. It plays itself."""
        return bool(self.kind == "play" and self.view and not self.view.has_choice)

    def is_still(self, earlier: "Question") -> bool:
        """Whether it is the same question, though others may have discarded meanwhile."""
        if self.view and earlier.view:
            waiting = earlier.view.waiting if self.is_move else self.view.waiting
            return (self.kind, replace(self.view, waiting=waiting)) == (earlier.kind, earlier.view)
        return self.kind == earlier.kind


def must_choose(view: View, terms: Terms) -> bool:
    """Whether the table waits for the person with this view. Unclaimed hands count themselves."""
    return view.seat in view.waiting and (view.ask != "show" or terms.claims(view.seat))


def in_game(view: View, terms: Terms) -> Question:
    people = [seat for seat in view.waiting if terms.seats[seat]]
    awaited = tuple(seat for seat in people if not view.showing or terms.claims(seat))
    kind: Kind
    if view.ask == "over":
        kind = "another"
    elif must_choose(view, terms):
        kind = "claim" if view.ask == "show" else view.ask
    elif view.showing and terms.counting == "confirm":
        kind = "confirm"
    else:
        kind = "wait" if awaited else "pause"
    return Question(kind, view, awaited, frozenset(["hint"] if terms.hints else []))
