"""Works out what a player is being asked. The terminal and the page both draw the result."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from cribbage.rules.terms import Terms
from cribbage.rules.view import View

Kind = Literal[
    "discard",  # Choose cards for the crib.
    "play",  # Choose a card to play.
    "claim",  # Count your own hand or crib.
    "confirm",  # Read the count of a hand, and say when to go on.
    "pause",  # Watch for a moment, while the host makes an automatic move.
    "wait",  # Wait for another person's move, or for the server.
    "lobby",  # Wait for the first game to start.
    "another",  # Say whether to play another game.
    "rematch",  # Wait for the others to agree to another game.
]
CommandName = Literal[
    "hint", "say", "sit", "partner", "stay", "start", "remove", "computer", "reopen", "withdraw",
]  # fmt: skip
NO_HINTS = "The host has not allowed hints at this table."
TOO_SOON = (
    "A computer can stand in once a player has been away a minute, or kept you waiting three."
)


class Question(NamedTuple):
    """What is wanted of one player just now, and the commands that they may type meanwhile."""

    kind: Kind
    view: View | None = None
    """The player's view of the game, if the question is about a position."""
    awaited: tuple[int, ...] = ()
    """The seats of the people whose choice the table is waiting for."""
    commands: frozenset[CommandName] = frozenset()

    @property
    def is_move(self) -> bool:
        """Return whether the answer is the player's own move."""
        return self.kind in ("discard", "play", "claim")

    @property
    def is_forced(self) -> bool:
        """Return whether it is a play with no real choice, which a screen makes by itself."""
        return self.kind == "play" and self.view is not None and not self.view.has_choice

    def is_same_as(self, earlier: "Question") -> bool:
        """Return whether the earlier question still stands, so that its prompt can stay open."""
        if self.kind != earlier.kind:
            return False
        if self.view is None or earlier.view is None:
            return True  # There are no positions to compare, so the kind decides.
        if self.is_move:
            return is_same_turn(self.view, earlier.view)
        return self.view == earlier.view


def is_same_turn(view: View, earlier: View) -> bool:
    """Return whether two views are the same, except that others may have discarded in between."""
    return replace(view, waiting=earlier.waiting) == earlier


def must_choose(view: View, terms: Terms) -> bool:
    """Return whether the table is waiting for a choice by the person with this view."""
    if view.seat not in view.waiting:
        return False
    # A hand is counted automatically, unless its owner has to claim it.
    return view.ask != "show" or terms.claims(view.seat)


def in_game(view: View, terms: Terms) -> Question:
    """Return the question for the person with this view of a game."""
    # Only people are awaited. A computer's seat has no name, and its move is automatic.
    awaited = [seat for seat in view.waiting if terms.seats[seat]]
    if view.showing:
        awaited = [seat for seat in awaited if terms.claims(seat)]
    kind: Kind
    if view.ask == "over":
        kind = "another"
    elif must_choose(view, terms):
        kind = "claim" if view.ask == "show" else view.ask
    elif view.showing and terms.counting == "confirm":
        kind = "confirm"
    elif awaited:
        kind = "wait"
    else:
        kind = "pause"
    commands: list[CommandName] = ["hint"] if terms.hints else []
    return Question(kind, view, awaited=tuple(awaited), commands=frozenset(commands))
