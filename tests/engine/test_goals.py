"""What a game's result is worth in a match."""

from functools import cache

import pytest

from cribbage.engine.expert import goals
from cribbage.rules.events import End
from cribbage.rules.match import Match, next_dealer

GAME = goals.FreshGame(win=0.7, skunk=0.2, skunked=0.05)
"""Dealing first is worth far more here than it really is, so that it shows who does."""
RESULTS = {"win": (121, 100), "skunk": (121, 70), "loss": (100, 121), "skunked": (70, 121)}


def chance_after(match, result):
    """Seat 0's chance of the match. The rules give the points and choose the next dealer."""
    scores = RESULTS[result]
    end = End(scores.index(121), scores, int(min(scores) < 91), "seed")
    return chance_before(match.after(end), next_dealer(end, last_dealer=0))


@cache
def chance_before(match, dealer):
    if match.winner is not None:
        return float(match.winner == 0)
    shares = [GAME.win - GAME.skunk, GAME.skunk, 1 - GAME.win - GAME.skunked, GAME.skunked]
    results = ["win", "skunk", "loss", "skunked"]
    if dealer == 1:
        results = ["loss", "skunked", "win", "skunk"]
    return sum(share * chance_after(match, r) for share, r in zip(shares, results, strict=True))


@pytest.mark.parametrize("points", [(0, 0), (2, 0), (0, 4), (4, 3), (5, 2), (6, 6)])
def test_a_goal_weighs_the_results_as_the_rules_of_a_match_do(points):
    after = {result: chance_after(Match(7, points=points), result) for result in RESULTS}
    swing = after["win"] - after["loss"]
    skunk, skunked = after["skunk"] - after["win"], after["skunked"] - after["loss"]
    goal = goals.in_match(7 - points[0], 7 - points[1], GAME)
    assert goal[:3] == pytest.approx((1, skunk / swing, skunked / swing))
