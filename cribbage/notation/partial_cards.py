"""Compares lists of cards in which some may have no suit, as two mentions of one hand may."""

from collections import Counter

from cribbage.rules.cards import SUITLESS, Card, Cards, in_order


def labels(cards: Cards) -> str:
    return " ".join(card.label for card in cards)


def combined(one: Cards, other: Cards) -> Cards:
    """Return the fewest cards that include both lists, with every suit that either gives.

    So 5H 5 K and 5 KS give 5H 5 KS.
    """
    # The union of two Counters has the higher of their counts for each key.
    suited = Counter(_suited(one)) | Counter(_suited(other))
    cards = list(suited.elements())
    ranks_needed = _rank_counts(one) | _rank_counts(other)
    ranks_lacking = ranks_needed - _rank_counts(tuple(cards))
    for rank, times in ranks_lacking.items():
        cards += [SUITLESS[rank]] * times
    return in_order(cards)


def shared_count(one: Cards, other: Cards) -> int:
    """Return how many cards the two lists could have in common."""
    return len(one) + len(other) - len(combined(one, other))


def includes(whole: Cards, part: Cards) -> bool:
    """Say whether every card of `part` could be among those of `whole`."""
    return shared_count(whole, part) == len(part)


def remainder(whole: Cards, part: Cards) -> Cards:
    """Return the cards of `whole` that are left once `part` is taken out. It must include `part`.

    If a card of `part` has no suit and could be either of two, the one that is left has none.
    """
    left = list(combined(whole, part))
    for card in _suited(part):
        left.remove(card)
    for rank, times in _rank_counts(_suitless(part)).items():
        of_that_rank = [card for card in left if card.rank == rank]
        left = [card for card in left if card.rank != rank]
        left += [SUITLESS[rank]] * (len(of_that_rank) - times)
    return in_order(left)


def with_suits_from(part: Cards, whole: Cards) -> Cards:
    """Give each card of `part` its suit in `whole`, wherever there is only one that it can be."""
    unclaimed = [card for card in whole if not (card.suit and card in part)]
    cards: list[Card] = list(_suited(part))
    for rank, times in _rank_counts(_suitless(part)).items():
        candidates = [card for card in unclaimed if card.rank == rank]
        cards += candidates if len(candidates) == times else [SUITLESS[rank]] * times
    return in_order(cards)


def _suited(cards: Cards) -> Cards:
    return tuple(card for card in cards if card.suit)


def _suitless(cards: Cards) -> Cards:
    return tuple(card for card in cards if not card.suit)


def _rank_counts(cards: Cards) -> Counter[int]:
    return Counter(card.rank for card in cards)
