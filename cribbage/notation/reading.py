"""Reads cards, plays and scores as players write them."""

import re
import unicodedata
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement
from typing import Literal

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.cards import RANKS, SOME_TEN, SUITLESS, SUITS, Card, Cards, count_of
from cribbage.rules.scoring import GO, MAX_COUNT, pile_parts, rank_points, total

TEXT_LIMIT = 200
RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king",
)  # fmt: skip
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))

Step = Card | Literal["go", "|"]
"""A card played, a player's go, or a restart of the count."""

_WORDS = {
    **dict(zip(RANK_NAMES, RANKS, strict=True)),
    **{"deuce": "2", "trey": "3", "knave": "J"},
    **{name[:end]: suit for suit, name in SUIT_NAMES.items() for end in (None, -1)},
    **dict.fromkeys(
        ("of", "the", "and", "with", "plus", "is", "was", "card", "hand", "an", "one"), ""
    ),
}
_SYMBOLS = {ord(symbol): f" {SUITS[at % 4]} " for at, symbol in enumerate("♠♥♦♣♤♡♢♧")}
_RUN_TOGETHER = re.compile(rf"[{SUITS}]?(?:(?:10|[0{RANKS}])[{SUITS}]?|X)*")
_HOW_MANY = {
    "two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4,
    "pair": 2, "trip": 3, "trips": 3, "triple": 3, "quad": 4, "quads": 4,
}  # fmt: skip
APOSTROPHE = "['\u2018\u2019`]"
_PLURAL = (
    rf"(?:\b(?:a\s+)?(?P<count>{'|'.join(_HOW_MANY)})\s+(?:of\s+)?)?"
    rf"\b(?:(?P<sign>10|[X{RANKS}])(?P<mark>{APOSTROPHE})?|(?P<name>[a-z]{{3,5}}?){APOSTROPHE}?e?)s\b"
)
_PLAY_MARK = re.compile(r"(\||\b[Gg][Oo]\b|[(\[][^()\[\]]*[)\]])")
DASHES = "-\u2010-\u2015\u2212"
_COUNT = re.compile(rf"\W*(\d\d?)(?:\s*(?:[{DASHES},:/]|for)\s*(\d\d?))?(?:\W+go)?\W*", re.I)


def in_words(card: Card) -> str:
    """`ace of clubs`, as a screen reader should say it."""
    if card == SOME_TEN:
        return "ten-card"
    return RANK_NAMES[card.rank] + (f" of {SUIT_NAMES[card.suit]}" if card.suit else "")


def tidied(text: str) -> str:
    if len(text) > TEXT_LIMIT:
        raise Unreadable(f"That is too long: cards may take {TEXT_LIMIT} characters at most.")
    return unicodedata.normalize("NFKC", text)


def without_counts(text: str, in_figures: bool = False) -> str:
    """`two 5s` as `five five`. `2 5s` is a 2 and a spade, unless counts `in_figures` are taken."""

    def spelled_out(found: re.Match[str]) -> str:
        count, name = (found["count"] or "").lower(), (found["name"] or "").lower()
        rank = found["sign"] or _WORDS.get(name) or _WORDS.get(f"{name}e", "")
        rank = rank.upper().replace("10", "T")
        if rank not in (*RANKS, "X"):
            return found[0]
        could_be_a_spade = found["sign"] and not found["mark"]
        if not count and not could_be_a_spade:
            raise Unreadable(f"{found[0]} needs a number before it, as in two {found[0]}.")
        if could_be_a_spade and (not count or (count.isdigit() and not in_figures)):
            return found[0]
        return " ".join(["x" if rank == "X" else RANK_NAMES[RANKS.index(rank)]] * _HOW_MANY[count])

    return re.sub(_PLURAL, spelled_out, text, flags=re.IGNORECASE)


def read_cards(text: str) -> Cards:
    """Cards in letters, symbols or words, with any punctuation. Suits may be left out."""
    spelled: list[str] = []
    for word in re.findall(r"[^\W_]+", without_counts(tidied(text)).translate(_SYMBOLS)):
        letters = _WORDS.get(word.lower(), word.upper())
        if not _RUN_TOGETHER.fullmatch(letters) or re.fullmatch("(10|[^X])X", letters):
            raise _refusal(word)
        for letter in letters.replace("10", "T"):
            if letter not in SUITS:
                spelled.append(letter)
            elif spelled and len(spelled[-1]) == 1:
                spelled[-1] += letter
            else:
                raise _refusal(word)
    if "0" in spelled:  # Some sites write a ten so, but only with its suit.
        raise _refusal("0")
    return tuple(SOME_TEN if "X" in card else Card(card.replace("0", "T")) for card in spelled)


def _refusal(word: str) -> Unreadable:
    if re.fullmatch(f"1[{SUITS}]?", word.upper()):
        return Unreadable(f"{word} is not a card: an ace is A.")
    if wrong := re.fullmatch(f"(?:10|[2-9])([^\\d{SUITS}])", word.upper()):
        return Unreadable(f"{word} is not a card: {wrong[1]} is not a suit. Use S, H, D or C.")
    return Unreadable(f"{word} is not a card. Write a rank, then a suit, as in 10H.")


def with_real_tens(cards: Cards, others: Cards = ()) -> Cards:
    """Each x as a ten-card that adds as few pairs and runs as it can, for those who need ranks."""
    known = [card.rank for card in (*cards, *others) if card != SOME_TEN]
    tens = [card for card in reversed(SUITLESS) if card.value == SOME_TEN.value]

    def points(chosen: Cards) -> int:
        ranks = [rank for rank in known if rank >= tens[-1].rank - 2]  # Lower ones join no run.
        return rank_points(tuple(sorted([*ranks, *(card.rank for card in chosen)])))

    if SOME_TEN not in cards:
        return cards
    chosen = iter(min(combinations_with_replacement(tens, cards.count(SOME_TEN)), key=points))
    return tuple(next(chosen) if card == SOME_TEN else card for card in cards)


def read_plays(text: str, is_whole: bool = False) -> tuple[Step, ...]:
    """Cards in the order played. Brackets hold the running count, or else a card, as forums
    write the opponent's. The line is refused if the whole of it reads both ways.

    In a whole play the count restarts by itself, and the points noted are checked.
    """
    pieces = _PLAY_MARK.split(tidied(text))
    doubtful = [piece for piece in pieces[1::2] if re.fullmatch(r".\s*(10|[2-9])[\s!?]*.", piece)]
    steps = partial(_steps, pieces, is_whole)
    if not doubtful:
        return steps([])
    try:
        as_counts = steps([])
    except Illegal as failure:
        with suppress(Illegal):
            return steps(doubtful)
        raise failure
    with suppress(Illegal):
        steps(doubtful)
        raise Unreadable(
            f"{doubtful[0]} could be the running count or another card. "
            "Leave out the count, or the brackets."
        )
    return as_counts


def _steps(pieces: list[str], is_whole: bool, bracketed_cards: list[str]) -> tuple[Step, ...]:
    steps: list[Step] = []
    pile: list[Card] = []
    may_restart = False
    for piece in pieces:
        is_note = piece[:1] in "([" and piece not in bracketed_cards
        if piece == "|":
            steps, pile = [*steps, "|"], []
        elif re.fullmatch(r"\W*go\W*", piece, re.IGNORECASE):
            steps, may_restart = [*steps, "go"], True
        elif is_note and (note := _COUNT.fullmatch(piece)):
            may_restart = True
            if _ends_the_count(note, pile, is_whole):
                steps, pile = [*steps, "|"], []
        else:
            for card in read_cards(piece):
                if (count := count_of([*pile, card])) > MAX_COUNT:
                    if not (is_whole or may_restart or count_of(pile) == MAX_COUNT):
                        raise Illegal(
                            f"The count would be {count}, which is over 31. "
                            "Write | where it starts again."
                        )
                    steps, pile = [*steps, "|"], []
                steps, pile = [*steps, card], [*pile, card]
                may_restart = may_restart and "go" in steps[-len(pile) - 1 :]
    return tuple(steps)


def _ends_the_count(note: re.Match[str], pile: list[Card], checks_points: bool) -> bool:
    """Whether the points of a note such as (30-1) include the go."""
    count, pegs = count_of(pile), total(pile_parts(pile)) if pile else 0
    if int(note[1]) != count:
        raise Illegal(f"The count there is {count}, not {note[1]}.")
    if note[2] is None:
        return False
    has_go = int(note[2]) == pegs + GO and count < MAX_COUNT
    if checks_points and not has_go and int(note[2]) != pegs:
        raise Illegal(f"The card that makes {count} pegs {pegs}, not {note[2]}.")
    return has_go


def read_scores(text: str) -> tuple[tuple[int, ...], int | None]:
    """`114*-108`: the scores, and which of them a star marks as the dealer's."""
    score, between = r"(\*?)\s*([0-9]{1,4})\s*(\*?)", rf"\s*(?:[{DASHES},:/\s]|to)\s*"
    text = tidied(text).strip().strip("()")
    parts = [
        re.fullmatch(score, part)
        for part in re.split(between, re.sub(r"\s+\*(?![0-9])", "*", text))
    ]
    read = [part for part in parts if part]
    starred = [at for at, part in enumerate(read) if part[1] or part[3]]
    if len(read) < max(len(parts), 2) or len(starred) > 1:
        raise Unreadable("Write the scores as 95-103, yours first. One star may mark the dealer's.")
    return tuple(int(part[2]) for part in read), next(iter(starred), None)
