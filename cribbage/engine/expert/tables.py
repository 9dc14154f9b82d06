"""Reads the expert's tables. `cribbage.engine.generate` writes them."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.piles import Piles, Positions
from cribbage.engine.expert.shows import by_keep
from cribbage.engine.expert.two_players.pegging_ends import PeggingEnds
from cribbage.engine.expert.two_players.policy import Policy
from cribbage.engine.expert.two_players.stakes import Stakes

PONE, DEALER = 0, 1
ROLES = (PONE, DEALER)


class Usual(NamedTuple):
    """The shows of two players who ignore the score."""

    hands: Array
    """[role, points]: a distribution."""
    crib: Array
    """[points]: a distribution."""
    crib_means: Array
    """[role, throw]"""


class Tables:
    """Each file is read when first needed. One that the folder lacks is the shipped one."""

    def __init__(self, folder: Path = DATA) -> None:
        self._folder = folder
        self._files: dict[str, dict[str, Array]] = {}

    def file(self, name: str) -> dict[str, Array]:
        if name not in self._files:
            own = self._folder / f"{name}.npz"
            with np.load(own if own.exists() else DATA / own.name) as arrays:
                self._files[name] = dict(arrays)
        return self._files[name]

    @property
    def shows(self) -> Array:
        """[keep, starter rank]: fifteens, pairs and runs."""
        return self.file("scoring")["shows"]

    @property
    def piles(self) -> Piles:
        return Piles(*(self.file("scoring")[f"pile_{name}"] for name in Piles._fields))

    @property
    def positions(self) -> Positions:
        return Positions(*(self.file("scoring")[name] for name in Positions._fields))

    def network(self, file: str, name: str) -> list[Array]:
        return [layer for key, layer in self.file(file).items() if key.startswith(name)]

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.wins, self.usual.hands, self.usual.crib)

    @cached_property
    def policy(self) -> Policy:
        prospects = self.file("prospects")["prospects"]
        return Policy(self.positions, prospects, self.stakes, self.network("players2", "policy"))

    @cached_property
    def pegging_ends(self) -> PeggingEnds:
        return PeggingEnds(self.stakes, self.network("players2", "ends"))

    @cached_property
    def hands_by_keep(self) -> tuple[Array, Array]:
        return by_keep(self.shows)

    @property
    def usual(self) -> Usual:
        return Usual(**self.file("usual"))

    @property
    def wins(self) -> Array:
        """[pone's score, dealer's score]: pone's chance before a deal, in a game to 121."""
        return self.file("wins")["wins"]

    @property
    def skunks(self) -> Array:
        """[role, pone's score, dealer's score]: that role's chance of winning by a skunk."""
        return self.file("wins")["skunks"]
