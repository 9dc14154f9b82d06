"""Writes the `cribbage discard` or `cribbage peg` command that rates a position again.

A review gives it for each error, so that a player can change a card or a score and see the effect.
"""

from cribbage.notation import positions
from cribbage.rules import house_rules
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.seats import side_count
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View


def arguments_for(view: View, chosen: Cards = ()) -> list[str]:
    """Return the arguments that describe this view, and that ask about any cards `chosen`."""
    arguments = _card_arguments(view) + _seat_options(view) + _game_options(view)
    if chosen:
        arguments += ["--chose", "-".join(chosen)]
    return arguments


def _card_arguments(view: View) -> list[str]:
    """Return the command's name, and every card that the player can see."""
    if view.ask == "discard":
        return ["discard", *map(str, in_order(view.hand))]
    arguments = ["peg", *map(str, in_order(view.kept))]
    if view.plays:
        arguments += ["--played", " ".join(positions.steps_to(view))]
    if view.starter:
        arguments += ["--starter", str(view.starter)]
    if view.discarded:
        arguments += ["--discarded", "-".join(in_order(view.discarded))]
    return arguments


def _seat_options(view: View) -> list[str]:
    """Return the option that says where the player sits."""
    if view.seat == view.dealer:
        return ["--dealer"]
    if view.place == 0:  # Places count from the dealer's left: from 0 here, from 1 in the option.
        return ["--pone"]
    return ["--place", str(view.place + 1)]


def _game_options(view: View) -> list[str]:
    """Return the options for the scores and the kind of game, leaving out any that are usual."""
    sides = side_count(view.players)
    # The commands take one figure for each side, from the player's own round to the left.
    sides_in_order = [(view.seat + step) % sides for step in range(sides)]
    options = []
    if any(view.scores):
        options += ["--scores", "-".join(str(view.scores[side]) for side in sides_in_order)]
    if view.target != TARGETS[0]:
        options += ["--to", str(view.target)]
    if view.players > 2:
        options += ["--players", str(view.players)]
    if view.match:
        match_points = "-".join(str(view.match.points[side]) for side in sides_in_order)
        options += ["--match", str(view.match.length), "--match-points", match_points]
    return options + [f"--{name}" for name in house_rules.in_force(view)]
