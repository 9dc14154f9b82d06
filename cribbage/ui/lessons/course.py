"""The lessons of `cribbage learn`, in course.txt and tactics.txt.

A lesson starts with `# its title`. A line that starts with `?` is an exercise, and one with `|` is
another of its kind, for after a wrong answer. Any other line is shown as in `topics`.
"""

from pathlib import Path
from typing import NamedTuple

from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.lessons import exercises, topics
from cribbage.ui.terminal.keyboard import NoAnswer


class Exercise(NamedTuple):
    tries: list[str]


class Lesson(NamedTuple):
    title: str
    steps: list[str | Exercise]


def lessons(name: str) -> list[Lesson]:
    blocks = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").strip().split("\n\n")
    return [_read(*block.splitlines()) for block in blocks]


def _read(heading: str, *lines: str) -> Lesson:
    steps: list[str | Exercise] = []
    for line in lines:
        mark, _, rest = line.partition(" ")
        if mark == "?":
            steps.append(exercise := Exercise([rest]))
        elif mark == "|":
            exercise.tries.append(rest)
        else:
            steps.append(line)
    return Lesson(heading.removeprefix("# "), steps)


def give(prompter: Prompter, lesson: Lesson) -> bool:
    """Say whether the player stayed to the end."""
    is_after_exercise = False
    for step in lesson.steps:
        if isinstance(step, Exercise):
            if not _set(prompter, step):
                return False
        else:
            if is_after_exercise:
                prompter.screen.gap()
            topics.show_line(prompter.screen, step)
        is_after_exercise = isinstance(step, Exercise)
    return True


def _set(prompter: Prompter, exercise: Exercise) -> bool:
    for number, written in enumerate(exercise.tries):
        prompter.screen.gap()
        if number:
            prompter.screen.say("Try another.")
        is_right = exercises.ask(prompter, written)
        if isinstance(is_right, NoAnswer):
            return False
        if is_right:
            break
    return True
