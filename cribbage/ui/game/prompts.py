"""Asks until it has an answer, and serves the commands that work at every prompt."""

from collections.abc import Callable
from typing import TypeVar

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.view import View
from cribbage.store.choices import SPEEDS
from cribbage.store.record import Record
from cribbage.ui.game import answers
from cribbage.ui.game.scene import Scene
from cribbage.ui.lessons import topics
from cribbage.ui.reports import advice
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.screen import GLUE, Screen

T = TypeVar("T")

_COMMANDS = {
    "hint": ("h|hint|hints", "what the expert would do, and why"),
    "rules": ("r|rules|rule", "the rules in short; `r show` gives one topic in full"),
    "board": ("b|board", "the board and the score"),
    "log": ("l|log", "the game so far"),
    "speed": ("s|speed", "change the speed; `s fast` picks one"),
    "new": ("n|new|new game", "start a new game (it asks first)"),
    "quit": ("q|quit|exit|leave|save", "save and leave"),
    "help": ("?|help", "this list"),
}
_WITH_A_WORD = ("rules", "speed")
_REMINDER = " (h hint, ? help)"
_ROOM_TO_TYPE = 6


class Leave(Exception):
    """The player has gone. The game is saved already."""


class NewGame(Exception):
    """The player wants another game in place of this one."""


def reader_for(screen: Screen) -> keyboard.Reader:
    if screen.is_terminal:
        return keyboard.terminal_reader([*_COMMANDS, "review", *SPEEDS, *topics.TOPICS])
    return keyboard.pipe_reader()


def _command(line: str) -> tuple[str, str]:
    """The command in a line, if any, and the word after it."""
    first, _, word = line.partition(" ")
    for name, (spellings, _) in _COMMANDS.items():
        if line in spellings.split("|"):
            return name, ""
        if name in _WITH_A_WORD and first in spellings.split("|"):
            return name, word
    return "", ""


class Prompter:
    def __init__(self, scene: Scene, read: keyboard.Reader, save: Callable[[Record], None]) -> None:
        self._scene, self._screen, self._read, self._save = scene, scene.screen, read, save

    def ask(
        self,
        question: str,
        answer: Callable[[str], T],
        view: View | None = None,
        redraw: Callable[[], None] = lambda: None,
    ) -> T:
        """Repeat `question` until `answer` takes a line. Hints are for `view`."""
        while True:
            try:
                line = self._line(question, remind=view is not None and view.ask == "discard")
                try:
                    return answer(line)
                except (Unreadable, Illegal):
                    command, word = _command(line)
                    if not command:
                        raise
                self._serve(command, word, view)
                redraw()
            except (Unreadable, Illegal) as refusal:
                self._screen.say(str(refusal))

    def confirm(self, question: str) -> bool:
        return self.ask(f"{question} [y/N]", lambda line: answers.yes(line, default=False))

    def _line(self, question: str, remind: bool) -> str:
        columns = self._screen.width - _ROOM_TO_TYPE
        if remind and text.width(question + _REMINDER) <= columns:
            question += _REMINDER
        *above, last = text.fold(question, columns)
        for words in above:
            self._screen.line(words)
        try:
            line = self._read(f"{last.replace(GLUE, ' ')} > ")
        except EOFError:
            raise Leave from None
        finally:
            self._screen.prompted()
        if len(line) > keyboard.LINE_LIMIT:
            raise Unreadable(f"That is too long: {keyboard.LINE_LIMIT} characters at most.")
        return " ".join(line.lower().split())

    def _serve(self, command: str, word: str, view: View | None) -> None:
        scene, screen = self._scene, self._screen
        match command:
            case "quit":
                raise Leave
            case "new":
                self._offer_new_game()
            case "speed":
                self._change_speed(word)
            case "board":
                scene.board()
            case "rules":
                topics.teach(screen, word or "summary")
            case "hint":
                advice.hint(screen, scene.names, view)
            case "log":
                screen.gap()
                scene.log()
            case "help":
                self._help()
        screen.gap()

    def _offer_new_game(self) -> None:
        record = self._scene.record
        what = "match" if record.match else "game"
        if record.finished or self.confirm(f"Put this {what} aside and start a new one?"):
            raise NewGame

    def _change_speed(self, word: str) -> None:
        record = self._scene.record
        speed = word or SPEEDS[(SPEEDS.index(record.settings.speed) + 1) % len(SPEEDS)]
        if speed not in SPEEDS:
            raise Unreadable(f"The speeds are {text.listed(SPEEDS)}.")
        record.change(record.settings._replace(speed=speed))
        self._save(record)
        self._screen.say(f"The speed is now {speed}.")

    def _help(self) -> None:
        screen = self._screen
        screen.gap()
        screen.say("Choose a card by the number above it (1 4 is two cards), or by name (10h).")
        screen.say("On the board, O is a side's front peg and o its rear one. At any prompt:")
        for name, (spellings, purpose) in _COMMANDS.items():
            screen.say(purpose, f"  {spellings[0]}  {name:7}")
