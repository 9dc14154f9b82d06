"""The stages that build the tables. Each reads what earlier ones wrote, or else what ships."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import click
import numpy as np

from cribbage.engine import deal_quality
from cribbage.engine.expert import beliefs, shows, splitting
from cribbage.engine.expert.holdings import KEEPS, rank_sets, ways
from cribbage.engine.expert.model import GOAL, Model
from cribbage.engine.expert.shows import FULL_DECK
from cribbage.engine.expert.tables import Tables
from cribbage.engine.generate.pile_machine import pile_machine
from cribbage.engine.generate.score_chances import Region, stored, work_back
from cribbage.rules.cards import RANKS, SUITS, Card, unseen_cards
from cribbage.rules.scoring import MAX_SHOW, rank_points
from cribbage.rules.seats import PLAYER_COUNTS, discard_size, side_count
from cribbage.rules.view import View

_TRAINING = {2: (4900, 1024), 3: (5000, 256), 4: (6200, 256)}
"""By players: the steps, and the deals in each."""
_REFITTING = {2: (16_000, 4000), 3: (4000, 2500), 4: (3500, 2500)}
"""By players: the deals that the expert rates, and the steps that fit the discards to them."""
_BLOCKS = {
    2: (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 34, 42, GOAL),
    3: (6, 16, GOAL),
    4: (2, 4, 7, 11, 16, 26, GOAL),
}
"""By players: the greatest need in each block of scores. A block's deals are played at those."""
_OUT_OF_REACH = 52
"""A need that no deal brings. Beside a nearer one it stands for more, so the game stays alive."""
_DEALS = 30_000
"""For each block."""
_PAR_STEP, _STREET = 2, 26
"""A point's worth is judged over so many holes each way, and two deals bring about so many."""


@dataclass
class Workshop:
    folder: Path
    effort: float = 1.0
    """The share of the full amount of self-play."""

    def _save(self, name: str, **arrays: Any) -> None:
        np.savez_compressed(self.folder / f"{name}.npz", **arrays)

    def scoring(self) -> None:
        """Show points by rank, and the pile as a state machine."""
        ranks = range(len(RANKS))
        points = [[rank_points(tuple(sorted([*k, r]))) for r in ranks] for k in KEEPS.tolist()]
        table = np.array(points, np.int8).clip(max=MAX_SHOW)  # Five fives cannot be dealt.
        self._save("scoring", shows=table, **pile_machine()._asdict())

    def _save_model(self, players: int, model: Model) -> None:
        """As `Tables.model` reads it."""
        layers = {
            f"{name}_{part}{depth}": np.asarray(layer, np.float16)
            for name, network in model._asdict().items()
            for part, some in network._asdict().items()
            for depth, layer in enumerate(some if isinstance(some, list) else [some])
        }
        self._save(f"players{players}", **layers)

    def players(self, players: int) -> None:
        """The model. This and the next two stages need the `generate` extra."""
        from cribbage.engine.generate.training import trained

        full, deals = _TRAINING[players]
        count = round(full * self.effort)
        with click.progressbar(range(count), label=f"{players}-player self-play") as steps:
            self._save_model(players, trained(Tables(self.folder), players, deals, steps, count))

    def chances(self, players: int) -> None:
        from cribbage.engine.generate.whole_deals import scored

        tables, regions, deals = Tables(self.folder), [], round(_DEALS * self.effort)
        spans = [range(low + 1, high + 1) for low, high in pairwise((0, *_BLOCKS[players]))]
        blocks = list(product(spans, repeat=side_count(players)))
        with click.progressbar(blocks, label=f"{players}-player chances") as each:
            for block in each:
                needs = np.array([span[-1] for span in block])
                needs = needs if needs.min() == GOAL else needs.clip(max=_OUT_OF_REACH)
                regions.append(Region(block, scored(tables, players, needs, deals)))
        self._save(f"chances{players}", **stored(work_back(regions)))

    def discards(self, players: int) -> None:
        from cribbage.engine.generate import discarding

        count, steps = (round(full * self.effort) for full in _REFITTING[players])
        tables, dealt = Tables(self.folder), discarding.deals(players, count)
        with click.progressbar(range(count), label=f"{players}-player discards") as numbers:
            lessons = discarding.rated(tables, dealt, numbers)
        self._save_model(players, discarding.fitted(tables, lessons, steps))

    def par(self) -> None:
        """The holes where, in an even game, a point for the dealer most outweighs one for pone."""
        dealer_wins = Tables(self.folder).file("chances2")["wins"][1].T[::-1, ::-1]
        step, street = _PAR_STEP, _STREET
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

    def cribs(self) -> None:
        """The crib's mean by throw, for the normal level, which runs without numpy."""
        tables = Tables(self.folder)
        means = {n: [_crib_means(tables, n, place) for place in range(n)] for n in PLAYER_COUNTS}
        (self.folder / "cribs.json").write_text(json.dumps(means) + "\n")

    def fair(self) -> None:
        """What a fair deck deals, over every six cards and starter."""
        measures, weights, sixes = [], [], rank_sets(6)
        for six, hands in zip(sixes, ways(splitting.dealt(2).factors, FULL_DECK), strict=True):
            for starter, copies in enumerate(FULL_DECK):
                measures.append(deal_quality.measure(six, starter))
                weights.append(round(hands) * (copies - six.count(starter)))
        means = np.average(measures, axis=0, weights=weights)
        spreads = np.average((measures - means) ** 2, axis=0, weights=weights) ** 0.5
        figures = np.column_stack([means, spreads]).round(6).tolist()
        named = dict(zip(deal_quality.DealQuality._fields, figures, strict=True))
        (self.folder / "fair.json").write_text(json.dumps(named) + "\n")


STAGES: dict[str, Callable[[Workshop], None]] = {
    "scoring": Workshop.scoring,
    **{f"players{n}": partial(Workshop.players, players=n) for n in PLAYER_COUNTS},
    **{f"chances{n}": partial(Workshop.chances, players=n) for n in PLAYER_COUNTS},
    **{f"discards{n}": partial(Workshop.discards, players=n) for n in PLAYER_COUNTS},
    "par": Workshop.par,
    "cribs": Workshop.cribs,
    "fair": Workshop.fair,
}


def _crib_means(tables: Tables, players: int, place: int) -> dict[str, float]:
    """At the start of a game, whatever was kept."""
    means = {}
    for ranks in rank_sets(discard_size(players)):
        throw = tuple(Card(RANKS[rank] + suit) for rank, suit in zip(ranks, SUITS, strict=False))
        view = View("discard", place, players - 1, (0,) * players, GOAL, throw)
        rests, hidden = beliefs.before_the_starter(tables, view)[1], unseen_cards(throw)
        cribs = shows.cribs(tables.shows, [throw], rests, hidden, hidden)
        means["".join(card[0] for card in throw)] = round(cribs[0].mean(0) @ range(shows.POINTS), 2)
    return means
