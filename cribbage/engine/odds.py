"""Plain arithmetic on the cards that a seat has not seen. Every level and the coach use it."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from cribbage.engine.data_files import DATA
from cribbage.rules.cards import DECK, JACK, SUITLESS, SUITS, Card, Cards, in_order, unseen_cards
from cribbage.rules.scoring import HAND_SIZE, fits, pile_parts, rank_points, suit_parts, total
from cribbage.rules.seats import side_count, side_of
from cribbage.rules.view import View


class Split(NamedTuple):
    """One way to discard."""

    discard: Cards
    keep: Cards


def splits(hand: Sequence[Card]) -> list[Split]:
    cards = in_order(hand)
    return [
        Split(
            tuple(cards[at] for at in thrown),
            tuple(card for at, card in enumerate(cards) if at not in thrown),
        )
        for thrown in combinations(range(len(cards)), len(cards) - HAND_SIZE)
    ]


@cache
def _by_starter_rank(ranks: tuple[int, ...]) -> list[int]:
    return [rank_points(tuple(sorted([*ranks, card.rank]))) for card in SUITLESS]


def shows(keep: Cards, starters: Cards, by_rank: list[int] | None = None) -> list[int]:
    """What `keep` scores with each starter. `by_rank` spares counting fifteens, pairs and runs."""
    by_rank = by_rank or _by_starter_rank(tuple(card.rank for card in keep))
    if len({card.suit for card in keep}) > 1 and all(card.rank != JACK for card in keep):
        return [by_rank[starter.rank] for starter in starters]
    by_suit = {card.suit: total(suit_parts(keep, card)) for card in DECK[: len(SUITS)]}
    return [by_rank[starter.rank] + by_suit[starter.suit] for starter in starters]


def mean_show(keep: Cards, starters: Cards) -> float:
    return sum(shows(keep, starters)) / len(starters)


@cache
def _crib_means() -> dict[str, list[dict[str, float]]]:
    means: dict[str, list[dict[str, float]]] = json.loads((DATA / "cribs.json").read_bytes())
    return means


def crib_mean(view: View, discard: Cards) -> float:
    """The crib's usual worth with these ranks in it."""
    ranks = "".join(card[0] for card in in_order(discard))
    return _crib_means()[str(view.players)][view.place][ranks]


def stake(seat: int, scorer: int, players: int) -> float:
    """What a point for `scorer` is worth to `seat`. Two rivals each count for half."""
    if side_of(seat, players) == side_of(scorer, players):
        return 1
    return -1 / (side_count(players) - 1)


def stakes(players: int) -> list[float]:
    """The same for each seat, counted round from one's own."""
    return [stake(0, scorer, players) for scorer in range(players)]


def points_now(view: View, card: Card) -> int:
    return total(pile_parts((*view.pile, card)))


def replies(view: View, card: Card) -> dict[Card, int]:
    """The ranks, not all seen yet, that would peg straight after `card`, and their points."""
    pile = (*view.pile, card)
    hidden = {other.rank for other in unseen_cards(view.seen)}
    points = {
        reply: total(pile_parts((*pile, reply)))
        for reply in SUITLESS
        if reply.rank in hidden and fits(reply, pile)
    }
    return {reply: pegged for reply, pegged in points.items() if pegged}


def next_player(view: View) -> int | None:
    """The next other seat that may still play to this count."""
    gone = view.pegging().gone
    seats = ((view.seat + step) % view.players for step in range(1, view.players))
    return next((s for s in seats if s not in gone and len(view.played_by(s)) < HAND_SIZE), None)


def reply_cost(view: View, card: Card) -> float:
    """What the next player's best reply to `card` costs on average, from a random hand."""
    seat = next_player(view)
    if seat is None:
        return 0
    hidden, held = unseen_cards(view.seen), view.cards_left(seat)
    harmless, mean = len(hidden), 0.0
    for reply, points in sorted(replies(view, card).items(), key=lambda pair: -pair[1]):
        before = comb(harmless, held)
        harmless -= sum(other.rank == reply.rank for other in hidden)
        mean += points * (before - comb(harmless, held)) / comb(len(hidden), held)
    return -mean if view.is_ally(seat) else mean
