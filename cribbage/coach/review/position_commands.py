"""The command that rates the same choice again, so that a player can change it and see."""

from cribbage.notation import positions
from cribbage.rules import house_rules
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.seats import side_count
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View


def asking(view: View, chosen: Cards = ()) -> list[str]:
    """The arguments of `discard` or `peg`."""
    if view.ask == "discard":
        words = ["discard", *in_order(view.hand)]
    else:
        words = ["peg", *in_order(view.kept)]
        if view.plays:
            words += ["--played", " ".join(positions.steps_to(view))]
        words += ["--starter", str(view.starter), "--discarded", "-".join(in_order(view.discarded))]
    return [*map(str, words), *_table(view), *(["--chose", "-".join(chosen)] if chosen else [])]


def _table(view: View) -> list[str]:
    sides = side_count(view.players)
    round_the_table = [(view.seat + step) % view.players for step in range(sides)]
    if view.seat == view.dealer:
        words = ["--dealer"]
    else:
        words = ["--place", f"{view.place + 1}"] if view.place else ["--pone"]
    if any(view.scores):
        words += ["--scores", "-".join(f"{view.scores[seat]}" for seat in round_the_table)]
    if view.target != TARGETS[0]:
        words += ["--to", f"{view.target}"]
    if view.players > 2:
        words += ["--players", f"{view.players}"]
    if match := view.match:
        points = "-".join(f"{match.points[seat % sides]}" for seat in round_the_table)
        words += ["--match", f"{match.length}", "--match-points", points]
    return words + [f"--{name}" for name in house_rules.in_force(view)]
