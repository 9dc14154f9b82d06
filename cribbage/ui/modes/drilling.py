"""`drill`: a few questions in a row, and what they add up to."""

from collections.abc import Iterator
from datetime import date, datetime, timezone
from itertools import cycle, islice

from cribbage.coach.drills import problems
from cribbage.coach.grading import COST_EXPLAINED, Grade
from cribbage.coach.stats.cached_figures import ProgressBar
from cribbage.store import progress
from cribbage.store.record import random_text
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Command
from cribbage.ui.game import commands
from cribbage.ui.lessons import quiz
from cribbage.ui.reports import position_words, puzzle_prompt, working_table
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer

_MIX = ("count", "discard", "peg", "discard", "peg")
DAILY_ROUNDS = len(_MIX)


class Drill:
    def __init__(self, rounds: int) -> None:
        self._prompter, self._rounds = commands.new_prompter(), rounds
        self._screen = self._prompter.screen
        why = Command("w|why", "the working behind the last answer", lambda _: self._why())
        self._prompter.commands = [commands.rules(self._screen), why]
        self._marks: list[bool] = []
        self._last: Grade | None = None
        """The last answer, if it was a discard or a play."""

    def fresh(self, kind: str | None, seed: str | None, practice: progress.Practice) -> None:
        """With a seed, the questions do not depend on the player's record."""
        counts = [] if seed else practice.recent_counts()
        self._ask_all(kind, seed or random_text(), counts, adapts=not seed)
        self._sum_up()

    def daily(self, kind: str | None, today: date) -> None:
        """Only the day's first finished try is kept."""
        middling = [(True, list[str]())] * problems.RIGHT_TO_MOVE_UP * 2
        self._ask_all(kind, f"daily/{today}", middling, adapts=False)
        self._sum_up()
        if len(self._marks) < self._rounds:
            return
        name = f"{today} {kind or ''}".strip()
        if not (marks := progress.kept("daily").get(name)):
            marks = "".join("+" if right else "-" for right in self._marks)
            progress.keep("daily", name, marks)
        streak = text.plural(progress.Practice().streak(today), "day")
        self._screen.say(f"Your streak is {streak}. To share:")
        drawn = f" {marks}" if self._screen.draws else ""
        self._screen.say(f"Cribbage {name} {marks.count('+')}/{len(marks)}{drawn}")

    def mistakes(self, bar: ProgressBar) -> None:
        from cribbage.coach.drills import own_mistakes

        waiting = list(islice(own_mistakes.due(datetime.now(timezone.utc), bar), self._rounds))
        if not waiting:
            self._screen.say("No mistake of yours is due. Play a game, or try `cribbage drill`.")
        self._rounds = len(waiting)
        for name, mistake in waiting:
            self._heading()
            right = self._choose(mistake)
            if isinstance(right, NoAnswer):
                break
            own_mistakes.record_answer(name, right, datetime.now(timezone.utc))
            self._note("mistakes", right, [])
        self._sum_up()

    def _ask_all(
        self, kind: str | None, seed: str, counts: list[tuple[bool, list[str]]], adapts: bool
    ) -> None:
        sources: dict[str, Iterator[problems.Puzzle]] = {
            "discard": problems.puzzles(seed, "discard"),
            "peg": problems.puzzles(seed, "play"),
            "endgame": problems.endgames(seed),
        }
        for number, drill in enumerate(islice(cycle([kind] if kind else _MIX), self._rounds)):
            self._heading()
            if drill in sources:
                right = self._choose(next(sources[drill]))
                if isinstance(right, NoAnswer):
                    return
                self._note(drill, right, [])
                continue
            answer = quiz.ask_for_count(
                self._prompter, problems.hand_to_count(f"{seed}/{number}", counts)
            )
            self._last = None
            if isinstance(answer, NoAnswer):
                return
            counts.append(answer if adapts else (True, []))
            self._note(drill, *answer)

    def _choose(self, question: problems.Puzzle) -> bool | NoAnswer:
        graded = puzzle_prompt.ask(
            self._prompter, position_words.names_for(question.view), question
        )
        if isinstance(graded, NoAnswer):
            self._last = None
            return graded
        self._last = graded
        if graded.is_error and all(self._marks):
            self._screen.say(COST_EXPLAINED)
        if len(self._marks) + 1 < self._rounds:
            self._screen.say("Type w for the working.")
        return not graded.is_error

    def _why(self) -> None:
        if self._last:
            view = self._last.view
            self._screen.say(f"Question {len(self._marks)} was this.")
            position_words.set_out(self._screen, position_words.names_for(view), view)
            working_table.show(self._screen, self._last)
        else:
            self._screen.say("There is a working only just after a discard or a play.")

    def _heading(self) -> None:
        self._screen.gap()
        self._screen.say(f"Question {len(self._marks) + 1} of {self._rounds}")

    def _note(self, drill: str, right: bool, missed: list[str]) -> None:
        self._marks.append(right)
        progress.add_answer(date.today(), drill, right, missed)

    def _sum_up(self) -> None:
        if self._last and self._screen.is_terminal:
            self._prompter.ask("w working, or finish [Enter]", answers.read_enter)
        if self._marks:
            self._screen.gap()
            self._screen.say(f"You got {sum(self._marks)} of {len(self._marks)} right.")
