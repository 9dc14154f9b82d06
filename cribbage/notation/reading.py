"""Reads cards, plays and scores as players write them.

An x is any ten-card. In a play, a bar (|) restarts the count, and a note is the running count in
brackets, perhaps with the points pegged: (14) or (15-2).
"""

import re
import unicodedata
from contextlib import suppress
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

PlayStep = Card | Literal["go", "|"]
"""One step of a written play is a card, a player's go, or a restart of the count."""

_FILLER_WORDS = ("of", "the", "and", "with", "plus", "is", "was", "card", "hand", "an", "one")
_LETTER_FOR_WORD = {
    **dict(zip(RANK_NAMES, RANKS, strict=True)),
    **{"deuce": "2", "trey": "3", "knave": "J"},
    **{name: suit for suit, name in SUIT_NAMES.items()},
    **{name.removesuffix("s"): suit for suit, name in SUIT_NAMES.items()},
    **dict.fromkeys(_FILLER_WORDS, ""),
}
_LETTER_FOR_SYMBOL = {
    ord(symbol): f" {suit} " for symbol, suit in zip("♠♥♦♣♤♡♢♧", SUITS * 2, strict=True)
}
_RUN_TOGETHER = re.compile(rf"[{SUITS}]?(?:(?:10|[0{RANKS}])[{SUITS}]?|X)*")
"""Cards with nothing between them, such as 5S10HJX. It may open with the last word's suit."""
_HOW_MANY = {
    "two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4,
    "pair": 2, "trip": 3, "trips": 3, "triple": 3, "quad": 4, "quads": 4,
}  # fmt: skip
APOSTROPHE = "['\u2018\u2019`]"
_PLURAL = (
    rf"(?:\b(?:a\s+)?(?P<count>{'|'.join(_HOW_MANY)})\s+(?:of\s+)?)?"  # two, or a pair of
    rf"\b(?:(?P<letter>10|[X{RANKS}])(?P<apostrophe>{APOSTROPHE})?"  # 5s, or 5's
    rf"|(?P<name>[a-z]{{3,5}}?){APOSTROPHE}?e?)s\b"  # fives, or sixes
)
_PLAY_MARK = re.compile(r"(\||\b[Gg][Oo]\b|[(\[][^()\[\]]*[)\]])")
"""Whatever may stand between the cards of a play: a bar, a go, or something in brackets."""
_COUNT_OR_RANK = r"[(\[]\s*(10|[2-9])[\s!?]*[)\]]"
"""A number in brackets that is low enough to be a card."""
DASHES = "-\u2010-\u2015\u2212"
_COUNT_NOTE = re.compile(
    rf"\W*(?P<count>\d\d?)(?:\s*(?:[{DASHES},:/]|for)\s*(?P<points>\d\d?))?(?:\W+go)?\W*",
    re.IGNORECASE,
)
"""The running count, and perhaps the points pegged, such as (14), (15-2) or (15 for 2)."""
_SCORE = r"(?P<star_before>\*?)\s*(?P<points>[0-9]{1,4})\s*(?P<star_after>\*?)"
_BETWEEN_SCORES = rf"\s*(?:[{DASHES},:/\s]|to)\s*"
_HOW_TO_WRITE_SCORES = "Write the scores as 95-103, yours first. One star may mark the dealer's."


def in_words(card: Card) -> str:
    """Return a card as a screen reader should say it, such as `ace of clubs`."""
    if card == SOME_TEN:
        return "ten-card"
    return RANK_NAMES[card.rank] + (f" of {SUIT_NAMES[card.suit]}" if card.suit else "")


def tidied(text: str) -> str:
    """Refuse text that is too long, and turn wide or fancy characters into their plain forms."""
    if len(text) > TEXT_LIMIT:
        raise Unreadable(f"That is too long: cards may take {TEXT_LIMIT} characters at most.")
    return unicodedata.normalize("NFKC", text)


def spell_out_counts(text: str, in_figures: bool = False) -> str:
    """Rewrite each plural as single cards, so that `two 5s` becomes `five five`.

    `2 5s` is left as a 2 and the five of spades. With `in_figures`, it too means two fives.
    """
    return re.sub(
        _PLURAL, lambda plural: _as_single_cards(plural, in_figures), text, flags=re.IGNORECASE
    )


def _as_single_cards(plural: re.Match[str], in_figures: bool) -> str:
    """Return a match of `_PLURAL` as a word for each card, or unchanged if it may be no plural.

    Raise Unreadable for a plural that has no number before it, such as "fives".
    """
    as_written = plural[0]
    rank = _rank_in(plural)
    if rank is None:
        return as_written  # It is some other word that ends in s, such as "clubs".
    count = (plural["count"] or "").lower()
    could_be_a_spade = plural["letter"] and not plural["apostrophe"]
    has_a_sure_count = count and (in_figures or not count.isdigit())
    if could_be_a_spade and not has_a_sure_count:
        return as_written
    if not count:
        raise Unreadable(f"{as_written} needs a number before it, as in two {as_written}.")
    word = "x" if rank == "X" else RANK_NAMES[RANKS.index(rank)]
    return " ".join([word] * _HOW_MANY[count])


def _rank_in(plural: re.Match[str]) -> str | None:
    """Return the letter of the rank that a match of `_PLURAL` names, if it names one."""
    name = (plural["name"] or "").lower()
    # The pattern takes "es" off "sixes", and so takes too much off "fives".
    letter = plural["letter"] or _LETTER_FOR_WORD.get(name) or _LETTER_FOR_WORD.get(f"{name}e", "")
    letter = letter.upper().replace("10", "T")
    return letter if letter in (*RANKS, "X") else None


def read_cards(text: str) -> Cards:
    """Read cards in letters, symbols or words, with any punctuation. Suits may be left out."""
    text = spell_out_counts(tidied(text)).translate(_LETTER_FOR_SYMBOL)
    spellings: list[str] = []
    for word in re.findall(r"[^\W_]+", text):
        for letter in _ranks_and_suits_in(word):
            if letter not in SUITS:
                spellings.append(letter)
            elif spellings and len(spellings[-1]) == 1:  # The last card has no suit yet.
                spellings[-1] += letter  # A suit joins the rank before it, even in another word.
            else:
                raise _not_a_card(word)
    if "0" in spellings:  # Some sites write a ten as 0, but only with its suit.
        raise _not_a_card("0")
    return tuple(SOME_TEN if "X" in card else Card(card.replace("0", "T")) for card in spellings)


def _ranks_and_suits_in(word: str) -> str:
    """Return one letter for each rank or suit in a word, or raise Unreadable if it is not cards."""
    letters = _LETTER_FOR_WORD.get(word.lower(), word.upper())
    # 5X is likelier to be a mistyped suit than a five and a ten-card.
    has_x_for_a_suit = re.fullmatch("(10|[^X])X", letters)
    if has_x_for_a_suit or not _RUN_TOGETHER.fullmatch(letters):
        raise _not_a_card(word)
    return letters.replace("10", "T")


def _not_a_card(word: str) -> Unreadable:
    """Return the refusal of a word, with the most helpful guess at what is wrong with it."""
    if re.fullmatch(f"1[{SUITS}]?", word.upper()):
        return Unreadable(f"{word} is not a card: an ace is A.")
    if wrong := re.fullmatch(f"(?:10|[2-9])([^\\d{SUITS}])", word.upper()):
        return Unreadable(f"{word} is not a card: {wrong[1]} is not a suit. Use S, H, D or C.")
    return Unreadable(f"{word} is not a card. Write a rank, then a suit, as in 10H.")


def with_real_tens(cards: Cards, others: Cards = ()) -> Cards:
    """Replace each x with a 10, jack, queen or king, for the expert, which needs real ranks.

    They are chosen to make as few pairs and runs as they can with `cards` and `others`.
    """
    if SOME_TEN not in cards:
        return cards
    ten_cards = [card for card in reversed(SUITLESS) if card.value == SOME_TEN.value]
    # A card lower than an 8 is in no run of three with a ten-card, so it cannot sway the choice.
    eight = RANKS.index("8")
    high_ranks = [
        card.rank for card in (*cards, *others) if card != SOME_TEN and card.rank >= eight
    ]

    def points_with(tens: Cards) -> int:
        return rank_points(tuple(sorted(high_ranks + [card.rank for card in tens])))

    options = combinations_with_replacement(ten_cards, cards.count(SOME_TEN))
    replacements = iter(min(options, key=points_with))
    return tuple(next(replacements) if card == SOME_TEN else card for card in cards)


def read_plays(text: str) -> tuple[PlayStep, ...]:
    """Read cards in the order played, with any goes and restarts of the count.

    Brackets hold the running count, or else a card, as forums write the opponent's. A line that
    makes sense both ways is refused.
    """
    pieces = _PLAY_MARK.split(tidied(text))
    # A piece such as (4) may be a count or a card, so the play is read both ways.
    doubtful = [piece for piece in pieces if re.fullmatch(_COUNT_OR_RANK, piece)]
    as_cards = None
    if doubtful:
        with suppress(Illegal):
            as_cards = _PlayReader(bracketed_cards=doubtful).read(pieces)
    try:
        as_counts = _PlayReader(bracketed_cards=[]).read(pieces)
    except Illegal:
        if as_cards is None:
            raise
        return as_cards
    if as_cards is not None:
        raise Unreadable(
            f"{doubtful[0]} could be the running count or another card. "
            "Leave out the count, or the brackets."
        )
    return as_counts


class _PlayReader:
    """Turns the pieces of one written play into steps, keeping the count as it goes."""

    def __init__(self, bracketed_cards: list[str]) -> None:
        """Start at a count of 0. `bracketed_cards` are pieces, such as (4), to take as cards."""
        self._bracketed_cards = bracketed_cards
        self._steps: list[PlayStep] = []
        self._pile: list[Card] = []
        self._may_restart = False
        """Whether a go or a noted count has shown that the next card may begin a new count."""

    def read(self, pieces: list[str]) -> tuple[PlayStep, ...]:
        """Return the steps of a play that is split into runs of cards and the marks between."""
        for piece in pieces:
            is_a_note = piece.startswith(("(", "[")) and piece not in self._bracketed_cards
            note = _COUNT_NOTE.fullmatch(piece) if is_a_note else None
            if piece == "|":
                self._restart()
            elif re.fullmatch(r"\W*go\W*", piece, re.IGNORECASE):
                self._steps.append("go")
                self._may_restart = True
            elif note:
                self._take_note(int(note["count"]), int(note["points"]) if note["points"] else None)
            else:
                for card in read_cards(piece):
                    self._take_card(card)
        return tuple(self._steps)

    def _restart(self) -> None:
        self._steps.append("|")
        self._pile = []

    def _take_card(self, card: Card) -> None:
        """Add a card. If it passes 31 it begins a new count, provided that the text allows one."""
        count_before = count_of(self._pile)
        if count_before + card.value > MAX_COUNT:
            if not (self._may_restart or count_before == MAX_COUNT):
                raise Illegal(
                    f"The count would be {count_before + card.value}, which is over 31. "
                    "Write | where it starts again."
                )
            self._restart()
        self._steps.append(card)
        self._pile.append(card)
        # A go allows a restart until its count ends, but a note only for the very next card.
        steps_with_one_go = len(self._pile) + 1  # This count has its cards, and perhaps a go.
        if "go" not in self._steps[-steps_with_one_go:]:
            self._may_restart = False

    def _take_note(self, noted_count: int, noted_points: int | None) -> None:
        """Check a note such as (30-1), and restart the count if its points include the go."""
        self._may_restart = True
        count = count_of(self._pile)
        if noted_count != count:
            raise Illegal(f"The count there is {count}, not {noted_count}.")
        if noted_points is None:
            return
        points = total(pile_parts(self._pile)) if self._pile else 0
        includes_the_go = noted_points == points + GO and count < MAX_COUNT  # 31 earns no go.
        if includes_the_go:
            self._restart()


def read_scores(text: str) -> tuple[tuple[int, ...], int | None]:
    """Read scores such as `114*-108`. Return them, and the index of any that a star marks."""
    text = tidied(text).strip().strip("()")
    # A star after a space belongs to the score before it, unless another follows at once.
    text = re.sub(r"\s+\*(?![0-9])", "*", text)
    scores: list[int] = []
    starred_indexes = []
    for part in re.split(_BETWEEN_SCORES, text):
        score = re.fullmatch(_SCORE, part)
        if not score:
            raise Unreadable(_HOW_TO_WRITE_SCORES)
        if score["star_before"] or score["star_after"]:
            starred_indexes.append(len(scores))
        scores.append(int(score["points"]))
    if len(scores) < 2 or len(starred_indexes) > 1:
        raise Unreadable(_HOW_TO_WRITE_SCORES)
    return tuple(scores), starred_indexes[0] if starred_indexes else None
