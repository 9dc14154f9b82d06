"""Each player's averages, errors and rating, in the shape that `stats --json` prints."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from cribbage.coach import club, standards, strength
from cribbage.coach.cached_figures import Notes
from cribbage.coach.club import Scorecard
from cribbage.coach.grading import KINDS
from cribbage.coach.strength import Sample
from cribbage.coach.tally import Tally

Figures = dict[str, Any]
Costs = dict[str, float]
"""One game's, by kind of mistake."""
STAGES = ("discard", "play", "show")
_SPANS = 8
"""The history is cut into this many spans, at most, to show a trend."""
_LATELY = 50
"""Games. Earlier ones have faded to nothing."""


class Career:
    """One player's games, oldest first."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name
        self.scorecards: dict[int, list[Scorecard]] = defaultdict(list)
        """By the number of players."""
        self.costs: list[Costs] = []
        self.samples: list[Sample] = []

    def figures(self) -> Figures:
        return {
            "club": [
                {"players": players, **club.figures(cards)}
                | {"expert": standards.expert_averages(players)}
                for players, cards in sorted(self.scorecards.items())
            ],
            "errors": errors(self.costs),
            "rating": strength.rating(self.samples),
            "practise": to_practise(self.costs),
        }


def figures(notes: Notes) -> Figures:
    """Yours, and under `people` those of each other name that has shared the keyboard."""
    yours, others = Career(), dict[str, Career]()

    def career(game: Tally, seat: int) -> Career:
        if seat == game.your_seat:
            return yours
        name = str(game.names[seat % len(game.names)])
        return others.setdefault(name.casefold(), Career(name))

    for number, cards in notes.scorecards.items():
        game = notes.tallies[number]
        for card in cards:
            career(game, card.seat).scorecards[game.players].append(card)
    for number, graded in notes.graded.items():
        game = notes.tallies[number]
        for skill in graded.skills:
            whose = career(game, skill.seat)
            if skill.costs is not None:
                whose.costs.append(skill.costs)
            if game.players == 2 and skill.points_a_deal is not None:
                whose.samples.append(Sample(skill.points_a_deal, skill.deals))
    return yours.figures() | {
        "people": [{"name": other.name, **other.figures()} for other in others.values()],
        "ungraded": notes.ungraded,
    }


def errors(games: Sequence[Costs]) -> Figures | None:
    if not games:
        return None
    spans = min(len(games), _SPANS)
    edges = list(pairwise(len(games) * span // spans for span in range(spans + 1)))
    totals = [_added(games[start:stop]) for start, stop in edges]
    overall = _added(totals)
    kind = max(overall, key=overall.__getitem__)
    return {
        **_by_stage(overall, len(games)),
        "trend": [
            _by_stage(costs, stop - start)
            for costs, (start, stop) in zip(totals, edges, strict=True)
        ],
        "costliest": (
            {"kind": kind, "cost": round(overall[kind] / len(games), 4)} if overall[kind] else None
        ),
    }


def to_practise(games: Sequence[Costs]) -> Figures | None:
    """The habit that has cost most lately, with games fading as they do in the rating."""
    newest_first = games[::-1][:_LATELY]
    weights = [strength.FADE**age for age in range(len(newest_first))]
    costs = {
        kind: sum(w * game.get(kind, 0) for w, game in zip(weights, newest_first, strict=True))
        for kind in KINDS
    }
    kind = max(costs, key=costs.__getitem__)
    if not costs[kind]:
        return None
    cost = round(costs[kind] / sum(weights), 4)
    return {"kind": kind, "cost": cost, "command": ["drill", KINDS[kind].drill]}


def _added(games: Sequence[Costs]) -> Costs:
    return {kind: sum(game.get(kind, 0) for game in games) for kind in KINDS}


def _by_stage(costs: Costs, games: int) -> Figures:
    """The mean cost a game."""
    stages: Counter[str] = Counter()
    for kind, cost in costs.items():
        stages.update({KINDS[kind].stage: cost / games})
    return {"games": games, **{stage: round(stages[stage], 4) for stage in STAGES}}
