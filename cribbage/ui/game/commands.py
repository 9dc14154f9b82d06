"""The commands that work at every prompt of a game."""

from collections.abc import Callable

from cribbage.errors import Unreadable
from cribbage.rules.terms import SPEEDS, Speed
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.lessons import topics
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.scene import Scene

WORDS = (
    "hint",
    "why",
    "rules",
    "board",
    "hand",
    "count",
    "log",
    "speed",
    "new",
    "quit",
    "help",
    "review",
)
COMPLETIONS = [*WORDS, *SPEEDS, *topics.TOPICS]


def new_prompter(screen: Screen | None = None, *more_words: str) -> Prompter:
    screen = screen or Screen()
    if not screen.is_terminal:
        return Prompter(screen, keyboard.Pipe())
    from cribbage.ui.terminal.line_editor import LineEditor  # It loads prompt_toolkit.

    return Prompter(screen, LineEditor([*COMPLETIONS, *more_words]))


def rules(screen: Screen) -> Command:
    purpose = "the rules in short; `r show` gives one topic in full"
    return Command("r|rules|rule", purpose, lambda t: topics.teach(screen, t or "summary"), True)


def for_game(
    scene: Scene, hint: Callable[[], None], why: Callable[[], None], hand: Callable[[], None]
) -> list[Command]:
    def log(_words: str) -> None:
        scene.screen.gap()
        scene.log()

    def count(_words: str) -> None:
        view, cards = scene.seats[0].view(), scene.screen.cards
        pile = f", after {cards(view.pile)}" if view.pile else ""
        starter = f"The starter is {cards([view.starter])}." if view.starter else "No starter yet."
        scene.screen.say(f"The count is {view.count}{pile}. {starter}")

    return [
        Command("h|hint|hints", "what the expert would do, and why", lambda _: hint()),
        Command("w|why", "the working behind a hint", lambda _: why()),
        rules(scene.screen),
        Command("b|board|score", "the board and the score", lambda _: scene.board()),
        Command("m|hand|mine", "your cards again", lambda _: hand()),
        Command("c|count", "the count, the pile and the starter", count),
        Command("l|log", "the game so far", log),
    ]


def speed(screen: Screen, remember: Callable[[Speed], None] | None = None) -> Command:
    def change(word: str) -> None:
        wanted = word.lower() or SPEEDS[(SPEEDS.index(screen.speed) + 1) % len(SPEEDS)]
        if wanted not in SPEEDS:
            raise Unreadable(f"The speeds are {text.listed(SPEEDS)}.")
        screen.speed = wanted
        if remember:
            remember(wanted)
        screen.say(f"The speed is now {wanted}.")

    return Command("s|speed", "change the speed; `s fast` picks one", change, takes_words=True)
