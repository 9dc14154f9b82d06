"""Asks until it has an answer, and serves the commands that work at every prompt."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from cribbage.errors import Illegal, Unreadable
from cribbage.ui.asking import answers
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.keyboard import Check, Interrupted, Preview
from cribbage.ui.terminal.screen import GLUE, Screen

T = TypeVar("T")

_ROOM_TO_TYPE = 6


class Leave(Exception):
    """The player has gone. Whatever is kept is saved already."""


class _TooLong(Exception):
    pass


class _WaitIsOver(Exception):
    pass


class Command(NamedTuple):
    spellings: str
    """With bars between them, the short one first and then its name."""
    purpose: str
    run: Callable[[str], None]
    """It is given any words that follow the command, as they were typed."""
    takes_words: bool = False


class News(Protocol):
    """What comes from a table that goes on by itself."""

    def has_arrived(self) -> bool: ...

    def tell(self, wait: bool) -> None:
        """Take in and print what has arrived. With `wait`, give it a moment to."""

    def check_open(self) -> None:
        """Raise if nothing more will ever come."""


def _leave(_words: str) -> None:
    raise Leave


def _nothing() -> None:
    pass


class Prompter:
    def __init__(self, screen: Screen, keys: keyboard.Keyboard, news: News | None = None) -> None:
        self.screen, self._keys, self.news = screen, keys, news
        self.commands: list[Command] = []
        """Those that suit the moment. Leaving and help are always there."""
        self.wipe: Callable[[], None] | None = None
        """While a private hand is up: takes it away, before other text can scroll it off."""
        self.after_news: Callable[[], None] = _nothing
        self._has_waited = False

    def ask(
        self,
        question: str,
        answer: Callable[[str], T],
        redraw: Callable[[], None] = _nothing,
        reminder: str = "",
        preview: Preview | None = None,
    ) -> T:
        """Repeat `question` until `answer` takes a line. The `reminder` is added if it fits."""
        if self._has_waited:
            self.screen.ring()
            self._has_waited = False
        if text.width(question + reminder) <= self.screen.width - _ROOM_TO_TYPE:
            question += reminder

        def keep_up(news: News) -> None:
            self.after_news()
            news.check_open()

        return self._converse(question, answer, redraw, preview, keep_up)

    def confirm(self, question: str) -> bool:
        return self.ask(f"{question} [y/N]", lambda line: answers.yes(line, default=False))

    def wait(self, why: str, until: Check, deadline: float | None = None) -> None:
        """Until something has happened. A terminal takes commands meanwhile, and a pipe nothing."""

        def look(news: News) -> None:
            if until():
                raise _WaitIsOver
            news.check_open()
            self._has_waited |= bool(why)

        def not_now(line: str) -> None:
            raise Unreadable("It is not your turn. To talk, type say and your words." * bool(line))

        if until():
            return
        assert self.news
        with suppress(_WaitIsOver):
            if self.screen.is_terminal:
                self._converse(why, not_now, _nothing, None, look, deadline)
            self.news.tell(wait=False)
            look(self.news)
            if why:
                self.screen.say(f"{why}.")
            while True:
                self.news.tell(wait=True)
                look(self.news)

    def pause(self, seconds: float) -> None:
        """For the reader's sake. Among friends it must not stop anyone typing."""
        if self.news:
            deadline = time.monotonic() + self.screen.paced(seconds)
            self.wait("", lambda: time.monotonic() >= deadline, deadline)
        else:
            self.screen.pause(seconds)

    def _converse(
        self,
        question: str,
        answer: Callable[[str], T],
        redraw: Callable[[], None],
        preview: Preview | None,
        after_news: Callable[[News], None],
        deadline: float | None = None,
    ) -> T:
        news = self.news

        def stop() -> bool:
            return bool(
                (news and news.has_arrived()) or (deadline and time.monotonic() >= deadline)
            )

        while True:
            if news:
                news.tell(wait=False)
                after_news(news)
            try:
                line = self._line(question, preview, stop if news else None)
                return answer(line.lower())
            except Interrupted:
                pass
            except _TooLong:
                refusal = f"That is too long: {keyboard.LINE_LIMIT} characters at most."
                self._respond(None, refusal, redraw)
            except (Unreadable, Illegal) as error:
                self._respond(self._command_in(line), str(error), redraw)

    def _respond(
        self, serve: Callable[[], None] | None, refusal: str, redraw: Callable[[], None]
    ) -> None:
        """To a line that is no answer: serve its command, or say what is wrong with it."""
        if self.wipe:
            self.wipe()
        printed = self.screen.lines_printed
        try:
            if serve:
                serve()
            elif refusal:
                self.screen.say(refusal)
        except (Unreadable, Illegal) as error:
            serve = None
            self.screen.say(str(error))
        if self.wipe or (serve and self.screen.draws and self.screen.lines_printed > printed):
            self.screen.gap()
            redraw()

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

    def _line(self, question: str, preview: Preview | None, stop: Check | None) -> str:
        *above, last = text.fold(question, self.screen.width - _ROOM_TO_TYPE)
        prompt = "\n".join([*above, f"{last} > ".lstrip()]).replace(GLUE, " ")
        try:
            line = self._keys.read(prompt, preview, stop)
        except EOFError:
            self.screen.prompted()
            raise Leave from None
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
            names = command.spellings.split("|")[:2]
            screen.say(command.purpose, f"  {'  '.join(names):10}")
