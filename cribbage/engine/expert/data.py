"""Reads the expert's tables and networks. `cribbage.engine.generate` writes them."""

from functools import cache
from pathlib import Path

import numpy as np

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.pegging_policy import PeggingPolicy
from cribbage.engine.expert.piles import Piles


class ExpertData:
    """The files in one folder, each read when it is first needed.

    For a file that the folder lacks, the one that ships is read.
    """

    def __init__(self, folder: Path = DATA) -> None:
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

    def pegging_policy(self, players: int) -> PeggingPolicy:
        """Return the model's way of playing its cards at a table of that size."""
        return PeggingPolicy(self.piles, self.model(players))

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


def stored_layers(stored: dict[str, Array], prefix: str) -> list[Array]:
    """Return, in order, the arrays whose names begin so. They are stored at half precision."""
    return [array.astype(np.float32) for key, array in stored.items() if key.startswith(prefix)]


def _network(stored: dict[str, Array], name: str) -> Network:
    """Return the network of that name. Its arrays have names such as `pegging_trunk0`."""
    return Network(
        trunk=stored_layers(stored, f"{name}_trunk"),
        kind_embedding=stored_layers(stored, f"{name}_kind_embedding")[0],
        holding_embedding=stored_layers(stored, f"{name}_holding_embedding")[0],
        head=stored_layers(stored, f"{name}_head"),
    )
