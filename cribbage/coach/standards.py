"""A standard of play, measured against our own levels.

`python -m cribbage.coach.standards` grades games of each level and rewrites standards.json.
"""

import json
from pathlib import Path
from statistics import fmean

from cribbage.coach.grading import grade
from cribbage.engine.levels import choose
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Level

_FILE = Path(__file__).with_name("standards.json")
_GAMES = 40
_ABOUT = 1.4
"""Within this factor either way, one game cannot tell two standards apart."""


def standard(players: int, points_a_choice: float) -> str:
    """It completes "You played ..."."""
    measured = json.loads(_FILE.read_bytes())[str(players)]
    normal, easy = (measured[level]["points_a_choice"] for level in ("normal", "easy"))
    bands = {
        normal / _ABOUT**4: "as well as the expert",
        normal / _ABOUT: "better than the normal level",
        normal * _ABOUT: "about as well as the normal level",
        easy / _ABOUT: "between the easy and normal levels",
        easy * _ABOUT: "about as well as the easy level",
    }
    found = (words for most, words in bands.items() if points_a_choice <= most)
    return next(found, "less well than the easy level")


def measure(players: int, level: Level, games: int) -> dict[str, float]:
    grades = []
    for number in range(games):
        game = Game(Setup(f"standard/{number}", players))
        while not game.end:
            view = game.view(game.waiting[0])
            cards = () if view.ask == "show" else choose(level, view)
            if view.ask == "discard" or view.has_choice:
                grades.append(grade(view, cards))
            game.apply(Move(view.seat, view.ask, cards))
    return {
        "points_a_choice": round(fmean(graded.points for graded in grades), 4),
        "warnings_a_game": round(sum(graded.is_costly for graded in grades) / games / players, 2),
    }


if __name__ == "__main__":
    levels: tuple[Level, ...] = ("easy", "normal")
    measured = {n: {level: measure(n, level, _GAMES) for level in levels} for n in PLAYER_COUNTS}
    _FILE.write_text(json.dumps(measured, indent=1) + "\n")
