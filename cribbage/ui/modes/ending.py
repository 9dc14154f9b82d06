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

_Look = Literal["review", "errors"]
_LOOKS: dict[str, _Look] = {"v": "review", "review": "review", "e": "errors", "errors": "errors"}


class Ending:
    def __init__(
        self, prompter: Prompter, in_match: bool, record: Record | None, no_means: str = ""
    ) -> None:
        """The `record` is for a review, if there can be one. `no_means` is a warning."""
        self._prompter, self._in_match, self._record = prompter, in_match, record
        if prompter.screen.is_terminal:
            prompter.screen.gap()
            if record:
                prompter.screen.say("Type v for a review: what was luck, and what was skill.")
            if no_means:
                prompter.screen.say(no_means)

    def wants_more(self, stop: Check | None = None) -> bool | NoAnswer:
        """A pipe is not asked: its match goes on, and after its single game it leaves."""
        if not self._prompter.screen.is_terminal:
            return self._in_match or NoAnswer.LEFT
        choices = "[Y/n]" if self._in_match else "[y/N]"
        question = f"{question_words.another(self._in_match)} {choices}"
        while True:
            wanted = self._prompter.ask(question, self._answer, stop=stop)
            if isinstance(wanted, bool | NoAnswer):
                return wanted
            self._look_back(wanted)

    def _answer(self, line: str) -> bool | _Look:
        if line not in _LOOKS:
            return answers.read_yes_or_no(line, default=self._in_match)
        if not self._record:
            raise Unreadable("This game cannot be reviewed.")
        return _LOOKS[line]

    @cached_property
    def _review(self) -> "Review":
        from cribbage.coach.review.game_review import review_game  # It loads numpy.

        assert self._record
        return review_game(self._record)

    def _look_back(self, look: _Look) -> None:
        from cribbage.ui.reports import review_report, study

        screen, review = self._prompter.screen, self._review
        errors = study.errors(review)
        screen.gap()
        if look == "review":
            with screen.paged(rows_after=1):
                review_report.show(screen, review, everything=False)
                if errors:
                    screen.say("Type e to step through the errors, and try them again.")
        elif errors:
            study.step_through(self._prompter, review, errors)
        else:
            screen.say("There was no real error.")
        screen.gap()
