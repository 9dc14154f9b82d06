"""The players of a written game, and how a message speaks of each."""

import unicodedata

from msgspec import Struct

from cribbage.errors import Unreadable

WRITER_NAMES = ("me", "i", "myself", "you")
"""A player with one of these names wrote the text. If there are two, the earlier name wins."""
_NO_REAL_NAMES = (
    *WRITER_NAMES, "he", "him", "she", "her", "they", "them", "we", "us", "opp", "opponent",
)  # fmt: skip


class Players(Struct):
    """The names in a text, by seat, with the seat that wrote it and the seat that reads it."""

    names: list[str]
    writer: int = 0
    """The seat that "I" means in the text."""
    you: int = 0
    """The seat that is being reviewed, which messages call "you". It is usually the writer's."""

    def seat_of(self, name: str) -> int:
        """Return the seat of the player with this name, however it is capitalised."""
        folded = [player.casefold() for player in self.names]
        name = unicodedata.normalize("NFC", name)
        if name.casefold() not in folded:
            raise Unreadable(f"{name} is not one of the players: {', '.join(self.names)}.")
        return folded.index(name.casefold())

    def has_real_name(self, seat: int) -> bool:
        """Say whether a seat has a name of its own, and not a word such as Me or Opponent."""
        return self.names[seat].casefold() not in _NO_REAL_NAMES

    def name(self, seat: int) -> str:
        """Return what to call a seat at the start of a sentence."""
        if seat == self.you:
            return "You"
        if self.has_real_name(seat):
            return self.names[seat]
        return "Your opponent" if len(self.names) == 2 else f"Player {seat + 1}"

    def whom(self, seat: int) -> str:
        """Return what to call a seat in the middle of a sentence."""
        is_proper_name = seat != self.you and self.has_real_name(seat)
        return self.name(seat) if is_proper_name else self.name(seat).lower()

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.whom(seat)}'s"
