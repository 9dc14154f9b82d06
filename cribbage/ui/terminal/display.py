"""What the code that puts a game into words needs from the place where the words go.

The terminal's `Screen` prints them, and the `Transcript` of the guest's page keeps them as data.
"""

import re
from collections.abc import Sequence
from typing import Protocol

from cribbage.notation.reading import in_words, read_cards
from cribbage.rules.cards import SUITS, Card

GLUE = "\u00a0"
"""No line is folded at this space."""
SYMBOLS = str.maketrans(SUITS, "♠♥♦♣")
_LONGEST_HAND = 6
_RED_SUITS = ("H", "D")
# Only the colour is set and unset, so that a dimmed card stays dim.
_RED = "\x1b[31m"
_USUAL_COLOUR = "\x1b[39m"


class Display(Protocol):
    """A place where lines of text are shown to a player."""

    draws: bool
    """Whether it takes boards, charts and columns. If not, it is given sentences."""
    is_spoken: bool
    """Whether a screen reader will say it aloud."""
    has_keyboard: bool
    """Whether the reader types commands, and so can be told what to type."""
    explained: set[str]
    """The sentences of explanation that it has shown already, and so need not show again."""

    @property
    def width(self) -> int:
        """Return how many columns a drawing may take."""

    def cards(self, cards: Sequence[Card]) -> str:
        """Return cards as this display spells them, for use in a line of text."""

    def paint(self, text: str, colour: int | None = None, dim: bool | None = None) -> str:
        """Return text in one of a terminal's 256 colours, or dimmed, if the display can do that."""

    def say(self, words: str, first: str = "", rest: str | None = None, right: str = "") -> None:
        """Show a paragraph, folded to fit.

        `first` goes before its first line, and `rest` before each of the others. `right` is set
        against the right margin at the end.
        """

    def line(self, text: str) -> None:
        """Show a line that is already laid out."""

    def gap(self) -> None:
        """Show an empty line, unless one has just been shown."""


def spell_cards(cards: Sequence[Card], *, spoken: bool, symbols: bool, colour: bool = False) -> str:
    """Return cards in words if they are `spoken`, and else with suits as `symbols` or letters."""
    if spoken:
        return ", ".join(in_words(card) for card in cards)
    labels = []
    for card in cards:
        label = card.label.translate(SYMBOLS) if symbols else card.label
        if symbols and colour and card.suit in _RED_SUITS:
            label = f"{_RED}{label}{_USUAL_COLOUR}"
        labels.append(label)
    # A hand is kept on one line, but a long pile may have to fold.
    separator = GLUE if len(cards) <= _LONGEST_HAND else " "
    return separator.join(labels)


def with_cards_spelled(screen: Display, words: str) -> str:
    """Return a lesson's or a reason's words, with the cards in braces spelled for this display."""
    return re.sub("{(.*?)}", lambda braces: screen.cards(read_cards(braces[1])), words)
