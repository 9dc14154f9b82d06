"""Adds up one player's averages, errors and rating. The Structs give the keys of `stats --json`.

A cost is a lost chance of winning, and `Costs` has one for each kind of mistake, or habit.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import asdict

from cribbage.coach.grading import HABITS, MistakeKind
from cribbage.coach.stats import recency, standards, strength
from cribbage.coach.stats.skill import Costs, Sample, Skill
from cribbage.coach.stats.standards import DealerAverages, PoneAverages, RoleAverages
from cribbage.coach.stats.strength import PlayerRating
from cribbage.coach.stats.summary import Scorecard, Totals
from cribbage.rules.moves import Stage

_MOST_SPANS = 8
"""To show a trend, the history is cut into at most this many spans of games."""
_GAMES_FOR_A_HABIT = 50
"""Earlier games than these weigh next to nothing."""


class ClubFigures(RoleAverages):
    """The figures that a club would keep for a player, at one size of table."""

    players: int
    games: int
    won: int
    game_points: int
    spread: int
    """The points by which games were won, less the points by which they were lost."""
    expert: RoleAverages
    """The expert's averages against itself, for comparison."""


class StageCosts(Struct):
    """What a player's errors cost in the average game, at each stage, over so many games."""

    games: int
    discard: float
    play: float
    show: float


class HabitCost(Struct):
    """What one kind of mistake costs in the average game."""

    kind: MistakeKind
    cost: float


class ErrorFigures(StageCosts):
    """The costs over a whole career, with their trend and the kind that has cost most."""

    trend: list[StageCosts]
    costliest: HabitCost | None


class HabitToPractise(HabitCost):
    """The kind of mistake that has cost most lately, with the arguments of its drill."""

    command: tuple[str, str]


class Career(Struct):
    """All that `stats` says of how well one player plays."""

    club: list[ClubFigures]
    errors: ErrorFigures | None
    rating: PlayerRating | None
    practise: HabitToPractise | None


class PlayerGames:
    """Collects the figures of one player's games, oldest first, to make their career."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.scorecards: dict[int, list[Scorecard]] = defaultdict(list)
        """The player's scorecards, by the number of players in the game."""
        self._costs: list[Costs] = []
        self._samples: list[Sample] = []

    def add_skill(self, skill: Skill, players: int) -> None:
        """Add the grades of the player's next game. Only a game for two counts in the rating."""
        if skill.costs is not None:
            self._costs.append(skill.costs)
        if skill.sample and players == 2:
            self._samples.append(skill.sample)

    def career(self) -> Career:
        """Add up all the games that have been collected."""
        by_table_size = sorted(self.scorecards.items())
        return Career(
            club=[_club_figures(players, scorecards) for players, scorecards in by_table_size],
            errors=error_figures(self._costs),
            rating=strength.rating(self._samples),
            practise=habit_to_practise(self._costs),
        )


def mean(total: float, count: float, digits: int = 4) -> float | None:
    """Return the rounded mean, or None if there is nothing to average."""
    return round(total / count, digits) if count else None


def add_totals(totals: Sequence[Totals]) -> Totals:
    """Add up the totals of many games, field by field."""
    sums = {name: sum(getattr(one, name) for one in totals) for name in Totals.__struct_fields__}
    return Totals(**sums)


def averages(scorecards: Sequence[Scorecard]) -> RoleAverages:
    """Return the average hand, pegging and crib in these games, as dealer and as pone."""
    dealer = add_totals([scorecard.dealer for scorecard in scorecards])
    pone = add_totals([scorecard.pone for scorecard in scorecards])
    return RoleAverages(
        dealer=DealerAverages(
            hand=mean(dealer.hand_points, dealer.hands, digits=2),
            pegging=mean(dealer.pegging, dealer.deals, digits=2),
            crib=mean(dealer.crib_points, dealer.cribs, digits=2),
        ),
        pone=PoneAverages(
            hand=mean(pone.hand_points, pone.hands, digits=2),
            pegging=mean(pone.pegging, pone.deals, digits=2),
        ),
    )


def _club_figures(players: int, scorecards: Sequence[Scorecard]) -> ClubFigures:
    """Add up a player's scorecards from games with this many players."""
    return ClubFigures(
        **asdict(averages(scorecards)),
        players=players,
        games=len(scorecards),
        won=sum(1 for scorecard in scorecards if scorecard.won),
        game_points=sum(scorecard.game_points for scorecard in scorecards),
        spread=sum(scorecard.score - scorecard.rival_score for scorecard in scorecards),
        expert=standards.expert_averages(players),
    )


def error_figures(games: Sequence[Costs]) -> ErrorFigures | None:
    """Return what errors cost in the average game, given each game's costs, oldest first.

    For the trend, the games are cut into spans of nearly equal length, and each is averaged.
    """
    if not games:
        return None
    span_count = min(len(games), _MOST_SPANS)
    boundaries = [len(games) * span // span_count for span in range(span_count + 1)]
    span_totals = []
    trend = []
    for start, stop in pairwise(boundaries):
        span_total = _add_costs(games[start:stop])
        span_totals.append(span_total)
        trend.append(_mean_by_stage(span_total, games=stop - start))
    overall = _add_costs(span_totals)
    return ErrorFigures(
        **asdict(_mean_by_stage(overall, len(games))),
        trend=trend,
        costliest=_costliest_habit(overall, len(games)),
    )


def habit_to_practise(games: Sequence[Costs]) -> HabitToPractise | None:
    """Return the habit that has cost most lately, with older games counting for less."""
    recent = games[-_GAMES_FOR_A_HABIT:]
    weights = recency.weights(len(recent))
    weighted_games = []
    for weight, costs in zip(weights, recent, strict=True):
        weighted_games.append({kind: weight * cost for kind, cost in costs.items()})
    habit = _costliest_habit(_add_costs(weighted_games), games=sum(weights))
    if not habit:
        return None
    return HabitToPractise(habit.kind, habit.cost, command=("drill", HABITS[habit.kind].drill))


def _add_costs(games: Sequence[Costs]) -> Costs:
    """Return the total cost of each kind of mistake in these games."""
    return {kind: sum(costs.get(kind, 0) for costs in games) for kind in HABITS}


def _costliest_habit(total_costs: Costs, games: float) -> HabitCost | None:
    """Return the kind of mistake that cost most, with its mean cost a game, or None if all are 0.

    `games` is how many games the totals cover, which is a fraction if they were weighted.
    """
    kind = max(total_costs, key=lambda kind: total_costs[kind])
    if not total_costs[kind]:
        return None
    return HabitCost(kind, round(total_costs[kind] / games, 4))


def _mean_by_stage(total_costs: Costs, games: int) -> StageCosts:
    """Turn the total costs of so many games into the mean cost a game at each stage."""

    def mean_at(stage: Stage) -> float:
        total = sum(cost for kind, cost in total_costs.items() if HABITS[kind].stage == stage)
        return round(total / games, 4)

    return StageCosts(games, discard=mean_at("discard"), play=mean_at("play"), show=mean_at("show"))
