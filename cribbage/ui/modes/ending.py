"""The question after a game."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from cribbage.errors import Unreadable
from cribbage.store.record import Record
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.terminal.keyboard import Check, NoAnswer
from cribbage.ui.words import question_words

if TYPE_CHECKING:
    from cribbage.coach.review.game_review import Review

_LookBack = Literal["review", "errors"]
_LOOK_BACK_BY_LINE: dict[str, _LookBack] = {
    "v": "review",
    "review": "review",
    "e": "errors",
    "errors": "errors",
}


class AnotherGamePrompt:
    """Asks whether to play again after a game, and meanwhile offers its review and its errors."""

    def __init__(
        self, prompter: Prompter, in_match: bool, record: Record | None, no_means: str = ""
    ) -> None:
        """Say what is on offer. There can be no review without the game's `record`.

        `in_match` is whether a match needs another game. `no_means` warns of what a no would do.
        """
        self._prompter = prompter
        self._in_match = in_match
        self._record = record
        if prompter.screen.is_terminal:
            prompter.screen.gap()
            if record:
                prompter.screen.say("Type v for a review: what was luck, and what was skill.")
            if no_means:
                prompter.screen.say(no_means)

    def wants_more(self, stop: Check | None = None) -> bool | NoAnswer:
        """Ask until the player says whether they want another game, showing any review asked for.

        A pipe is not asked: its match goes on, and after a single game it leaves.
        """
        if not self._prompter.screen.is_terminal:
            return True if self._in_match else NoAnswer.LEFT
        choices = "[Y/n]" if self._in_match else "[y/N]"
        question = f"{question_words.another(self._in_match)} {choices}"
        while True:
            answer = self._prompter.ask(question, self._read_answer, stop=stop)
            if isinstance(answer, bool | NoAnswer):
                return answer
            self._look_back(answer)

    def _read_answer(self, line: str) -> bool | _LookBack:
        if line not in _LOOK_BACK_BY_LINE:
            return answers.read_yes_or_no(line, default=self._in_match)
        if not self._record:
            raise Unreadable("This game cannot be reviewed.")
        return _LOOK_BACK_BY_LINE[line]

    @cached_property
    def _review(self) -> "Review":
        from cribbage.coach.review.game_review import review_game  # It loads numpy.

        assert self._record
        return review_game(self._record)

    def _look_back(self, wanted: _LookBack) -> None:
        """Show the game's review, or step through its errors."""
        from cribbage.ui.reports import review_report, study

        screen = self._prompter.screen
        errors = study.errors(self._review)
        screen.gap()
        if wanted == "review":
            with screen.paged(rows_after=1):  # A gap will come before the question.
                review_report.show(screen, self._review, everything=False)
                if errors:
                    screen.say("Type e to step through the errors, and try them again.")
        elif errors:
            study.step_through(self._prompter, self._review, errors)
        else:
            screen.say("There was no real error.")
        screen.gap()
