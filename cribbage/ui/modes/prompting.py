"""Makes the prompter for a run, with the keyboard that suits it and the players' stored choices."""

from collections.abc import Sequence
from contextlib import suppress

import click

from cribbage.errors import CribbageError
from cribbage.store import progress
from cribbage.ui.asking.numbers import CHOOSE, Meaning, NumberMeanings
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.playing.commands import COMPLETIONS
from cribbage.ui.terminal import keyboard
from cribbage.ui.terminal.screen import Screen
from cribbage.user_text import YOU

_STORED_KIND = "choose"
_STORED_QUEEN_KIND = "queen"


def new_prompter(
    screen: Screen | None = None, *more_words: str, players: Sequence[str] = (YOU,)
) -> Prompter:
    """Return a prompter for a terminal or a pipe. On a terminal, Tab completes `more_words` too.

    Any --choose applies to the `players`. A local game gives none, as its loop names them later.
    """
    screen = screen or Screen()
    numbers = _number_meanings(screen)
    numbers.welcome(players)
    return Prompter(screen, _keyboard_for(screen, more_words), numbers)


def _keyboard_for(screen: Screen, more_words: Sequence[str]) -> keyboard.Keyboard:
    if not screen.is_terminal:
        return keyboard.Pipe()
    # Both of these load prompt_toolkit, which a pipe does without.
    if not screen.can_erase:
        from cribbage.ui.terminal.dumb_keyboard import DumbKeyboard

        return DumbKeyboard()
    from cribbage.ui.terminal.line_editor import LineEditor

    return LineEditor([*COMPLETIONS, *more_words])


def _number_meanings(screen: Screen) -> NumberMeanings:
    """Return what a number means to each player. A file that cannot be used stops no game."""

    def store(name: str, meaning: Meaning) -> None:
        try:
            progress.keep(_STORED_KIND, name, meaning)
        except CribbageError as error:
            screen.say(f"{error.args[0]} So choosing by {meaning} holds only until you leave.")

    def store_q_for_queen(name: str) -> None:
        with suppress(CribbageError):  # The player will be asked again in the next run.
            progress.keep(_STORED_QUEEN_KIND, name, "q")

    stored = {}
    types_q_for_queen = set()
    if screen.is_terminal:
        with suppress(CribbageError):  # The player will simply be asked again.
            stored = progress.kept(_STORED_KIND)
            types_q_for_queen = set(progress.kept(_STORED_QUEEN_KIND))
    command = click.get_current_context(silent=True)
    from_option = command.meta.get(CHOOSE) if command else None
    numbers = NumberMeanings(stored, store, from_option, screen.is_terminal)
    numbers.types_q_for_queen = types_q_for_queen
    numbers.store_q_for_queen = store_q_for_queen
    return numbers
