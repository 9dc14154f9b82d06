"""Sides as one seat counts them: 0 is its own, and 1 that of the player on its left."""

from cribbage.engine import odds
from cribbage.rules.seats import side_count
from cribbage.rules.view import View


def side_from(view: View, seat: int) -> int:
    return (seat - view.seat) % side_count(view.players)


def needs_from(view: View) -> list[int]:
    sides = range(side_count(view.players))
    return [view.needs((view.seat + side) % view.players) for side in sides]


def net_stakes(view: View) -> list[float]:
    """What a point for each side is worth, when playing for points."""
    return [odds.stake(0, side, view.players) for side in range(side_count(view.players))]
