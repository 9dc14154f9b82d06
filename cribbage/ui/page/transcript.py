"""A screen that keeps its lines for the guest's page, which folds and draws them itself."""

from typing import Any

from cribbage.rules.cards import Card
from cribbage.rules.notation import in_words
from cribbage.ui.terminal.screen import SYMBOLS, Screen

Json = dict[str, Any]


def face(card: Card) -> Json:
    label = card.label.translate(SYMBOLS)
    return {"card": card, "label": label, "spoken": in_words(card), "red": card.suit in "HD"}


class Transcript(Screen):
    has_keyboard = False

    def __init__(self) -> None:
        super().__init__()
        self.is_terminal, self.has_colour, self.has_symbols = False, False, True
        self.draws = self.is_spoken = False
        self._lines: list[Json] = []

    def say(self, words: str, first: str = "", rest: str | None = None, right: str = "") -> None:
        parts = [first.lstrip() + words]
        style = {"indent": first.startswith(" "), "gap": self._after_gap}
        self._lines.append({"parts": parts, "right": right, **style})
        self._after_gap = False

    def line(self, text: str) -> None:
        if text:
            self.say(text)
        else:
            self._after_gap = True

    def take(self) -> list[Json]:
        lines, self._lines = self._lines, []
        return lines
