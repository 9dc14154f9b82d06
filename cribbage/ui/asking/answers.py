"""What a line typed at a prompt means. A refusal says why, and never repeats the line."""

import re
from collections import Counter

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reading import RANK_NAMES, read_cards, spell_out_counts
from cribbage.rules.cards import JACK, SOME_TEN, SUITLESS, Card, Cards, in_order, without
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW, claim_meant
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View

_YES, _NO = ("y", "yes", "yeah", "yep", "ok"), ("n", "no", "nope")
_NUMBER = re.compile(
    r"(?<![^ ,])[0-9]+(?![^ ,]| (?:of|[shdc]|spade|heart|diamond|club)s?\b| [^\w ,])"
)
"""Each digit is a position if the hand has one so high, and else a rank. So is 10."""


def picked(line: str, view: View, chosen: Cards = ()) -> Cards:
    """The cards that a line chooses. One is left without its suit if the player must say which."""
    hand = in_order(view.hand)
    line = spell_out_counts(re.sub(r"(?<=\d) ?(?:and|&|\+) ?(?=\d)", " ", line))
    numbers = [int(n) for word in _NUMBER.findall(line) for n in re.findall("10|[0-9]", word)]
    rest = _NUMBER.sub("", line).strip(" ,") if numbers else line
    positions, words = [number for number in numbers if number <= len(hand)], _named(rest)
    named = (*(SUITLESS[number - 1] for number in numbers if number > len(hand)), *words)
    if 0 in numbers or not (words if rest else numbers):
        span = "1" if len(hand) == 1 else f"1 to {len(hand)}"
        raise Unreadable(f"Type a card's number ({span}), or ? for help.")
    for position in positions if named else ():
        alike = [card for card in hand if card.rank == position - 1]
        if alike and hand[position - 1] not in alike:
            raise Illegal(
                f"{position} could be {alike[0].label}, or card number {position}, the "
                f"{hand[position - 1].label}. Add its suit."
            )
    cards = _held((*(hand[position - 1] for position in positions), *named), view, chosen)
    if any(card.suit and cards.count(card) > 1 for card in cards):
        raise Illegal("That is the same card twice.")
    return cards


def _named(line: str) -> Cards:
    """Cards by name. A rank without its suit must be a word of its own."""
    try:
        cards = read_cards(line)
    except Unreadable:
        return ()
    words = re.findall(r"\w+", line.replace("10", "t"))
    if re.fullmatch("[ajqk]{2}", line):
        words = list(line)
    spelled = [card for card in cards if not card.suit and card != SOME_TEN]
    plain = all(
        RANK_NAMES[c.rank] in words or (c.isalpha() and c.lower() in words) for c in spelled
    )
    return cards if plain and SOME_TEN not in cards and line != "q" else ()


def _held(named: Cards, view: View, chosen: Cards) -> Cards:
    hand, cards = in_order(view.hand), [card for card in named if card.suit]
    for card in cards:
        if card not in hand:
            raise Illegal(f"You do not hold {card.label}.")
    for rank, times in Counter(card for card in named if not card.suit).items():
        alike = [card for card in hand if card.rank == rank.rank and card not in cards]
        if len(alike) > times:
            alike = list(without(alike, set(chosen).intersection(alike)))
        if len(alike) < times:
            other = "other " if alike else ""
            raise Illegal(f"You hold no {other}{RANK_NAMES[rank.rank]}.")
        is_open = len(alike) > times and any(_suit_could_matter(card, view) for card in alike)
        cards += [rank] if is_open else alike[:times]
    return tuple(cards)


def _suit_could_matter(card: Card, view: View) -> bool:
    """For nobs, or for a flush in the hand."""
    suited = sum(other.suit == card.suit for other in view.hand)
    return view.ask == "discard" and bool(card.suit) and (card.rank == JACK or suited >= HAND_SIZE)


def discard(line: str, view: View, chosen: Cards) -> Cards:
    """The cards chosen once `line` is added to those `chosen` before."""
    cards, size = picked(line, view, chosen), discard_size(view.players)
    if len(cards) == 1 and cards[0] in chosen and view.hand.count(cards[0]) == 1:
        return without(chosen, cards)
    cards = in_order((*chosen, *(card for card in cards if not card.suit or card not in chosen)))
    if len(cards) > size:
        so_far = f" {chosen[0].label} is chosen already." if chosen else ""
        raise Illegal(f"That is too many: discard {size}.{so_far}")
    return cards


def play(line: str, view: View) -> Cards:
    if not line and len(view.playable) == 1:
        return view.playable
    cards = picked(line, view)
    if len(cards) > 1:
        raise Illegal("Play one card at a time.")
    check_fits(cards[0], view.pile)
    return cards


def claim(line: str) -> int:
    number = re.fullmatch(r"([0-9]{1,2})(?: ?(?:points?|pts?))?\.?", line)
    if not number or int(number[1]) > MAX_SHOW:
        raise Unreadable(f"Type the total, from 0 to {MAX_SHOW}.")
    return claim_meant(int(number[1]))


def go_on(line: str, also: tuple[str, ...] = ()) -> None:
    if line not in ("", *_YES, *also):
        raise Unreadable("Press Enter to go on, or ? for help.")


def yes(line: str, default: bool) -> bool:
    if line not in ("", *_YES, *_NO):
        raise Unreadable("Type y for yes, or n for no.")
    return line in _YES if line else default
