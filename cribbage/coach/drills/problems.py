"""Positions to practise on. They come from real deals, and each has one clearly best answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple

from cribbage.coach import grading
from cribbage.engine import odds
from cribbage.engine.levels import choose
from cribbage.engine.ratings import Rating
from cribbage.rules import shuffle
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.game import Game
from cribbage.rules.moves import Move, Stage
from cribbage.rules.scoring import HAND_SIZE, Part, rank_points, total
from cribbage.rules.setup import Setup
from cribbage.rules.view import Showing, View

_CLEAR = 0.01
"""Every other answer loses at least this much."""
_KINDS = ("fifteen", "pair", "run", "flush", "nobs")
RIGHT_TO_MOVE_UP = 3
_MOST_POINTS = (4, 8, 12, 29)
"""At each level of difficulty."""
_TRIES = 60
_NEAR_HOME = range(108, 120)
"""The scores at which an endgame starts."""


class Puzzle(NamedTuple):
    view: View
    ratings: Sequence[Rating]


def puzzles(seed: str, stage: Stage) -> Iterator[Puzzle]:
    """One from a deal at most. To be quick, the expert pegs only where it looks for one."""
    for number in count():
        game, used = Game(Setup(f"{seed}/{stage}/{number}")), 0
        while not game.end:
            view = game.view(game.waiting[0])
            cards = choose("normal", view) if view.ask == "play" else ()
            wanted = view.ask == stage and used < game.deal_number
            if view.ask == "discard" or (wanted and view.has_choice):
                ratings = grading.rate(view)
                cards = ratings[0].cards
                if wanted and _is_clear(view, ratings):
                    used = game.deal_number
                    yield Puzzle(view, ratings)
            game.apply(Move(view.seat, view.ask, cards))


def endgames(seed: str) -> Iterator[Puzzle]:
    """Discards and plays in turn, where the choice with the most points is clearly not the best."""
    stages: tuple[Stage, ...] = ("discard", "play")
    for found in zip(*(_where_the_score_decides(seed, stage) for stage in stages), strict=True):
        yield from found


def _where_the_score_decides(seed: str, stage: Stage) -> Iterator[Puzzle]:
    for number in count():
        name = f"{seed}/endgame/{stage}/{number}"
        game = Game(Setup(name, scores=tuple(Random(name).choices(_NEAR_HOME, k=2))))
        while game.ask in ("discard", stage):
            view = game.view(game.waiting[0])
            if view.ask == stage and view.has_choice:
                ratings = grading.rate(view)
                richest = max(ratings, key=lambda rating: rating.points)
                if grading.Grade(view, richest, ratings).is_costly and _is_clear(view, ratings):
                    yield Puzzle(view, ratings)
                    break
            game.apply(Move(view.seat, view.ask, choose("normal", view)))


def _is_clear(view: View, ratings: Sequence[Rating]) -> bool:
    """In the play, cards of one rank are one answer."""
    best = ratings[0]
    others = [
        r for r in ratings[1:] if view.ask == "discard" or r.cards[0].rank != best.cards[0].rank
    ]
    return grading.Grade(view, others[0], ratings).match_cost >= _CLEAR


def hand_to_count(seed: str, recent: Sequence[tuple[bool, list[str]]]) -> Showing:
    """Harder as more are counted right, and more often with the kinds of points lately missed."""
    right = sum(1 if correct else -1 for correct, _ in recent)
    level = min(max(right // RIGHT_TO_MOVE_UP, 0), len(_MOST_POINTS) - 1)
    misses = Counter(kind for _, missed in recent for kind in missed)
    weights = [3 * misses[kind] + (at < 3 or level > 0) for at, kind in enumerate(_KINDS)]
    (wanted,) = Random(seed).choices(_KINDS, weights)

    def fit(showing: Showing) -> tuple[bool, bool]:
        parts = showing.parts
        suits_level = 2 * level <= total(parts) <= _MOST_POINTS[level]
        return any(part.kind == wanted for part in parts), suits_level

    tried = []
    for showing in islice(_hands(seed), _TRIES):
        if all(fit(showing)):
            return showing
        tried.append(showing)
    return max(tried, key=fit)


def _hands(seed: str) -> Iterator[Showing]:
    """Both hands and the crib of each deal, where the players keep the most points in sight."""

    def in_sight(split: odds.Split) -> int:
        flush = HAND_SIZE if len({card.suit for card in split.keep}) == 1 else 0
        return rank_points(tuple(card.rank for card in split.keep)) + flush

    for number in count(1):
        deck = shuffle.deck(seed, number)
        crib: Cards = ()
        for dealt in (deck[0:12:2], deck[1:12:2]):
            thrown, kept = max(odds.splits(dealt), key=in_sight)
            crib += thrown
            yield Showing(0, kept, deck[12], crib=False)
        yield Showing(0, in_order(crib), deck[12], crib=True)


def kinds_missed(parts: Sequence[Part], claimed: int) -> list[str]:
    """The kinds that would explain a wrong count, or else all that the hand has."""
    off = abs(total(parts) - claimed)
    kinds = {part.kind: [p for p in parts if p.kind == part.kind] for part in parts}
    likely = [kind for kind, alike in kinds.items() if off in (alike[0].points, total(alike))]
    return [*(likely or kinds)] if off else []
