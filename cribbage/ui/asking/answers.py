"""Reads what a line typed at a prompt means.

Each line comes trimmed and in lower case. One that is no answer raises Unreadable or Illegal, with
a message that says why and never repeats the line.

A card is chosen by its position, which is the number shown above it, or by its name. A bare number
is read by the player's `Meaning`: as a position, or as a rank. With no meaning, as in a pipe, it is
a position if the hand has that many cards, and otherwise a rank.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reading import RANK_NAMES, read_cards, spell_out_counts
from cribbage.rules.cards import JACK, SOME_TEN, SUITLESS, Card, Cards, in_order, without
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW, claim_meant
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View
from cribbage.ui.asking.numbers import Meaning

T = TypeVar("T")
_YES = ("y", "yes", "yeah", "yep", "ok")
_NO = ("n", "no", "nope")
_BARE_NUMBER = re.compile(
    r"(?<![^ ,])[0-9]+"  # These are digits that begin a word,
    r"(?![^ ,]"  # with nothing else in that word,
    r"| (?:of|[shdc]|spade|heart|diamond|club)s?\b"  # and with no suit in the next word,
    r"| [^\w ,])"  # nor a suit's symbol.
)
_AND_BETWEEN_DIGITS = re.compile(r"(?<=\d) ?(?:and|&|\+) ?(?=\d)")
_FACE_CARD_NUMBER = re.compile(r"\b1[123]\b")
"""As ranks, 11 to 13 could be a jack, queen or king, or else an ace with another card."""
_LAST_POSITION = 6
"""No hand has more cards than this."""


def pick_cards(line: str, view: View, chosen: Cards = (), meaning: Meaning | None = None) -> Cards:
    """Return the cards in hand that a line picks, by position or by name.

    If a rank fits two cards and the suit could matter, it is returned without a suit, for the
    caller to ask which. `chosen` is the part of a discard that was picked before.
    """
    hand = in_order(view.hand)
    numbers, named = _numbers_and_names(line)
    is_command_to_quit = line == "q"
    if 0 in numbers or not (numbers or named) or is_command_to_quit:
        raise Unreadable(f"{_what_to_type(hand, meaning)}, or ? for help.")
    if meaning == "rank" and _FACE_CARD_NUMBER.search(line):
        raise Unreadable("Type j, q or k for a face card, and a space between two cards.")
    last_position = {"position": _LAST_POSITION, "rank": 0, None: len(hand)}[meaning]
    positions = [number for number in numbers if number <= last_position]
    ranks = tuple(SUITLESS[number - 1] for number in numbers if number > last_position)
    named = ranks + named
    for position in positions:
        if position > len(hand):
            raise Illegal(
                f"There is no card number {position}. {_what_to_type(hand, meaning)}. "
                "For numbers to mean ranks, type choose rank."
            )
        if named and not meaning:  # Someone who names one card may mean a number as a name too.
            _check_not_a_rank_in_hand(position, hand)
    by_position = tuple(hand[position - 1] for position in positions)
    cards = _find_in_hand(by_position + named, view, chosen)
    if any(card.suit and cards.count(card) > 1 for card in cards):
        raise Illegal("That is the same card twice.")
    return cards


def _what_to_type(hand: Cards, meaning: Meaning | None) -> str:
    if meaning == "rank":
        return f"Type a card's rank, such as {SUITLESS[hand[0].rank].label.lower()}"
    span = "1" if len(hand) == 1 else f"1 to {len(hand)}"
    return f"Type a card's number ({span})"


def _numbers_and_names(line: str) -> tuple[list[int], Cards]:
    """Split a line into its bare numbers and the cards that it names. Junk gives neither.

    Digits that are run together are separate numbers, so that 14 is 1 and 4, except for 10.
    """
    line = spell_out_counts(_AND_BETWEEN_DIGITS.sub(" ", line))
    numbers = []
    for digits in _BARE_NUMBER.findall(line):
        numbers += [int(number) for number in re.findall("10|[0-9]", digits)]
    words = _BARE_NUMBER.sub("", line).strip(" ,") if numbers else line
    named = _named_cards(words)
    if words and not named:
        return [], ()
    return numbers, named


def _named_cards(words: str) -> Cards:
    """Return the cards that some words name, or none if they might be anything else.

    This is stricter than `read_cards`, which would find cards in "that" or "stats".
    """
    try:
        cards = read_cards(words)
    except Unreadable:
        return ()
    if SOME_TEN in cards:
        return ()
    if re.fullmatch("[ajqk]{2}", words):  # Two of these letters may be run together.
        separate_words = list(words)
    else:
        separate_words = re.findall(r"\w+", words.replace("10", "t"))

    def is_a_word_of_its_own(rank: Card) -> bool:
        has_its_letter = rank.isalpha() and rank.lower() in separate_words
        return has_its_letter or RANK_NAMES[rank.rank] in separate_words

    return cards if all(card.suit or is_a_word_of_its_own(card) for card in cards) else ()


def _check_not_a_rank_in_hand(position: int, hand: Cards) -> None:
    """Refuse a number that is one card's position and another card's rank."""
    at_position = hand[position - 1]
    of_that_rank = [card for card in hand if card.rank == position - 1]
    if of_that_rank and at_position not in of_that_rank:
        raise Illegal(
            f"{position} could be {of_that_rank[0].label}, or card number {position}, the "
            f"{at_position.label}. Add its suit."
        )


def _find_in_hand(wanted: Cards, view: View, chosen: Cards) -> Cards:
    """Return a card in hand for each one wanted, or raise Illegal if the hand lacks it.

    A bare rank is given its suit, unless the player must be asked which card they mean.
    """
    hand = in_order(view.hand)
    found = [card for card in wanted if card.suit]
    for card in found:
        if card not in hand:
            raise Illegal(f"You do not hold {card.label}.")
    for bare_rank, times in Counter(card for card in wanted if not card.suit).items():
        candidates = [card for card in hand if card.rank == bare_rank.rank and card not in found]
        if len(candidates) > times:  # With cards to spare, it means one that is not yet chosen.
            candidates = list(without(candidates, set(chosen).intersection(candidates)))
        if len(candidates) < times:
            other = "other " if candidates else ""
            raise Illegal(f"You hold no {other}{RANK_NAMES[bare_rank.rank]}.")
        has_a_choice = len(candidates) > times
        if has_a_choice and any(_suit_could_matter(card, view) for card in candidates):
            found.append(bare_rank)
        else:
            found += candidates[:times]
    return tuple(found)


def _suit_could_matter(card: Card, view: View) -> bool:
    """Say whether discarding this card, or another of its rank, could change nobs or a flush."""
    if view.ask != "discard" or not card.suit:
        return False
    same_suit = [other for other in view.hand if other.suit == card.suit]
    return card.rank == JACK or len(same_suit) >= HAND_SIZE


def read_discard(line: str, view: View, chosen: Cards, meaning: Meaning | None = None) -> Cards:
    """Return the discard so far, once the cards in `line` are added to those `chosen` before.

    Picking a chosen card again, by itself, takes it back.
    """
    picked = pick_cards(line, view, chosen, meaning)
    # In a hand that was given without suits, the same rank again may be a second card.
    takes_back = len(picked) == 1 and picked[0] in chosen and view.hand.count(picked[0]) == 1
    if takes_back:
        return without(chosen, picked)
    added = [card for card in picked if not card.suit or card not in chosen]
    cards = in_order([*chosen, *added])
    size = discard_size(view.players)
    if len(cards) > size:
        so_far = f" {chosen[0].label} is chosen already." if chosen else ""
        raise Illegal(f"That is too many: discard {size}.{so_far}")
    return cards


def read_play(line: str, view: View, meaning: Meaning | None = None) -> Cards:
    """Return the one card that a line plays. An empty line plays the only card that fits."""
    if not line and len(view.playable) == 1:
        return view.playable
    cards = pick_cards(line, view, meaning=meaning)
    if len(cards) > 1:
        raise Illegal("Play one card at a time.")
    check_fits(cards[0], view.pile)
    return cards


def read_claim(line: str) -> int:
    """Return the points that a player counts, from a line such as `8` or `8 points`."""
    number = re.fullmatch(r"([0-9]{1,2})(?: ?(?:points?|pts?))?\.?", line)
    if not number or int(number[1]) > MAX_SHOW:
        raise Unreadable(f"Type the total, from 0 to {MAX_SHOW}.")
    return claim_meant(int(number[1]))


def read_enter(line: str, also: tuple[str, ...] = ()) -> None:
    """Accept an empty line, a yes or any word in `also`, at a prompt that only waits for Enter."""
    if line not in ("", *_YES, *also):
        raise Unreadable("Press Enter to go on, or ? for help.")


def read_yes_or_no(line: str, default: bool) -> bool:
    if line not in ("", *_YES, *_NO):
        raise Unreadable("Type y for yes, or n for no.")
    return line in _YES if line else default


def read_option(line: str, options: Mapping[T, tuple[str, ...]], refusal: str) -> T:
    """Return the option that has this line among the ways to type it."""
    for option, ways_to_type in options.items():
        if line in ways_to_type:
            return option
    raise Unreadable(refusal)
