"""`learn`: the lessons from where the player stopped, and then a short game with the tutor."""

from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.store import progress
from cribbage.store.record import Record, Settings, random_text
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.game import commands
from cribbage.ui.lessons import course
from cribbage.ui.modes import practice
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.user_text import usual_seats

_HEAD_START = 30
"""In a game to 61 this leaves two or three deals."""


def offer() -> bool:
    """Once, on a terminal. Say whether the player has been dealt with."""
    prompter = commands.new_prompter()
    if not prompter.screen.is_terminal or progress.kept("lesson"):
        return False
    wanted = prompter.confirm("New to cribbage? Learn it in ten minutes?")
    if wanted is True:
        learn(prompter, restart=False)
    return wanted in (True, NoAnswer.LEFT)


def learn(prompter: Prompter, restart: bool) -> None:
    screen, lessons = prompter.screen, course.lessons()
    titles = [*(lesson.title for lesson in lessons), "A short game"]
    stopped_at = progress.kept("lesson").get("next")
    first = titles.index(stopped_at) if stopped_at in titles and not restart else 0
    prompter.commands = [commands.rules(screen)]
    screen.say("Type q to stop at any time. Your place is kept.")
    for number, title in enumerate(titles[first:], first):
        progress.keep("lesson", "next", title)
        screen.gap()
        screen.say(f"Lesson {number + 1} of {len(titles)}: {title}")
        is_done = course.give(prompter, lessons[number]) if lessons[number:] else _game(prompter)
        if not is_done:
            screen.say("`cribbage learn` carries on from here.")
            return
    progress.keep("lesson", "next", "")
    screen.gap()
    screen.say("That is the whole game. To go on:")
    screen.line("  cribbage play --level easy --tutor")
    screen.line("  cribbage drill --daily")


def _game(prompter: Prompter) -> bool:
    prompter.screen.say(
        "Now play the second half of a short game. The program counts for you, the tutor "
        "speaks up before a costly move, and h gives a hint."
    )
    setup = Setup(random_text(), target=61, scores=(_HEAD_START, _HEAD_START))
    record = Record(Game(setup), usual_seats(2), Settings(level="easy"), tutor="asked")
    return practice.play_once(prompter, record)
