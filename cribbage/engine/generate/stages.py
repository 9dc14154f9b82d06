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

from cribbage.engine import deal_quality, odds
from cribbage.engine.expert import tables
from cribbage.engine.expert.holdings import KEEPS, THROWS, Array, ways
from cribbage.engine.expert.policy import Piles, Policy
from cribbage.engine.expert.shows import FULL_DECK, tally
from cribbage.engine.expert.splitting import Tastes, for_points, splits
from cribbage.engine.expert.two_players import habits
from cribbage.engine.generate import discard_model, score_chances, selfplay, state_machines
from cribbage.engine.generate.discard_model import SIX_OF, SIXES
from cribbage.engine.generate.score_chances import Region, Scored
from cribbage.engine.generate.three_or_four.training import Trainer
from cribbage.engine.generate.three_or_four.whole_deals import WholeDeals
from cribbage.engine.generate.two_player_deals import BLOCKS, ROLES, Sample, is_a_race
from cribbage.rules.cards import RANKS
from cribbage.rules.scoring import MAX_SHOW, rank_points
from cribbage.rules.seats import side_count

_PASSES = (4_000, 4_000, 50_000)
"""The deals played from each block of scores. Each pass plays by the chances of the last."""
_BATCH = 2000
"""At three or four seats: the deals played at once."""
_REFITS = 14
"""How often each place's discards first answer the others'. They swing for a dozen rounds."""
_PAR_STEP, _STREET = 2, 26
"""A point's worth is judged over so many holes each way, and two deals bring about so many."""


@contextmanager
def _progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    with click.progressbar(length=length, label=label) as bar:
        yield lambda: bar.update(1)


def _bytes(values: Array) -> Array:
    return np.asarray(np.clip(np.rint(values), 0, 255), np.uint8)


def _keep_pegs(policy: Policy, frequencies: Array, lean: float, tick: Callable[[], None]) -> Array:
    """[role, keep, my points, their points]"""
    spreads = []
    for role in ROLES:
        for keep, theirs in enumerate(selfplay.facing(frequencies[1 - role])):
            ends = selfplay.keep_ends(policy, role, keep, theirs, lean)
            spreads.append(ends.spread(np.zeros(len(KEEPS), int), 1)[0])
        tick()
    return np.reshape(spreads, (len(ROLES), len(KEEPS), *spreads[0].shape))


def net_pegs(pegs: Array) -> Array:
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

    @cached_property
    def crib_means(self) -> Array:
        return discard_model.usual_crib_means(self._tables.shows, self._tables.discard_chances)

    def _tastes_for_points(self, pegs: Array | None = None) -> list[Tastes]:
        """`pegs` are by [role, keep, my points, their points]. By default they are the table's."""
        if pegs is None:
            every, even = np.arange(len(KEEPS)), tables.LEANS.index(0)
            pegs = np.array([self._tables.pegging_outcomes(role, every)[even] for role in ROLES])
        hands, net = self._tables.hands_by_keep, net_pegs(pegs)
        return [
            for_points(hands, net[role], stake * self.crib_means[role])
            for role, stake in ((tables.PONE, -1), (tables.DEALER, 1))
        ]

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
        """The discards and the quick pegging policy, each improved against the other."""
        rules = self._tables.file("scoring")
        gain, loss = np.zeros((2, rules["first_slot"][-1]), np.float32)
        policy = Policy(rules["step"], rules["points"], rules["first_slot"], gain, loss)
        learner = selfplay.Learner(policy, np.random.default_rng(1))
        pegging = np.zeros((len(ROLES), len(KEEPS)))
        usual = discard_model.chances_from(np.zeros((len(ROLES), *SIX_OF.shape)))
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
                pegging = net_pegs(_keep_pegs(policy, frequencies, 0, tick))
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
        with _progress("Pegging by keep", len(ROLES) * (1 + len(tables.LEANS))) as tick:
            # The policy learned against loose discards. These keeps face the expert's own.
            tastes = self._tastes_for_points(_keep_pegs(policy, frequencies, 0, tick))
            chances = np.array([splits(role, habits.SIXES).chances for role in tastes])
            frequencies = discard_model.frequencies(chances).sum(axis=2)
            pegs = [_keep_pegs(policy, frequencies, lean, tick) for lean in tables.LEANS]
        self._save(
            "pegging_outcomes", pegs=_bytes(tables.ROOT_STEPS * np.sqrt(np.stack(pegs, axis=1)))
        )

    def usual(self) -> None:
        """The shows of two players who ignore the score."""
        sample = Sample(self._tables, np.random.default_rng(5), self._amount(200_000))
        tastes = self._tastes_for_points()
        hands, cribs = sample.shows(np.array([sample.best_splits(r, tastes[r]) for r in ROLES]))
        usual = tables.Usual(tally(hands, 1), tally(cribs, 1), self.crib_means)
        self._save("usual", **usual._asdict())

    def wins(self) -> None:
        """The chances of a win and of a skunk by score, from play that heeds those chances."""
        sample = Sample(self._tables, np.random.default_rng(2), self._amount(_PASSES[-1]))
        plain = sample.for_points(self._tastes_for_points())
        wins = self._save_wins(score_chances.everywhere(2, plain))
        for number, deals in enumerate(_PASSES, 1):
            last, regions = tables.Tables(self.folder), []
            sample = Sample(last, np.random.default_rng(2), self._amount(deals))
            with _progress(f"Winning chances, pass {number}", len(BLOCKS)) as tick:
                for block in BLOCKS:
                    scored = sample.heeding(block) if is_a_race(block) else plain
                    regions.append(Region(block, scored))
                    tick()
            before, wins = wins, self._save_wins(regions)
            click.echo(f"No chance moved by more than {abs(wins - before).max():.4f}.")

    def _save_wins(self, regions: list[Region]) -> Array:
        wins, skunks = score_chances.work_back(regions)[..., ::-1, ::-1].astype(np.float32)
        self._save("wins", wins=wins[tables.PONE], skunks=skunks)
        return np.asarray(wins[tables.PONE])

    def par(self) -> None:
        """The holes where, in an even game, a point for the dealer most outweighs one for pone."""
        dealer_wins, step, street = 1 - self._tables.wins.T, _PAR_STEP, _STREET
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

    def players3(self) -> None:
        self._networks(3)

    def players4(self) -> None:
        self._networks(4)

    def chances3(self) -> None:
        self._chances(3)

    def chances4(self) -> None:
        self._chances(4)

    def _networks(self, players: int) -> None:
        """The card reader and the pegging network."""
        rounds = self._amount(5500)
        trainer = Trainer(players, self._tables.piles, self._tables.shows, seed=players)
        with _progress(f"{players}-player self-play", rounds) as tick:
            trainer.learn(rounds, tick)
        self._save(
            f"players{players}",
            usual_ranks=trainer.table.reader.usual_ranks,
            **{f"reader{depth}": layer for depth, layer in enumerate(trainer.table.reader.layers)},
            **{f"layer{depth}": layer for depth, layer in enumerate(trainer.table.pegging_layers)},
        )

    def _chances(self, players: int) -> None:
        """How each place discards, and the chances by score."""
        table = WholeDeals(self._tables, players, np.random.default_rng(players))
        practice, batches, samples = self._amount(2), self._amount(75), []
        with _progress(f"{players}-player chances", _REFITS + batches) as tick:
            for _ in range(_REFITS):
                for _ in range(practice):
                    table.practise(_BATCH)
                table.discarder.refit(_BATCH * self._amount(50))
                tick()
            for _ in range(batches):
                samples.append(table.sample(_BATCH))
                tick()
        scored = [
            Scored(parts[0].side, np.concatenate([part.points for part in parts]))
            for parts in zip(*samples, strict=True)
        ]
        chances = score_chances.work_back(score_chances.everywhere(side_count(players), scored))
        self._save(
            f"chances{players}",
            pegging=table.discarder.pegging.astype(np.float32),
            cribs=table.discarder.net_cribs,
            **score_chances.compressed(chances),
        )

    def cribs(self) -> None:
        """The crib's mean by throw, for the normal level, which runs without numpy."""
        names = ["".join(RANKS[rank] for rank in throw) for throw in THROWS]
        rows = self.crib_means.round(2).tolist()
        by_seat = {2: [dict(zip(names, row, strict=True)) for row in rows]}
        for players in (3, 4):
            stakes = [[odds.stake(place, players - 1, players)] for place in range(players)]
            rows = (self._tables.file(f"chances{players}")["cribs"] / stakes).round(2).tolist()
            by_seat[players] = [dict(zip(RANKS, row, strict=True)) for row in rows]
        (self.folder / "cribs.json").write_text(json.dumps(by_seat) + "\n")

    def fair(self) -> None:
        """What a fair deck deals, over every six cards and starter."""
        measures, weights = [], []
        with _progress("A fair deck", len(SIXES)) as tick:
            for six, hands in zip(
                SIXES.tolist(), ways(habits.SIXES.factors, FULL_DECK), strict=True
            ):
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
    "usual",
    "wins",
    "par",
    "players3",
    "players4",
    "chances3",
    "chances4",
    "fair",
)
ON_REQUEST = ("cribs",)
"""The normal level must keep its moves, and a fresh run differs from its table by sampling."""
