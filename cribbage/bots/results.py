"""What an arena match measures. All of it adds up, so the order of games does not matter."""

from collections import Counter
from dataclasses import dataclass, field
from math import log, sqrt
from typing import Any

from cribbage.rules import events

POINT_SOURCES = {
    "hand": "hand",
    "crib": "crib",
    "play": "pegging",
    "go": "pegging",
    "heels": "heels",
}
"""The heading under which the points of each kind of score are reported."""
ROLES = ("dealer", "pone")
_Z_95 = 1.96
_BIN_RATIO = 1.02
"""Times are counted in bins, each 2% longer than the last, so that a long match needs few."""
_LEAST_SECONDS = 1e-7
"""A coarse clock can time a move at 0, which has no logarithm."""
_ROUNDS_TO_JUDGE = 100
"""Fewer rounds than this say too little about how much the rounds vary."""


@dataclass
class BotFigures:
    """One bot's points and times. Times are counted in bins, on a logarithmic scale."""

    deals: Counter[str] = field(default_factory=Counter)
    """How many deals it played in each role."""
    points: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Its points, by role and source."""
    times: Counter[int] = field(default_factory=Counter)
    """How many of its moves fell in each bin. Bin n is about `_BIN_RATIO ** n` seconds."""
    seconds: float = 0

    def add_move(self, seconds: float) -> None:
        self.seconds += seconds
        time_bin = round(log(max(seconds, _LEAST_SECONDS), _BIN_RATIO))
        self.times[time_bin] += 1

    def add_game(self, game_events: list[events.Event], seat: int) -> None:
        """Count one seat's points. The last deal is left out, because the win cuts it short."""
        for deal, *rest in events.by_deal(game_events)[:-1]:
            assert isinstance(deal, events.Deal)
            role = "dealer" if deal.dealer == seat else "pone"
            self.deals[role] += 1
            for event in rest:
                if isinstance(event, events.Score) and event.seat == seat:
                    self.points[role, POINT_SOURCES[event.source]] += event.points

    def merge(self, other: "BotFigures") -> None:
        self.deals.update(other.deals)
        self.points.update(other.points)
        self.times.update(other.times)
        self.seconds += other.seconds

    def summary(self) -> dict[str, Any]:
        """Return the bot's mean points a deal and its milliseconds a move, as JSON gives them."""
        mean_seconds = self.seconds / max(self.times.total(), 1)
        return {
            "points": {role: self._points_a_deal(role) for role in ROLES},
            "ms": {
                "mean": round(1000 * mean_seconds, 3),
                "p99": round(1000 * self._99th_percentile_seconds(), 3),
            },
        }

    def _points_a_deal(self, role: str) -> dict[str, float]:
        deals = max(self.deals[role], 1)
        sources = POINT_SOURCES.values()
        return {source: round(self.points[role, source] / deals, 3) for source in sources}

    def _99th_percentile_seconds(self) -> float:
        """Return the time that only one move in a hundred exceeds."""
        time_bin = 0
        moves_this_slow = 0
        for time_bin in sorted(self.times, reverse=True):
            moves_this_slow += self.times[time_bin]
            if moves_this_slow > self.times.total() / 100:
                break
        return _BIN_RATIO**time_bin


@dataclass
class Results:
    """The results of some rounds of a match. A round is the games that are played on one seed."""

    rounds: Counter[tuple[int, int]] = field(default_factory=Counter)
    """How many rounds ended with each (wins for the first bot, games played)."""
    figures: tuple[BotFigures, BotFigures] = field(
        default_factory=lambda: (BotFigures(), BotFigures())
    )

    @property
    def games(self) -> int:
        return sum(games * round_count for (_, games), round_count in self.rounds.items())

    @property
    def wins(self) -> int:
        """Return how many games the first bot won."""
        return sum(wins * round_count for (wins, _), round_count in self.rounds.items())

    def merge(self, other: "Results") -> None:
        self.rounds.update(other.rounds)
        for mine, theirs in zip(self.figures, other.figures, strict=True):
            mine.merge(theirs)

    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% score interval for the first bot's win rate."""
        rate = self.wins / self.games
        size = self._effective_sample_size()
        centre = rate + _Z_95**2 / (2 * size)
        half_width = _Z_95 * sqrt(rate * (1 - rate) / size + _Z_95**2 / (4 * size**2))
        scale = 1 + _Z_95**2 / size
        return max((centre - half_width) / scale, 0), min((centre + half_width) / scale, 1)

    def _effective_sample_size(self) -> float:
        """Return how many independent games would fix the win rate as well as these games do.

        Games on the same cards are not independent, so the variance is measured between rounds.
        """
        rate = self.wins / self.games
        # They are sorted so that the sum is the same in whatever order the rounds came in.
        squared_deviations = sum(
            round_count * (wins - rate * games) ** 2
            for (wins, games), round_count in sorted(self.rounds.items())
        )
        rounds_all_alike = squared_deviations <= 1e-9
        if self.rounds.total() < _ROUNDS_TO_JUDGE or rounds_all_alike:
            return self.games
        variance_of_rate = squared_deviations / self.games**2
        return rate * (1 - rate) / variance_of_rate
