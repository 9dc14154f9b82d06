"""Cuts the lines of the standard form into tokens. It is the form that `log --written` prints.

In this form a name is known by its place in the line, so a player may be called Jack, A or Hand,
and all else on a line of cards is cards. Such lines must keep their meaning in every release.

A token is one card, number, name, key word or mark. An entry is a name with a number, as in `South
96*`, where the star marks the dealer. A label is what stands before a line's colon.
"""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.errors import Unreadable
from cribbage.notation.players import Players
from cribbage.notation.reader.pieces import QUOTED
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.reading import DASHES, read_cards
from cribbage.notation.written_hands import BRACKETS, in_brackets
from cribbage.rules.cards import Cards
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size

LABELS = (
    "to", "seat", "match", "rules", "goes", "crib", "cut", "starter", "play", "claim", "muggins",
)  # fmt: skip
"""Before a colon these are never names, so a player who has such a name is put in quotes."""
_COUNT_LABELS = {"claim": Kind.CLAIM, "muggins": Kind.MUGGINS, "not counted": Kind.UNCOUNTED}
NAME = rf'{QUOTED}|[^\s"\u201c,;:*](?:[^",;:*]*?[^\s",;:*])??'
_LABELLED = re.compile(rf"(?P<label>{NAME}) ?[:\uff1a] ?(?P<rest>.*)")
_ENTRY = (
    rf" ?(?P<before>\*?) ?(?P<name>{NAME})(?P<between>[ *]+)"
    r"(?P<points>[0-9]{1,3})(?P<after> ?\*)?"
)
_ENTRY_ENDS = (
    rf" ?[,;|{DASHES}]| (?:v|vs|and) | ?\.?$",
    r" (?=\D)| ?\.?$",
)
"""Entries are parted by marks or, if that makes no sense of the line, by spaces alone."""


class Entry(NamedTuple):
    """One player's part of a line such as `North 92, South 96*`."""

    written_name: str
    """The name with any quotes."""
    points: int
    is_starred: bool

    @property
    def name(self) -> str:
        return unquoted(self.written_name)


def entries(text: str) -> list[Entry]:
    """Read a list of names with a number each. Return nothing if the text is anything else."""
    with_marks, with_spaces = (_entries(text, ending) for ending in _ENTRY_ENDS)
    return with_marks if len(with_marks) > 1 else with_spaces


def _entries(text: str, ending: str) -> list[Entry]:
    """Read a list of entries, each of which ends with this pattern."""
    pattern = re.compile(f"{_ENTRY}(?:{ending})", re.IGNORECASE)
    found = []
    position = 0
    while position < len(text):
        entry = pattern.match(text, position)
        if not entry:
            return []
        stars = f"{entry['before']}{entry['between']}{entry['after']}"
        found.append(Entry(entry["name"], int(entry["points"]), is_starred="*" in stars))
        position = entry.end()
    return found


def unquoted(name: str) -> str:
    """Return a name without its quotes. Straight quotes may hold JSON's escapes."""
    try:
        return str(json.loads(name)) if name.startswith('"') else name.strip("\u201c\u201d")
    except ValueError:
        raise Unreadable("A name in quotes is written as in JSON.") from None


def label_and_rest(line: str) -> tuple[str, str]:
    """Split a line at the colon after its label. With no label, return nothing and the line."""
    labelled = _LABELLED.fullmatch(line)
    return (labelled["label"], labelled["rest"]) if labelled else ("", line)


def scores(line: str, players: Players) -> list[Entry]:
    """Return the entries of a line that has only the players' names and their scores."""
    found = entries(line)
    if len(found) > 1 and all(_seat(entry.written_name, players) is not None for entry in found):
        return found
    return []


def tokenize(line: str, players: Players) -> list[Token] | None:
    """Return the tokens of a line of scores, a hand or a line of claims, or None for any other."""
    label, rest = label_and_rest(line)
    seat = None if label.lower() in LABELS else _seat(label, players)
    tokens = None
    if found := scores(line, players):
        tokens = _entry_tokens(found, players)
    elif seat is not None and (hand := _hand_tokens(rest, len(players.names))):
        tokens = [Token(Kind.NAME, label, seat=seat), Token(Kind.COLON), *hand]
    elif label.lower() in _COUNT_LABELS:
        tokens = _count_tokens(_COUNT_LABELS[label.lower()], rest, players)
    if tokens is None:
        return None
    return [_spanning(token, line) for token in tokens]


def is_only_cards(line: str) -> bool:
    """Say whether a line is a label such as `Play:` and cards, so that it holds no name."""
    label, rest = label_and_rest(line)
    if label.lower() not in ("cut", "starter", "crib", "play"):
        return False
    with suppress(Unreadable):
        # Leave out running counts in brackets, and the words "go" and "for".
        words = re.sub(r"[(\[][\d\W]*[)\]]|\b(?:go|for)\b", " ", rest, flags=re.IGNORECASE).split()
        return all(read_cards(word) is not None for word in words)
    return False


def _spanning(token: Token, line: str) -> Token:
    """Return a token that a refusal would quote as its whole line."""
    return replace(token, end=len(line))


def _seat(written_name: str, players: Players) -> int | None:
    with suppress(Unreadable):
        return players.seat_of(unquoted(written_name))
    return None


def _entry_tokens(found: list[Entry], players: Players) -> list[Token]:
    """Return the tokens of a line of scores. A low number may yet turn out to be a card."""
    tokens = []
    for entry in found:
        tokens.append(Token(Kind.NAME, entry.name, seat=players.seat_of(entry.name)))
        cards = read_cards(str(entry.points)) if entry.points in range(2, 11) else ()
        value = Token(Kind.VALUE, cards=cards, number=entry.points, is_starred=entry.is_starred)
        tokens += [value, Token(Kind.COMMA)]
    return tokens


def _hand_tokens(text: str, player_count: int) -> list[Token] | None:
    """Return the tokens of a keep or a whole hand, with any discard in brackets.

    Return None if the text is anything else, or is better read as prose.
    """
    try:
        cards = read_cards(re.sub(BRACKETS, " ", text))
        read_cards(text)  # This raises unless the brackets hold only cards too.
    except Unreadable:
        return None
    thrown = in_brackets(text)
    size = discard_size(player_count)
    is_hand = len(cards) in (HAND_SIZE, HAND_SIZE + size) and len(thrown) in (0, size)
    # In "4 5 5 6 = 24" the number would be taken for two more cards.
    ends_in_points = re.search(rf"(?:=|\w \w+ [{DASHES}] |\w \w+ \() ?2\d\W*$|= ?\d+\W*$", text)
    # In "a 4, 5, 6 and Q" the first word would be taken for an ace.
    has_article = re.search(r"\ba \w+(?:,| and| of|$)", text) and not text.islower()
    if not is_hand or "?" in text or ends_in_points or has_article:
        return None
    return [*_card_tokens(cards), Token(Kind.OPEN), *_card_tokens(thrown), Token(Kind.CLOSE)]


def _card_tokens(cards: Cards) -> list[Token]:
    return [Token(Kind.VALUE, cards=cards)] if cards else []


def _count_tokens(label: Kind, text: str, players: Players) -> list[Token] | None:
    """Return the tokens of a line such as `Claim: North 8, Crib 4` or `Not counted: Crib`."""
    if label is Kind.UNCOUNTED:
        names = re.findall(rf" ?({NAME}) ?(?:,|$)", text)
        found = [Entry(name, 0, is_starred=False) for name in names]
    else:
        found = entries(text)
    tokens = []
    for entry in found:
        if entry.written_name.lower() == "crib":
            tokens += [Token(label), Token(Kind.CRIB)]
        elif (seat := _seat(entry.written_name, players)) is not None:
            tokens += [Token(label), Token(Kind.NAME, entry.name, seat=seat)]
        else:
            return None
        if label is not Kind.UNCOUNTED:
            tokens.append(Token(Kind.VALUE, number=entry.points))
        tokens.append(Token(Kind.COMMA))
    return tokens or None
