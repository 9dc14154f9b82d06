"""Counts cards as a strong player does at the board, from the rules and one seat's view alone.

A *reply* is the card that the next player puts on yours, and an *answer* is your card after that.
A rank is a card without a suit. Nothing here asks the engine.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cribbage.rules.cards import SUITLESS, Card, Cards, count_of, in_order, unseen_cards, without
from cribbage.rules.scoring import GO, MAX_COUNT, OF_A_KIND, Part, fits, pile_parts, total
from cribbage.rules.view import View

_CACHED_PILES = 2048
"""Most principles try every rank on the same few piles, and this holds all that one hint tries."""

Copies = Mapping[Card, int]
"""For each rank that someone may hold, how many such cards there are."""


class CardCount(NamedTuple):
    """Some ranks that another player may hold, and how many cards that makes in all."""

    ranks: Cards
    cards: int

    def __repr__(self) -> str:
        return f"{self.cards} of {''.join(self.ranks) or '-'}"


def unseen_copies(view: View) -> dict[Card, int]:
    """Return how many cards of each rank the seat has not seen, for the ranks that have any."""
    return Counter(SUITLESS[card.rank] for card in unseen_cards(view.seen))


def counted(copies: Copies, ranks: Iterable[Card]) -> CardCount:
    """Return those of the ranks that may be held, with how many cards they make."""
    possible = in_order({rank for rank in ranks if rank in copies})
    return CardCount(possible, sum(copies[rank] for rank in possible))


@lru_cache(maxsize=_CACHED_PILES)
def _made(pile: Cards, card: Card) -> tuple[Part, ...]:
    """Return the combinations that a card would make on a pile. It makes none unless it fits."""
    return pile_parts((*pile, card)) if fits(card, pile) else ()


@lru_cache(maxsize=_CACHED_PILES)
def pegs(pile: Cards, card: Card) -> int:
    """Return what a card would peg on a pile, without any go. It is 0 if it does not fit."""
    return total(_made(pile, card))


def call(pile: Cards, card: Card) -> str:
    """Return what a card that pegs on a pile makes, such as `fifteen` or `a pair and 31`."""
    calls = []
    for part in reversed(pile_parts((*pile, card))):
        if part.kind == "pair":
            calls.append(OF_A_KIND.get(part.points, "a pair"))
        else:
            calls.append({"fifteen": "fifteen", "thirty-one": "31", "run": "a run"}[part.kind])
    return " and ".join(calls)


def scoring_on(pile: Cards, copies: Copies, at_least: int = 1) -> CardCount:
    """Return the cards that would peg at least so many points on a pile."""
    return counted(copies, (rank for rank in copies if pegs(pile, rank) >= at_least))


def making(pile: Cards, copies: Copies, kind: str) -> CardCount:
    """Return the cards that would make that kind of combination on a pile, such as a `run`."""
    makers = [rank for rank in copies for part in _made(pile, rank) if part.kind == kind]
    return counted(copies, makers)


def fitting(pile: Cards, copies: Copies) -> CardCount:
    """Return the cards that could be played on a pile."""
    return counted(copies, (rank for rank in copies if fits(rank, pile)))


def best_answer(pile: Cards, held: Cards) -> tuple[Card, int]:
    """Return the card of those held that pegs most on a pile, and its points, which may be 0."""
    card = max(held, key=lambda each: pegs(pile, each))
    return card, pegs(pile, card)


def passed_up(view: View, seat: int) -> Cards:
    """Return the ranks that would have pegged, at some turn when that seat played for nothing."""
    ranks: set[Card] = set()
    pegging = view.pegging(0)
    for player, card in view.plays:
        if player == seat and not pegs(pegging.pile, card):
            ranks.update(rank for rank in SUITLESS if pegs(pegging.pile, rank))
        pegging.play(player, card)
    return in_order(ranks)


def points_alone(pile: Cards, held: Cards) -> tuple[int, Cards]:
    """Return the most that a player pegs in the rest of a count in which nobody else can play.

    It includes the go. The cards that they play for it are returned too, in order.
    """
    playable = [card for card in held if fits(card, pile)]
    if not playable:
        return (0 if count_of(pile) == MAX_COUNT else GO), ()
    ways = []
    for card in playable:
        later_points, later_cards = points_alone((*pile, card), without(held, [card]))
        ways.append((pegs(pile, card) + later_points, (card, *later_cards)))
    return max(ways, key=lambda way: way[0])
