"""Keeps lines of text as data for the guest's page, which folds and draws them itself."""

from collections.abc import Sequence
from typing import Any

from cribbage.rules.cards import Card
from cribbage.ui.terminal.display import spell_cards

Json = dict[str, Any]


class Transcript:
    """The `Display` for the guest's page. It collects what is said until that is taken."""

    def __init__(self, is_spoken: bool = False) -> None:
        self.is_spoken = is_spoken
        self.draws = False
        self.has_keyboard = False
        self.explained: set[str] = set()
        self._lines: list[Json] = []
        self._after_gap = True

    @property
    def width(self) -> int:
        """Return a nominal width. Only drawings depend on it, and the page is sent none."""
        return 80

    def cards(self, cards: Sequence[Card]) -> str:
        return spell_cards(cards, spoken=self.is_spoken, symbols=True)

    def paint(self, text: str, colour: int | None = None, dim: bool | None = None) -> str:
        """Return the text as it is, since the page chooses its own colours."""
        return text

    def say(self, words: str, first: str = "", rest: str | None = None, right: str = "") -> None:
        """Keep a paragraph, with whether it is indented and whether a gap comes before it.

        `first` goes before the words, and `right` at the right margin. `rest`, which a terminal
        puts before each later line, is not used, since the page does its own folding.
        """
        line = {
            "words": first.lstrip() + words,
            "right": right,
            "indent": first.startswith(" "),
            "gap": self._after_gap,
        }
        self._lines.append(line)
        self._after_gap = False

    def line(self, text: str) -> None:
        if text:
            self.say(text)
        else:
            self.gap()

    def gap(self) -> None:
        self._after_gap = True

    def take(self) -> list[Json]:
        """Return the lines that have been said since the last call, and forget them."""
        lines = self._lines
        self._lines = []
        return lines

    def take_as_text(self) -> str:
        """Take the lines, and return them run together as one paragraph."""
        return " ".join(f"{line['words']} {line['right']}".strip() for line in self.take())
