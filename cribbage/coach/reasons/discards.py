"""What it is about the cards that makes one hand, crib or set of pegging cards the better."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Literal, NamedTuple

from cribbage.coach.reasons.comparison import Comparison
from cribbage.engine import odds
from cribbage.rules.cards import JACK, RANKS, SUITLESS, Card, Cards, count_of, in_order
from cribbage.rules.scoring import HAND_SIZE, Part, pile_parts, rank_parts, total

FIVE, KING = RANKS.index("5"), RANKS.index("K")
LOW = 4
"""No card makes fifteen on a lead of this or less, and such cards fit where others do not."""
_FEW_STARTERS = 3
_LOWER = 2
"""In the sum of the four cards."""
_MORE_LEADS = 6
"""Unseen cards: fewer than this is hardly a rank and a half."""

Throw = Literal[
    "fives", "five", "pair", "fifteen", "makes five", "touching", "close", "jack", "middle"
]
Dud = Literal["apart", "king", "ace"]
Knack = Literal[
    "low", "lead", "pair", "eleven", "touching", "close", "spread", "no five",
    "answers", "ranks", "lower", "low run",
]  # fmt: skip

_ELEVEN = 11
"""With two ten-cards, it makes 31."""
_SAFE: tuple[Knack, ...] = ("lead", "low", "no five", "spread", "lower", "ranks")
_ATTACKING: tuple[Knack, ...] = (
    "low run", "low", "answers", "pair", "touching", "eleven", "close",
    "lower", "ranks",
)  # fmt: skip
"""In the order in which they are named."""


class WithStarter(NamedTuple):
    """The least that each hand makes with a starter of one rank."""

    rank: Card
    points: int
    other_points: int


class Hand(NamedTuple):
    held: tuple[Part, ...]
    """What the best keeps before the starter."""
    other_points: int
    starters: Cards
    """The ranks that favour it most."""
    has_nobs: bool
    """Whether it alone keeps a jack."""
    example: WithStarter | None


class Crib(NamedTuple):
    helps: Throw | None
    """What the throw that makes the bigger crib has, and the other lacks."""
    hinders: Dud | None
    """What the smaller has."""


class PeggingCards(NamedTuple):
    knack: Knack | None
    cards: Cards
    attacks: bool
    """Whether it is for scoring in the play, rather than for staying out of trouble."""


def held_points(keep: Cards) -> tuple[Part, ...]:
    parts = rank_parts(keep)
    if keep[0].suit and len({card.suit for card in keep}) == 1:
        parts.append(Part("flush", keep, HAND_SIZE))
    return tuple(parts)


def hand(pair: Comparison) -> Hand:
    keep, other = pair.held_after(pair.best), pair.held_after(pair.other)
    starters = odds.unseen(pair.view.hand)
    lead: Counter[int] = Counter()
    for starter, mine, its in zip(
        starters, odds.shows(keep, starters), odds.shows(other, starters), strict=True
    ):
        lead[starter.rank] += mine - its
    ranked = [rank for rank, points in lead.most_common() if points > 0]
    telling = ranked[:_FEW_STARTERS]
    tens = {card.rank for card in SUITLESS if card.value == SUITLESS[KING].value}
    if tens <= set(ranked) and tens & set(telling):
        telling = [*{*telling, *tens}]
    jacks = [any(card.rank == JACK and card.suit for card in cards) for cards in (keep, other)]
    return Hand(
        held_points(keep),
        total(held_points(other)),
        in_order(SUITLESS[rank] for rank in telling),
        jacks == [True, False],
        _with_starter(keep, other, starters, ranked[0]) if ranked else None,
    )


def _with_starter(keep: Cards, other: Cards, starters: Cards, rank: int) -> WithStarter | None:
    alike = tuple(card for card in starters if card.rank == rank)
    points, other_points = (min(odds.shows(cards, alike)) for cards in (keep, other))
    return WithStarter(SUITLESS[rank], points, other_points) if points > other_points else None


def crib(pair: Comparison) -> Crib:
    throws = sorted((pair.best, pair.other), key=lambda option: option.points.crib)
    smaller, bigger = (in_order(option.rating.cards) for option in throws)
    # A jack scores nobs as well in the dealer's hand as in the crib.
    alike = [*_helps(smaller), "jack"] if pair.view.own_crib else _helps(smaller)
    helps = next((each for each in _helps(bigger) if each not in alike), None)
    hinders = next((each for each in _hinders(smaller) if each not in _hinders(bigger)), None)
    return Crib(helps, hinders if set(_helps(smaller)) <= set(_helps(bigger)) else None)


def _helps(thrown: Cards) -> list[Throw]:
    """The most valuable first."""
    apart = thrown[-1].rank - thrown[0].rank if len(thrown) > 1 else None
    has: dict[Throw, bool] = {
        "fives": apart == 0 and thrown[0].rank == FIVE,
        "pair": apart == 0,
        "five": any(card.rank == FIVE for card in thrown),
        "makes five": apart is not None and count_of(thrown) == SUITLESS[FIVE].value,
        "fifteen": count_of(thrown) == 15,
        "touching": apart == 1,
        "close": apart == 2,
        "jack": any(card.rank == JACK for card in thrown),
        "middle": apart is None and thrown[0].value in (6, 7, 8),
    }
    return [what for what, is_so in has.items() if is_so]


def _hinders(thrown: Cards) -> list[Dud]:
    has: dict[Dud, bool] = {
        "apart": thrown[-1].rank - thrown[0].rank > 2,
        "king": thrown[-1].rank == KING,
        "ace": thrown[0].rank == 0,
    }
    return [what for what, is_so in has.items() if is_so]


def pegging_cards(pair: Comparison, attacks: bool) -> PeggingCards:
    view, keep, other = pair.view, pair.held_after(pair.best), pair.held_after(pair.other)
    found: dict[Knack, Cards] = {}
    if len(_low(keep)) > len(_low(other)):
        found["low"] = tuple(card for card in _low(keep) if card not in other)
        if len(_close(_low(keep))) > len(_close(_low(other))):
            found["low run"] = _low(keep)
        if view.place == 0 and not _low(other):
            found["lead"] = _low(keep)
    for knack, twos in _together(keep).items():
        others = _together(other)[knack]
        if len(twos) > len(others):
            found[knack] = next(two for two in twos if two not in others)
    if view.place == 1:
        unseen = odds.unseen(view.hand)
        if len(_answered(keep, unseen)) >= len(_answered(other, unseen)) + _MORE_LEADS:
            found["answers"] = keep
    if count_of(keep) <= count_of(other) - _LOWER:
        found["lower"] = tuple(card for card in keep if card not in other)[:1]
    if len(_close(keep)) < len(_close(other)):
        found["spread"] = keep
    if len(_close(keep)) > len(_close(other)):
        found["close"] = in_order({card for two in _close(keep) for card in two})
    if len({card.rank for card in keep}) > len({card.rank for card in other}):
        found["ranks"] = keep
    if not any(card.rank == FIVE for card in keep):
        found["no five"] = tuple(card for card in other if card.rank == FIVE)
    wanted = _ATTACKING if attacks else _SAFE
    if min(pair.pegs_more, pair.concedes_less) > 0:
        wanted += _SAFE + _ATTACKING
    knack_found = next((knack for knack in wanted if found.get(knack)), None)
    return PeggingCards(knack_found, found[knack_found] if knack_found else keep, attacks)


def _together(held: Cards) -> dict[Knack, list[Cards]]:
    """Each two cards that peg well with each other."""
    found: dict[Knack, list[Cards]] = defaultdict(list)
    for two in combinations(held, 2):
        if count_of(two) == _ELEVEN:
            found["eleven"].append(two)
        if two[0].rank == two[1].rank:
            found["pair"].append(two)
        if abs(two[0].rank - two[1].rank) == 1 and two[1].value < SUITLESS[KING].value:
            found["touching"].append(two)
    return found


def _low(held: Cards) -> Cards:
    return tuple(card for card in held if card.value <= LOW)


def _answered(held: Cards, leads: Cards) -> list[Card]:
    return [lead for lead in leads if any(pile_parts((lead, card)) for card in held)]


def _close(held: Cards) -> list[Cards]:
    """Each two cards that a third would make into a run."""
    return [two for two in combinations(held, 2) if 0 < abs(two[0].rank - two[1].rank) <= 2]
