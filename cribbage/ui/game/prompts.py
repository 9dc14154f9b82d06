"""Asks until it has an answer, and serves the commands that work at every prompt."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from cribbage.errors import Illegal, Unreadable
from cribbage.ui.game import answers
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.screen import GLUE, Screen

T = TypeVar("T")

_REMINDER = " (h hint, ? help)"
_ROOM_TO_TYPE = 6


class Leave(Exception):
    """The player has gone. Whatever is kept is saved already."""


class _TooLong(Exception):
    pass


class Command(NamedTuple):
    spellings: str
    """With bars between them, the short one first and then its name."""
    purpose: str
    run: Callable[[str], None]
    """It is given any words that follow the command, as they were typed."""
    takes_words: bool = False


def _leave(_words: str) -> None:
    raise Leave


class Prompter:
    def __init__(self, screen: Screen, keys: keyboard.Keyboard) -> None:
        self.screen, self._keys = screen, keys
        self.commands: list[Command] = []
        """Those that suit the moment. Leaving and help are always there."""
        self.wipe: Callable[[], None] | None = None
        """While a private hand is up: takes it away, before other text can scroll it off."""

    def ask(
        self,
        question: str,
        answer: Callable[[str], T],
        redraw: Callable[[], None] = lambda: None,
        remind: bool = False,
        preview: keyboard.Preview | None = None,
    ) -> T:
        """Repeat `question` until `answer` takes a line."""
        while True:
            serve = None
            try:
                line = self._line(question, remind, preview)
                return answer(line.lower())
            except _TooLong:
                refusal = f"That is too long: {keyboard.LINE_LIMIT} characters at most."
            except (Unreadable, Illegal) as error:
                refusal, serve = str(error), self._command_in(line)
            if self.wipe:
                self.wipe()
            try:
                serve() if serve else self.screen.say(refusal)
            except (Unreadable, Illegal) as error:
                serve = None
                self.screen.say(str(error))
            if serve or self.wipe:
                self.screen.gap()
                redraw()

    def confirm(self, question: str) -> bool:
        return self.ask(f"{question} [y/N]", lambda line: answers.yes(line, default=False))

    def _every_command(self) -> list[Command]:
        return [
            *self.commands,
            Command("q|quit|exit|leave|save", "save and leave", _leave),
            Command("?|help", "this list", self._help),
        ]

    def _command_in(self, line: str) -> Callable[[], None] | None:
        first, _, words = line.partition(" ")
        for command in self._every_command():
            spellings = command.spellings.split("|")
            if line.lower() in spellings:
                return partial(command.run, "")
            if command.takes_words and first.lower() in spellings:
                return partial(command.run, words)
        return None

    def _line(self, question: str, remind: bool, preview: keyboard.Preview | None) -> str:
        columns = self.screen.width - _ROOM_TO_TYPE
        if remind and text.width(question + _REMINDER) <= columns:
            question += _REMINDER
        *above, last = text.fold(question, columns)
        for words in above:
            self.screen.line(words)
        try:
            line = self._keys.read(f"{last.replace(GLUE, ' ')} > ", preview)
        except EOFError:
            raise Leave from None
        finally:
            self.screen.prompted()
        if len(line) > keyboard.LINE_LIMIT:
            raise _TooLong
        return " ".join(line.split())

    def _help(self, _words: str) -> None:
        screen = self.screen
        screen.gap()
        screen.say("Choose a card by the number above it (1 4 is two cards), or by name (10h).")
        screen.say("On the board, O is a side's front peg and o its rear one. At any prompt:")
        for command in self._every_command():
            short, name, *_ = command.spellings.split("|")
            screen.say(command.purpose, f"  {short}  {name:7}")
