"""Options that say what kind of game is played."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from cribbage.cli.number_range import NumberRange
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
    return _choice(
        "--to", "target", among=TARGETS, default=default, help="Play to 121, or a short game to 61."
    )


def players(default: int | None = None) -> Option:
    return _choice(
        "--players",
        among=PLAYER_COUNTS,
        default=default,
        help="How many play. Four play as partners.",
    )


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
    help="Whether typing 4 means the fourth card in your hand (position) or a four (rank). "
    "Your choice is remembered.",
)
counting = _choice(
    "--count",
    "counting",
    among=COUNTINGS,
    metavar="HOW",
    help="Who counts the hands. With confirm, the program counts and waits for Enter. "
    "With auto, it does not wait. With self, you count. "
    "With muggins, you count, and your opponent pegs your mistakes.",
)
match = click.option(
    "--match",
    type=NumberRange(1, MAX_LENGTH),
    metavar="N",
    help="Play a match to N points. A win is worth 2, and a skunk 3.",
)
seed = click.option("--seed", help="Shuffle by this word. The same word gives the same cards.")
tutor = click.option(
    "--tutor/--no-tutor",
    default=None,
    help="Turn on, or off, a warning before a bad discard or play.",
)
