"""Reads the expert's tables and networks. `cribbage.engine.generate` writes them."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.pegging_policy import PeggingPolicy
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.solved_chances import SolvedChances, UsualHands


class ExpertData:
    """The files in one folder, each read when it is first needed.

    For a file that the folder lacks, the one that ships is read. The generator's first stages
    say that it `has_solutions=False`, since the solved deals are made from what they write.
    """

    def __init__(self, folder: Path = DATA, has_solutions: bool = True) -> None:
        self.has_solutions = has_solutions
        self._folder = folder
        self.file = cache(self._read_file)
        self.model = cache(self._read_model)

    @property
    def rank_points(self) -> Array:
        """The fifteens, pairs and runs of every hand, by [keep, starter rank]."""
        return self.file("scoring")["rank_points"]

    @property
    def piles(self) -> Piles:
        """Every pile of the play."""
        return Piles(*(self.file("scoring")[name] for name in Piles._fields))

    @property
    def usual_cribs(self) -> Array:
        """The crib that the solved deals assume, as a distribution by [starter rank, points]."""
        return self.file("solved_chances")["cribs"]

    @cached_property
    def solved_chances(self) -> SolvedChances:
        """The network for a seat's chance of winning against perfect play."""
        stored = self.file("solved_chances")
        first, *blocks, last = _layers(stored, "layer")
        usual = UsualHands(*(stored[name].astype(np.float32) for name in UsualHands._fields))
        return SolvedChances(first, blocks, last, usual)

    @cached_property
    def _solved_player(self) -> Model:
        """The model for two seats, pegging as the solved deals do."""
        return self.model(2)._replace(pegging=_network(self.file("solved_policy"), "pegging"))

    def pegging_policy(self, players: int, solved_share: float = 0) -> PeggingPolicy:
        """Return a sound player's way of playing their cards at a table of that size.

        It is the model's way, or for the `solved_share` of it, that of the solved deals.
        """
        models = []
        if solved_share < 1:
            models.append((1 - solved_share, self.model(players)))
        if solved_share > 0:
            models.append((solved_share, self._solved_player))
        return PeggingPolicy(self.piles, models)

    def _read_file(self, name: str) -> dict[str, Array]:
        """Return the arrays in the file of that name."""
        path = self._folder / f"{name}.npz"
        if not path.exists():
            path = DATA / path.name
        with np.load(path) as arrays:
            return dict(arrays)

    def _read_model(self, players: int) -> Model:
        """Return the model for a table of that size."""
        stored = self.file(f"players{players}")
        return Model(*(_network(stored, name) for name in Model._fields))


def _layers(stored: dict[str, Array], prefix: str) -> list[Array]:
    """Return, in order, the arrays whose names begin so. They are stored at half precision."""
    return [array.astype(np.float32) for key, array in stored.items() if key.startswith(prefix)]


def _network(stored: dict[str, Array], name: str) -> Network:
    """Return the network of that name. Its arrays have names such as `pegging_trunk0`."""
    return Network(
        trunk=_layers(stored, f"{name}_trunk"),
        kind_embedding=_layers(stored, f"{name}_kind_embedding")[0],
        holding_embedding=_layers(stored, f"{name}_holding_embedding")[0],
        head=_layers(stored, f"{name}_head"),
    )
