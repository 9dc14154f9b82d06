"""Brings back a player's own costly choices as puzzles, at the times that FSRS schedules.

FSRS is a library for spaced repetition, and keeps a flashcard for each mistake that has been asked.
A mistake's name is its game's id and its move's number, with a space between them.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from fsrs import Card as Flashcard
from fsrs import Rating, Scheduler

from cribbage.coach import grading
from cribbage.coach.drills.problems import Puzzle
from cribbage.coach.stats.cached_figures import CachedFigures, ProgressBar
from cribbage.store import history, progress
from cribbage.store.history import UnreadableGame

_AT_ONCE = (timedelta(0),)
"""A mistake that is made again comes back in the very next drill."""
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
"""The scheduler may raise any of these for a flashcard that is damaged."""


def due(now: datetime, bar: ProgressBar) -> Iterator[tuple[str, Puzzle]]:
    """Yield the name and the puzzle of each mistake that should be asked now.

    Those whose time has come are first, with the longest waiting at the front. Those that were
    never asked follow, from the latest game back.
    """
    flashcards = _sound_flashcards(now)
    overdue = [name for name, flashcard in flashcards.items() if flashcard.due <= now]
    overdue.sort(key=lambda name: (flashcards[name].due, name))
    never_asked = [name for name in _mistakes_in_history(bar) if name not in flashcards]
    for name in overdue + never_asked:
        if puzzle := _puzzle(name):
            yield name, puzzle


def record_answer(name: str, correct: bool, now: datetime) -> None:
    """Schedule when a mistake is next asked, given how it has just been answered."""
    stored = progress.kept("mistake").get(name, "")
    flashcard = _read_flashcard(stored, now) or Flashcard(card_id=0)
    rating = Rating.Good if correct else Rating.Again
    flashcard, _ = _SCHEDULER.review_card(flashcard, rating, now)
    progress.keep("mistake", name, flashcard.to_json())


def count_damaged(now: datetime) -> int:
    """Return how many stored flashcards cannot be used. Their mistakes are asked as new ones."""
    return len(progress.kept("mistake")) - len(_sound_flashcards(now))


def _sound_flashcards(now: datetime) -> dict[str, Flashcard]:
    """Return the stored flashcards that are not damaged, by the name of the mistake."""
    flashcards = {}
    for name, stored in progress.kept("mistake").items():
        if flashcard := _read_flashcard(stored, now):
            flashcards[name] = flashcard
    return flashcards


def _read_flashcard(stored: str, now: datetime) -> Flashcard | None:
    """Return the flashcard that this JSON holds, or None if it is damaged."""
    with suppress(*_DAMAGE):
        flashcard = Flashcard.from_json(stored)
        # Some damage shows only when a flashcard is scheduled, so try that and drop the result.
        _SCHEDULER.review_card(flashcard, Rating.Good, max(now, flashcard.due))
        return flashcard
    return None


def _mistakes_in_history(bar: ProgressBar) -> list[str]:
    """Return the names of the player's own mistakes in graded games, from the latest game back."""
    with history.reading() as games:
        figures = CachedFigures(games, bar)
        summaries = figures.summaries
        own_games = [number for number, game in summaries.items() if game.your_seat is not None]
        graded_games = figures.graded(own_games, must_grade=own_games[-_NEWEST_GRADED:])
    names = []
    for number, graded in reversed(graded_games.items()):
        for skill in graded.skills:
            if skill.seat == summaries[number].your_seat:
                names += [f"{graded.id} {move}" for move in skill.mistakes]
    # A copied save that was finished twice puts the same early moves in the history twice.
    return list(dict.fromkeys(names))


def _puzzle(name: str) -> Puzzle | None:
    """Return the position in which a mistake was made, as a puzzle.

    Return None if its game has gone from the history, or if today's expert finds no error in it.
    """
    game_id, _, digits = name.rpartition(" ")
    with suppress(UnreadableGame, IndexError, ValueError), history.reading() as games:
        move_number = int(digits)
        record = games.game(games.numbers_of(game_id)[-1])
        move = record.game.moves[move_number]
        view = record.rewound(move_number).view(move.seat)
        if grading.is_gradable(view):
            # If the tutor spoke, the mistake is what the player chose before the warning.
            chosen = record.first_choices.get(move_number, move.cards)
            graded = grading.grade(view, chosen)
            if graded.is_error:
                return Puzzle(view, graded.ratings)
    return None
