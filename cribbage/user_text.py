"""Checks the text that people give, such as names and seeds, so that it is safe to show and keep.

A `checked_` function returns the text, tidied, or raises Unreadable with a message for its writer.
"""

import re
import unicodedata
from collections.abc import Iterable

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.terms import Seats

NAME_LIMIT = 20
SEED_LIMIT = 1000
YOU = "You"
_NEEDED_INVISIBLES = re.compile("[\u200c-\u200f\u061c\ufe0f\U000e0020-\U000e007f]")
"""Some scripts need these joiners and direction marks, and emoji are built from the rest."""
_BLANKS = re.compile(
    "[\u115f\u1160\u3164\uffa0\u2800\U0001d159\u2065\ufff0-\ufff8"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
"""These draw as nothing, though Unicode calls them letters or signs, or has yet to name them."""
_CODE_POINTS_A_CHARACTER = 5
"""A limit allows this many code points for each character, so invisible ones cannot pile up."""
_COMMAS = "[,\uff0c\u3001]"
"""Chinese and Japanese keyboards type the last two."""

# These are Unicode's general categories.
_SPACE = "Zs"
_SURROGATE = "Cs"
_UNSAFE = ("Cc", "Cf", _SURROGATE, "Co", "Zl", "Zp")
"""Controls, formatting, private use and line breaks could upset a screen."""
_VISIBLE = ("L", "N", "P", "S", "Cn")
"""Letters, numbers, punctuation and symbols, and any emoji that is newer than this Python."""


def usual_seats(players: int) -> Seats:
    """Return a table with you in the first seat, and a computer in each of the others."""
    return (YOU, *[None] * (players - 1))


def seat_words(text: str) -> list[str]:
    """Split the value of `--seats` at its commas."""
    return [word.strip() for word in re.split(_COMMAS, text)]


def check_seat_count(named: int, players: int | None) -> None:
    if players not in (None, named):
        raise Illegal(f"--seats names {named} seats, but --players is {players}.")


def read_seats(text: str) -> Seats:
    """Read seats as they are typed, such as `South,computer`."""
    names = seat_words(text)
    return checked_seats(
        None if name.casefold() == "computer" else new_name(name) for name in names
    )


def checked_seats(names: Iterable[str | None]) -> Seats:
    """Return the seats if they make a table: 2 to 4, with a person, and with no name twice."""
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
    """Return one line with plain single spaces, if it is safe on any screen and within `limit`.

    `what` opens the message of a refusal, as in "A name".
    """
    text = "".join(" " if unicodedata.category(char) == _SPACE else char for char in text)
    if any(unicodedata.category(char) in _UNSAFE for char in _without_invisibles(text)):
        raise Unreadable(f"{what} may not hold control characters.")
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(_without_invisibles(text)) > limit or len(text) > limit * _CODE_POINTS_A_CHARACTER:
        raise Unreadable(f"{what} may have {limit} characters at most.")
    return text


def _without_invisibles(text: str) -> str:
    return _NEEDED_INVISIBLES.sub("", text)


def checked_name(name: str) -> str:
    """Return a name if it is safe, is short enough, and has something to see in it."""
    name = checked_text(name, "A name", NAME_LIMIT)
    if not any(unicodedata.category(char).startswith(_VISIBLE) for char in name):
        raise Unreadable("A name is empty.")
    return name


def new_name(name: str) -> str:
    """Check a name that has just been typed, with any blank characters taken for spaces.

    `checked_name` cannot be so strict, because it must go on opening any name that is stored.
    """
    return checked_name(_BLANKS.sub(" ", name))


def checked_seed(seed: str) -> str:
    if not 0 < len(seed) <= SEED_LIMIT:
        raise Unreadable(f"A seed has from 1 to {SEED_LIMIT} characters.")
    return encodable(seed)


def encodable(seed: str) -> str:
    """Return the seed if it can be hashed. Python reads bytes that are not UTF-8 as surrogates."""
    if any(unicodedata.category(char) == _SURROGATE for char in seed):
        raise Unreadable("A seed must be UTF-8 text.")
    return seed
