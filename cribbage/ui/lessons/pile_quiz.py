"""Asks for the count of a pile and the points for its last card, as they are called at a board."""

import re
from functools import partial

from cribbage.coach.drills.piles import PileToCall
from cribbage.errors import Unreadable
from cribbage.rules.cards import count_of
from cribbage.rules.scoring import MAX_COUNT
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import aloud, counting


def ask(prompter: Prompter, pile: PileToCall) -> bool | NoAnswer:
    """Ask for the count and then the points, and explain them. Return whether both were right."""
    screen = prompter.screen
    set_out = partial(_set_out, screen, pile)
    set_out()
    count = count_of(pile.cards)
    count_called = prompter.ask("What is the count?", _read_number, redraw=set_out)
    if isinstance(count_called, NoAnswer):
        return count_called
    if count_called != count:
        values = text.listed([str(card.value) for card in pile.cards])
        screen.say(f"Not quite. {values} make {count}.")
    points_called = prompter.ask("How many points do you peg?", _read_number, redraw=set_out)
    if isinstance(points_called, NoAnswer):
        return points_called
    _explain(screen, pile)
    has_right_points = points_called == pile.points
    verdict = "Right." if has_right_points else f"Not quite. It is {pile.points}."
    screen.say(f'{verdict} Call "{_call(pile)}".')
    return has_right_points and count_called == count


def _set_out(screen: Display, pile: PileToCall) -> None:
    """Show the pile, and say if play stops there, in words that do not give away the count."""
    words = f"After {screen.cards(pile.cards[:-1])}, you play {screen.cards(pile.cards[-1:])}."
    if pile.is_go or count_of(pile.cards) == MAX_COUNT:
        words += " Nobody can play on it."
    screen.say(words)


def _read_number(line: str) -> int:
    """Return the one number in a line such as `3` or `3 points`."""
    number = re.fullmatch(r"([0-9]{1,2})(?: ?(?:points?|pts?))?\.?", line)
    if not number:
        raise Unreadable("Type one number, in figures, or q to stop.")
    return int(number[1])


def _explain(screen: Display, pile: PileToCall) -> None:
    """Show what the last card pegs, and point out whatever makes this pile easy to miscall."""
    counting.show_count(screen, pile.parts)
    if pile.has_run_out_of_order:
        screen.say("A run may be played in any order.")
    if pile.broken_run:
        screen.say(f"{screen.cards(pile.broken_run)} is no run here: another card came between.")
    if pile.is_go:
        screen.say("The last card short of 31 pegs 1 for the go.")
    elif pile.scores("thirty-one"):
        screen.say("31 pegs 2, with no more for the go.")


def _call(pile: PileToCall) -> str:
    """Return what a player says, such as `24, a run for three and one for the go`."""
    calls = [aloud.in_the_play(part) for part in pile.parts]
    if pile.is_go:
        calls.append("one for the go")
    count = str(count_of(pile.cards))
    if not calls:
        return count
    has_count_in_call = pile.scores("fifteen") or pile.scores("thirty-one")
    return text.listed(calls) if has_count_in_call else f"{count}, {text.listed(calls)}"
