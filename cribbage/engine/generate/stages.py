"""The stages that build the expert's data. Each reads what earlier ones wrote, or else what ships.

A stage that needs JAX or numba imports it only when it runs, so the others work without them.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.holdings import KEEPS, RANK_COUNT
from cribbage.engine.expert.model import FULL_GAME, Model
from cribbage.engine.expert.network import Network
from cribbage.engine.generate import plain_figures, score_chances
from cribbage.engine.generate.pile_machine import pile_machine
from cribbage.engine.generate.usual_hands import usual_crib, usual_hands
from cribbage.rules.scoring import MAX_SHOW, rank_points
from cribbage.rules.seats import PLAYER_COUNTS, side_count

if TYPE_CHECKING:
    from cribbage.engine.generate.examples import Examples


class _Training(NamedTuple):
    """How much a network is trained at full effort."""

    steps: int
    deals: int


_SELF_PLAY = {
    2: _Training(steps=4900, deals=1024),
    3: _Training(steps=5000, deals=256),
    4: _Training(steps=6200, deals=256),
}
"""It is by players, and its deals are fresh at each step."""
_DISCARD_FITTING = {
    2: _Training(steps=4000, deals=16_000),
    3: _Training(steps=2500, deals=4000),
    4: _Training(steps=2500, deals=3500),
}
"""It is by players, and its deals are all that the expert rates."""
_POLICY_STEPS = 18_000
_CHANCES_STEPS = 15_000
_BLOCKS = {
    2: (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 34, 42, FULL_GAME),
    3: (6, 16, FULL_GAME),
    4: (2, 4, 7, 11, 16, 26, FULL_GAME),
}
"""By players: the greatest need in each block of scores. A block's deals are played at those."""
_OUT_OF_REACH = 52
"""No deal brings so many points."""
_DEALS_A_BLOCK = 30_000


@dataclass
class Generator:
    """Runs the stages, each of which is one of its methods."""

    folder: Path
    """Where the files are written."""
    lessons: Path
    """Where the lessons of the solved deals are kept. They take 350 MB, and do not ship."""
    effort: float = 1.0
    """The share of the full amount of work."""

    def scoring(self) -> None:
        """Write the show's points by rank, and the pile as a state machine."""
        points = np.zeros((len(KEEPS), RANK_COUNT), np.int8)
        for (keep, starter), _ in np.ndenumerate(points):
            ranks = tuple(sorted([*KEEPS[keep].tolist(), starter]))
            points[keep, starter] = min(rank_points(ranks), MAX_SHOW)  # Five fives cannot be dealt.
        self._save_arrays("scoring", rank_points=points, **pile_machine()._asdict())

    def players(self, players: int) -> None:
        """Train the model of a player by self-play."""
        from cribbage.engine.generate.training import trained

        full = _SELF_PLAY[players]
        count = self._scaled(full.steps)
        with click.progressbar(range(count), label=f"{players}-player self-play") as steps:
            model = trained(ExpertData(self.folder), players, full.deals, steps, count)
        self._save_model(players, model)

    def chances(self, players: int, has_solutions: bool = False) -> None:
        """Write the chance of winning from every score before a deal.

        The scores are divided into blocks, each a span of needs for every side. The model plays a
        sample of deals in each block, and the chances are worked back from the end of the game.
        """
        from cribbage.engine.generate.whole_deals import points_in_order

        data = ExpertData(self.folder, has_solutions)
        spans = [range(low + 1, high + 1) for low, high in pairwise((0, *_BLOCKS[players]))]
        every_block = list(product(spans, repeat=side_count(players)))
        blocks = []
        with click.progressbar(every_block, label=f"{players}-player chances") as progress:
            for spans_by_side in progress:
                needs = _needs_to_play_at(spans_by_side)
                points = points_in_order(data, players, needs, self._scaled(_DEALS_A_BLOCK))
                blocks.append(score_chances.block_of(spans_by_side, points))
        chances = score_chances.work_back(blocks)
        self._save_arrays(f"chances{players}", **score_chances.stored(chances))

    def discards(self, players: int) -> None:
        """Fit the model's discards to the expert's own ratings."""
        from cribbage.engine.generate import discard_training

        data = ExpertData(self.folder, has_solutions=False)
        full = _DISCARD_FITTING[players]
        count = self._scaled(full.deals)
        deals = discard_training.deals_to_rate(players, count)
        with click.progressbar(range(count), label=f"{players}-player discards") as numbers:
            examples = discard_training.rate_every_discard(data, deals, numbers)
        self._save_model(players, discard_training.fitted(data, examples, self._scaled(full.steps)))

    def solve(self) -> None:
        """Solve the deals near the end of a game of two, skipping those that are solved already."""
        from cribbage.engine.generate.solver.scores_to_solve import for_teaching

        data = ExpertData(self.folder)
        every_problem = for_teaching()
        problems = every_problem[: self._scaled(len(every_problem))]
        unsolved = [problem for problem in problems if not problem.file(self.lessons).exists()]
        self.lessons.mkdir(parents=True, exist_ok=True)
        with click.progressbar(unsolved, label="Solving") as progress:
            for problem in progress:
                problem.solve(data).save(problem.file(self.lessons))

    def solved_policy(self) -> None:
        """Train the network that pegs as the solved deals do."""
        from cribbage.engine.generate.endgame_training import trained_policy

        data = ExpertData(self.folder)
        choices = self._examples(data).choices
        count = self._scaled(_POLICY_STEPS)
        with click.progressbar(range(count), label="The solved policy") as steps:
            network = trained_policy(data, choices, steps, count)
        self._save_arrays("solved_policy", **_named_arrays("pegging", network))

    def solved_chances(self) -> None:
        """Train the network that gives the solved deals' chances of winning."""
        from cribbage.engine.generate.endgame_training import trained_chances

        data = ExpertData(self.folder)
        examples = self._examples(data)
        count = self._scaled(_CHANCES_STEPS)
        with click.progressbar(range(count), label="The solved chances") as steps:
            network = trained_chances(data, usual_hands(data), examples, steps, count)
        layers = [network.first, *network.blocks, network.last]
        arrays = {f"layer{depth}": layer for depth, layer in enumerate(layers)}
        arrays |= network.usual._asdict()
        halved = {name: np.asarray(array, np.float16) for name, array in arrays.items()}
        cribs = [usual_crib(data, starter) for starter in range(RANK_COUNT)]
        self._save_arrays("solved_chances", **halved, cribs=cribs)

    def _examples(self, data: ExpertData) -> "Examples":
        """Return what the lessons of the solved deals teach."""
        from cribbage.engine.generate import examples

        files = sorted(self.lessons.glob("*.npz"))
        if not files:
            raise click.ClickException(
                f"There are no lessons in {self.lessons}. Run `solve` first."
            )
        with click.progressbar(files, label="Reading the lessons") as progress:
            return examples.read(data.piles, progress)

    def par(self) -> None:
        """Write the par holes, for the lesson on position."""
        self._save_json("par", plain_figures.par(ExpertData(self.folder)))

    def cribs(self) -> None:
        """Write the crib's mean for each throw, for the normal level."""
        data = ExpertData(self.folder)
        means = {
            players: [plain_figures.crib_means(data, players, place) for place in range(players)]
            for players in PLAYER_COUNTS
        }
        self._save_json("cribs", means)

    def fair(self) -> None:
        """Write what a fair deck deals, for the statistics."""
        self._save_json("fair", plain_figures.fair_deal())

    def _scaled(self, full_amount: int) -> int:
        """Return the share of an amount of work that the effort asks for."""
        return max(round(full_amount * self.effort), 1)

    def _save_arrays(self, name: str, **arrays: Any) -> None:
        np.savez_compressed(self.folder / f"{name}.npz", **arrays)

    def _save_json(self, name: str, figures: object) -> None:
        (self.folder / f"{name}.json").write_text(json.dumps(figures) + "\n")

    def _save_model(self, players: int, model: Model) -> None:
        arrays: dict[str, Array] = {}
        for name, network in model._asdict().items():
            arrays |= _named_arrays(name, network)
        self._save_arrays(f"players{players}", **arrays)


def _named_arrays(name: str, network: Network) -> dict[str, Array]:
    """Return a network's arrays at half precision, under the names that `ExpertData` reads."""
    arrays = {}
    for part, layers in network._asdict().items():
        for depth, layer in enumerate(layers if isinstance(layers, list) else [layers]):
            arrays[f"{name}_{part}{depth}"] = np.asarray(layer, np.float16)
    return arrays


def _needs_to_play_at(spans_by_side: Sequence[range]) -> Array:
    """Return the one score at which a block's deals are played, as what each side needs.

    It is each side's greatest need in the block, since the pegging stops when a side is out, and
    the points must not be cut short for any score of the block.
    """
    needs = np.array([span[-1] for span in spans_by_side])
    if needs.min() == FULL_GAME:
        return needs
    # A side that needed 121 against one nearer the end would play as if the game were lost. The
    # block has closer games too, so it is given a need that is only out of reach in this deal.
    return needs.clip(max=_OUT_OF_REACH)


STAGES: dict[str, Callable[[Generator], None]] = {
    "scoring": Generator.scoring,
    **{f"players{n}": partial(Generator.players, players=n) for n in PLAYER_COUNTS},
    **{f"chances{n}": partial(Generator.chances, players=n) for n in PLAYER_COUNTS},
    **{f"discards{n}": partial(Generator.discards, players=n) for n in PLAYER_COUNTS},
    "solve": Generator.solve,
    "solved_policy": Generator.solved_policy,
    "solved_chances": Generator.solved_chances,
    "chances2_again": partial(Generator.chances, players=2, has_solutions=True),
    "par": Generator.par,
    "cribs": Generator.cribs,
    "fair": Generator.fair,
}
"""The stages by name, in the order in which they run."""
