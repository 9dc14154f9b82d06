"""Reads the expert's tables. `cribbage.engine.generate` writes them."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.holdings import KEEPS, Array
from cribbage.engine.expert.policy import Piles, Policy
from cribbage.engine.expert.shows import by_keep

PONE, DEALER = 0, 1
LEANS = (-0.6, 0.0, 0.6)
"""The styles of pegging that `pegging_outcomes` holds: guarded, even and bold."""
POINT_STEPS = 16
"""Expected points are stored in sixteenths."""
LOG_STEPS = 8
"""A small chance p is stored as -8 ln p."""
ROOT_STEPS = 255
"""A chance p in a distribution is stored as 255 times its square root."""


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

    @cached_property
    def policy(self) -> Policy:
        rules, learned = self.file("scoring"), self.file("policy")
        gain, loss = (learned[name].astype(np.float32) / POINT_STEPS for name in ("gain", "loss"))
        return Policy(rules["step"], rules["points"], rules["first_slot"], gain, loss)

    @cached_property
    def discard_chances(self) -> Array:
        """[role, keep, throw]: how the policy's self-play split those six ranks."""
        return np.asarray(np.exp(self.file("policy")["discard_chances"] / np.float32(-LOG_STEPS)))

    def pegging_outcomes(self, role: int, keeps: Array) -> Array:
        """[lean, keep, my points, their points]: how the pegging ends for these keeps."""
        weights = self.file("pegging_outcomes")["pegs"][role][:, keeps].astype(np.float64) ** 2
        return np.asarray(weights / weights.sum(axis=(2, 3), keepdims=True))

    @cached_property
    def even_pegging(self) -> Array:
        """[role, keep, end of the pegging]: `pegging_outcomes` in the even style, flattened."""
        roots = self.file("pegging_outcomes")["pegs"][:, LEANS.index(0)]
        weights = np.square(roots.reshape(len(roots), len(KEEPS), -1), dtype=np.float32)
        return np.asarray(weights / weights.sum(axis=2, keepdims=True))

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
