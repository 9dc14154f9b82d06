"""A game that is kept nowhere: from a given position, or at the end of the lessons."""

from contextlib import suppress

from msgspec.structs import replace

from cribbage.rules.game import Game
from cribbage.store.record import Record, random_text
from cribbage.table.host import Host
from cribbage.ui.asking.prompts import Leave, Prompter
from cribbage.ui.game import commands
from cribbage.ui.game.ending import wants_more
from cribbage.ui.game.loop import GameLoop
from cribbage.ui.modes.reviewing import reviewer
from cribbage.ui.words.scene import Scene


def play_once(prompter: Prompter, record: Record) -> None:
    screen = prompter.screen
    screen.speed = record.settings.speed
    scene = Scene(screen, Host(record, save=lambda _: None).seats())
    more = [commands.speed(screen, lambda _: None)]
    loop = GameLoop(scene, prompter, more, record.has_tutor(screen.is_terminal))
    scene.introduce("Practice")
    screen.say("This game is not saved, and does not count in your record.")
    scene.begin()
    loop.play()


def practise(record: Record) -> None:
    """Each further game starts from the same scores, with new cards."""
    prompter = commands.new_prompter()
    with suppress(Leave):
        play_once(prompter, record)
        while wants_more(prompter, False, reviewer(prompter.screen, record)):
            record.game, record.helped = Game(replace(record.game.setup, seed=random_text())), set()
            play_once(prompter, record)
