"""Brings back a player's own costly choices, spaced by the FSRS scheduler."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from fsrs import Card, Rating, Scheduler

from cribbage.coach import grading
from cribbage.coach.cached_figures import CachedFigures, Progress
from cribbage.coach.drills import Puzzle
from cribbage.store import history, progress
from cribbage.store.history import UnreadableGame

_AT_ONCE = (timedelta(0),)
"""One that is still wrong comes back in the very next drill."""
_SCHEDULER = Scheduler(learning_steps=_AT_ONCE, relearning_steps=_AT_ONCE, enable_fuzzing=False)
_MOST_NEW_GAMES = 5
"""Of the games that are not graded yet, only the last few are graded before a drill."""


def _cards() -> dict[str, Card]:
    cards = {}
    for name, stored in progress.kept("mistake").items():
        with suppress(KeyError, TypeError, ValueError):
            cards[name] = Card.from_json(stored)
    return cards


def due(now: datetime, bar: Progress) -> Iterator[tuple[str, Puzzle]]:
    """Those whose time has come, longest waiting first; then new ones, from the latest game."""
    with history.reading() as games:
        cached = CachedFigures(games, bar)
        own = [n for n, game in cached.tallies.items() if game.people == 1 or game.you is not None]
        graded = cached.graded(own, _MOST_NEW_GAMES)
    found_at = {
        f"{game.id} {move}": (number, move)
        for number, game in reversed(graded.items())
        for move in game.mistakes
    }
    cards = _cards()
    waiting = sorted((card.due, name) for name, card in cards.items() if card.due <= now)
    for name in [
        *(name for _, name in waiting if name in found_at),
        *(n for n in found_at if n not in cards),
    ]:
        number, move = found_at[name]
        with suppress(UnreadableGame, IndexError):
            with history.reading() as games:
                record = games.game(number)
            view = record.rewound(move).view(record.game.moves[move].seat)
            yield name, Puzzle(view, grading.rate(view))


def answered(name: str, correct: bool, now: datetime) -> None:
    card = _cards().get(name) or Card(card_id=0)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if correct else Rating.Again, now)
    progress.keep("mistake", name, card.to_json())
