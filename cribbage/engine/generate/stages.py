"""The stages that build the tables. Each reads what earlier ones wrote, or else what ships."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np

from cribbage.engine import deal_quality, odds
from cribbage.engine.expert import tables
from cribbage.engine.expert.holdings import KEEPS, THROWS, Array, rank_sets, ways
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.shows import FULL_DECK, tally
from cribbage.engine.expert.splitting import Tastes, for_points, splits
from cribbage.engine.expert.tables import ROLES
from cribbage.engine.expert.two_players import habits
from cribbage.engine.expert.two_players.policy import CHANCE_STEPS, POINT_STEPS
from cribbage.engine.generate import score_chances, state_machines
from cribbage.engine.generate.score_chances import Region, Scored
from cribbage.engine.generate.three_or_four.training import Trainer
from cribbage.engine.generate.three_or_four.whole_deals import WholeDeals
from cribbage.engine.generate.two_players import prospects, training
from cribbage.engine.generate.two_players.deals import BLOCKS, Sample, in_a_row
from cribbage.rules.cards import RANKS
from cribbage.rules.scoring import MAX_SHOW, rank_points
from cribbage.rules.seats import side_count

_USUAL_ROUNDS = (50_000, 50_000, 1_000_000)
"""The deals in each. A round discards by the means of the crib that the last one found."""
_PROSPECT_ROUNDS = (200_000,) * 16 + (1_000_000,) * 16 + (3_000_000,) * 16
_STUDIES, _STEPS = 3, 2000
"""The two-player networks take so many steps between one table of chances and the next."""
_ROUGH_DEALS, _FINE_DEALS = 2_500, 30_000
"""Played from each block of scores: for those tables, and for the one that ships."""
_USUAL_PEGGING = (2, 3)
"""By role, for the very first table of chances."""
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


@dataclass
class Workshop:
    folder: Path
    effort: float = 1.0
    """The share of the full amount of self-play."""

    def _save(self, name: str, **arrays: Any) -> None:
        np.savez_compressed(self.folder / f"{name}.npz", **arrays)

    @property
    def _tables(self) -> tables.Tables:
        """As they are now."""
        return tables.Tables(self.folder)

    def _amount(self, full: int) -> int:
        return max(round(full * self.effort), 1)

    def _tastes_for_points(self, crib_means: Array) -> list[Tastes]:
        hands, no_pegging = self._tables.hands_by_keep, np.zeros(len(KEEPS))
        return [for_points(hands, no_pegging, cribs) for cribs in crib_means * [[-1], [1]]]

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

    def usual(self) -> None:
        """The shows of two players who ignore the score."""
        means, random = np.zeros((len(ROLES), len(THROWS))), np.random.default_rng(5)
        for deals in _USUAL_ROUNDS:
            sample = Sample(self._tables, random, self._amount(deals))
            best = sample.best_splits(in_a_row(self._tastes_for_points(means)))
            means = sample.crib_means(best)
        hands = np.array([hand.points for hand in sample.hands(best)])
        usual = tables.Usual(tally(hands, 1), tally(sample.cribs(best), 1), means)
        self._save("usual", **usual._asdict())

    def prospects(self) -> None:
        """What each card of a two-player play leads to."""
        positions, tastes = (
            self._tables.positions,
            self._tastes_for_points(self._tables.usual.crib_means),
        )
        kept = [(splits(own, habits.SIXES).chances * habits.SIXES.usual).sum(1) for own in tastes]
        learner = prospects.PointsToCome(positions, np.array(kept, float), seed=1)
        with _progress("Pegging for points", len(_PROSPECT_ROUNDS)) as tick:
            for deals in _PROSPECT_ROUNDS:
                learner.learn(self._amount(deals))
                tick()
        figures = np.hstack(
            [POINT_STEPS * learner.table.T, CHANCE_STEPS * prospects.two_cards_on(positions)]
        )
        self._save("prospects", prospects=np.rint(figures).clip(0, 255).astype(np.uint8))

    def players2(self) -> None:
        """The two-player networks, and rough chances by score, each improved against the other."""
        random, steps = np.random.default_rng(2), self._amount(_STEPS)
        sample, trainer = Sample(self._tables, random, _ROUGH_DEALS), training.Trainer(random)
        tastes = in_a_row(self._tastes_for_points(self._tables.usual.crib_means))
        pegged = np.outer(_USUAL_PEGGING, np.ones(_ROUGH_DEALS, int))
        plain = sample.with_shows(sample.best_splits(tastes), pegged)
        self._save_wins(score_chances.everywhere(2, plain))
        self._save_networks(trainer)
        for study in range(_STUDIES):
            trainer.study(self._tables)
            with _progress(f"2-player self-play, round {study + 1}", steps) as tick:
                for step in range(steps):
                    trainer.step((study + step / steps) / _STUDIES)
                    tick()
            self._save_networks(trainer)
            self._play_every_score(_ROUGH_DEALS)

    def _save_networks(self, trainer: training.Trainer) -> None:
        self._save(
            "players2",
            **{f"policy{depth}": layer for depth, layer in enumerate(trainer.policy.layers)},
            **{f"ends{depth}": layer for depth, layer in enumerate(trainer.ends.layers)},
        )

    def wins(self) -> None:
        """The chances of a win and of a skunk by score, from play that heeds the last ones."""
        self._play_every_score(self._amount(_FINE_DEALS))
        wins = self._tables.file("wins")
        self._save("wins", **wins | {"wins": score_chances.in_order(wins["wins"])})

    def _play_every_score(self, deals: int) -> None:
        last, regions = self._tables, []
        sample = Sample(last, np.random.default_rng(2), deals)
        with _progress("Winning chances", len(BLOCKS)) as tick:
            for block in BLOCKS:
                regions.append(Region(block, sample.scored(block)))
                tick()
        moved = abs(last.wins - self._save_wins(regions)).max()
        click.echo(f"No chance moved by more than {moved:.4f}.")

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
        rows = self._tables.usual.crib_means.round(2).tolist()
        by_seat = {2: [dict(zip(names, row, strict=True)) for row in rows]}
        for players in (3, 4):
            stakes = [[odds.stake(place, players - 1, players)] for place in range(players)]
            rows = (self._tables.file(f"chances{players}")["cribs"] / stakes).round(2).tolist()
            by_seat[players] = [dict(zip(RANKS, row, strict=True)) for row in rows]
        (self.folder / "cribs.json").write_text(json.dumps(by_seat) + "\n")

    def fair(self) -> None:
        """What a fair deck deals, over every six cards and starter."""
        measures, weights, sixes = [], [], rank_sets(6)
        with _progress("A fair deck", len(sixes)) as tick:
            for six, hands in zip(sixes, ways(habits.SIXES.factors, FULL_DECK), strict=True):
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
    "usual",
    "prospects",
    "players2",
    "wins",
    "par",
    "players3",
    "players4",
    "chances3",
    "chances4",
    "cribs",
    "fair",
)
