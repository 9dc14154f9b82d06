"""The keyboard of a real terminal."""

import asyncio
import os
from collections.abc import Callable

from click import unstyle
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.layout.processors import AfterInput
from prompt_toolkit.shortcuts import CompleteStyle

from cribbage.ui.terminal.keyboard import POLL_SECONDS, Check, LinesAbove, NoAnswer, Preview


class LineEditor:
    """The `Keyboard` of a terminal, with prompt_toolkit's editing and completion."""

    def __init__(self, completions: list[str]) -> None:
        """Set up one prompt for the whole run. Tab completes the words in `completions`."""
        # A prompt needs no cursor report, and a terminal that gives none would draw a warning.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._preview: Preview | None = None
        self._half_typed: Document | None = None
        """What had been typed when the last prompt was interrupted."""
        self._editor: PromptSession[str | NoAnswer] = PromptSession(
            completer=WordCompleter(completions, ignore_case=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            history=DummyHistory(),  # The up arrow must not tell one person what another threw.
            enable_suspend=True,
            input_processors=[AfterInput(self._preview_text)],
        )
        self.on_key: Callable[[], None] = lambda: None
        self._editor.app.key_processor.after_key_press += lambda _: self.on_key()

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: LinesAbove
    ) -> str | NoAnswer:
        """Show a prompt under the `pinned` lines, and return the line that is typed.

        As soon as `stop` holds, the prompt is erased, and what was typed is kept for the next one.
        """
        prompt = unstyle(prompt)
        half_typed = self._half_typed
        self._half_typed = None
        if half_typed is None:  # Otherwise the waiting keys are the rest of that same line.
            self._drop_stray_keys()
        self._preview = preview
        app = self._editor.app
        app.erase_when_done = False

        def start_watching() -> None:
            if stop:
                app.create_background_task(self._interrupt_when(stop))

        def message() -> ANSI:
            # An answered prompt is drawn again without the pinned lines, so they leave no copy.
            lines_above = [] if app.is_done else pinned(self._editor.default_buffer.text)
            return ANSI("\n".join([*lines_above, prompt]))

        try:
            return self._editor.prompt(message, default=half_typed or "", pre_run=start_watching)
        except EOFError:
            return NoAnswer.LEFT

    async def _interrupt_when(self, stop: Check) -> None:
        """Wait until `stop` holds, and then close the prompt, keeping what has been typed."""
        app = self._editor.app
        while not stop():
            await asyncio.sleep(POLL_SECONDS)
        if not app.is_done:
            self._half_typed = self._editor.default_buffer.document
            app.erase_when_done = True
            app.exit(result=NoAnswer.INTERRUPTED)

    def _preview_text(self) -> str:
        if not self._preview or self._editor.app.is_done:
            return ""
        return unstyle(self._preview(self._editor.default_buffer.text))

    def _drop_stray_keys(self) -> None:
        """Throw away what was typed before a question appeared, since it is no answer to it."""
        keys = self._editor.input
        with keys.raw_mode():
            while keys.read_keys():
                pass
            keys.flush_keys()
        clear_typeahead(keys)
