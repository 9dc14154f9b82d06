"""Asks until it has an answer, and serves the commands that work at every prompt."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from cribbage.errors import Illegal, Unreadable
from cribbage.ui.asking import answers
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.keyboard import Check, NoAnswer, Preview
from cribbage.ui.terminal.screen import GLUE, Screen

T = TypeVar("T")
Draw = Callable[[], None]

_ROOM_TO_TYPE = 6


class Command(NamedTuple):
    spellings: str
    """With bars between them, the short one first and then its name."""
    purpose: str
    run: Callable[[str], NoAnswer | None]
    """It is given any words that follow the command, as they were typed. It may end the asking."""
    takes_words: bool = False


class Prompter:
    def __init__(self, screen: Screen, keys: keyboard.Keyboard) -> None:
        self.screen, self.keys = screen, keys
        self.commands: list[Command] = []
        """Those that suit the moment. Leaving and help are always there."""
        self.wipe: Callable[[], None] | None = None
        """While a private hand is up: takes it away, before other text can scroll it off."""

    def ask(
        self,
        question: str,
        answer: Callable[[str], T],
        redraw: Draw | None = None,
        reminder: str = "",
        preview: Preview | None = None,
        stop: Check | None = None,
        pinned: Draw | None = None,
    ) -> T | NoAnswer:
        """Repeat `question` until `answer` takes a line. The `reminder` is added if it fits.

        What is `pinned` stands above the prompt until it is answered. Or else `redraw` prints it
        again after other text.
        """
        if text.width(question + reminder) <= self.screen.width - _ROOM_TO_TYPE:
            question += reminder
        *above, last = text.fold(question, self.screen.width - _ROOM_TO_TYPE)
        prompt = "\n".join([*above, f"{last} > ".lstrip()]).replace(GLUE, " ")
        while True:
            beside = self.screen.captured(pinned)
            line = self.keys.read(prompt, preview, stop, beside)
            if line is not NoAnswer.INTERRUPTED:
                self.screen.prompted()
            if isinstance(line, NoAnswer):
                return line
            if len(line) > keyboard.LINE_LIMIT:
                serve, refusal = (
                    None,
                    f"That is too long: {keyboard.LINE_LIMIT} characters at most.",
                )
            else:
                line = " ".join(line.split())
                try:
                    return answer(line.lower())
                except (Unreadable, Illegal) as error:
                    serve, refusal = self._command_in(line), str(error)
            rows = len(above + (beside or self.screen.captured(redraw)))
            if ending := self._respond(serve, refusal, redraw, rows):
                return ending
            if stop and stop():
                return NoAnswer.INTERRUPTED

    def confirm(self, question: str) -> bool | NoAnswer:
        return self.ask(f"{question} [y/N]", lambda line: answers.yes(line, default=False))

    def _respond(
        self,
        serve: Callable[[], NoAnswer | None] | None,
        refusal: str,
        redraw: Draw | None,
        rows: int,
    ) -> NoAnswer | None:
        """To a line that is no answer: serve its command, or say what is wrong with it.

        The next prompt has so many `rows` above its last.
        """
        if self.wipe:
            self.wipe()
        printed = self.screen.lines_printed
        try:
            with self.screen.paged(rows):
                if serve and (ending := serve()):
                    return ending
            if refusal and not serve:
                self.screen.say(refusal)
        except (Unreadable, Illegal) as error:
            serve = None
            self.screen.say(str(error))
        has_scrolled = serve and self.screen.draws and self.screen.lines_printed > printed
        if redraw and (self.wipe or has_scrolled):
            self.screen.gap()
            redraw()
        return None

    def _every_command(self) -> list[Command]:
        return [
            *self.commands,
            Command("q|quit|exit|leave|save", "save and leave", lambda _: NoAnswer.LEFT),
            Command("?|help", "this list", self._help),
        ]

    def _command_in(self, line: str) -> Callable[[], NoAnswer | None] | None:
        first, _, words = line.partition(" ")
        for command in self._every_command():
            spellings = command.spellings.split("|")
            if line.lower() in spellings:
                return partial(command.run, "")
            if command.takes_words and first.lower() in spellings:
                return partial(command.run, words)
        return None

    def _help(self, _words: str) -> None:
        screen = self.screen
        screen.gap()
        screen.say("Choose a card by the number above it (1 4 is two cards), or by name (k, 10h).")
        screen.say("On the board, O is a side's front peg and o its rear one. At any prompt:")
        for command in self._every_command():
            names = command.spellings.split("|")[:2]
            screen.say(command.purpose, f"  {'  '.join(names):10}")
