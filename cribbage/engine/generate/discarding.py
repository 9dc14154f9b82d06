"""Fits the model's discards to the expert's ratings, which are far more exact than self-play's."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribbage.engine.expert.discards import Discards
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.model import GOAL, Model
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.outlook import score_table
from cribbage.engine.expert.tables import Tables
from cribbage.engine.generate import training
from cribbage.engine.generate.self_play import Array, Dealt
from cribbage.rules.cards import DECK
from cribbage.rules.seats import side_count
from cribbage.rules.view import View

_AT_THE_START = 0.3
"""This share of the deals, since the start stands for every score that is far from home."""
_AT_ONE_SCORE = 5
"""Deals in a row, which saves working out the others' habits again."""
_BATCH, _RATE = 256, 0.01
_NEAR_THE_BEST = 2
"""In points. A discard that is so much worse matters e times less."""


class Lessons(NamedTuple):
    dealt: Dealt
    wins: Array
    """[place, split, deal]"""
    point: Array
    """[place, deal]: what one is worth."""


def deals(players: int, count: int) -> Dealt:
    needs = training.scores(side_count(players), count, jax.random.key(0))
    needs = needs[:, np.arange(count) // _AT_ONE_SCORE]
    needs = jnp.where(np.arange(count) < _AT_THE_START * count, GOAL, needs)
    return Dealt(*map(np.asarray, Dealt.at(players, needs, jax.random.key(1))))


def rated(tables: Tables, dealt: Dealt, numbers: Iterable[int]) -> Lessons:
    players, sides, wins = len(dealt.kept), len(dealt.needs), np.zeros(dealt.kept.shape[:3])
    for deal in numbers:
        scores = tuple(GOAL - int(dealt.needs[seat % sides, deal]) for seat in range(players))
        for seat in range(players):
            throws = [
                frozenset(DECK[card] for card in throw) for throw in dealt.thrown[seat, :, deal]
            ]
            hand = tuple(sorted(frozenset().union(*throws)))
            view = View("discard", seat, players - 1, scores, GOAL, hand)
            by_throw = {frozenset(r.discard): r for r in Discards(tables, view, [WIN]).ratings()}
            wins[seat, :, deal] = [by_throw[throw].chances.win for throw in throws]
    every = 1 + np.indices((GOAL,) * sides).reshape(sides, -1)
    by_side = [score_table(tables, players, WIN, s).at(np.roll(every, -s, 0)) for s in range(sides)]
    chances = np.stack(by_side, axis=-1).reshape(*(GOAL,) * sides, 1, sides)
    return Lessons(
        dealt, wins, training.point_worth(chances, dealt.needs)[np.arange(players) % sides]
    )


def fitted(tables: Tables, lessons: Lessons, steps: int) -> Model:
    players = len(lessons.wins)
    known, learned = tables.model(players), training.untrained(tables.piles, players)["model"][0]
    optimizer = optax.contrib.muon(optax.linear_schedule(_RATE, 0, steps))

    def loss(learned: Network, lessons: Lessons, rows: Array) -> Array:
        needs, kept, thrown, _ = lessons.dealt
        dealt = Dealt(needs[:, rows], kept[:, :, rows], thrown[:, :, rows], None)
        point = lessons.point[:, None, rows]
        rated = lessons.wins[..., rows] / point
        share = jax.nn.softmax(rated / _NEAR_THE_BEST, axis=1)
        error = dealt.worths(known._replace(discarding=training.whole(learned))) - rated
        error -= (share * error).sum(axis=1, keepdims=True)
        return (share * optax.huber_loss(error) * point / (point + training.SMALL_POINT)).mean()

    def step(learned: Network, state: Any, lessons: Lessons, rows: Array) -> Any:
        change, state = optimizer.update(jax.grad(loss)(learned, lessons, rows), state, learned)
        return optax.apply_updates(learned, change), state

    state, quick_step, lessons = optimizer.init(learned), jax.jit(step), jax.device_put(lessons)
    for rows in np.random.default_rng(0).integers(lessons.wins.shape[-1], size=(steps, _BATCH)):
        learned, state = quick_step(learned, state, lessons, rows)
    return known._replace(discarding=training.whole(learned))
