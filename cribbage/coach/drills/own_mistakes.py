"""Brings back a player's own costly choices, spaced by the FSRS scheduler."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from fsrs import Card, Rating, Scheduler

from cribbage.coach import grading
from cribbage.coach.drills.problems import Puzzle
from cribbage.coach.stats.cached_figures import CachedFigures, Progress
from cribbage.store import history, progress
from cribbage.store.history import UnreadableGame

_AT_ONCE = (timedelta(0),)
"""One that is still wrong comes back in the very next drill."""
_SCHEDULER = Scheduler(learning_steps=_AT_ONCE, relearning_steps=_AT_ONCE, enable_fuzzing=False)
_NEWEST_GRADED = 5
"""Only so many of the latest games are graded before a drill, if they have not been."""
_DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
"""What the scheduler raises for a card that is not one of its own."""


def _card(stored: str, now: datetime) -> Card | None:
    """None if it is damaged, which some cards show only when they are scheduled."""
    with suppress(*_DAMAGE):
        card = Card.from_json(stored)
        _SCHEDULER.review_card(card, Rating.Good, max(now, card.due))
        return card
    return None


def damaged(now: datetime) -> int:
    return sum(_card(stored, now) is None for stored in progress.kept("mistake").values())


def due(now: datetime, bar: Progress) -> Iterator[tuple[str, Puzzle]]:
    """Those whose time has come, longest waiting first; then new ones, from the latest game.

    A mistake is named by its game's id and its move's number.
    """
    stored = progress.kept("mistake")
    cards = {name: card for name in stored if (card := _card(stored[name], now))}
    waiting = sorted((card.due, name) for name, card in cards.items() if card.due <= now)
    for name in [*(name for _, name in waiting), *(n for n in _mistakes(bar) if n not in cards)]:
        if puzzle := _puzzle(name):
            yield name, puzzle


def _mistakes(bar: Progress) -> list[str]:
    with history.reading() as games:
        cached = CachedFigures(games, bar)
        own = [number for number, game in cached.summaries.items() if game.your_seat is not None]
        graded = cached.graded(own, own[-_NEWEST_GRADED:])
    names = (
        f"{game.id} {move}"
        for number, game in reversed(graded.items())
        for skill in game.skills
        if skill.seat == cached.summaries[number].your_seat
        for move in skill.mistakes
    )
    return list(dict.fromkeys(names))


def _puzzle(name: str) -> Puzzle | None:
    """None if its game has gone from the history, or if today's expert finds no error in it."""
    game_id, _, move = name.rpartition(" ")
    with suppress(UnreadableGame, IndexError, ValueError), history.reading() as games:
        record = games.game(games.numbers_of(game_id)[-1])
        made = record.game.moves[int(move)]
        view = record.rewound(int(move)).view(made.seat)
        if view.ask == "discard" or view.has_choice:
            graded = grading.grade(view, record.first_choices.get(int(move), made.cards))
            return Puzzle(view, graded.ratings) if graded.is_error else None
    return None


def answered(name: str, correct: bool, now: datetime) -> None:
    card = _card(progress.kept("mistake").get(name, ""), now) or Card(card_id=0)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if correct else Rating.Again, now)
    progress.keep("mistake", name, card.to_json())
