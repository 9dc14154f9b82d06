"""The keyboard of a real terminal."""

import asyncio
import os
import select
import sys
from collections.abc import Callable

from click import echo, unstyle
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.layout.processors import AfterInput
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.utils import is_dumb_terminal

from cribbage.ui.terminal.keyboard import Check, NoAnswer, Preview

_WATCH_SECONDS = 0.02


class LineEditor:
    def __init__(self, completions: list[str]) -> None:
        # A prompt needs no cursor report, and a terminal that gives none would draw a warning.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._preview: Preview | None = None
        self._unfinished: Document | None = None
        self._editor: PromptSession[str | NoAnswer] = PromptSession(
            completer=WordCompleter(completions, ignore_case=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            history=DummyHistory(),  # The up arrow must not tell one person what another threw.
            enable_suspend=True,
            input_processors=[AfterInput(self._beside_the_line)],
        )
        self.on_key: Callable[[], None] = lambda: None
        self._editor.app.key_processor.after_key_press += lambda _: self.on_key()

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: list[str]
    ) -> str | NoAnswer:
        prompt = unstyle(prompt)
        whole = "\n".join([*pinned, prompt])
        if stop and is_dumb_terminal() and sys.platform != "win32":
            return self._read_plainly(whole, stop)
        app, self._preview = self._editor.app, preview
        unfinished, self._unfinished = self._unfinished, None
        if unfinished is None:
            self._drop_stray_keys()
        app.erase_when_done = False

        def watch() -> None:
            if stop:
                app.create_background_task(self._watch(stop))

        def message() -> ANSI:
            return ANSI(prompt if app.is_done else whole)

        try:
            return self._editor.prompt(message, default=unfinished or "", pre_run=watch)
        except EOFError:
            return NoAnswer.LEFT

    def _read_plainly(self, prompt: str, stop: Check) -> str | NoAnswer:
        """prompt_toolkit's prompt for a dumb terminal cannot be interrupted."""
        has_words = prompt.strip() != ">"
        if has_words:
            echo(prompt, nl=False)
        while not select.select([sys.stdin], [], [], _WATCH_SECONDS)[0]:
            if stop():
                echo(nl=has_words)
                return NoAnswer.INTERRUPTED
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
        self.on_key()
        return line.removesuffix("\n") if line else NoAnswer.LEFT

    async def _watch(self, stop: Check) -> None:
        app = self._editor.app
        while not stop():
            await asyncio.sleep(_WATCH_SECONDS)
        if not app.is_done:
            self._unfinished, app.erase_when_done = self._editor.default_buffer.document, True
            app.exit(result=NoAnswer.INTERRUPTED)

    def _beside_the_line(self) -> str:
        if not self._preview or self._editor.app.is_done:
            return ""
        return unstyle(self._preview(self._editor.default_buffer.text))

    def _drop_stray_keys(self) -> None:
        """What was typed before a question appeared is no answer to it."""
        keys = self._editor.input
        with keys.raw_mode():
            while keys.read_keys():
                pass
            keys.flush_keys()
        clear_typeahead(keys)
