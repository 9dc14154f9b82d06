"""One player's averages, errors and rating. The fields are the keys of `stats --json`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import asdict

from cribbage.coach.grading import KINDS, Kind
from cribbage.coach.stats import standards, strength
from cribbage.coach.stats.skill import Costs, Sample, Skill
from cribbage.coach.stats.standards import DealerAverages, PoneAverages, Roles
from cribbage.coach.stats.strength import Rating
from cribbage.coach.stats.summary import Scorecard, Totals

_SPANS = 8
"""The history is cut into this many spans, at most, to show a trend."""
_LATELY = 50
"""Games. Earlier ones have faded to nothing."""


class ClubFigures(Roles):
    players: int
    games: int
    won: int
    game_points: int
    spread: int
    expert: Roles


class StageCosts(Struct):
    """The mean cost a game."""

    games: int
    discard: float
    play: float
    show: float


class HabitCost(Struct):
    kind: Kind
    cost: float


class Errors(StageCosts):
    trend: list[StageCosts]
    costliest: HabitCost | None


class Practice(HabitCost):
    command: tuple[str, str]


class Career(Struct):
    club: list[ClubFigures]
    errors: Errors | None
    rating: Rating | None
    practise: Practice | None


class Games:
    """One player's, oldest first."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.scorecards: dict[int, list[Scorecard]] = defaultdict(list)
        """By the number of players."""
        self._costs: list[Costs] = []
        self._samples: list[Sample] = []

    def add_skill(self, skill: Skill, players: int) -> None:
        if skill.costs is not None:
            self._costs.append(skill.costs)
        if skill.sample and players == 2:
            self._samples.append(skill.sample)

    def career(self) -> Career:
        club = [_club(players, cards) for players, cards in sorted(self.scorecards.items())]
        rating = strength.rating(self._samples)
        return Career(club, errors(self._costs), rating, to_practise(self._costs))


def mean(total: float, count: float, digits: int = 4) -> float | None:
    return round(total / count, digits) if count else None


def added(totals: Sequence[Totals]) -> Totals:
    return Totals(
        *(sum(getattr(each, name) for each in totals) for name in Totals.__struct_fields__)
    )


def averages(cards: Sequence[Scorecard]) -> Roles:
    def of(role: Totals) -> tuple[float | None, float | None]:
        return mean(role.hand_points, role.hands, 2), mean(role.pegging, role.deals, 2)

    dealer, pone = added([card.dealer for card in cards]), added([card.pone for card in cards])
    crib = mean(dealer.crib_points, dealer.cribs, 2)
    return Roles(DealerAverages(*of(dealer), crib), PoneAverages(*of(pone)))


def _club(players: int, cards: Sequence[Scorecard]) -> ClubFigures:
    return ClubFigures(
        **asdict(averages(cards)),
        players=players,
        games=len(cards),
        won=sum(card.won for card in cards),
        game_points=sum(card.game_points for card in cards),
        spread=sum(card.score - card.rival_score for card in cards),
        expert=standards.expert_averages(players),
    )


def errors(games: Sequence[Costs]) -> Errors | None:
    if not games:
        return None
    spans = min(len(games), _SPANS)
    edges = list(pairwise(len(games) * span // spans for span in range(spans + 1)))
    totals = [_by_kind(games[start:stop]) for start, stop in edges]
    overall = _by_kind(totals)
    return Errors(
        **asdict(_by_stage(overall, len(games))),
        trend=[_by_stage(c, stop - start) for c, (start, stop) in zip(totals, edges, strict=True)],
        costliest=_costliest(overall, len(games)),
    )


def to_practise(games: Sequence[Costs]) -> Practice | None:
    """The habit that has cost most lately, with games fading as they do in the rating."""
    newest_first = games[::-1][:_LATELY]
    weights = [strength.FADE**age for age in range(len(newest_first))]
    faded = [
        {kind: weight * cost for kind, cost in game.items()}
        for weight, game in zip(weights, newest_first, strict=True)
    ]
    habit = _costliest(_by_kind(faded), sum(weights))
    return Practice(habit.kind, habit.cost, ("drill", KINDS[habit.kind].drill)) if habit else None


def _by_kind(games: Sequence[Costs]) -> Costs:
    return {kind: sum(game.get(kind, 0) for game in games) for kind in KINDS}


def _costliest(costs: Costs, games: float) -> HabitCost | None:
    kind = max(costs, key=costs.__getitem__)
    return HabitCost(kind, round(costs[kind] / games, 4)) if costs[kind] else None


def _by_stage(costs: Costs, games: int) -> StageCosts:
    def of(stage: str) -> float:
        return round(sum(costs[kind] for kind in costs if KINDS[kind].stage == stage) / games, 4)

    return StageCosts(games, of("discard"), of("play"), of("show"))
