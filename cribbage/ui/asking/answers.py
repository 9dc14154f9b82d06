"""What a line typed at a prompt means. A refusal says why, and never repeats the line."""

import re
from collections import Counter

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.cards import SOME_TEN, Cards, in_order, without
from cribbage.rules.notation import RANK_NAMES, read_cards, without_counts
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import MAX_SHOW, claim_meant
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View

_YES, _NO = ("y", "yes", "yeah", "yep", "ok"), ("n", "no", "nope")


def picked(line: str, view: View) -> Cards:
    """The cards that a line chooses. Digits are positions, except 10, which can only be a rank."""
    hand, line = in_order(view.hand), re.sub(r"^(\d) ?(?:and|&|\+) ?(\d)$", r"\1 \2", line)
    numbers = "1" if len(hand) == 1 else f"1 to {len(hand)}"
    if re.fullmatch("[0-9 ,]*[0-9][0-9 ,]*", line) and set(re.findall(r"\d+", line)) != {"10"}:
        positions = [int(digit) for digit in line if digit.isdigit()]
        if not all(1 <= position <= len(hand) for position in positions):
            raise Unreadable(f"Use the numbers above the cards: {numbers}.")
        cards = tuple(hand[position - 1] for position in positions)
    elif named := _named(line):
        cards = _held(named, hand)
    else:
        raise Unreadable(f"Type a card's number ({numbers}), or ? for help.")
    if len(set(cards)) < len(cards):
        raise Illegal("That is the same card twice.")
    return cards


def _named(line: str) -> Cards:
    """Cards by name. A rank without its suit must be a word of its own, and not a position."""
    try:
        line = without_counts(line)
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


def _held(named: Cards, hand: Cards) -> Cards:
    cards = [card for card in named if card.suit]
    for card in cards:
        if card not in hand:
            raise Illegal(f"You do not hold {card.label}.")
    for rank, times in Counter(card for card in named if not card.suit).items():
        alike = [card for card in hand if card.rank == rank.rank and card not in named]
        if len(alike) < times:
            other = "other " if alike else ""
            raise Illegal(f"You hold no {other}{RANK_NAMES[rank.rank]}.")
        if len(alike) > times:
            raise Illegal(f"Which {RANK_NAMES[rank.rank]}? Type its number, or add its suit.")
        cards += alike
    return tuple(cards)


def discard(line: str, view: View, chosen: Cards) -> Cards:
    """The cards chosen once `line` is added to those `chosen` before."""
    cards, size = picked(line, view), discard_size(view.players)
    if len(cards) == 1 and cards[0] in chosen:
        return without(chosen, cards)
    cards = in_order({*chosen, *cards})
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
