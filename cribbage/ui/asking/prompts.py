"""Asks until it has an answer, and serves the commands that work at every prompt."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from cribbage.errors import Illegal, Unreadable
from cribbage.ui.asking import answers
from cribbage.ui.asking.numbers import MEANINGS, NumberMeanings
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.display import GLUE
from cribbage.ui.terminal.keyboard import Check, NoAnswer, Preview
from cribbage.ui.terminal.screen import Screen
from cribbage.user_text import YOU

T = TypeVar("T")
Draw = Callable[[], None]
Pinned = Callable[[str], None]
"""A function that draws what stands above an open prompt, given the line that is being typed."""
DrawTable = Callable[[int | None], None]
"""A function that draws a game's table in so many rows at most or, given None, in full."""
_ReadyCommand = Callable[[], NoAnswer | None]
"""A command that has been given the words that were typed after it."""

_ROOM_TO_TYPE = 6
"""A prompt leaves at least this many columns free."""
_TOO_LONG = f"That is too long: {keyboard.LINE_LIMIT} characters at most."


class Command(NamedTuple):
    """Something that can be typed at a prompt in place of an answer, such as `h` for a hint."""

    spellings: str
    """The ways to type it, with bars between them. Help shows the first two, as in `h|hint`."""
    purpose: str
    run: Callable[[str], NoAnswer | None]
    """It is given any words that follow the command, and returns a NoAnswer to end the asking."""
    takes_words: bool = False


class Prompter:
    """Puts questions to the person at the keyboard, and runs any commands that they type."""

    def __init__(self, screen: Screen, keys: keyboard.Keyboard, numbers: NumberMeanings) -> None:
        self.screen = screen
        self.keys = keys
        self.numbers = numbers
        self.commands: list[Command] = []
        """The commands that suit the moment. Leaving and help are always there too."""
        self.table: DrawTable | None = None
        """During a game, this draws the pegs and the pile, which are pinned above every prompt."""
        self.wipe: Callable[[], None] | None = None
        """While a private hand is up, this erases it before other text can scroll it off."""

    def ask(
        self,
        question: str,
        answer: Callable[[str], T],
        redraw: Draw | None = None,
        reminder: str = "",
        preview: Preview | None = None,
        stop: Check | None = None,
        pinned: Pinned | None = None,
    ) -> T | NoAnswer:
        """Repeat `question` until `answer` accepts a line, and return what it makes of that line.

        `answer` refuses a line by raising Unreadable or Illegal. The line is then tried as a
        command, and if it is none the refusal is shown.

        `redraw` prints what the question is about again, after a command has printed other text.
        What is `pinned` is drawn above the prompt, for as long as that is open. `reminder` is added
        to the question if there is room, `preview` is shown beside the line as it is typed, and
        `stop` interrupts the prompt as soon as it holds.
        """
        prompt = self._prompt_for(question, reminder)
        prompt_rows = prompt.count("\n") + 1

        def tidied_preview(line: str) -> str:
            return preview(_tidied(line)) if preview else ""

        while True:
            # They are asked for several times at each key.
            lines_above = lru_cache(maxsize=1)(partial(self._lines_above, pinned, prompt_rows))
            line = self.keys.read(prompt, tidied_preview, stop, lines_above)
            if line is not NoAnswer.INTERRUPTED:
                self.screen.prompted()
            if isinstance(line, NoAnswer):
                return line

            command = None
            refusal = _TOO_LONG
            if len(line) <= keyboard.LINE_LIMIT:
                try:
                    return answer(_tidied(line))
                except (Unreadable, Illegal) as error:
                    command = self._command_in(" ".join(line.split()))
                    refusal = str(error)

            if self.wipe:
                self.wipe()
            if command:
                lines_to_keep = [*self.screen.captured(redraw), *self.pinned_lines(pinned)]
                rows_to_keep = len(lines_to_keep) + prompt_rows - 1  # A page keeps one anyway.
                if no_answer := self._run(command, redraw, rows_to_keep):
                    return no_answer
            else:
                self._refuse(refusal, redraw)
            if stop and stop():
                return NoAnswer.INTERRUPTED

    def pinned_lines(self, pinned: Pinned | None, line: str = "") -> list[str]:
        """Return the lines that `pinned` draws when `line` has been typed so far."""
        return self.screen.captured(partial(pinned, _tidied(line))) if pinned else []

    def _lines_above(self, pinned: Pinned | None, prompt_rows: int, line: str) -> list[str]:
        """Return the table and what is `pinned`, for a prompt at which `line` has been typed.

        The table gives way to text that is still to be read, until the player begins to type.
        """
        lines = self.pinned_lines(pinned, line)
        if not self.table:
            return lines
        most_rows = None if line else self.screen.free_rows() - len(lines) - prompt_rows
        return [*self.screen.captured(partial(self.table, most_rows)), *lines]

    def confirm(self, question: str) -> bool | NoAnswer:
        """Ask for a yes or a no. Enter alone means no."""
        return self.ask(f"{question} [y/N]", partial(answers.read_yes_or_no, default=False))

    def _prompt_for(self, question: str, reminder: str) -> str:
        """Return the question folded to leave room for typing, and ending in the prompt's mark."""
        room = self.screen.width - _ROOM_TO_TYPE
        if text.width(question + reminder) <= room:
            question += reminder
        lines = text.fold(question, room)
        lines[-1] = f"{lines[-1]} > ".lstrip()
        return "\n".join(lines).replace(GLUE, " ")

    def _run(
        self, command: _ReadyCommand, redraw: Draw | None, rows_to_keep: int
    ) -> NoAnswer | None:
        """Run a command with its output paged, and return any reason that it gives to stop asking.

        The last page leaves `rows_to_keep` free for what stands above the next prompt.
        """
        lines_before = self.screen.lines_printed
        try:
            with self.screen.paged(rows_after=rows_to_keep):
                if no_answer := command():
                    return no_answer
        except (Unreadable, Illegal) as error:
            self._refuse(str(error), redraw)
            return None
        has_printed = self.screen.lines_printed > lines_before
        # A screen reader is spared hearing the hand again after every command.
        if self.wipe or (has_printed and self.screen.draws):
            self._draw_again(redraw)
        return None

    def _refuse(self, refusal: str, redraw: Draw | None) -> None:
        """Say what is wrong with a line. That is short, so only a wiped hand is drawn again."""
        if refusal:
            self.screen.say(refusal)
        if self.wipe:
            self._draw_again(redraw)

    def _draw_again(self, redraw: Draw | None) -> None:
        if redraw and self.screen.captured(redraw):  # All of it may be pinned.
            self.screen.gap()
            redraw()

    def _every_command(self) -> list[Command]:
        commands = list(self.commands)
        if self.screen.is_terminal:
            purpose = "switch numbers between positions and ranks"
            commands.append(Command("choose", purpose, self._choose_meaning, takes_words=True))
        # Help shows the first two, and must not offer q to someone for whom it is the queen.
        ways_to_leave = (
            "quit|exit|leave|save|q" if self.numbers.q_is_queen else "q|quit|exit|leave|save"
        )
        return [
            *commands,
            Command(ways_to_leave, "save and leave", lambda _: NoAnswer.LEFT),
            Command("?|help", "this list", self._help),
        ]

    def _command_in(self, line: str) -> _ReadyCommand | None:
        """Return the command that a line names, ready to run, or None if it names none."""
        first_word, _, other_words = line.partition(" ")
        for command in self._every_command():
            spellings = command.spellings.split("|")
            if line.lower() in spellings:
                return partial(command.run, "")
            if command.takes_words and first_word.lower() in spellings:
                return partial(command.run, other_words)
        return None

    def _choose_meaning(self, word: str) -> None:
        """Make the player's numbers mean what `word` says or, with no word, the other thing."""
        numbers = self.numbers
        the_other = "position" if numbers.are_ranks else "rank"
        wanted = word.lower().removeprefix("by ").removesuffix("s") or the_other
        if wanted not in MEANINGS:
            raise Unreadable("Type choose position, or choose rank.")
        numbers.choose(wanted)
        whose = "Your" if numbers.player == YOU else f"{numbers.player}'s"
        self.screen.say(f"{whose} numbers now mean {wanted}s. {numbers.how_to_choose()}")

    def _help(self, _words: str) -> None:
        """Say how to choose a card and read the board, and list the commands that work now."""
        screen = self.screen
        screen.gap()
        how = "its rank (5 k is two cards)"
        if not self.numbers.are_ranks:
            how = "the number above it (1 4 is two cards)"
        screen.say(f"Choose a card by {how}, or by name (k, 10h).")
        screen.say("On the board, O is a side's front peg and o its rear one. At any prompt:")
        for command in self._every_command():
            short_and_long = "  ".join(command.spellings.split("|")[:2])
            screen.say(command.purpose, f"  {short_and_long:10}")


def _tidied(line: str) -> str:
    """Return a line as every reader takes it: in lower case, with single spaces between words."""
    return " ".join(line.lower().split())
