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


def keep(text: str, seat: str | None, game: WrittenGame, in_play: Record | None) -> Keeping:
    """Keep a text, which reads as `game` for the player named `seat`.

    It replaces an earlier copy of the same game. One that was played here is not kept, and that
    includes the saved game that is `in_play`.
    """
    with history.writing() as games:
        saved = [(None, in_play.game.setup)] if in_play else []
        for number, setup in chain(games.setups(), saved):
            if _was_dealt_here(game, setup):
                return Keeping(Outcome.PLAYED_HERE, number)
        if number := _number_of_copy(games, game):
            games.replace_written(number, replace(games.written(number), text=text, seat=seat))
            return Keeping(Outcome.REPLACED, number)
        kept = KeptGame(id=random_text(), kept=date.today(), seat=seat, text=text)
        return Keeping(Outcome.ADDED, games.add_written(kept))


def _was_dealt_here(game: WrittenGame, setup: Setup) -> bool:
    """Say whether a written game starts with the hands that this setup deals first."""
    deal = next(event for event in Game(setup).events if isinstance(event, events.Deal))
    return sameness.starts_with_hands(game, [hand or () for hand in deal.hands])


def _number_of_copy(games: History, game: WrittenGame) -> int | None:
    """Return the number of the newest kept game that starts with the same deal, if any does."""
    for number in reversed(games.written_numbers()):
        with suppress(UnreadableGame):
            if sameness.is_same_game(games.written_game(number), game):
                return number
    return None
