"""A screen that keeps its lines for the guest's page, which folds and draws them itself."""

from typing import Any

from cribbage.ui.terminal.screen import Screen

Json = dict[str, Any]


class Transcript(Screen):
    has_keyboard = False

    def __init__(self, is_spoken: bool = False) -> None:
        super().__init__()
        self.is_terminal, self.has_colour, self.has_symbols = False, False, True
        self.draws, self.is_spoken = False, is_spoken
        self._lines: list[Json] = []

    def say(self, words: str, first: str = "", rest: str | None = None, right: str = "") -> None:
        style = {"indent": first.startswith(" "), "gap": self._after_gap}
        self._lines.append({"words": first.lstrip() + words, "right": right, **style})
        self._after_gap = False

    def line(self, text: str) -> None:
        if text:
            self.say(text)
        else:
            self._after_gap = True

    def take(self) -> list[Json]:
        lines, self._lines = self._lines, []
        return lines

    def take_as_text(self) -> str:
        return " ".join(f"{line['words']} {line['right']}".strip() for line in self.take())
