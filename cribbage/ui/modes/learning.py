"""`learn`: a course from where the player stopped. The first ends in a game with the tutor."""

from collections.abc import Callable
from functools import partial

from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.store import progress
from cribbage.store.record import Record, Settings, random_text
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.lessons import course
from cribbage.ui.modes import practice
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.playing import commands
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.user_text import usual_seats

_HEAD_START = 30
"""In a game to 61 this leaves two or three deals."""
_RENAMED = {"Flush and nobs": "Keeping score", "The board": "Keeping score"}
"""A place kept at a lesson of the first release is taken up here, so that no rule is skipped."""
_Lessons = dict[str, Callable[[], bool]]
"""By its title, a function that teaches each lesson and says whether the player stayed for it."""


def offer() -> bool:
    """Offer the lessons on a terminal, unless they have been started before.

    Return True if the player took them or left, and False if a game should start instead.
    """
    prompter = new_prompter()
    if not prompter.screen.is_terminal or progress.kept("lesson"):
        return False
    answer = prompter.confirm("New to cribbage? Learn it in 15 minutes?")
    if answer is True:
        learn(prompter, restart=False)
        return True
    return answer is NoAnswer.LEFT


def learn(prompter: Prompter, restart: bool) -> None:
    """Teach the rules, ending in a short game, and then suggest what to do next."""
    screen = prompter.screen
    lessons = _lessons_of(prompter, "course")
    lessons["A short game"] = partial(_play_short_game, prompter)
    if _teach_course(prompter, lessons, restart, bookmark="next", command="cribbage learn"):
        screen.say("That is the whole game. To go on:")
        screen.line("  cribbage play --level easy --tutor")
        screen.line("  cribbage learn --tactics")
        screen.line("  cribbage drill --daily")


def learn_tactics(prompter: Prompter, restart: bool) -> None:
    """Teach the second course, and then suggest the drills that practise it."""
    lessons = _lessons_of(prompter, "tactics")
    command = "cribbage learn --tactics"
    if _teach_course(prompter, lessons, restart, bookmark="next tactic", command=command):
        prompter.screen.say("That is the course. To practise it:")
        for drill in ("discard", "peg", "endgame"):
            prompter.screen.line(f"  cribbage drill {drill}")


def _lessons_of(prompter: Prompter, course_name: str) -> _Lessons:
    lessons = course.lessons(course_name)
    return {lesson.title: partial(course.teach, prompter, lesson) for lesson in lessons}


def _teach_course(
    prompter: Prompter, lessons: _Lessons, restart: bool, bookmark: str, command: str
) -> bool:
    """Teach the lessons in turn from where the player stopped. Return whether they finished.

    Their place is stored under the name `bookmark`. If they stop, they are given the `command` that
    carries on.
    """
    screen = prompter.screen
    titles = list(lessons)
    stopped_at = progress.kept("lesson").get(bookmark, "")
    stopped_at = _RENAMED.get(stopped_at, stopped_at)
    first = titles.index(stopped_at) if stopped_at in titles and not restart else 0
    prompter.commands = [commands.rules(screen), commands.legend(screen)]
    screen.say("Type q to stop at any time. Your place is kept.")
    for index in range(first, len(titles)):
        title = titles[index]
        progress.keep("lesson", bookmark, title)
        has_stayed = index == first or _is_ready_for_more(prompter)
        if has_stayed:
            screen.gap()
            screen.say(f"Lesson {index + 1} of {len(titles)}: {title}")
            has_stayed = lessons[title]()
        if not has_stayed:
            screen.say(f"`{command}` carries on from here.")
            return False
    progress.keep("lesson", bookmark, "")
    screen.gap()
    return True


def _is_ready_for_more(prompter: Prompter) -> bool:
    """Wait for Enter, so that the next lesson does not push the last answer off a small screen."""
    if not prompter.screen.is_terminal:
        return True
    return prompter.ask("Next lesson [Enter]", answers.read_enter) is not NoAnswer.LEFT


def _play_short_game(prompter: Prompter) -> bool:
    """Play the end of a game against the easy level, with the tutor. Return whether it finished."""
    prompter.screen.say(
        f"Now finish a short game, to 61, against the computer. You both start on {_HEAD_START}. "
        "The program deals, says go and counts for you. A tutor speaks up before a costly move, "
        "and h gives a hint."
    )
    game = Game(Setup(random_text(), target=61, scores=(_HEAD_START, _HEAD_START)))
    record = Record(game=game, seats=usual_seats(2), settings=Settings(level="easy"), tutor="asked")
    return practice.play_once(prompter, record)
