"""What an arena match measures. All of it adds up, so the order of games does not matter."""

from collections import Counter
from dataclasses import dataclass, field
from math import log, sqrt
from typing import Any

from cribbage.rules import events

SOURCES = {"hand": "hand", "crib": "crib", "play": "pegging", "go": "pegging", "heels": "heels"}
ROLES = ("dealer", "pone")
_Z = 1.96
_TIME_STEP = 1.02
"""Times are counted in bins 2% wide."""


@dataclass
class BotFigures:
    """One bot's points and times."""

    deals: Counter[str] = field(default_factory=Counter)
    points: Counter[tuple[str, str]] = field(default_factory=Counter)
    times: Counter[int] = field(default_factory=Counter)
    seconds: float = 0

    def add_move(self, seconds: float) -> None:
        self.seconds += seconds
        self.times[round(log(max(seconds, 1e-7), _TIME_STEP))] += 1

    def add_game(self, log: list[events.Event], seat: int) -> None:
        """Count one seat's points. The last deal is left out, because the win cuts it short."""
        role, pending = "", Counter[tuple[str, str]]()
        for event in log:
            if isinstance(event, events.Deal):
                self.deals.update([role] if role else [])
                self.points.update(pending)
                role, pending = ROLES[event.dealer != seat], Counter()
            elif isinstance(event, events.Score) and event.seat == seat:
                pending[role, SOURCES[event.source]] += event.points

    def merge(self, other: "BotFigures") -> None:
        self.deals.update(other.deals)
        self.points.update(other.points)
        self.times.update(other.times)
        self.seconds += other.seconds

    def summary(self) -> dict[str, Any]:
        moves, slower, percentile = self.times.total(), 0, 0
        for percentile in sorted(self.times, reverse=True):
            slower += self.times[percentile]
            if slower > moves / 100:
                break
        points = {
            role: {
                source: round(self.points[role, source] / max(self.deals[role], 1), 3)
                for source in SOURCES.values()
            }
            for role in ROLES
        }
        mean, slow = self.seconds / max(moves, 1), _TIME_STEP**percentile
        return {"points": points, "ms": {"mean": round(1e3 * mean, 3), "p99": round(1e3 * slow, 3)}}


@dataclass
class Results:
    rounds: Counter[tuple[int, int]] = field(default_factory=Counter)
    """How many rounds (the games of one seed) had each (wins for the first bot, games)."""
    figures: tuple[BotFigures, BotFigures] = field(
        default_factory=lambda: (BotFigures(), BotFigures())
    )

    @property
    def games(self) -> int:
        return sum(games * times for (_, games), times in self.rounds.items())

    @property
    def wins(self) -> int:
        return sum(wins * times for (wins, _), times in self.rounds.items())

    def merge(self, other: "Results") -> None:
        self.rounds.update(other.rounds)
        for mine, theirs in zip(self.figures, other.figures, strict=True):
            mine.merge(theirs)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate.

        Games on the same cards are not independent, so with enough rounds to judge by, the
        number of games is replaced by what the spread between rounds says that they are worth.
        """
        size, rate = float(self.games), self.wins / self.games
        spread = sum(
            n * (wins - rate * games) ** 2 for (wins, games), n in sorted(self.rounds.items())
        )
        if self.rounds.total() >= 100 and spread > 1e-9:
            size = rate * (1 - rate) * self.games**2 / spread
        centre = rate + _Z**2 / (2 * size)
        half = _Z * sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
        scale = 1 + _Z**2 / size
        return max((centre - half) / scale, 0), min((centre + half) / scale, 1)
