"""Deals the questions of `cribbage drill`: discards, plays and hands to count.

They come from real deals, and each has one clearly best answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.engine import odds
from cribbage.engine.levels import choose
from cribbage.engine.ratings import Rating
from cribbage.rules import autoplay, shuffle
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.game import Game
from cribbage.rules.moves import Stage
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW, Part, rank_points, total
from cribbage.rules.setup import Setup
from cribbage.rules.view import Showing, View

CountAnswer = tuple[bool, list[str]]
"""Whether a hand was counted right, and the kinds of points that may have been missed."""

CLEAR_MARGIN = 0.01
"""In a puzzle, every other answer costs at least this much."""
_ENDGAME_SCORES = range(108, 120)
RIGHT_TO_MOVE_UP = 3
"""Hands to count get harder each time that right answers lead wrong ones by this many more."""
_POINTS_BY_DIFFICULTY = ((0, 4), (2, 8), (4, 12), (6, MAX_SHOW))
"""The least and the most that a hand to count should score, from the easiest to the hardest."""
_KINDS_OF_POINTS = ("fifteen", "pair", "run", "flush", "nobs")
_BEGINNERS_KINDS = ("fifteen", "pair", "run")
_WEIGHT_OF_A_MISS = 3
"""A kind of points starts with a weight of 1 in the draw, and gains this for each recent miss."""
_HANDS_TO_TRY = 60
_CARDS_DEALT = 12
"""Two players get six cards each, and the next card is the starter."""


class Puzzle(NamedTuple):
    """A position in which to discard or play, with the expert's ratings, best first."""

    view: View
    ratings: Sequence[Rating]


def puzzles(seed: str, stage: Stage) -> Iterator[Puzzle]:
    """Yield discards or plays to practise, without end, from games between computers."""
    for number in count():
        yield from _puzzles_in(Game(Setup(f"{seed}/{stage}/{number}")), stage)


def _puzzles_in(game: Game, stage: Stage) -> Iterator[Puzzle]:
    """Play a game out, and yield each deal's first choice at `stage` that has a clear answer."""
    last_deal_used = 0
    for view in autoplay.turns(game):
        wants_a_puzzle = view.ask == stage and game.deal_number > last_deal_used
        # The expert is slow, so it pegs only where a puzzle is being looked for.
        if view.ask == "discard" or (wants_a_puzzle and view.has_choice):
            ratings = grading.rate(view)
            cards = ratings[0].cards
            if wants_a_puzzle and _has_clear_answer(view, ratings):
                last_deal_used = game.deal_number
                yield Puzzle(view, ratings)
        else:
            cards = choose("normal", view)
        autoplay.make_move(game, view, cards)


def endgames(seed: str) -> Iterator[Puzzle]:
    """Yield discards and plays by turns, in which the score makes the most points a mistake."""
    discards = _endgames_at(seed, "discard")
    plays = _endgames_at(seed, "play")
    for discard_and_play in zip(discards, plays, strict=True):
        yield from discard_and_play


def _endgames_at(seed: str, stage: Stage) -> Iterator[Puzzle]:
    """Yield endgame puzzles at one stage, without end, each from a deal at random late scores."""
    for number in count():
        game_seed = f"{seed}/endgame/{stage}/{number}"
        scores = tuple(Random(game_seed).choices(_ENDGAME_SCORES, k=2))
        if puzzle := _first_endgame_in(Game(Setup(game_seed, scores=scores)), stage):
            yield puzzle


def _first_endgame_in(game: Game, stage: Stage) -> Puzzle | None:
    """Play the first deal as far as `stage`, looking for a choice where greed for points costs."""

    def is_past_the_stage(game: Game) -> bool:
        return game.ask not in ("discard", stage)

    for view in autoplay.turns(game, until=is_past_the_stage):
        if view.ask == stage and view.has_choice:
            ratings = grading.rate(view)
            most_points = max(ratings, key=lambda rating: rating.points)
            if Grade(view, most_points, ratings).is_costly and _has_clear_answer(view, ratings):
                return Puzzle(view, ratings)
        autoplay.make_move(game, view, choose("normal", view))
    return None


def _has_clear_answer(view: View, ratings: Sequence[Rating]) -> bool:
    """Say whether the best choice beats the next best by a clear margin."""
    best, *others = ratings
    if view.ask == "play":
        # Suits do not score in the play, so another card of the same rank is the same answer.
        others = [other for other in others if other.cards[0].rank != best.cards[0].rank]
    return Grade(view, others[0], ratings).match_cost >= CLEAR_MARGIN


def hand_to_count(seed: str, recent: Sequence[CountAnswer]) -> Showing:
    """Deal a hand or crib for a player to count, suited to their recent answers.

    It scores more as more are counted right, and tends to have the kinds of points lately missed.
    """
    difficulty = _difficulty(recent)
    least, most = _POINTS_BY_DIFFICULTY[difficulty]
    wanted_kind = _kind_to_practise(seed, recent, difficulty)

    def suitability(showing: Showing) -> tuple[bool, bool]:
        parts = showing.parts
        has_the_kind = any(part.kind == wanted_kind for part in parts)
        suits_the_difficulty = least <= total(parts) <= most
        return has_the_kind, suits_the_difficulty

    imperfect = []
    for showing in islice(_hands_and_cribs(seed), _HANDS_TO_TRY):
        if all(suitability(showing)):
            return showing
        imperfect.append(showing)
    # Tuples compare from the left, so the kind matters more than the difficulty.
    return max(imperfect, key=suitability)


def _difficulty(recent: Sequence[CountAnswer]) -> int:
    """Return the index in `_POINTS_BY_DIFFICULTY` that these answers have earned."""
    right_less_wrong = sum(1 if correct else -1 for correct, _ in recent)
    earned = max(right_less_wrong // RIGHT_TO_MOVE_UP, 0)
    return min(earned, len(_POINTS_BY_DIFFICULTY) - 1)


def _kind_to_practise(seed: str, recent: Sequence[CountAnswer], difficulty: int) -> str:
    """Draw a kind of points at random, favouring those that were missed in recent answers."""
    misses = Counter(kind for _, missed in recent for kind in missed)
    weights = []
    for kind in _KINDS_OF_POINTS:
        is_taught_yet = difficulty > 0 or kind in _BEGINNERS_KINDS
        usual_weight = 1 if is_taught_yet else 0
        weights.append(usual_weight + _WEIGHT_OF_A_MISS * misses[kind])
    (kind,) = Random(seed).choices(_KINDS_OF_POINTS, weights)
    return kind


def _hands_and_cribs(seed: str) -> Iterator[Showing]:
    """Yield both hands and then the crib of deal after deal.

    Each player simply keeps the most points, which is quick and gives lifelike hands.
    """
    for number in count(1):
        deck = shuffle.deck(seed, number)
        starter = deck[_CARDS_DEALT]
        crib: Cards = ()
        for player in (0, 1):
            dealt = deck[player:_CARDS_DEALT:2]
            split = max(odds.splits(dealt), key=_points_kept)
            crib += split.discard
            yield Showing(seat=0, cards=split.keep, starter=starter, crib=False)
        yield Showing(seat=0, cards=in_order(crib), starter=starter, crib=True)


def _points_kept(split: odds.Split) -> int:
    """Return what the four cards kept score before the starter is turned."""
    is_flush = len({card.suit for card in split.keep}) == 1
    flush_points = HAND_SIZE if is_flush else 0
    return rank_points(tuple(card.rank for card in split.keep)) + flush_points


def kinds_missed(parts: Sequence[Part], claimed: int) -> list[str]:
    """Guess which kinds of points (fifteen, pair and so on) a player got wrong in a count.

    A kind is suspected if the count is out by one combination of that kind, or by all of them.
    If none is, every kind in the hand is returned. A right count gives none.
    """
    error = abs(total(parts) - claimed)
    if error == 0:
        return []
    parts_by_kind: dict[str, list[Part]] = {}
    for part in parts:
        parts_by_kind.setdefault(part.kind, []).append(part)
    suspects = [
        kind for kind, alike in parts_by_kind.items() if error in (alike[0].points, total(alike))
    ]
    return suspects or list(parts_by_kind)
