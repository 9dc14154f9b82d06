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
from cribbage.coach.stats.written_figures import MOVES_A_DEAL
from cribbage.notation.written_game import WrittenGame
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.store import history, progress
from cribbage.store.history import UnreadableGame
from cribbage.store.record import Record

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
        your_seats = figures.your_seats()
        own_games = list(your_seats)
        graded_games = figures.graded(own_games, must_grade=own_games[-_NEWEST_GRADED:])
    names = []
    for number, graded in reversed(graded_games.items()):
        for skill in graded.skills:
            if skill.seat == your_seats[number]:
                names += [f"{graded.id} {move}" for move in skill.mistakes]
    # A copied save that was finished twice puts the same early moves in the history twice.
    return list(dict.fromkeys(names))


def _puzzle(name: str) -> Puzzle | None:
    """Return the position in which a mistake was made, as a puzzle.

    Return None if its game has gone from the history, or if today's expert finds no error in it.
    """
    game_id, _, digits = name.rpartition(" ")
    with suppress(UnreadableGame, IndexError, ValueError), history.reading() as games:
        number = games.numbers_of(game_id)[-1]
        if number in games.written_numbers():
            view, chosen = _written_choice(games.parse_kept_game(number), int(digits))
        else:
            view, chosen = _played_choice(games.game(number), int(digits))
        if view and grading.is_gradable(view):
            graded = grading.grade(view, chosen)
            if graded.is_error:
                return Puzzle(view, graded.ratings)
    return None


def _played_choice(record: Record, move_number: int) -> tuple[View | None, Cards]:
    """Return the view from which a move was made, and the cards that its player chose alone."""
    move = record.game.moves[move_number]
    view = record.rewound(move_number).view(move.seat)
    # If the tutor spoke, the mistake is what the player chose before the warning.
    return view, record.first_choices.get(move_number, move.cards)


def _written_choice(text: WrittenGame, move_number: int) -> tuple[View | None, Cards]:
    """Return the same for a written game. There is no view if it is no longer the player's own."""
    from cribbage.coach.review import written_review
    from cribbage.notation import replaying

    deal_number, number_in_deal = divmod(move_number, MOVES_A_DEAL)
    deal = replaying.replayed(text)[deal_number - 1]
    view, chosen = _played_choice(written_review.as_record(text, deal), number_in_deal)
    return deal.known_part_of(view) if view and view.seat == text.seat else None, chosen
