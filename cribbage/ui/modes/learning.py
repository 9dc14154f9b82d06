"""`learn`: a course from where the player stopped. The first ends in a game with the tutor."""

from collections.abc import Callable
from functools import partial

from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.store import progress
from cribbage.store.record import Record, Settings, random_text
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.game import commands
from cribbage.ui.lessons import course
from cribbage.ui.modes import practice
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.user_text import usual_seats

_HEAD_START = 30
"""In a game to 61 this leaves two or three deals."""
_RENAMED = {"Flush and nobs": "Keeping score", "The board": "Keeping score"}
"""Where to go on from a lesson that only the first release had, so that no rule is skipped."""


def offer() -> bool:
    """Once, on a terminal. Say whether the player has been dealt with."""
    prompter = commands.new_prompter()
    if not prompter.screen.is_terminal or progress.kept("lesson"):
        return False
    wanted = prompter.confirm("New to cribbage? Learn it in 15 minutes?")
    if wanted is True:
        learn(prompter, restart=False)
    return wanted in (True, NoAnswer.LEFT)


def learn(prompter: Prompter, restart: bool) -> None:
    screen, lessons = prompter.screen, _lessons(prompter, "course")
    lessons["A short game"] = partial(_game, prompter)
    if _take(prompter, lessons, "next", restart, "cribbage learn"):
        screen.say("That is the whole game. To go on:")
        screen.line("  cribbage play --level easy --tutor")
        screen.line("  cribbage learn --tactics")
        screen.line("  cribbage drill --daily")


def learn_tactics(prompter: Prompter, restart: bool) -> None:
    screen, lessons = prompter.screen, _lessons(prompter, "tactics")
    if _take(prompter, lessons, "next tactic", restart, "cribbage learn --tactics"):
        screen.say("That is the course. To practise it:")
        for drill in ("discard", "peg", "endgame"):
            screen.line(f"  cribbage drill {drill}")


def _lessons(prompter: Prompter, name: str) -> dict[str, Callable[[], bool]]:
    """By title. Each says whether the player stayed to its end."""
    return {one.title: partial(course.teach, prompter, one) for one in course.lessons(name)}


def _take(
    prompter: Prompter,
    lessons: dict[str, Callable[[], bool]],
    bookmark: str,
    restart: bool,
    command: str,
) -> bool:
    """Say whether the course was finished."""
    screen, titles = prompter.screen, list(lessons)
    stopped_at = progress.kept("lesson").get(bookmark, "")
    stopped_at = _RENAMED.get(stopped_at, stopped_at)
    first = titles.index(stopped_at) if stopped_at in titles and not restart else 0
    prompter.commands = [commands.rules(screen)]
    screen.say("Type q to stop at any time. Your place is kept.")
    for number, title in enumerate(titles[first:], first):
        progress.keep("lesson", bookmark, title)
        stays = number == first or _is_ready_for_more(prompter)
        if stays:
            screen.gap()
            screen.say(f"Lesson {number + 1} of {len(titles)}: {title}")
        if not (stays and lessons[title]()):
            screen.say(f"`{command}` carries on from here.")
            return False
    progress.keep("lesson", bookmark, "")
    screen.gap()
    return True


def _is_ready_for_more(prompter: Prompter) -> bool:
    """Or the next lesson would push the last answer off a small screen."""
    if not prompter.screen.is_terminal:
        return True
    return prompter.ask("Next lesson [Enter]", answers.read_enter) is not NoAnswer.LEFT


def _game(prompter: Prompter) -> bool:
    prompter.screen.say(
        f"Now finish a short game, to 61, against the computer. You both start on {_HEAD_START}. "
        "The program deals, says go and counts for you. A tutor speaks up before a costly move, "
        "and h gives a hint."
    )
    setup = Setup(random_text(), target=61, scores=(_HEAD_START, _HEAD_START))
    record = Record(Game(setup), usual_seats(2), Settings(level="easy"), tutor="asked")
    return practice.play_once(prompter, record)
