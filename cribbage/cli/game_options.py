"""Options that say what kind of game is played."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from cribbage.rules.match import MAX_LENGTH
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.setup import TARGETS
from cribbage.rules.terms import COUNTINGS, LEVELS, SPEEDS
from cribbage.ui.asking.numbers import CHOOSE, MEANINGS
from cribbage.ui.words import house_rule_words

Option = Callable[[Callable[..., None]], Callable[..., None]]
"""A decorator that adds an option to a command."""


def _choice(*names: str, among: Sequence[object], **settings: Any) -> Option:
    return click.option(*names, type=click.Choice(among, case_sensitive=False), **settings)


def target(default: int | None = None) -> Option:
    return _choice("--to", "target", among=TARGETS, default=default, help="The score that wins.")


def players(default: int | None = None) -> Option:
    return _choice("--players", among=PLAYER_COUNTS, default=default, help="Four play as partners.")


def level(default: str | None = None) -> Option:
    return _choice("--level", among=LEVELS, default=default, help="How well the computer plays.")


def house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each house rule."""
    for name, words in house_rule_words.WORDS.items():
        command = click.option(f"--{name}", is_flag=True, help=words.effect)(command)
    return command


speed = _choice("--speed", among=SPEEDS, help="How long the computer pauses.")
choose = _choice(
    "--choose",
    among=MEANINGS,
    expose_value=False,
    callback=lambda command, _, meaning: command.meta.update({CHOOSE: meaning}),
    help="What a number means when you choose a card. It is remembered.",
)
counting = _choice(
    "--count",
    "counting",
    among=COUNTINGS,
    metavar="HOW",
    help="How the show is counted: confirm (stop at each hand), auto (never stop), "
    "self (you count) or muggins (you count, and mistakes cost points).",
)
match = click.option(
    "--match",
    type=click.IntRange(1, MAX_LENGTH),
    metavar="N",
    help="Play to N match points: 2 for a win, 3 for a skunk.",
)
seed = click.option("--seed", help="Fix the cards with this text.")
tutor = click.option("--tutor/--no-tutor", default=None, help="Ask before a costly move.")
