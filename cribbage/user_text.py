"""The limits on the text that people give: names and seeds."""

import re
import unicodedata
from collections.abc import Iterable

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.terms import Seats

NAME_LIMIT = 20
SEED_LIMIT = 1000
YOU = "You"
_HARMLESS = re.compile("[\u200c-\u200f\u061c\ufe0f\U000e0020-\U000e007f]")
"""Invisible, but needed: joiners and direction marks for some scripts, and the parts of emoji."""
_BLANKS = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\U0001d159\u2065\ufff0-\ufff8"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
"""They draw as nothing, though Unicode counts them as letters or signs, or has yet to name them."""
_MOST_CODE_POINTS = 5
"""For each character of a limit, so that invisible ones cannot be piled up."""


def usual_seats(players: int) -> Seats:
    return (YOU, *[None] * (players - 1))


def seat_words(text: str) -> list[str]:
    return [word.strip() for word in re.split("[,\uff0c\u3001]", text)]


def check_seat_count(named: int, players: int | None) -> None:
    if players not in (None, named):
        raise Illegal(f"--seats names {named} seats, but --players is {players}.")


def read_seats(text: str) -> Seats:
    """Seats as typed: `South,computer`."""
    names = seat_words(text)
    return checked_seats(
        None if name.casefold() == "computer" else new_name(name) for name in names
    )


def checked_seats(names: Iterable[str | None]) -> Seats:
    seats = tuple(None if name is None else checked_name(name) for name in names)
    people = [name.casefold() for name in seats if name]
    if len(seats) not in PLAYER_COUNTS:
        raise Unreadable("A table has 2, 3 or 4 seats, with commas between them.")
    if not people:
        raise Unreadable("The table needs a person. To match computers, use `cribbage arena`.")
    if len(set(people)) < len(people):
        raise Unreadable("Two people have the same name. Give each a name of their own.")
    return seats


def checked_text(text: str, what: str, limit: int) -> str:
    """One line that is safe on any screen. An emoji newer than this Python counts as a letter."""
    text = "".join(" " if unicodedata.category(char) == "Zs" else char for char in text)
    seen = _HARMLESS.sub("", text)
    if any(unicodedata.category(char) in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp") for char in seen):
        raise Unreadable(f"{what} may not hold control characters.")
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(_HARMLESS.sub("", text)) > limit or len(text) > limit * _MOST_CODE_POINTS:
        raise Unreadable(f"{what} may have {limit} characters at most.")
    return text


def checked_name(name: str) -> str:
    name = checked_text(name, "A name", NAME_LIMIT)
    if not any(unicodedata.category(char).startswith(("L", "N", "P", "S", "Cn")) for char in name):
        raise Unreadable("A name is empty.")
    return name


def new_name(name: str) -> str:
    """Stricter than `checked_name`, which must go on opening any name that is stored."""
    return checked_name(_BLANKS.sub(" ", name))


def checked_seed(seed: str) -> str:
    if not 0 < len(seed) <= SEED_LIMIT:
        raise Unreadable(f"A seed has from 1 to {SEED_LIMIT} characters.")
    return encodable(seed)


def encodable(seed: str) -> str:
    if any(unicodedata.category(char) == "Cs" for char in seed):
        raise Unreadable("A seed must be UTF-8 text.")
    return seed
