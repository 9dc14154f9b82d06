"""A game that is kept nowhere: from a given position, or at the end of the lessons."""

from collections.abc import Callable

from cribbage.rules.terms import Seats
from cribbage.store.record import Record, random_text
from cribbage.table.host import Host
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.game import commands
from cribbage.ui.game.loop import GameLoop
from cribbage.ui.modes.ending import Ending


def by_seat(
    seats: Seats | None, scores: tuple[int, ...], starred: int | None
) -> tuple[tuple[int, ...], int | None]:
    """Scores and a star are given from the first person round. These are from the first seat."""
    if not seats:
        return scores, starred
    person = next(seat for seat, name in enumerate(seats) if name)
    turned = tuple(scores[(side - person) % len(scores)] for side in range(len(scores)))
    return turned, None if starred is None else (person + starred) % len(seats)


def play_once(prompter: Prompter, record: Record) -> bool:
    """Say whether it was played to the end."""
    screen = prompter.screen
    screen.speed = record.settings.speed
    seats, more = Host(record, save=lambda _: None).seats(), [commands.speed(screen)]
    loop = GameLoop(seats, prompter, more, record.has_tutor(screen.is_terminal))
    loop.scene.introduce("Practice")
    screen.say("This game is not saved, and does not count in your record.")
    loop.scene.begin()
    return loop.play() is None


def practise(start: Callable[[str], Record], seed: str | None, remark: str) -> None:
    """Each further game starts from the same position, with a new seed for the other cards."""
    record, prompter = start(seed or random_text()), commands.new_prompter()
    if remark:
        prompter.screen.say(remark)
    while play_once(prompter, record) and Ending(prompter, False, record).wants_more() is True:
        record = start(random_text())
