"""Reads the expert's tables. `cribbage.engine.generate` writes them."""

from functools import cache
from pathlib import Path

import numpy as np

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.pegging_model import Piles
from cribbage.engine.expert.policy import Policy

PONE, DEALER = 0, 1
LEANS = (-0.6, 0.0, 0.6)
"""The styles of pegging that `pegging_outcomes` holds: guarded, even and bold."""
POINT_STEPS = 16
"""Expected points are stored in sixteenths."""
LOG_STEPS = 8
"""A small chance p is stored as -8 ln p."""
ROOT_STEPS = 255
"""A chance p in a distribution is stored as 255 times its square root."""


@cache
def load(name: str, folder: Path) -> dict[str, Array]:
    with np.load(folder / f"{name}.npz") as arrays:
        return dict(arrays)


def shows() -> Array:
    """[keep, starter rank]: fifteens, pairs and runs."""
    return load("scoring", DATA)["shows"]


def piles(folder: Path = DATA) -> Piles:
    return Piles(*(load("scoring", folder)[f"pile_{name}"] for name in Piles._fields))


@cache
def policy(folder: Path = DATA) -> Policy:
    rules, learned = load("scoring", folder), load("policy", folder)
    gain, loss = (learned[name].astype(np.float32) / POINT_STEPS for name in ("gain", "loss"))
    return Policy(rules["step"], rules["points"], rules["first_slot"], gain, loss)


@cache
def discard_chances(folder: Path = DATA) -> Array:
    """[role, keep, throw]: the chance of splitting those six ranks that way."""
    chances: Array = np.exp(
        load("policy", folder)["discard_chances"].astype(np.float32) / -LOG_STEPS
    )
    return chances


def pegging_outcomes(role: int, keeps: Array, folder: Path = DATA) -> Array:
    """[lean, keep, my points, their points]: how the pegging ends for these keeps."""
    weights = load("pegging_outcomes", folder)["pegs"][role][:, keeps].astype(np.float64) ** 2
    chances: Array = weights / weights.sum(axis=(2, 3), keepdims=True)
    return chances


def wins() -> Array:
    """[pone's score, dealer's score]: pone's chance before a deal, in a game to 121."""
    return load("wins", DATA)["wins"]
