"""How kind a two-player deal was, whatever the player did with it. Suits are left out."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cribbage.engine.data_files import DATA
from cribbage.rules.cards import RANKS
from cribbage.rules.scoring import HAND_SIZE, rank_points

_FIVE = RANKS.index("5")


class DealQuality(NamedTuple):
    """Three measures of the cards that one player was dealt."""

    best: int
    """The fifteens, pairs and runs of the best four cards on offer, before the starter."""
    fives: int
    """How many of the six cards were fives."""
    starter: int
    """What the starter adds to those four."""


@lru_cache(maxsize=1)  # The generator tries every starter with one hand.
def _best_keep(six: tuple[int, ...]) -> tuple[int, ...]:
    """Return the four of those ranks that count most before the starter."""
    return max(combinations(six, HAND_SIZE), key=rank_points)


def measure(ranks: Iterable[int], starter: int) -> DealQuality:
    """Return the quality of a deal of those six ranks, with a starter of that rank."""
    six = sorted(ranks)
    keep = _best_keep(tuple(six))
    best = rank_points(keep)
    with_starter = rank_points(tuple(sorted([*keep, starter])))
    return DealQuality(best=best, fives=six.count(_FIVE), starter=with_starter - best)


def fair() -> dict[str, list[float]]:
    """Return the exact mean and standard deviation of each measure, from a fair deck."""
    figures: dict[str, list[float]] = json.loads((DATA / "fair.json").read_bytes())
    return figures
