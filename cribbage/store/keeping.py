"""Adds a written game to the history, so that no game is there twice."""

from contextlib import suppress
from datetime import date
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.notation import sameness
from cribbage.notation.written_game import WrittenGame
from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.store import history
from cribbage.store.history import History, UnreadableGame
from cribbage.store.kept_game import KeptGame
from cribbage.store.record import Record, random_text


class Outcome(Enum):
    """What came of keeping a game."""

    ADDED = auto()
    REPLACED = auto()
    PLAYED_HERE = auto()


class Keeping(NamedTuple):
    """The outcome of keeping a game, and its number in the history if it has one."""

    outcome: Outcome
    number: int | None


def keep(text: str, seat_name: str | None, game: WrittenGame, in_play: Record | None) -> Keeping:
    """Store a written game's text in the history, in place of any earlier copy of that game.

    `game` is what the text says, when read for the player whom `--seat` called `seat_name`.
    A game that this program dealt is not stored, whether it is in the history or still `in_play`.
    """
    with history.writing() as games:
        unnumbered = [(None, in_play.game.setup)] if in_play else []
        for number, setup in chain(games.setups(), unnumbered):
            if _was_dealt_here(game, setup):
                return Keeping(Outcome.PLAYED_HERE, number)
        if number := _number_of_copy(games, game):
            games.replace_written(
                number, replace(games.kept_game(number), text=text, seat=seat_name)
            )
            return Keeping(Outcome.REPLACED, number)
        kept = KeptGame(id=random_text(), kept=date.today(), seat=seat_name, text=text)
        return Keeping(Outcome.ADDED, games.add_written(kept))


def _was_dealt_here(game: WrittenGame, setup: Setup) -> bool:
    """Return whether a written game starts with the hands that this setup deals first."""
    deal = next(event for event in Game(setup).events if isinstance(event, events.Deal))
    return sameness.starts_with_hands(game, [hand or () for hand in deal.hands])


def _number_of_copy(games: History, game: WrittenGame) -> int | None:
    """Return the number of the newest kept game that starts with the same deal, if any does."""
    for number in reversed(games.written_numbers()):
        with suppress(UnreadableGame):
            if sameness.is_same_game(games.parse_kept_game(number), game):
                return number
    return None
