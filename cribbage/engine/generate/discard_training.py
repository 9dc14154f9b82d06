"""Fits the model's discards to the expert's ratings, which are far more exact than self-play's.

A *split* is one way to discard from a hand, a *place* counts the seats from 0 on the dealer's left,
and a side's *need* is the points that it lacks to win. The expert rates a split by its chance of
winning. The network gives it a *worth* in points, which is that chance divided by what one point
adds to it.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.engine import Engine
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.model import FULL_GAME, Model
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.score_table import score_table
from cribbage.engine.generate import training
from cribbage.engine.generate.dealing import Array, Deals
from cribbage.engine.generate.untrained import untrained, usable
from cribbage.rules.cards import DECK
from cribbage.rules.seats import side_count
from cribbage.rules.view import View

_AT_THE_START = 0.3
"""This share of the deals is at 0 all, which stands for every score that is far from the end."""
_AT_ONE_SCORE = 5
"""So many deals in a row are at one score, which saves working out the others' discards again."""
_BATCH_SIZE = 256
_LEARNING_RATE = 0.01
_NEAR_THE_BEST = 2
"""In points. A discard that is so much worse matters e times less."""


class RatedDeals(NamedTuple):
    """Deals in which the expert has rated every discard of every player."""

    deals: Deals
    wins: Array
    """[place, split, deal]: the chance of winning."""
    point_worth: Array
    """[place, deal]: what one point adds to that chance."""


def deals_to_rate(players: int, count: int) -> Deals:
    """Return that many deals, at the scores that the discards are fitted at."""
    needs = training.training_scores(side_count(players), count, jax.random.key(0))
    # Several deals in a row share one score, and the first deals are all at the start of a game.
    needs = needs[:, np.arange(count) // _AT_ONE_SCORE]
    needs = jnp.where(np.arange(count) < _AT_THE_START * count, FULL_GAME, needs)
    return Deals(*map(np.asarray, Deals.at(players, needs, jax.random.key(1))))


def rate_every_discard(data: ExpertData, deals: Deals, numbers: Iterable[int]) -> RatedDeals:
    """Have the expert rate each discard in the deals, whose `numbers` may drive a progress bar."""
    engine = Engine(data)
    places, splits, deal_count, _ = deals.kept.shape
    wins = np.zeros((places, splits, deal_count))
    for deal in numbers:
        for place in range(places):
            wins[place, :, deal] = _wins_by_split(engine, deals, deal, place)
    worth_by_side = training.point_worth(_chances_table(data, deals.players), deals.needs)
    side_of_place = np.arange(places) % side_count(deals.players)
    return RatedDeals(deals=deals, wins=wins, point_worth=worth_by_side[side_of_place])


def _wins_by_split(engine: Engine, deals: Deals, deal: int, place: int) -> list[float]:
    """Return the expert's chance of winning for each discard of one player in one deal."""
    needs = deals.needs[:, deal].tolist()
    throws = [frozenset(DECK[card] for card in throw) for throw in deals.thrown[place, :, deal]]
    view = View(
        ask="discard",
        seat=place,
        dealer=deals.players - 1,
        scores=tuple(FULL_GAME - needs[seat % len(needs)] for seat in range(deals.players)),
        target=FULL_GAME,
        hand=tuple(sorted(frozenset().union(*throws))),  # Every card is in some throw.
    )
    wins = {frozenset(rating.discard): rating.chances.win for rating in engine.rate_discards(view)}
    return [wins[throw] for throw in throws]


def _chances_table(data: ExpertData, players: int) -> Array:
    """Return the stored chances of winning, by [each side's need less one, 1, side].

    That is how `training.point_worth` reads them. The axis of length 1 stands where the training's
    own table parts plain wins from skunks.
    """
    sides = side_count(players)
    every_score = 1 + np.indices((FULL_GAME,) * sides).reshape(sides, -1)
    by_side = []
    for side in range(sides):
        own_need_first = np.roll(every_score, -side, axis=0)
        by_side.append(score_table(data, players, WIN, side).at(own_need_first))
    return np.stack(by_side, axis=-1).reshape(*(FULL_GAME,) * sides, 1, sides)


def fitted(data: ExpertData, examples: RatedDeals, steps: int) -> Model:
    """Return the model with a new discarding network, trained from nothing on those ratings."""
    players = examples.deals.players
    model = data.model(players)
    optimizer = optax.contrib.muon(optax.linear_schedule(_LEARNING_RATE, 0, steps))

    def one_step(network: Network, state: Any, examples: RatedDeals, rows: Array) -> Any:
        gradient = jax.grad(_loss)(network, model, examples, rows)
        change, state = optimizer.update(gradient, state, network)
        return optax.apply_updates(network, change), state

    compiled_step = jax.jit(one_step)
    examples = jax.device_put(examples)
    network = untrained(data.piles, players).model.discarding
    state = optimizer.init(network)
    deal_count = examples.wins.shape[-1]
    for rows in np.random.default_rng(0).integers(deal_count, size=(steps, _BATCH_SIZE)):
        network, state = compiled_step(network, state, examples, rows)
    return model._replace(discarding=usable(network))


def _loss(network: Network, model: Model, examples: RatedDeals, batch: Array) -> Array:
    """Return how far the network's worths are from the expert's, in the deals numbered `batch`."""
    deals = Deals(
        needs=examples.deals.needs[:, batch],
        kept=examples.deals.kept[:, :, batch],
        thrown=examples.deals.thrown[:, :, batch],
        deck=None,
    )
    # These arrays are by [place, split, deal].
    wins_per_point = examples.point_worth[:, None, batch]
    experts_worths = examples.wins[..., batch] / wins_per_point
    error = deals.worths(model._replace(discarding=usable(network))) - experts_worths

    # A hand's best discards matter most. Only the gaps between them matter at all, so an error
    # that they all share is dropped.
    importance = jax.nn.softmax(experts_worths / _NEAR_THE_BEST, axis=1)
    error -= (importance * error).sum(axis=1, keepdims=True)
    # Where a point hardly moves the game, worths in points are mostly noise, and count for less.
    reliability = wins_per_point / (wins_per_point + training.SMALL_POINT)
    return (importance * optax.huber_loss(error) * reliability).mean()
