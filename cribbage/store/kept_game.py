"""A written game that is kept in the history, and its JSON. See docs/files.md.

It is stored as the player's own text, which every later release reads.
"""

from datetime import date
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from cribbage.errors import Unreadable
from cribbage.rules import json_form

if TYPE_CHECKING:
    from cribbage.notation.written_game import WrittenGame

VERSION = 1


class KeptGame(Struct, kw_only=True):
    """The keys of a kept game, in the order in which they are written."""

    format: Literal["cribbage-written"] = "cribbage-written"
    version: Literal[1] = 1
    id: str
    kept: date
    """The day on which it was first kept."""
    seat: str | None
    """The name that was given with `--seat`, if any."""
    text: str

    def read(self) -> "WrittenGame":
        from cribbage.notation.reader import game_reader  # It is not loaded at start-up.

        return game_reader.read(self.text, self.seat)


def encode(game: KeptGame) -> str:
    return json_form.write(game) + "\n"


def decode(data: bytes) -> KeptGame:
    """Check and return a kept game. Any error completes the sentence "It cannot be read: ..."."""
    raw = json_form.parse(data)
    if type(raw.get("version")) is int and raw["version"] > VERSION:
        raise Unreadable("a newer version of cribbage wrote it")
    return json_form.read(KeptGame, raw)
