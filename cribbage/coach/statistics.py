"""A player's record against the computer, in the shape that `stats --json` prints."""

from collections.abc import Iterable
from itertools import combinations, groupby, product
from math import sqrt
from typing import Any

from cribbage.coach.tally import Tally
from cribbage.engine import deal_quality
from cribbage.rules.seats import PLAYER_COUNTS, side_of
from cribbage.rules.terms import LEVELS
from cribbage.user_text import YOU

Figures = dict[str, Any]
_Z = 2.576
"""A fair deck stays within this many standard errors 99 times in 100."""


def statistics(games: Iterable[Tally], abandoned: dict[tuple[int, str], int]) -> Figures:
    everything = list(games)
    own = [game for game in everything if game.people == 1]
    groups = []
    for players, level in product(PLAYER_COUNTS, LEVELS):
        played = [game for game in own if game.players == players and game.level == level]
        if played or (players, level) in abandoned:
            group = {"players": players, "level": level, **_results(played), **_averages(played)}
            groups.append({**group, "abandoned": abandoned.get((players, level), 0)})
    return {
        **_results(own),
        "abandoned": sum(abandoned.values()),
        "among_people": len(everything) - len(own),
        "friends": _friends(everything),
        "tables": groups,
        "counting": {
            "claims": sum(game.claims for game in own),
            "right": sum(game.right_claims for game in own),
        },
        "fairness": _fairness([game for game in own if game.players == 2 and not game.known_cards]),
    }


def _mean(total: float, count: int) -> float | None:
    return round(total / count, 4) if count else None


def _results(games: list[Tally]) -> Figures:
    won = sum(game.won for game in games)
    return {"games": len(games), "won": won, "lost": len(games) - won}


def _friends(games: list[Tally]) -> list[Figures]:
    """The record of each person against each other, however their names were capitalised."""
    records: dict[tuple[str, str], Figures] = {}
    for game in (game for game in games if game.people > 1):
        names = {at: YOU if at == game.you else name for at, name in enumerate(game.names) if name}
        seats = sorted(names, key=lambda seat: (seat != game.you, names[seat].casefold()))
        won = side_of(game.winner, game.players)
        for one, other in combinations(seats, 2):
            sides = side_of(one, game.players), side_of(other, game.players)
            if sides[0] != sides[1] and game.you in (None, one):
                fresh = {
                    "player": names[one],
                    "name": names[other],
                    "games": 0,
                    "won": 0,
                    "lost": 0,
                }
                record = records.setdefault((names[one].casefold(), names[other].casefold()), fresh)
                record["games"] += 1
                record["won"] += won == sides[0]
                record["lost"] += won == sides[1]
    return sorted(records.values(), key=lambda record: -record["games"])


def _averages(games: list[Tally]) -> Figures:
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(g.won for g in games)]
    hands = [points for game in games for points in game.hands]
    cribs = [points for game in games for points in game.cribs]
    best = max(games, key=_best_points, default=None)
    return {
        "skunks": sum(game.won and game.skunk > 0 for game in games),
        "skunked": sum(not game.won and game.skunk > 0 for game in games),
        "streak": runs[-1] if runs else 0,
        "best_streak": max([0, *runs]),
        "best_hand": {"points": _best_points(best), "cards": best.best} if best else None,
        "hand": _mean(sum(hands), len(hands)),
        "crib": _mean(sum(cribs), len(cribs)),
        "pegging": _mean(sum(game.pegging for game in games), sum(game.deals for game in games)),
    }


def _best_points(game: Tally) -> int:
    return max([0, *game.hands, *game.cribs])


def _fairness(games: list[Tally]) -> Figures | None:
    deals = sum(game.deals for game in games)
    if not deals:
        return None
    fair, figures = deal_quality.fair(), {}
    for column, name in enumerate(deal_quality.DealQuality._fields):
        mean, spread = fair[name]
        margin = _Z * spread / sqrt(deals)
        figures[name] = {
            "you": _mean(sum(game.quality[0][column] for game in games), deals),
            "computer": _mean(sum(game.quality[1][column] for game in games), deals),
            "fair": round(mean, 4),
            "range": [round(max(mean - margin, 0), 4), round(mean + margin, 4)],
        }
    return {"games": len(games), "deals": deals, **figures}
