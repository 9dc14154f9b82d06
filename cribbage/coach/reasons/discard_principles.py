"""The principles of the discard that are about the show: the hand and the crib.

Each compares the `best` discard with the `other`. A discard's `cards` are those thrown, and `left`
is the keep. `principle` explains the three methods that each class has.
"""

from collections import Counter
from dataclasses import dataclass

from cribbage.coach.reasons import phrases, thresholds
from cribbage.coach.reasons.comparison import Comparison, Option
from cribbage.coach.reasons.phrases import cards, ranks
from cribbage.coach.reasons.principle import Principle
from cribbage.rules.cards import JACK, SOME_TEN, SUITLESS, Card, Cards, count_of, unseen_cards
from cribbage.rules.scoring import HAND_SIZE, rank_parts, rank_points, total

_NOBS = "a jack, for nobs"


def instead(pair: Comparison) -> str:
    return f"if you throw {cards(pair.other.cards)}"


def is_flush(keep: Cards) -> bool:
    return bool(keep[0].suit) and len({card.suit for card in keep}) == 1


def _points_held(keep: Cards) -> int:
    """Return what a keep counts before the starter."""
    return total(rank_parts(keep)) + (HAND_SIZE if is_flush(keep) else 0)


def _has_a_jack(some: Cards) -> bool:
    return any(card.rank == JACK for card in some)


def _loses_in_the_show(pair: Comparison) -> bool:
    """Return whether the best discard is no better in the hand and the crib taken together.

    Neither is then the reason, unless the score makes a rival's crib matter less or more than the
    player's hand, which an aim will say.
    """
    best = pair.best.worked.points
    other = pair.other.worked.points
    crib_gain = best.crib - other.crib if pair.view.own_crib else other.crib - best.crib
    is_right_by_the_score = pair.graded.best.points < pair.graded.made.points
    if is_right_by_the_score and not pair.view.own_crib:
        return False
    return round(best.hand - other.hand + crib_gain, 1) <= 0


def _hand_gain(pair: Comparison) -> float:
    """Return the part of the gap that the hand may be credited with."""
    return 0 if _loses_in_the_show(pair) else pair.parts.hand


def _crib_gain(pair: Comparison) -> float:
    """Return the part of the gap that the crib may be credited with."""
    difference = abs(pair.best.worked.points.crib - pair.other.worked.points.crib)
    is_too_slight = pair.may_end and difference < thresholds.NOTICEABLE_POINTS
    return 0 if is_too_slight or _loses_in_the_show(pair) else pair.parts.crib


def _and_the_crib(pair: Comparison) -> str:
    """Return a sentence on any large gain or loss of the best discard's in the crib."""
    if abs(pair.parts.crib) <= thresholds.WORTH_CONCEDING * pair.parts.hand:
        return ""
    crib = abs(pair.best.worked.points.crib - pair.other.worked.points.crib)
    if pair.parts.crib > 0:
        more = "more" if pair.view.own_crib else "less"
        words = f" The throw also gives {_whose_crib(pair)} {crib:.1f} {more}."
        return words if crib >= thresholds.NOTICEABLE_POINTS else ""
    hand = pair.best.worked.points.hand - pair.other.worked.points.hand
    if crib >= hand:
        return f" The crib costs {crib:.1f}, but at this score your hand matters more."
    return f" The hand gains {hand:.1f}, and the crib costs only {crib:.1f}."


def _despite_the_hand(pair: Comparison) -> str:
    """Return a sentence that owns up to any large loss of the best discard's in the hand."""
    if -pair.parts.hand <= thresholds.WORTH_CONCEDING * pair.parts.crib:
        return ""
    hand = pair.other.worked.points.hand - pair.best.worked.points.hand
    if hand >= abs(pair.best.worked.points.crib - pair.other.worked.points.crib):
        return f" Your hand loses {hand:.1f}, but at this score the crib matters more."
    return f" Your hand loses only {hand:.1f}."


@dataclass(frozen=True)
class KeepPoints(Principle):
    """The best keep counts more before the starter."""

    rule = "Keep the cards that score together."
    example = "discard 4S 5H 6D 6C 9S KH --pone"
    attacks = True

    points: int
    other_points: int

    @classmethod
    def find(cls, pair: Comparison) -> "KeepPoints | None":
        points = _points_held(pair.best.left)
        other_points = _points_held(pair.other.left)
        lead = points - other_points
        if pair.view.own_crib:  # What is thrown there is not lost.
            lead += total(rank_parts(pair.best.cards)) - total(rank_parts(pair.other.cards))
        return cls(points, other_points) if points > other_points and lead > 0 else None

    def explains(self, pair: Comparison) -> float:
        return _hand_gain(pair)

    def words(self, pair: Comparison) -> str:
        flush = " with the flush" if is_flush(pair.best.left) else ""
        return (
            f"{cards(pair.best.left)} hold {self.points} points{flush} before the starter, against "
            f"{self.other_points} {instead(pair)}.{_and_the_crib(pair)}"
        )


@dataclass(frozen=True)
class KeepForTheStarter(Principle):
    """The best keep holds no more now, but the starter will add more to it."""

    rule = "Keep the cards that the starter will help."
    example = "discard 6S 8S 8C TH JD KC --pone --scores 0-12 --chose 6S-TH"
    attacks = True

    starters: Cards
    """The ranks that do most for the best keep, over what they do for the other."""
    has_nobs: bool
    """Whether only the best keep has a jack."""

    @classmethod
    def find(cls, pair: Comparison) -> "KeepForTheStarter | None":
        lead_by_rank: Counter[Card] = Counter()
        for starter in unseen_cards(pair.view.hand):
            rank = SUITLESS[starter.rank]
            lead_by_rank[rank] += _with_rank(pair.best.left, rank) - _with_rank(
                pair.other.left, rank
            )
        helpful = [rank for rank, lead in lead_by_rank.most_common() if lead > 0]
        named = helpful[: thresholds.MOST_RANKS_NAMED]
        # If every ten-card helps, they are named together.
        ten_cards = [rank for rank in SUITLESS if rank.value == SOME_TEN.value]
        if set(ten_cards) <= set(helpful) and set(ten_cards) & set(named):
            named += ten_cards
        has_nobs = _has_a_jack(pair.best.left) and not _has_a_jack(pair.other.left)
        if not (named or has_nobs) or _from_the_starter(pair.best) <= _from_the_starter(pair.other):
            return None
        return cls(tuple(rank for rank in SUITLESS if rank in named), has_nobs)

    def explains(self, pair: Comparison) -> float:
        return _hand_gain(pair)

    def words(self, pair: Comparison) -> str:
        gains = []
        if self.starters:
            gains.append(f"count more if {ranks(self.starters)} is cut")
        if self.has_nobs:
            gains.append("may have nobs")
        mean, other_mean = phrases.points(
            pair.best.worked.points.hand, pair.other.worked.points.hand
        )
        if is_flush(pair.best.left) and not is_flush(pair.other.left):
            gains.insert(0, "are a flush")
        return (
            f"{cards(pair.best.left)} {', and '.join(gains)}. They average {mean}, against "
            f"{other_mean} {instead(pair)}.{_and_the_crib(pair)}"
        )


def _from_the_starter(option: Option) -> float:
    """Return the mean points that the starter adds to the cards that a discard keeps."""
    return option.worked.points.hand - _points_held(option.left)


def _with_rank(keep: Cards, starter: Card) -> int:
    """Return a keep's fifteens, pairs and runs with a starter of that rank, and any flush."""
    by_rank = rank_points(tuple(sorted(card.rank for card in (*keep, starter))))
    return by_rank + (HAND_SIZE if is_flush(keep) else 0)


def gifts(thrown: Cards) -> list[str]:
    """Return what a throw brings to a crib, with the most valuable first."""
    is_two_cards = len(thrown) > 1
    apart = thrown[-1].rank - thrown[0].rank
    brings = {
        "a pair": is_two_cards and apart == 0,
        "a five": any(card.value == 5 for card in thrown),
        "a fifteen": count_of(thrown) == 15,
        "two cards that add to five": is_two_cards and count_of(thrown) == 5,
        "two cards side by side": apart == 1,
        "the start of a run": apart == thresholds.RUN_REACH,
        _NOBS: _has_a_jack(thrown),
        # A run can reach a 3 to a jack from two ranks away on either side.
        "a card that fits many runs": not is_two_cards and 2 <= thrown[0].rank <= JACK,
    }
    return [gift for gift, is_brought in brings.items() if is_brought]


def _extra_gift(richer: Cards, poorer: Cards) -> str | None:
    """Return the most valuable thing that one throw brings to a crib, and another does not."""
    return next((gift for gift in gifts(richer) if gift not in gifts(poorer)), None)


def _cribs(pair: Comparison) -> tuple[str, str]:
    """Return the crib's average after the best discard, and after the other."""
    return phrases.points(pair.best.worked.points.crib, pair.other.worked.points.crib)


def _whose_crib(pair: Comparison) -> str:
    view = pair.view
    if view.seat == view.dealer:
        return "your crib"
    if view.own_crib:
        return "your partner's crib"
    return "the dealer's crib" if view.players == 3 else "their crib"


@dataclass(frozen=True)
class FeedYourCrib(Principle):
    """The best discard does more for the player's own crib, or their partner's."""

    rule = "Feed your own side's crib."
    example = "discard 3C 4H 5S 6H 7S 8D --dealer"
    attacks = True

    gift: str | None

    @classmethod
    def find(cls, pair: Comparison) -> "FeedYourCrib | None":
        if not pair.view.own_crib:
            return None
        gift = _extra_gift(pair.best.cards, pair.other.cards)
        return cls(None if gift == _NOBS else gift)  # Nobs would score as well in the hand.

    def explains(self, pair: Comparison) -> float:
        return _crib_gain(pair)

    def words(self, pair: Comparison) -> str:
        thrown = cards(pair.best.cards)
        crib, other_crib = _cribs(pair)
        opening = f"With {thrown} {_whose_crib(pair)}"
        if self.gift:
            opening = f"Throwing {thrown} gives {_whose_crib(pair)} {self.gift}: it"
        return (
            f"{opening} averages {crib}, against {other_crib} with {cards(pair.other.cards)}."
            f"{_despite_the_hand(pair)}"
        )


@dataclass(frozen=True)
class GiveNoGifts(Principle):
    """The other discard brings a rival's crib something that the best does not."""

    rule = "Keep fives, pairs and close cards out of their crib."
    example = "discard 3C 4H 5S 6H 7S 8D --pone"

    gift: str

    @classmethod
    def find(cls, pair: Comparison) -> "GiveNoGifts | None":
        gift = _extra_gift(pair.other.cards, pair.best.cards)
        return cls(gift) if gift and not pair.view.own_crib else None

    def explains(self, pair: Comparison) -> float:
        return _crib_gain(pair)

    def words(self, pair: Comparison) -> str:
        crib, other_crib = _cribs(pair)
        return (
            f"Throwing {cards(pair.other.cards)} gives {_whose_crib(pair)} {self.gift}: "
            f"it averages {other_crib}, against {crib} with {cards(pair.best.cards)}."
            f"{_despite_the_hand(pair)}"
        )


@dataclass(frozen=True)
class BalkTheirCrib(Principle):
    """Neither discard is a plain gift, but the best one helps a rival's crib less."""

    rule = "Spoil their crib with cards that seldom score."
    example = "discard 3S 4S 8D QD QC KS --pone --scores 50-40 --chose 4S-8D"

    edge_card: Card | None
    """A king, queen or ace that only the best discard throws. Few runs can hold it."""

    @classmethod
    def find(cls, pair: Comparison) -> "BalkTheirCrib | None":
        if pair.view.own_crib:
            return None
        for edge in "KAQ":
            thrown = [card for card in pair.best.cards if card[0] == edge]
            if thrown and all(card[0] != edge for card in pair.other.cards):
                return cls(thrown[0])
        return cls(edge_card=None)

    def explains(self, pair: Comparison) -> float:
        return _crib_gain(pair)

    def words(self, pair: Comparison) -> str:
        crib, other_crib = _cribs(pair)
        why = f"Few runs hold {ranks([self.edge_card])}. " if self.edge_card else ""
        return (
            f"{why}{phrases.sentence(_whose_crib(pair))} averages {crib} with "
            f"{cards(pair.best.cards)}, against {other_crib} with {cards(pair.other.cards)}."
            f"{_despite_the_hand(pair)}"
        )
