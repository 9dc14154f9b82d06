"""The lessons of `cribbage learn`, in course.txt and tactics.txt.

A lesson starts with `# its title`. A line that starts with `?` is an exercise, and one with `|` is
another of its kind, for after a wrong answer. `@how_to_choose` tells the player how to type cards.
Any other line is shown as in `topics`.
"""

from pathlib import Path
from typing import NamedTuple

from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.lessons import exercises, topics
from cribbage.ui.terminal.keyboard import NoAnswer


class Exercise(NamedTuple):
    """A question of a lesson, with others like it that are asked until one is answered right."""

    tries: list[str]
    """Each is written in the form that `exercises` reads."""


class Lesson(NamedTuple):
    """One lesson of a course. Each of its steps is a line to show, or an exercise."""

    title: str
    steps: list[str | Exercise]


def lessons(name: str) -> list[Lesson]:
    """Read the lessons of the course with this name. An empty line parts one from the next."""
    text = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    return [_read_lesson(block) for block in text.strip().split("\n\n")]


def _read_lesson(block: str) -> Lesson:
    """Read a lesson's title, and its lines and exercises in order."""
    heading, *lines = block.splitlines()
    steps: list[str | Exercise] = []
    for line in lines:
        mark, _, rest = line.partition(" ")
        if mark == "?":
            latest_exercise = Exercise(tries=[rest])
            steps.append(latest_exercise)
        elif mark == "|":
            latest_exercise.tries.append(rest)
        else:
            steps.append(line)
    return Lesson(heading.removeprefix("# "), steps)


def teach(prompter: Prompter, lesson: Lesson) -> bool:
    """Show a lesson's lines and ask its exercises. Return whether the player stayed to the end."""
    follows_an_exercise = False
    for step in lesson.steps:
        if isinstance(step, Exercise):
            if not _ask_until_right(prompter, step):
                return False
        elif step == "@how_to_choose":
            prompter.screen.say(prompter.numbers.how_to_choose())
        else:
            if follows_an_exercise:
                prompter.screen.gap()
            topics.show_line(prompter.screen, step)
        follows_an_exercise = isinstance(step, Exercise)
    return True


def _ask_until_right(prompter: Prompter, exercise: Exercise) -> bool:
    """Ask each try until one is right or none is left. Return whether the player stayed."""
    for number, written in enumerate(exercise.tries):
        prompter.screen.gap()
        if number > 0:
            prompter.screen.say("Try another.")
        is_right = exercises.ask(prompter, written)
        if isinstance(is_right, NoAnswer):
            return False
        if is_right:
            break
    return True
