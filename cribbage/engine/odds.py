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
    """Return every way to discard from a hand."""
    cards = in_order(hand)
    found = []
    for thrown in combinations(range(len(cards)), len(cards) - HAND_SIZE):
        discard = tuple(cards[position] for position in thrown)
        keep = tuple(card for position, card in enumerate(cards) if position not in thrown)
        found.append(Split(discard, keep))
    return found


@cache
def _by_starter_rank(ranks: tuple[int, ...]) -> list[int]:
    """Return the fifteens, pairs and runs of a keep of those ranks, with each rank of starter."""
    return [rank_points(tuple(sorted([*ranks, card.rank]))) for card in SUITLESS]


def shows(keep: Cards, starters: Cards, by_rank: list[int] | None = None) -> list[int]:
    """Return what `keep` counts with each starter.

    A caller that has its fifteens, pairs and runs for each rank of starter passes them `by_rank`.
    """
    by_rank = by_rank or _by_starter_rank(tuple(card.rank for card in keep))
    may_be_a_flush = len({card.suit for card in keep}) == 1
    may_have_nobs = any(card.rank == JACK for card in keep)
    if not (may_be_a_flush or may_have_nobs):
        return [by_rank[starter.rank] for starter in starters]
    # Nobs and a flush depend only on the starter's suit, so one card stands for each suit.
    one_of_each_suit = DECK[: len(SUITS)]
    by_suit = {card.suit: total(suit_parts(keep, card)) for card in one_of_each_suit}
    return [by_rank[starter.rank] + by_suit[starter.suit] for starter in starters]


def mean_show(keep: Cards, starters: Cards) -> float:
    """Return what `keep` counts on average, over those starters."""
    return sum(shows(keep, starters)) / len(starters)


@cache
def _crib_means() -> dict[str, list[dict[str, float]]]:
    """Return the crib's mean by the number of players, the thrower's place and the ranks thrown."""
    means: dict[str, list[dict[str, float]]] = json.loads((DATA / "cribs.json").read_bytes())
    return means


def crib_mean(view: View, discard: Cards) -> float:
    """Return the crib's usual worth with these ranks in it."""
    rank_letters = "".join(card[0] for card in in_order(discard))
    return _crib_means()[str(view.players)][view.place][rank_letters]


def stake(seat: int, scorer: int, players: int) -> float:
    """Return what a point for `scorer` is worth to `seat`. Two rivals each count for half."""
    if side_of(seat, players) == side_of(scorer, players):
        return 1
    return -1 / (side_count(players) - 1)


def stakes(players: int) -> list[float]:
    """Return the `stake` in each seat's points, counted round from one's own."""
    return [stake(0, scorer, players) for scorer in range(players)]


def points_now(view: View, card: Card) -> int:
    """Return what that card would peg if it were played now, without any go."""
    return total(pile_parts((*view.pile, card)))


def replies(view: View, card: Card) -> dict[Card, int]:
    """Return what each rank would peg straight after `card`, under its suitless card.

    A rank is left out if it would peg nothing, does not fit, or has had all its cards seen.
    """
    pile = (*view.pile, card)
    hidden = {other.rank for other in unseen_cards(view.seen)}
    points = {
        reply: total(pile_parts((*pile, reply)))
        for reply in SUITLESS
        if reply.rank in hidden and fits(reply, pile)
    }
    return {reply: pegged for reply, pegged in points.items() if pegged}


def next_player(view: View) -> int | None:
    """Return the next other seat that may still play to this count, if there is one."""
    gone = view.pegging().gone
    for step in range(1, view.players):
        seat = (view.seat + step) % view.players
        if seat not in gone and view.cards_left(seat) > 0:
            return seat
    return None


def reply_cost(view: View, card: Card) -> float:
    """Return what the next player's best reply to `card` costs on average, from a random hand.

    A partner's reply is a gain, and so has a cost below 0.
    """
    seat = next_player(view)
    if seat is None:
        return 0
    hidden = unseen_cards(view.seen)
    held = view.cards_left(seat)
    every_hand = comb(len(hidden), held)
    points_by_reply = replies(view, card)
    # Each reply is credited with the hands that hold it, and hold no reply that pegs more.
    other_cards = len(hidden)
    mean = 0.0
    for reply in sorted(points_by_reply, key=points_by_reply.__getitem__, reverse=True):
        hands_with_no_better = comb(other_cards, held)
        other_cards -= sum(other.rank == reply.rank for other in hidden)
        hands_with_this = hands_with_no_better - comb(other_cards, held)
        mean += points_by_reply[reply] * hands_with_this / every_hand
    return -mean if view.is_ally(seat) else mean
