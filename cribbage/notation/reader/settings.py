"""Takes out of a line whatever it says of the whole game: its length, match, rules and seat.

A line that speaks of one of these is read or refused. It is never passed over as a title, since
every grade would then be for the wrong game.
"""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reader.pieces import QUOTED
from cribbage.notation.reader.standard_form import NAME, unquoted
from cribbage.notation.reading import DASHES
from cribbage.rules import house_rules
from cribbage.rules.match import Match
from cribbage.rules.scoring import MAX_COUNT
from cribbage.rules.setup import TARGETS

T = TypeVar("T")
HOW_TO_WRITE_A_MATCH = (
    "Write a match of two sides as Match: 7 (2-3), with its length and the points so far."
)
_HOW_TO_WRITE_A_LENGTH = "A game is to 121 or 61. Write it as Game to 61."
_OTHER_GAMES = (
    r"lowball|losers? crib\w*|reverse crib\w*|cut-?throat|jokers?|auction|captain'?s? crib\w*"
    r"|(?:5|five|7|seven)[ -]card(?! run| flush)|(?:5|five|7|seven) cards each"
)
_RULE_WORDS = rf"\b(?:rules?|variant|muggins|{'|'.join(house_rules.NAMES)}|{_OTHER_GAMES})\b"
_WORDS_AROUND_RULES = """rule rules variant house standard usual normal ordinary regular club acc
    official none we i use used using play played playing were was is are with the our and in on
    force effect apply applies applied game cribbage crib six 6 card two 2 player handed a"""
_DENIALS = ("no", "not", "without", "off")
_LENGTHS_IN_WORDS = {"once": TARGETS[1], "twice": TARGETS[0]}

_ANYWHERE = (
    r"^(?:to|target|length|game length) ?[:=] ?(?P<length>.*?)\.?$",
    r"\b(?:games? (?:was |is |goes |up )*to|target(?: score)?(?: was| is| of)?):? (?P<length>\d+)"
    r"(?: points| holes)?\b(?! ?(?:-|to )\d)",
    r"\b(?:play|played|playing|first|race) (?:up )?to (?P<length>3[2-9]|[4-9]\d|1\d\d)\b",
    r"(?<![\d-])\b(?P<length>[3-9]1|1\d1)[ -](?:(?:point|pt|hole)[ -])?(?:game|board)\b",
    r"\b(?P<length>once|twice) a?round(?: the board)?\b",
)
_IN_THE_OPENING = (
    r"(?:^|(?<=[,.(;:]) ?|(?<=- ))(?:up )?to (?P<length>\d+)(?: points| holes)?(?= ?(?:[,.;)-]|$))",
    r"\b(?:length|game of):? (?P<length>[3-9]1|1\d1)\b",
)
"""Later in a text, "to 61" is likelier to be a score."""
_MATCHES = (
    r"\bmatch(?: length| was| is| played)*(?: ?[:=]| to| of|(?= \d+ ?\())(?: first)?(?: to)? ?"
    r"(?P<length>\d+)(?: (?:match )?points)?",
    r"\b(?P<length>\d+)[ -]point match",
    r"\b(?:first )?to (?P<length>\d+) (?:match|game) points",
)
_MATCH_POINTS = rf"(?:,? ?\(? ?(?P<own>\d+) ?[{DASHES}:] ?(?P<other>\d+) ?\)?)?"
_UNREADABLE_MATCH = (
    r"^match(?: ?:| \d+\W*$| to\b)|\bbest[ -]of[ -]\w+|\bfirst to \w+ (?:games|wins)"
)


class Settings(Struct):
    """What a text has said so far of the whole game. Each is None until it is given."""

    target: int | None = None
    match: Match | None = None
    match_line: int = 0
    rules: list[str] = []
    is_muggins: bool = False
    has_every_go: bool = False


def named_seat(line: str) -> str | None:
    """Return the name in a line such as `Seat: South`, if it is one."""
    found = re.fullmatch(rf"(?:my )?seat(?: ?[:=] ?| is | was | )({QUOTED}|.*?)\.?", line, re.I)
    return unquoted(found[1]) if found else None


def listed_players(line: str) -> list[str]:
    """Return the names, with any quotes, in a line such as `Players: Ann, Dave`."""
    found = re.fullmatch(r"players ?: ?(.*?)\.?", line, re.IGNORECASE)
    if not found:
        return []
    return re.findall(rf" ?({NAME})(?: ?, ?(?:and )?| (?:and|&|vs?\.?|versus) |$)", found[1])


def take(settings: Settings, line_number: int, line: str, is_opening: bool) -> str:
    """Note what the line with this number says of the game, and return the rest of the line.

    A line `is_opening` if it comes before any cards.
    """
    if goes := re.fullmatch(r"goes ?: ?(.*?)\.?|goes (all)", line, re.IGNORECASE):
        if (goes[1] or goes[2] or "").lower() != "all":
            raise Unreadable("Goes: all says that no go is left out. It has no other form.")
        settings.has_every_go = True
        return ""
    line = _take_match(settings, line_number, line)
    for pattern in (*_ANYWHERE, *(_IN_THE_OPENING if is_opening else ())):
        line = _taking(pattern, line, lambda found: _note_length(settings, found["length"]))
    if re.match(r"(?:house )?rules?\b[^:.]*:", line, re.IGNORECASE):
        _note_rules(settings, line)
        return ""
    if is_opening:
        clause_on_rules = rf"[^,.;()]*(?<!in the ){_RULE_WORDS}[^,.;()]*"
        line = _taking(clause_on_rules, line, lambda found: _note_rules(settings, found[0]))
    return line


def check_title(settings: Settings, words: str) -> None:
    """Refuse words that are about to be passed over, if they may give the length.

    "61", "short game" or "to 91" may. They are let by if the length has been given, or if the
    number is the usual 121 or low enough to be a count in the play.
    """
    hint = re.search(
        r"(?<![\d-])(?<!\d to )\b(?:61|sixty[ -]one|short game|half game)\b(?! ?(?:-|to) ?\d)"
        r"|(?<!\d )\bto (?P<points>\d{2,3})\b",
        words,
        re.IGNORECASE,
    )
    if not hint or settings.target is not None:
        return
    points = int(hint["points"] or TARGETS[1])
    if points > MAX_COUNT and points != TARGETS[0]:
        raise Unreadable(f'"{hint[0]}" may be the length. {_HOW_TO_WRITE_A_LENGTH}')


def _taking(pattern: str, line: str, note: Callable[[re.Match[str]], None]) -> str:
    """Call `note` with each match of a pattern, and return the line with commas in their place."""
    for found in re.finditer(pattern, line, re.IGNORECASE):
        note(found)
    # The "a" of "a game to 61" goes too, or it would be left looking like an ace.
    return re.sub(rf"(?:\ba )?(?:{pattern})", ",", line, flags=re.IGNORECASE)


def _once(earlier: T | None, value: T, what: str) -> T:
    """Return a setting's value, or refuse it if an earlier line gave a different one."""
    if earlier not in (None, value):
        raise Illegal(f"The {what} has been given already, and differently. Give it once.")
    return value


def _note_length(settings: Settings, written: str) -> None:
    """Note the game's length from "121", "61 points" or "twice" (round the board)."""
    lengths = {str(target): target for target in TARGETS} | _LENGTHS_IN_WORDS
    target = lengths.get(re.sub(r" (?:points|holes)$", "", written.lower()))
    if target is None:
        raise Illegal(_HOW_TO_WRITE_A_LENGTH)
    settings.target = _once(settings.target, target, "length")


def _take_match(settings: Settings, line_number: int, line: str) -> str:
    """Note any match in a line, and return the rest of the line."""

    def note(found: re.Match[str]) -> None:
        """Note the match that a pattern has found, with any standing after it."""
        points = (int(found["own"] or 0), int(found["other"] or 0))
        # Any other low number in the sentence may be the standing, in words that were not read.
        rest_of_sentence = re.split(r"[.;]", found.string[found.end() :])[0]
        if re.search(r"\b\d\b", rest_of_sentence):
            raise Unreadable(HOW_TO_WRITE_A_MATCH)
        settings.match = _once(settings.match, Match(int(found["length"]), points=points), "match")
        settings.match_line = line_number

    for pattern in _MATCHES:
        line = _taking(pattern + _MATCH_POINTS, line, note)
    if re.search(_UNREADABLE_MATCH, line, re.IGNORECASE):
        raise Unreadable(f"{HOW_TO_WRITE_A_MATCH} If this is only a title, put # before it.")
    return line


def _note_rules(settings: Settings, text: str) -> None:
    """Note the rules that some words turn on, or refuse the words if any is not understood."""
    known = (*house_rules.NAMES, "muggins")
    for clause in re.split(r"[,;.]| but ", text.lower()):
        words = re.findall(r"\w+", clause)
        if not set(words) <= {*known, *_DENIALS, *_WORDS_AROUND_RULES.split()}:
            raise Unreadable(
                f"The house rules are: {', '.join(house_rules.NAMES)}. Write Rules: "
                f"{house_rules.NAMES[0]}, or put # before the line for the usual rules."
            )
        if not set(words) & set(_DENIALS):
            settings.rules += [name for name in house_rules.NAMES if name in words]
            settings.is_muggins = settings.is_muggins or "muggins" in words
