"""The stages that build the tables. Each reads only what earlier stages wrote."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np

from cribbage.engine import deal_quality
from cribbage.engine.expert import tables
from cribbage.engine.expert.beliefs import SIX_FACTORS, SIX_OF, SIXES
from cribbage.engine.expert.holdings import KEEPS, THROWS, Array, ways
from cribbage.engine.expert.pegging_model import Piles
from cribbage.engine.expert.policy import Policy
from cribbage.engine.generate import discard_model, selfplay, state_machines, wins
from cribbage.engine.generate.three_or_four_training import Trainer
from cribbage.rules.cards import RANKS
from cribbage.rules.scoring import MAX_SHOW, rank_points

_ROLES = (tables.PONE, tables.DEALER)


@contextmanager
def _progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    with click.progressbar(length=length, label=label) as bar:
        yield lambda: bar.update(1)


def _bytes(values: Array) -> Array:
    return np.asarray(np.clip(np.rint(values), 0, 255), np.uint8)


def _keep_pegs(policy: Policy, frequencies: Array, lean: float, tick: Callable[[], None]) -> Array:
    """[role, keep, my points, their points]"""
    spreads = []
    for role in _ROLES:
        for keep, theirs in enumerate(selfplay.facing(frequencies[1 - role])):
            ends = selfplay.keep_ends(policy, role, keep, theirs, lean)
            spreads.append(ends.spread(np.zeros(len(KEEPS), int), 1)[0])
        tick()
    return np.reshape(spreads, (len(_ROLES), len(KEEPS), *spreads[0].shape))


def _net_pegs(pegs: Array) -> Array:
    points = np.arange(pegs.shape[-1])
    return np.asarray((pegs * (points[:, None] - points)).sum(axis=(-2, -1)))


@dataclass
class Workshop:
    folder: Path
    effort: float = 1.0
    """The share of the full amount of self-play."""

    def _save(self, name: str, **arrays: Any) -> None:
        np.savez_compressed(self.folder / f"{name}.npz", **arrays)

    def _load(self, name: str) -> dict[str, Array]:
        return tables.load(name, self.folder)

    def _amount(self, full: int) -> int:
        return max(round(full * self.effort), 1)

    def _split_worth(self) -> Array:
        even = tables.LEANS.index(0)
        every = np.arange(len(KEEPS))
        pegging = np.array(
            [_net_pegs(tables.pegging_outcomes(r, every, self.folder)[even]) for r in _ROLES]
        )
        return discard_model.split_worth(
            self._load("scoring")["shows"], tables.discard_chances(self.folder), pegging
        )

    def scoring(self) -> None:
        """Show points by rank, and the pegging as state machines."""
        with _progress("Rules", 2) as tick:
            piles = state_machines.pile_machine()
            tick()
            step, points, first_slot = state_machines.position_machine(*piles)
            ranks = range(len(RANKS))
            shows = [[rank_points(tuple(sorted([*k, r]))) for r in ranks] for k in KEEPS.tolist()]
            tick()
        self._save(
            "scoring",
            shows=np.array(shows, np.int8).clip(max=MAX_SHOW),  # Five fives cannot be dealt.
            step=step,
            points=points,
            first_slot=first_slot,
            **{f"pile_{name}": array for name, array in zip(Piles._fields, piles, strict=True)},
        )

    def policy(self) -> None:
        """Discard discard_chances and the quick pegging policy, each improved against the other."""
        rules = self._load("scoring")
        gain, loss = np.zeros((2, rules["first_slot"][-1]), np.float32)
        policy = Policy(rules["step"], rules["points"], rules["first_slot"], gain, loss)
        learner = selfplay.Learner(policy, np.random.default_rng(1))
        pegging = np.zeros((len(_ROLES), len(KEEPS)))
        usual = discard_model.chances_from(np.zeros((len(_ROLES), *SIX_OF.shape)))
        lessons = ([200_000] * 16, [1_000_000] * 16, [5_000_000] * 24)
        with _progress("Two-player self-play", sum(len(deals) + 2 for deals in lessons)) as tick:
            for batches in lessons:
                for _ in range(2):
                    usual = discard_model.chances_from(
                        discard_model.split_worth(rules["shows"], usual, pegging)
                    )
                frequencies = discard_model.frequencies(usual).sum(axis=2)
                for deals in batches:
                    learner.learn(frequencies, self._amount(deals))
                    tick()
                pegging = _net_pegs(_keep_pegs(policy, frequencies, 0, tick))
        usual = discard_model.chances_from(
            discard_model.split_worth(rules["shows"], usual, pegging)
        )
        self._save(
            "policy",
            gain=_bytes(gain * tables.POINT_STEPS),
            loss=_bytes(loss * tables.POINT_STEPS),
            discard_chances=_bytes(-tables.LOG_STEPS * np.log(usual)),
        )

    def pegging_outcomes(self) -> None:
        """How the pegging ends for every keep, in each style."""
        policy = tables.policy(self.folder)
        frequencies = discard_model.frequencies(tables.discard_chances(self.folder)).sum(axis=2)
        with _progress("Pegging by keep", len(_ROLES) * len(tables.LEANS)) as tick:
            pegs = [_keep_pegs(policy, frequencies, lean, tick) for lean in tables.LEANS]
        self._save(
            "pegging_outcomes", pegs=_bytes(tables.ROOT_STEPS * np.sqrt(np.stack(pegs, axis=1)))
        )

    def wins(self) -> None:
        """Winning chances by score."""
        random, worth = np.random.default_rng(2), self._split_worth()
        samples = []
        with _progress("Winning chances", 11) as tick:
            for _ in range(10):
                samples.append(wins.sample_deals(random, worth, self._amount(100_000)))
                tick()
            deals = wins.Deals(*(np.hstack(column) for column in zip(*samples, strict=True)))
            chances = wins.winning_chances(tables.policy(self.folder), deals)
            tick()
        self._save("wins", wins=chances.astype(np.float32))

    def players3(self) -> None:
        self._larger_table(3)

    def players4(self) -> None:
        self._larger_table(4)

    def _larger_table(self, players: int) -> None:
        """The pegging network and discard tables for three or four players."""
        rounds = self._amount(1200)
        trainer = Trainer(
            players, tables.piles(self.folder), self._load("scoring")["shows"], players
        )
        with _progress(f"{players}-player self-play", rounds) as tick:
            trainer.learn(rounds, tick)
        layers = {f"layer{depth}": layer for depth, layer in enumerate(trainer.layers)}
        keeps = trainer.keeps.astype(np.float16)
        self._save(f"players{players}", keeps=keeps, cribs=trainer.cribs, **layers)

    def cribs(self) -> None:
        """The crib's mean by throw, for the normal level, which runs without numpy."""
        shows = self._load("scoring")["shows"]
        made = discard_model.frequencies(tables.discard_chances(self.folder))
        names = ["".join(RANKS[rank] for rank in throw) for throw in THROWS]
        sixes = np.bincount(SIX_OF.ravel(), made[tables.PONE].ravel())[SIX_OF]
        by_seat: dict[int, list[dict[str, float]]] = {2: []}
        for role in _ROLES:
            means = discard_model.crib_means(shows, made[1 - role].sum(axis=0))
            means = np.average(means[SIX_OF, np.arange(len(THROWS))], axis=0, weights=sixes)
            by_seat[2].append(dict(zip(names, means.round(2).tolist(), strict=True)))
        for players in (3, 4):
            rows = self._load(f"players{players}")["cribs"].round(2).tolist()
            by_seat[players] = [dict(zip(RANKS, row, strict=True)) for row in rows]
        (self.folder / "cribs.json").write_text(json.dumps(by_seat) + "\n")

    def fair(self) -> None:
        """What a fair deck deals, over every six cards and starter."""
        measures, weights = [], []
        with _progress("A fair deck", len(SIXES)) as tick:
            for six, hands in zip(
                SIXES.tolist(), ways(SIX_FACTORS, discard_model.FULL_DECK), strict=True
            ):
                for starter, copies in enumerate(discard_model.FULL_DECK):
                    measures.append(deal_quality.measure(six, starter))
                    weights.append(round(hands) * (copies - six.count(starter)))
                tick()
        means = np.average(measures, axis=0, weights=weights)
        spreads = np.average((measures - means) ** 2, axis=0, weights=weights) ** 0.5
        figures = np.column_stack([means, spreads]).round(6).tolist()
        named = dict(zip(deal_quality.DealQuality._fields, figures, strict=True))
        (self.folder / "fair.json").write_text(json.dumps(named) + "\n")


STAGES = ("scoring", "policy", "pegging_outcomes", "wins", "players3", "players4", "cribs", "fair")
