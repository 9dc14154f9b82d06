"""Which scores and starters are solved to teach the expert."""

from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.solved_chances import GREATEST_NEED
from cribbage.engine.generate.solver import lessons
from cribbage.engine.generate.solver.deal import deal_at
from cribbage.rules.cards import RANKS

_PEGGING_DECIDES = 6
"""Up to this need the pegging often ends the game, so these scores get the most starters."""
_EVERY_SCORE = 12
"""Up to this need every pair is solved. The network learns poorly a score that it never saw."""
_SAMPLE = 120
"""Further out one score is much like the next, so only a sample of this size is solved."""


class Problem(NamedTuple):
    """One deal to solve."""

    pone_needs: int
    dealer_needs: int
    starter: int
    """Its rank."""

    def file(self, folder: Path) -> Path:
        """Return where the lessons of this deal are kept."""
        return folder / f"{self.pone_needs}-{self.dealer_needs}-{RANKS[self.starter]}.npz"

    def solve(
        self, data: ExpertData, slip: float = lessons.SLIP, with_flushes: bool = True
    ) -> lessons.Lessons:
        """Solve this deal, and return its lessons. It takes about 25 seconds and 3 GB."""
        seed = Random(repr(tuple(self))).getrandbits(32)
        needs = (self.pone_needs, self.dealer_needs)
        deal = deal_at(data, needs, self.starter, seed, with_flushes)
        return lessons.from_solving(data.piles, deal, seed, slip=slip)


def for_teaching() -> list[Problem]:
    """Return the deals that teach the expert, with the most useful first.

    Each batch is a list of scores. A score that comes up again gets a starter that it has not had.
    """
    random = Random("teaching")
    nearest = _scores_up_to(_PEGGING_DECIDES)
    near = _scores_up_to(_EVERY_SCORE)
    further = [needs for needs in _scores_up_to(GREATEST_NEED) if needs not in near]
    random.shuffle(further)
    batches = [near, further[:_SAMPLE], nearest, nearest]

    problems: list[Problem] = []
    for batch in batches:
        for needs in random.sample(batch, len(batch)):
            at_this_score = (Problem(*needs, starter) for starter in range(len(RANKS)))
            problems.append(random.choice([new for new in at_this_score if new not in problems]))
    return problems


def _scores_up_to(most: int) -> list[tuple[int, int]]:
    """Return every pair of what pone and the dealer need, from 1 to `most` each."""
    needs = range(1, most + 1)
    return list(product(needs, needs))
