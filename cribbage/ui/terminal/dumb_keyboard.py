"""The keyboard of a dumb terminal, which prints but cannot move its cursor about.

prompt_toolkit has a prompt for one, but it cannot be interrupted, and after a Backspace the line
that it shows is not the line that it returns. So only its reading of keys is used here.
"""

import shutil
import time
from collections.abc import Callable

from click import echo, unstyle
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.keyboard import Check, LinesAbove, NoAnswer, Preview

_RUB_OUT_A_CELL = "\b \b"


class DumbKeyboard:
    """A `Keyboard` whose only editing is to take back the last character, or the whole line."""

    def __init__(self) -> None:
        self.on_key: Callable[[], None] = lambda: None
        self._input = create_input()
        self._prompt = ""
        self._line = ""
        self._interrupted_under: list[str] | None = None
        """If the last prompt was interrupted, these are the lines that stood above it."""

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: LinesAbove
    ) -> str | NoAnswer:
        """Print the `pinned` lines and the prompt, and return the line that is typed.

        If `stop` interrupts it, what was typed is kept, and is shown again at the next prompt.
        """
        self._prompt = unstyle(prompt)
        with self._input.raw_mode():
            if self._interrupted_under is None:
                self._start_afresh()
            lines_above = self._interrupted_under or []
            # A prompt with no words only fills a pause, and would be printed again after all news.
            has_words = self._prompt.strip() != ">"
            if has_words and pinned("") != lines_above:
                lines_above = pinned("")
                echo("".join(f"{line}\n" for line in lines_above), nl=False)
            if has_words or self._line:
                echo(self._prompt + self._line, nl=False)
            answer = self._wait_for_line(stop)
        was_interrupted = answer is NoAnswer.INTERRUPTED
        self._interrupted_under = lines_above if was_interrupted else None
        echo(nl=bool(has_words or self._line or not was_interrupted))
        return answer

    def _start_afresh(self) -> None:
        """Empty the line, and drop what was typed before the question, as it is no answer to it."""
        self._line = ""
        while self._input.read_keys():
            pass
        self._input.flush_keys()

    def _wait_for_line(self, stop: Check | None) -> str | NoAnswer:
        """Take keys until one ends the line, or the terminal closes, or `stop` holds."""
        while not self._input.closed:
            for press in self._input.read_keys():
                self.on_key()
                if press.key in (Keys.Enter, Keys.ControlJ):
                    return self._line
                if press.key == Keys.ControlD and not self._line:
                    return NoAnswer.LEFT
                self._act_on(press)
            if stop and stop():
                return NoAnswer.INTERRUPTED
            time.sleep(keyboard.POLL_SECONDS)
        return NoAnswer.LEFT

    def _act_on(self, press: KeyPress) -> None:
        """Change the line as a key asks, and the screen with it. Arrows and the like do nothing."""
        if press.key == Keys.ControlC:
            echo()
            raise KeyboardInterrupt
        if press.key == Keys.ControlZ:
            with self._input.cooked_mode():
                keyboard.suspend()
            self._print_again()
        elif press.key == Keys.Backspace:
            self._cut_line_to(self._line[:-1])
        elif press.key == Keys.ControlU:
            self._cut_line_to("")
        elif not isinstance(press.key, Keys) and press.data.isprintable():
            self._line += press.data
            echo(press.data, nl=False)

    def _cut_line_to(self, shorter: str) -> None:
        """Rub out the end of the line or, if it has wrapped out of reach, print what is left."""
        last_row_of_prompt = self._prompt.rpartition("\n")[2]
        cells_used = text.width(last_row_of_prompt + self._line)
        cells_cut = text.width(self._line) - text.width(shorter)
        self._line = shorter
        if cells_used < shutil.get_terminal_size().columns:
            echo(_RUB_OUT_A_CELL * cells_cut, nl=False)
        else:
            self._print_again()

    def _print_again(self) -> None:
        echo(f"\n{self._prompt}{self._line}", nl=False)
