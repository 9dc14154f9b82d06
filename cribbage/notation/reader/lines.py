"""Turns a text into lines of clauses, and takes out whatever is not about a deal.

That is comments, bullets and emphasis, the settings, headings such as "Deal 2", and any title
above the first scores of a text in the standard form.

A clause is a few tokens (cards, numbers, names, key words and marks) that say one thing. The
settings are the game's length, match and rules, and the roster says who played. The standard form
is the strict one that this program writes.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.notation.reader import (
    dealers,
    mentions,
    pieces,
    refining,
    settings,
    splitting,
    standard_form,
    tokenizing,
)
from cribbage.notation.reader.clauses import Clause
from cribbage.notation.reader.roster import Roster
from cribbage.notation.reader.settings import Settings
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import NUMBER_WORDS, Kind
from cribbage.notation.written_game import Excerpt, at_line

LONGEST_LINE = 2000
_LINES_AHEAD = 40
_INVISIBLES = "[\u200b\u2060\ufeff]"
_MARKDOWN_HEADING = re.compile(r"##+ ([\w '\u2019]{1,30}):?")
_BULLET = "^[-+>\u2022\u2013\u2014] "
_LIST_NUMBER = re.compile(r"\(?(?P<in_list>\d\d?)[.)] (?=\S)|\| (?P<in_table>\d\d?) (?=\| [^\W\d])")
_DEAL_HEADING = re.compile(
    r"[\W_]*(?:game \d+\W+)?(?P<noun>deal|hand|game) (?:#|no\.? ?|number )?"
    rf"(?P<number>\d{{1,3}}|{'|'.join(list(NUMBER_WORDS)[:12])})(?: of \d+)?"
    r"(?:[\s=_*-]*$| ?(?P<colon>:)|[.),]| [-\u2013\u2014]|(?= \())",
    re.IGNORECASE,
)


class Line(Struct):
    """One line of a text, ready to be read."""

    number: int
    words: str
    """What is left of it, once any settings and heading are taken out."""
    clauses: list[Clause] = []
    is_title: bool = False
    starts_deal: bool = False
    """Whether it had a heading such as "Deal 2"."""
    refusal: CribbageError | None = None


def numbered(text: str) -> Iterator[Excerpt]:
    """Yield each line that is neither blank nor a comment, without any bullet or emphasis."""
    # An accent may be saved apart from its letter, and would then end a word.
    text = unicodedata.normalize("NFC", re.sub(_INVISIBLES, "", text))
    written = [" ".join(line.split()) for line in re.split(r"\r\n?|\n", text)]
    has_star_bullets = sum(1 for line in written if line.startswith("* ")) > 1
    list_number = 0
    for number, line in enumerate(written, 1):
        if line.startswith("#") and not _MARKDOWN_HEADING.fullmatch(line):
            continue
        line = _without_emphasis(line, has_star_bullets)
        # A number counts as a bullet only in its turn, since "5." may also be a card.
        if bullet := _LIST_NUMBER.match(line):
            bullet_number = int(bullet["in_list"] or bullet["in_table"])
            if bullet_number in (1, list_number + 1):
                list_number = bullet_number
                line = line[bullet.end() :]
        if line:
            yield Excerpt(number, line)


def _without_emphasis(line: str, has_star_bullets: bool) -> str:
    """Take a bullet from the start of a line, and Markdown's stars from around any words."""
    # A name in quotes may have any marks in it.
    line = re.sub(rf"({pieces.QUOTED})|\*\*|{_BULLET}", lambda found: found[1] or "", line)
    line = re.sub(r"^\*([^\W\d][^*\d,]*)\*", r"\1", line)
    return line.removeprefix("* ") if has_star_bullets else line


def cut_up(excerpts: Sequence[Excerpt], roster: Roster, found_settings: Settings) -> Iterator[Line]:
    """Yield each line with its clauses or its refusal, and note the settings on the way.

    It keeps some lines ahead of the last that it has yielded, so that a clause can look onwards.
    """
    cutter = _LineCutter(roster, found_settings)
    waiting: deque[Line] = deque()
    last_clause = None
    for excerpt, following in zip_longest(excerpts, excerpts[1:]):
        line = Line(excerpt.line, excerpt.words)
        try:
            with at_line(line.number):
                cutter.cut(line, following.words if following else "")
        except (Illegal, Unreadable) as refusal:
            line.refusal = refusal
        for clause in line.clauses:
            if last_clause:
                last_clause.successor = clause
            last_clause = clause
        waiting.append(line)
        if len(waiting) > _LINES_AHEAD:
            yield waiting.popleft()
    yield from waiting


class _LineCutter:
    """Cuts one line after another, remembering the little that a later line depends on."""

    def __init__(self, roster: Roster, found_settings: Settings) -> None:
        self._roster = roster
        self._settings = found_settings
        self._has_had_cards = False
        self._last_heading: int | None = None
        """The number in the last heading, such as "Hand 3"."""

    def cut(self, line: Line, next_line: str) -> None:
        """Fill in a line's clauses, or raise an error that says what is wrong with it."""
        if len(line.words) > LONGEST_LINE:
            raise Unreadable(f"A line may have {LONGEST_LINE:,} characters at most.")
        if markdown := _MARKDOWN_HEADING.fullmatch(line.words):
            line.words = f"{markdown[1]}:" if self._is_heading(markdown[1]) else ""
        is_above_scores = line.number < self._roster.standard_line
        is_title = is_above_scores or bool(mentions.TITLE.match(line.words))
        tokens = None if is_title else standard_form.tokenize(line.words, self._roster.players)
        is_standard = tokens is not None
        if tokens is None:
            self._take_settings(line)
            self._take_heading(line, next_line)
            line.is_title = is_title
            tokens = [] if is_title else self._tokens(line.words)
        if not is_title and mentions.has_cards(line.words):
            self._has_had_cards = True
        tokens = dealers.marked(refining.refined(tokens))
        line.clauses = splitting.split(
            Clause(line.number, line.words, tokens, is_standard=is_standard)
        )

    def _is_heading(self, words: str) -> bool:
        """Say whether the words after ## are a heading in prose, such as "Cut", and no comment."""
        kinds = {token.kind for token in self._tokens(words)}
        if self._roster.standard_line or not kinds or Kind.STRANGE in kinds:
            return False
        return bool(_DEAL_HEADING.fullmatch(words)) or not kinds & {Kind.VALUE, Kind.DEAL}

    def _tokens(self, words: str) -> list[Token]:
        """Return a line's tokens. In a line of cards alone, "Jack" and "as" are cards too."""
        if not standard_form.is_only_cards(words):
            return tokenizing.tokenize(words, self._roster.spellings)
        return tokenizing.tokenize(re.sub(r"\ba[sht]\b", lambda card: card[0].upper(), words), {})

    def _take_settings(self, line: Line) -> None:
        """Note what a line says of the whole game, and take those words out of the line."""
        is_players_line = line.number == self._roster.players_line
        if is_players_line or settings.named_seat(line.words) is not None:
            line.words = ""  # The roster has read it.
        else:
            is_opening = not self._has_had_cards
            line.words = settings.take(self._settings, line.number, line.words, is_opening)

    def _take_heading(self, line: Line, next_line: str) -> None:
        """Take words such as "Deal 2:" from the start of a line.

        If they are a heading, mark the line as starting a deal. "Game 2" is left in place before
        any cards, and refused after them.
        """
        heading = _DEAL_HEADING.match(line.words)
        if not heading:
            return
        noun = heading["noun"].lower()
        number = NUMBER_WORDS.get(heading["number"].lower()) or int(heading["number"])
        if noun == "game":
            if self._has_had_cards:
                raise Unreadable("A file holds one game. Put the next game in a file of its own.")
            return
        # "Hand 8" is what a hand counted, unless the deals are being numbered in that way.
        is_in_turn = self._last_heading == number - 1
        counts_crib_too = re.search(r"^(?:hand \d+\W+)?(?:crib|box)\W+\d+\W*$", line.words.lower())
        is_count = counts_crib_too or re.fullmatch(r"(?:crib|box) \d+\W*", next_line.lower())
        is_heading = heading["colon"] or not self._has_had_cards or (is_in_turn and not is_count)
        if noun == "deal" or is_heading:
            self._last_heading = number
            line.starts_deal = True
            line.words = line.words[heading.end() :]
