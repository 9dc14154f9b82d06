"""Reads the expert's tables. `cribbage.engine.generate` writes them."""

from functools import cache
from pathlib import Path

import numpy as np

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.policy import Policy


class Tables:
    """Each file is read when first needed. One that the folder lacks is the shipped one."""

    def __init__(self, folder: Path = DATA) -> None:
        self._folder = folder
        self.file, self.model = cache(self._file), cache(self._model)

    def _file(self, name: str) -> dict[str, Array]:
        own = self._folder / f"{name}.npz"
        with np.load(own if own.exists() else DATA / own.name) as arrays:
            return dict(arrays)

    @property
    def shows(self) -> Array:
        """[keep, starter rank]: fifteens, pairs and runs."""
        return self.file("scoring")["shows"]

    @property
    def piles(self) -> Piles:
        return Piles(*(self.file("scoring")[name] for name in Piles._fields))

    def _model(self, players: int) -> Model:
        stored = self.file(f"players{players}")

        def layers(name: str) -> list[Array]:
            return [stored[key].astype(np.float32) for key in stored if key.startswith(name)]

        def network(name: str) -> Network:
            reading, by_kind, by_holding, joining = (layers(f"{name}_{p}") for p in Network._fields)
            return Network(reading, by_kind[0], by_holding[0], joining)

        return Model(*map(network, Model._fields))

    def policy(self, players: int) -> Policy:
        return Policy(self.piles, self.model(players))
