"""The limits on the text that people give: names and seeds."""

import re
import unicodedata
from collections.abc import Iterable

from cribbage.errors import Unreadable
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.terms import Seats

NAME_LIMIT = 20
SEED_LIMIT = 1000
YOU = "You"
_JOINERS = str.maketrans("", "", "\u200c\u200d")
"""Invisible, but some scripts cannot be spelled without them."""


def usual_seats(players: int) -> Seats:
    return (YOU, *[None] * (players - 1))


def read_seats(text: str) -> Seats:
    """Seats as typed: `South,computer`."""
    names = (name.strip() for name in re.split("[,\uff0c\u3001]", text))
    return checked_seats(None if name.casefold() == "computer" else name for name in names)


def checked_seats(names: Iterable[str | None]) -> Seats:
    seats = tuple(None if name is None else _checked_name(name) for name in names)
    people = [name.casefold() for name in seats if name]
    if len(seats) not in PLAYER_COUNTS:
        raise Unreadable("A table has 2, 3 or 4 seats, with commas between them.")
    if not people:
        raise Unreadable("The table needs a person. To match computers, use `cribbage arena`.")
    if len(set(people)) < len(people):
        raise Unreadable("Two people have the same name. Give each a name of their own.")
    return seats


def _checked_name(name: str) -> str:
    name = "".join(" " if unicodedata.category(char) == "Zs" else char for char in name)
    if not name.translate(_JOINERS).isprintable():
        raise Unreadable("A name may not hold control characters.")
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > NAME_LIMIT:
        raise Unreadable(f"A name may have {NAME_LIMIT} characters at most.")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise Unreadable("A seat is empty. Give each a name, or the word computer.")
    return name


def checked_seed(seed: str) -> str:
    if not 0 < len(seed) <= SEED_LIMIT:
        raise Unreadable(f"A seed has from 1 to {SEED_LIMIT} characters.")
    return encodable(seed)


def encodable(seed: str) -> str:
    if any(unicodedata.category(char) == "Cs" for char in seed):
        raise Unreadable("A seed must be UTF-8 text.")
    return seed
