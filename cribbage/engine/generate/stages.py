"""The stages that build the tables. Each reads what earlier ones wrote, or else what ships."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import numpy as np

from cribbage.engine import deal_quality
from cribbage.engine.expert import tables
from cribbage.engine.expert.holdings import KEEPS, THROWS, Array, ways
from cribbage.engine.expert.policy import Piles, Policy
from cribbage.engine.expert.two_players.beliefs import SIX_FACTORS, SIX_OF, SIXES
from cribbage.engine.generate import discard_model, score_chances, selfplay, state_machines, wins
from cribbage.engine.generate.dealing import FULL_DECK
from cribbage.engine.generate.score_chances import Scored
from cribbage.engine.generate.three_or_four.training import Trainer
from cribbage.rules.cards import RANKS
from cribbage.rules.scoring import MAX_SHOW, rank_points
from cribbage.rules.seats import side_count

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

    @cached_property
    def _tables(self) -> tables.Tables:
        return tables.Tables(self.folder)

    def _amount(self, full: int) -> int:
        return max(round(full * self.effort), 1)

    def _split_worth(self) -> Array:
        even = tables.LEANS.index(0)
        every = np.arange(len(KEEPS))
        pegging = np.array(
            [_net_pegs(self._tables.pegging_outcomes(r, every)[even]) for r in _ROLES]
        )
        return discard_model.split_worth(self._tables.shows, self._tables.discard_chances, pegging)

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
        rules = self._tables.file("scoring")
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
        policy = self._tables.policy
        frequencies = discard_model.frequencies(self._tables.discard_chances).sum(axis=2)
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
            chances = wins.winning_chances(self._tables.policy, deals)
            tick()
        self._save("wins", wins=chances.astype(np.float32))

    def par(self) -> None:
        """The holes where, in an even game, a point for the dealer most outweighs one for pone."""
        dealer_wins, step, street = 1 - self._tables.wins.T, 2, 26
        holes = np.arange(step, len(dealer_wins) - street // 2)
        rivals = np.abs(dealer_wins[holes, step:-step] - 0.5).argmin(axis=1) + step
        own = dealer_wins[holes + step, rivals] - dealer_wins[holes - step, rivals]
        theirs = dealer_wins[holes, rivals - step] - dealer_wins[holes, rivals + step]
        near = np.abs(holes[:, None] - holes) <= street // 2
        peaks = np.flatnonzero((near * (own / theirs)).argmax(axis=1) == np.arange(len(holes)))
        last, rival = holes[peaks[-1]], rivals[peaks[-1]]
        chances = {"from_par": dealer_wins[last, rival], "from_short": dealer_wins[last - 5, rival]}
        figures = {key: round(float(chance), 3) for key, chance in chances.items()}
        par = {"holes": holes[peaks].tolist(), "rival": int(rival), **figures}
        (self.folder / "par.json").write_text(json.dumps(par) + "\n")

    def skunks(self) -> None:
        """The chances of a skunk by score, for two players."""
        random = np.random.default_rng(5)
        with _progress("Skunks", 2) as tick:
            deals = wins.sample_deals(random, self._split_worth(), self._amount(300_000))
            scored = wins.scored_in_order(self._tables.policy, deals, random)
            tick()
            by_need = score_chances.work_back(deals.starter, scored, 2)[1]
            tick()
        self._save("skunks", skunks=by_need[:, ::-1, ::-1])

    def players3(self) -> None:
        self._larger_table(3)

    def players4(self) -> None:
        self._larger_table(4)

    def _larger_table(self, players: int) -> None:
        """The pegging network, the discard tables and the chances by score."""
        rounds = self._amount(5500)
        trainer = Trainer(players, self._tables.piles, self._tables.shows, seed=players)
        with _progress(f"{players}-player self-play", rounds) as tick:
            trainer.learn(rounds, tick)
        self.save_trained(trainer)

    def save_trained(self, trainer: Trainer) -> None:
        players, batches = trainer.players, self._amount(200)
        self._save(
            f"players{players}",
            discard_chances=_bytes(-tables.LOG_STEPS * np.log(trainer.discarder.chances())),
            cribs=trainer.discarder.cribs,
            usual_ranks=trainer.table.reader.usual_ranks,
            **{f"reader{depth}": layer for depth, layer in enumerate(trainer.table.reader.layers)},
            **{f"layer{depth}": layer for depth, layer in enumerate(trainer.table.pegging_layers)},
        )
        starters, samples = zip(*(trainer.sample(2000) for _ in range(batches)), strict=True)
        scored = [
            Scored(parts[0].side, np.concatenate([part.points for part in parts]))
            for parts in zip(*samples, strict=True)
        ]
        chances = score_chances.work_back(np.concatenate(starters), scored, side_count(players))
        self._save(f"chances{players}", **score_chances.compressed(*chances))

    def cribs(self) -> None:
        """The crib's mean by throw, for the normal level, which runs without numpy."""
        shows = self._tables.shows
        made = discard_model.frequencies(self._tables.discard_chances)
        names = ["".join(RANKS[rank] for rank in throw) for throw in THROWS]
        sixes = np.bincount(SIX_OF.ravel(), made[tables.PONE].ravel())[SIX_OF]
        by_seat: dict[int, list[dict[str, float]]] = {2: []}
        for role in _ROLES:
            means = discard_model.crib_means(shows, made[1 - role].sum(axis=0))
            means = np.average(means[SIX_OF, np.arange(len(THROWS))], axis=0, weights=sixes)
            by_seat[2].append(dict(zip(names, means.round(2).tolist(), strict=True)))
        for players in (3, 4):
            rows = self._tables.file(f"players{players}")["cribs"].round(2).tolist()
            by_seat[players] = [dict(zip(RANKS, row, strict=True)) for row in rows]
        (self.folder / "cribs.json").write_text(json.dumps(by_seat) + "\n")

    def fair(self) -> None:
        """What a fair deck deals, over every six cards and starter."""
        measures, weights = [], []
        with _progress("A fair deck", len(SIXES)) as tick:
            for six, hands in zip(SIXES.tolist(), ways(SIX_FACTORS, FULL_DECK), strict=True):
                for starter, copies in enumerate(FULL_DECK):
                    measures.append(deal_quality.measure(six, starter))
                    weights.append(round(hands) * (copies - six.count(starter)))
                tick()
        means = np.average(measures, axis=0, weights=weights)
        spreads = np.average((measures - means) ** 2, axis=0, weights=weights) ** 0.5
        figures = np.column_stack([means, spreads]).round(6).tolist()
        named = dict(zip(deal_quality.DealQuality._fields, figures, strict=True))
        (self.folder / "fair.json").write_text(json.dumps(named) + "\n")


STAGES = (
    "scoring",
    "policy",
    "pegging_outcomes",
    "wins",
    "par",
    "skunks",
    "players3",
    "players4",
    "fair",
)
ON_REQUEST = ("cribs",)
"""The normal level must keep its moves, and a fresh run differs from its table by sampling."""
