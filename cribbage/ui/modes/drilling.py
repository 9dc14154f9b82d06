"""`drill`: a few questions in a row, and what they add up to."""

from collections.abc import Iterator
from datetime import date, datetime, timezone
from itertools import islice

from cribbage.coach.drills import piles, problems
from cribbage.coach.drills.problems import CountAnswer, Puzzle
from cribbage.coach.grading import Grade
from cribbage.coach.stats.cached_figures import ProgressBar
from cribbage.store import progress
from cribbage.store.record import random_text
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Command
from cribbage.ui.lessons import pile_quiz, quiz
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.playing import commands
from cribbage.ui.reports import position_words, puzzle_prompt, working_table
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer

_MIX = ("count", "discard", "peg", "discard", "peg")
"""With no kind given, the questions go round in this order."""
DAILY_ROUNDS = len(_MIX)
_RIGHT_COUNT: CountAnswer = (True, [])


class Drill:
    """One sitting of `cribbage drill`: it asks the questions, records the answers and sums up."""

    def __init__(self, rounds: int) -> None:
        """Get ready to ask up to so many questions."""
        self._rounds = rounds
        self._prompter = new_prompter()
        self._screen = self._prompter.screen
        why = Command("w|why", "the figures behind the last answer", lambda _: self._show_working())
        self._prompter.commands = [commands.rules(self._screen), why, commands.legend(self._screen)]
        self._results: list[bool] = []
        """Whether each answer so far was right."""
        self._last_grade: Grade | None = None
        """The grade of the last answer, if that was a discard or a play."""

    def fresh(self, kind: str | None, seed: str | None, practice: progress.PracticeHistory) -> None:
        """Ask newly dealt questions. With a seed, they do not depend on the player's record."""
        if seed:
            self._ask_all(kind, seed, past_counts=[], adapts=False)
        else:
            self._ask_all(kind, random_text(), practice.recent_counts(), adapts=True)
        self._sum_up()

    def daily(self, kind: str | None, today: date) -> None:
        """Ask the day's questions, which are the same for everyone, and give a result to share."""
        # This made-up record starts everyone on hands that are two steps up from the easiest.
        past_counts = [_RIGHT_COUNT] * (2 * problems.RIGHT_TO_MOVE_UP)
        self._ask_all(kind, f"daily/{today}", past_counts, adapts=False)
        self._sum_up()
        if len(self._results) == self._rounds:
            self._share_daily_result(kind, today)

    def mistakes(self, bar: ProgressBar) -> None:
        """Ask the player's own past mistakes that are due, and schedule each one's next time."""
        from cribbage.coach.drills import own_mistakes  # It loads fsrs.

        due = list(islice(own_mistakes.due(datetime.now(timezone.utc), bar), self._rounds))
        if not due:
            self._screen.say("No mistake of yours is due. Play a game, or try `cribbage drill`.")
        self._rounds = len(due)
        for name, puzzle in due:
            self._heading()
            is_right = self._ask_puzzle(puzzle)
            if isinstance(is_right, NoAnswer):
                break
            own_mistakes.record_answer(name, is_right, datetime.now(timezone.utc))
            self._record_answer("mistakes", is_right, missed=[])
        self._sum_up()

    def _share_daily_result(self, kind: str | None, today: date) -> None:
        """Keep the result unless the day has one already, and show the one that is kept."""
        name = f"{today} {kind}" if kind else str(today)
        marks = progress.kept("daily").get(name)
        if not marks:
            marks = "".join("+" if is_right else "-" for is_right in self._results)
            progress.keep("daily", name, marks)
        streak = text.plural(progress.PracticeHistory().streak(today), "day")
        self._screen.say(f"Your streak is {streak}. To share:")
        result = f"Cribbage {name} {marks.count('+')}/{len(marks)}"
        self._screen.say(f"{result} {marks}" if self._screen.draws else result)

    def _ask_all(
        self, kind: str | None, seed: str, past_counts: list[CountAnswer], adapts: bool
    ) -> None:
        """Ask questions of one kind, or of a mix, until the rounds are done or the player leaves.

        The hands to count suit `past_counts`, which grows with each one. Unless the drill `adapts`,
        each is taken to have been counted right, so that the seed alone fixes the questions.
        """
        puzzles_by_kind: dict[str, Iterator[Puzzle]] = {
            "discard": problems.puzzles(seed, "discard"),
            "peg": problems.puzzles(seed, "play"),
            "endgame": problems.endgames(seed),
        }
        piles_to_call = piles.piles_to_call(seed)
        for number in range(self._rounds):
            this_kind = kind or _MIX[number % len(_MIX)]
            self._heading()
            if this_kind == "count":
                hand = problems.hand_to_count(f"{seed}/{number}", past_counts)
                answer = quiz.ask_for_count(self._prompter, hand)
                self._last_grade = None  # From now on, w has no working to show.
                if isinstance(answer, NoAnswer):
                    return
                past_counts.append(answer if adapts else _RIGHT_COUNT)
                counted_right, missed = answer
                self._record_answer(this_kind, counted_right, missed)
            else:
                if this_kind == "pile":
                    is_right = pile_quiz.ask(self._prompter, next(piles_to_call))
                else:
                    is_right = self._ask_puzzle(next(puzzles_by_kind[this_kind]))
                if isinstance(is_right, NoAnswer):
                    return
                self._record_answer(this_kind, is_right, missed=[])

    def _ask_puzzle(self, puzzle: Puzzle) -> bool | NoAnswer:
        """Ask for a discard or a play, and return whether it was right."""
        graded = puzzle_prompt.ask(self._prompter, position_words.names_for(puzzle.view), puzzle)
        if isinstance(graded, NoAnswer):
            self._last_grade = None
            return graded
        self._last_grade = graded
        has_more_questions = len(self._results) + 1 < self._rounds
        if has_more_questions:  # After the last, `_sum_up` offers the working.
            self._screen.say("Type w to see the figures.")
        return not graded.is_error

    def _show_working(self) -> None:
        """Show the last question again, with the figures behind its verdict."""
        if not self._last_grade:
            self._screen.say("There are figures to show only just after a discard or a play.")
            return
        view = self._last_grade.view
        self._screen.say(f"Question {len(self._results)} was this.")
        names = position_words.names_for(view)
        position_words.set_out(self._screen, names, view, self._prompter.numbers.are_ranks)
        working_table.show(self._screen, self._last_grade)

    def _heading(self) -> None:
        self._screen.gap()
        self._screen.say(f"Question {len(self._results) + 1} of {self._rounds}")

    def _record_answer(self, kind: str, is_right: bool, missed: list[str]) -> None:
        self._results.append(is_right)
        progress.add_answer(date.today(), kind, is_right, missed)

    def _sum_up(self) -> None:
        """Give a last chance to see the working, and then the number that were right."""
        if self._last_grade and self._screen.is_terminal:
            self._prompter.ask("w why, or finish [Enter]", answers.read_enter)
        if self._results:
            self._screen.gap()
            self._screen.say(f"You got {self._results.count(True)} of {len(self._results)} right.")
