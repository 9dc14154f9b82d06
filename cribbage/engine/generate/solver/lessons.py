"""What is kept of a solved deal: a sample of its choices, and each keep's chance at the lead.

A *keep* is the four ranks that a player holds on to, known by its number. A pair of keeps is as
likely as the players' *likings* for them, times the *ways* to draw both from the deck.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import KEEP_COUNTS, KEEPS
from cribbage.engine.expert.piles import Piles
from cribbage.engine.generate.solver import cfr, public_tree
from cribbage.engine.generate.solver.deal import Deal
from cribbage.engine.generate.solver.hands import DEALER, PONE, ordered_draws
from cribbage.engine.generate.solver.play_outs import Solved, play_keeps
from cribbage.rules.scoring import HAND_SIZE

_PLAY_OUTS = 20_000
"""So many pairs of keeps are played through a deal, which gives about 100,000 choices."""
_ANY_KEEP = 0.2
"""This share of the keeps is dealt at random, since a real player may keep anything."""
SLIP = 0.2
"""This share of the cards is played at random, for the same reason."""


class Lessons(NamedTuple):
    """The lessons of one solved deal. The last four fields are those of `play_outs.Choices`."""

    needs: Array
    """[place], at the lead."""
    starter: Array
    points: Array
    """[place, keep]: what it counts in the show."""
    keep_chances: Array
    """[place, keep]: how often it is the one that the player holds."""
    lead_wins: Array
    """[place, keep]: its chance of winning before the lead, if it is played at its best."""
    history: Array
    keep: Array
    wins: Array
    policy: Array

    def save(self, file: Path) -> None:
        """Write the lessons. The file appears whole or not at all, so a run can be stopped."""
        unfinished = file.with_suffix(".part")
        with unfinished.open("wb") as stream:
            np.savez_compressed(stream, **self._asdict())
        unfinished.replace(file)


def load(file: Path) -> Lessons:
    """Return the lessons that were saved in a file."""
    with np.load(file) as arrays:
        return Lessons(**arrays)


def from_solving(
    piles: Piles, deal: Deal, seed: int, rounds: int = cfr.ROUNDS, slip: float = SLIP
) -> Lessons:
    """Solve a deal, and return its lessons.

    The `seed` picks the play-outs that the choices come from, in which the chance of a random card
    is `slip`.
    """
    tree = public_tree.build(piles, deal)
    solution = cfr.solve(tree, deal, rounds)

    # Both arrays are by [pone's keep, the dealer's].
    ways = np.array([ordered_draws(deal.unseen, copies + KEEP_COUNTS) for copies in KEEP_COUNTS])
    pair_chances = ways * np.outer(deal.likings[PONE], deal.likings[DEALER])
    keep_chances = (
        np.array([pair_chances.sum(axis=1), pair_chances.sum(axis=0)]) / pair_chances.sum()
    )

    # A keep that cannot be dealt meets no opponent, and its figure is never used.
    opponents_weight = np.array([ways @ deal.likings[DEALER], deal.likings[PONE] @ ways])
    pone_wins = solution.lead_values / np.maximum(opponents_weight, np.finfo(float).tiny)
    lead_wins = np.array([pone_wins[PONE], 1 - pone_wins[DEALER]])

    keeps, draws = _random_play_outs(keep_chances, ways, _PLAY_OUTS, np.random.default_rng(seed))
    choices = play_keeps(Solved(piles, deal, tree, solution), keeps, draws, slip)
    return Lessons(
        needs=np.array(deal.needs),
        starter=np.array(deal.starter),
        points=deal.points,
        keep_chances=keep_chances.astype(np.float32),
        lead_wins=lead_wins.astype(np.float32),
        history=choices.history,
        keep=choices.keep,
        wins=choices.wins.astype(np.float16),
        policy=choices.policy.astype(np.float16),
    )


def _random_play_outs(
    keep_chances: Array, ways: Array, count: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Return about that many pairs of keeps that one deck can hold, and the draws to play them."""
    # `ways` counts each order of a keep's equal ranks, which a deal does not tell apart.
    times_dealt = ways.sum(axis=1) / ordered_draws(KEEP_COUNTS, KEEP_COUNTS)
    any_keep = times_dealt / times_dealt.sum()
    by_place = []
    for usual in keep_chances:
        chances = (1 - _ANY_KEEP) * usual + _ANY_KEEP * any_keep
        by_place.append(random.choice(len(KEEPS), count, p=chances))
    pairs = np.column_stack(by_place)
    pairs = pairs[ways[pairs[:, PONE], pairs[:, DEALER]] > 0]
    return pairs, random.random((len(pairs), 2, HAND_SIZE))
