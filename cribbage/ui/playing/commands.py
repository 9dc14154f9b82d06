"""The commands that work at every prompt of a game."""

from collections.abc import Callable

from cribbage.errors import Unreadable
from cribbage.rules.terms import SPEEDS, Speed
from cribbage.ui.asking.numbers import MEANINGS
from cribbage.ui.asking.prompts import Command
from cribbage.ui.lessons import topics
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.scene import Scene

_COMMAND_NAMES = (
    "hint", "why", "rules", "board", "hand", "count", "log", "speed", "new", "quit", "help",
    "review", "choose", "info",
)  # fmt: skip
COMPLETIONS = [*_COMMAND_NAMES, *SPEEDS, *MEANINGS, *topics.TOPICS]
"""The words that Tab completes."""


def rules(screen: Display) -> Command:
    """Return the command that gives a summary of the rules, or one topic of them."""

    def teach(topic: str) -> None:
        topics.teach(screen, topic or "summary")

    purpose = "the rules in short; `r show` gives one topic in full"
    return Command("r|rules|rule", purpose, teach, takes_words=True)


def legend(screen: Display) -> Command:
    """Return the command that explains a cost and the columns of a hint."""

    def explain(_words: str) -> None:
        from cribbage.ui.reports import legends  # It loads the coach.

        legends.show_all(screen)

    return Command("i|info|legend", "what a cost is, and a hint's columns", explain)


def for_game(
    scene: Scene, hint: Callable[[], None], why: Callable[[], None], hand: Callable[[], None]
) -> list[Command]:
    """Return the commands for looking at a game. The caller supplies those that need its hand."""
    screen = scene.screen

    def log(_words: str) -> None:
        screen.gap()
        scene.log()

    def count(_words: str) -> None:
        view = scene.seats[0].view()
        pile = f", after {screen.cards(view.pile)}" if view.pile else ""
        starter = "No starter yet."
        if view.starter:
            starter = f"The starter is {screen.cards([view.starter])}."
        screen.say(f"The count is {view.count}{pile}. {starter}")

    return [
        Command("h|hint|hints", "what the expert would do, and why", lambda _: hint()),
        Command("w|why", "the figures behind a hint", lambda _: why()),
        legend(screen),
        rules(screen),
        Command("b|board|score", "the board and the score", lambda _: scene.board()),
        Command("m|hand|mine", "your cards again", lambda _: hand()),
        Command("c|count", "the count, the pile and the starter", count),
        Command("l|log", "the game so far", log),
    ]


def speed(screen: Screen, remember: Callable[[Speed], None] | None = None) -> Command:
    """Return the command that sets the speed named, or else the next one, and tells `remember`."""

    def change(word: str) -> None:
        next_speed = SPEEDS[(SPEEDS.index(screen.speed) + 1) % len(SPEEDS)]
        wanted = word.lower() or next_speed
        if wanted not in SPEEDS:
            raise Unreadable(f"The speeds are {text.listed(SPEEDS)}.")
        screen.speed = wanted
        if remember:
            remember(wanted)
        screen.say(f"The speed is now {wanted}.")

    return Command("s|speed", "change the speed; `s fast` picks one", change, takes_words=True)
