"""A game that is kept nowhere: from a given position, or at the end of the lessons."""

from collections.abc import Callable

from cribbage.rules.terms import Seats
from cribbage.store.record import Record, random_text
from cribbage.table.host import Host
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.modes.ending import AnotherGamePrompt
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.playing import commands
from cribbage.ui.playing.loop import GameLoop
from cribbage.ui.terminal.keyboard import NoAnswer


def scores_by_seat(
    seats: Seats | None, scores: tuple[int, ...], starred: int | None
) -> tuple[tuple[int, ...], int | None]:
    """Reorder the scores of `play --scores` so that seat 0's is first, and give the dealer's seat.

    A player writes their own score first, wherever they sit. `starred` is the index of the score
    that they marked as the dealer's, if any.
    """
    if not seats:
        return scores, starred  # At the usual table, the person is in seat 0.
    person = next(seat for seat, name in enumerate(seats) if name)
    sides = len(scores)
    reordered = tuple(scores[(side - person) % sides] for side in range(sides))
    dealer = None if starred is None else (person + starred) % len(seats)
    return reordered, dealer


def play_once(prompter: Prompter, record: Record) -> bool:
    """Play a game without saving it, and return whether it was played to the end."""
    screen = prompter.screen
    screen.speed = record.settings.speed
    seats = Host(record, save=lambda _: None).seats()
    has_tutor = record.has_tutor(screen.is_terminal)
    loop = GameLoop(seats, prompter, [commands.speed(screen)], has_tutor)
    loop.welcome()
    loop.scene.introduce("Practice")
    screen.say("This game is not saved, and does not count in your record.")
    loop.scene.begin()
    return loop.play() is None


def practise(new_game: Callable[[str], Record], seed: str | None, remark: str = "") -> None:
    """Say any `remark`, and play from one position for as long as the player wants.

    `new_game` makes the game for a seed. Each after the first has a new seed, and so other cards.
    """
    record = new_game(seed or random_text())
    prompter = new_prompter(players=())
    if remark:
        prompter.screen.say(remark)
    while play_once(prompter, record):
        answer = AnotherGamePrompt(prompter, in_match=False, record=record).wants_more()
        if isinstance(answer, NoAnswer) or not answer:
            return
        record = new_game(random_text())
