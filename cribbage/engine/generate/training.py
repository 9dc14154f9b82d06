"""Trains the model for one size of table, by self-play for wins.

At every choice of a deal a second one is tried, and the rest is played out from both. The gap
between their worths then moves towards the gap between their results. A choice is made more often
the more it is worth, so the play settles where nobody gains by reading another's cards.

A result is judged by rough chances by score, which move towards those after the deal. They learn
skunks too, and are not kept. Sides are counted from the dealer's left.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribbage.engine.expert import model
from cribbage.engine.expert.holdings import HOLDING_COUNTS, RANK_COUNT
from cribbage.engine.expert.model import FOOTINGS, GOAL, PARTS, PEGS, Model, footing, need_facts
from cribbage.engine.expert.network import Network, through
from cribbage.engine.expert.piles import Piles, Public, own_first
from cribbage.engine.expert.tables import Tables
from cribbage.engine.generate.self_play import Array, Dealt, Key, Played, played
from cribbage.rules.seats import side_count
from cribbage.rules.setup import SKUNK_NEED

Weights = Any
_PEGGING_WIDTHS = {2: ((224, 224, 160), (96, 48))} | dict.fromkeys((3, 4), ((128, 128, 96), (48,)))
"""Of the reading and the joining. A larger table has more choices to play out in the same time."""
_WIDTH = 128
"""Of every other hidden layer."""
_HOLDINGS = np.hstack([copies < HOLDING_COUNTS for copies in range(3)]).astype(np.float32)
_RATE, _DECAY = 0.008, 0.01
_FIRST_LOOSENESS, _LAST_LOOSENESS, _SETTLES = 0.4, 0.06, 0.6
"""In points. The play tightens from one to the other over this share of the training."""
_FRESH_CHANCES = {2: 20, 3: 100}
"""By sides: the steps between one table of the chances and the next."""
_CLOSE = 0.4
"""In points. A lesson counts for less when its two choices seem further apart than this."""
_TIE_BREAK = 1e-3
"""The least that a point is worth, so that a decided game is played for points."""
SMALL_POINT = 0.01
"""Where a point is worth less than this share of a game, a lesson counts for less."""
_SPAN = 2
"""A point's worth is judged over so many holes each way."""
_SCORES = ((0.24, 10, 10), (0.2, 18, 18), (0.18, 36, 36), (0.28, GOAL, 30), (0.1, GOAL, GOAL))
"""Shares of the deals, each with the most that a side needs, and the widest gap from the first."""


def trained(tables: Tables, players: int, deals: int, steps: Iterable[int], count: int) -> Model:
    """The optimizer is Muon, with which networks of this size learn faster than with Adam."""
    shows, piles = jax.device_put((tables.shows, tables.piles))
    optimizer, sides = optax.contrib.muon(_RATE, weight_decay=_DECAY), side_count(players)

    def step(weights: Weights, state: Any, chances: Array, key: Key, done: float) -> Any:
        """Steps shrink evenly with the share of the training that is `done`."""
        settled, (*_, for_cards, for_play) = (
            jnp.minimum(done / _SETTLES, 1),
            jax.random.split(key, 5),
        )
        looseness = _FIRST_LOOSENESS ** (1 - settled) * _LAST_LOOSENESS**settled
        dealt = Dealt.at(players, scores(sides, deals, key), for_cards)
        lessons = played(shows, piles, _model(weights), dealt, for_play, looseness)
        slope = jax.grad(_loss)(weights, piles, lessons, chances)
        change, state = optimizer.update(slope, state, weights)
        return jax.tree.map(lambda old, step: old + (1 - done) * step, weights, change), state

    weights, quick_step, quick_table = untrained(piles, players), jax.jit(step), jax.jit(_table)
    state = optimizer.init(weights)
    for number in steps:
        if number % _FRESH_CHANCES[sides] == 0:
            chances = jax.block_until_ready(quick_table(weights["chances"]))
        weights, state = quick_step(weights, state, chances, jax.random.key(number), number / count)
    return _model(weights)


def untrained(piles: Piles, players: int) -> Weights:
    """A network's rows by holding come from layers of their own, so like hands learn alike."""
    random, sides, one = np.random.default_rng(2), side_count(players), np.ones(1, int)

    def layers(inputs: int, *widths: int) -> list[Array]:
        shapes = pairwise((inputs, *widths))
        return [random.normal(0, a**-0.5, (a + 1, b)).astype(np.float32) for a, b in shapes]

    def network(facts: list[Array], reading: Any, kinds: int, joining: Any) -> Network:
        by_kind = np.zeros((kinds, reading[-1]), np.float32)
        by_holding: Any = layers(_HOLDINGS.shape[1], _WIDTH, _WIDTH, reading[-1])
        read = layers(np.hstack(facts).size, *reading)
        return Network(read, by_kind, by_holding, layers(reading[-1], *joining))

    lead = Public.at_the_lead(piles, players, np.ones((sides, 1), int), one)
    score, play = model.score_facts(players, one, lead.needs), model.play_facts(piles, lead)
    (reading, joining), ends = _PEGGING_WIDTHS[players], (sides + 1) * (1 + sides * PEGS)
    return {
        "model": Model(
            network(score, (_WIDTH, _WIDTH, _WIDTH // 2), len(PARTS), [1]),
            network(play, reading, GOAL + 1, [*joining, RANK_COUNT]),
            network(score, (_WIDTH,) * 3, len(FOOTINGS) ** 2, [_WIDTH, ends]),
        ),
        "chances": layers(np.size(need_facts(lead.needs)), _WIDTH, _WIDTH, _WIDTH, 2 * sides),
    }


def scores(sides: int, deals: int, key: Key) -> Array:
    """[side, deal]: the needs, mostly near home."""
    shares, most, widest = np.transpose(_SCORES)
    keys = jax.random.split(key, 5)
    kind = jax.random.choice(keys[0], len(shares), (deals,), p=shares)
    most, widest = (jnp.asarray(by_kind, int)[kind] for by_kind in (most, widest))
    first = jax.random.randint(keys[1], deals, 1, most + 1)
    least, most = jnp.maximum(first - widest, 1), jnp.minimum(first + widest, most)
    return jnp.vstack([first, jax.random.randint(keys[2], (sides - 1, deals), least, most + 1)])


def whole(learned: Any) -> Network:
    """With its rows by holding worked out."""
    by_holding = 1 + through(learned.by_holding, jnp.asarray(_HOLDINGS))
    return Network(*learned)._replace(by_holding=by_holding)


def _model(weights: Weights) -> Model:
    return Model(*map(whole, weights["model"]))


def _table(layers: list[Array]) -> Array:
    """[each side's need less one, a plain win or a skunk, side]"""
    sides = layers[-1].shape[1] // 2
    needs = 1 + jnp.indices((GOAL,) * sides).reshape(sides, -1)
    chances = jax.nn.softmax(through(layers, jnp.hstack(need_facts(needs))))
    return chances.reshape(*(GOAL,) * sides, 2, sides)


def _results(chances: Array, left: Array) -> Array:
    """[..., a plain win or a skunk, side], from the needs `left[side, ...]` after a deal.

    In the next deal each side is one place earlier.
    """
    later = jnp.roll(chances[tuple(jnp.roll(left, -1, axis=0) - 1)], 1, axis=-1)
    is_skunk = jax.nn.one_hot(1 * (left.max(axis=0) > SKUNK_NEED), 2)
    now = is_skunk[..., None] * jnp.moveaxis(left == 0, 0, -1)[..., None, :]
    return jnp.where((left == 0).any(axis=0)[..., None, None], now, later)


def point_worth(chances: Array, needs: Array) -> Array:
    """[side, deal]: about what a point is worth to it, whoever scores it."""
    slopes = []
    for step in _SPAN * np.eye(len(needs), dtype=int)[:, :, None]:
        less, more = (chances[tuple((needs + by).clip(1, GOAL) - 1)] for by in (-step, step))
        slopes.append(abs((less - more).sum(axis=1)).T / (2 * _SPAN))
    return sum(slopes) / 2 + _TIE_BREAK


def _loss(weights: Weights, piles: Piles, deals: Played, chances: Array) -> Array:
    learning, dealt = _model(weights), deals.dealt
    (sides, count), players = dealt.needs.shape, len(dealt.kept)
    left = deals.end.needs_left().reshape(sides, -1, count)
    results = _results(chances, left)
    merits = jnp.moveaxis(results.sum(axis=2), -1, 0) + _TIE_BREAK * (left.mean(axis=0) - left) * 2

    cards = deals.choices.worths(piles, learning).reshape(1, -1, count, RANK_COUNT)
    cards = jnp.take_along_axis(cards, deals.ranks[..., None], axis=-1)[..., 0]
    first, second = jnp.concatenate([dealt.worths(learning).swapaxes(0, 1), cards], axis=1)
    discarders = jnp.arange(players)[:, None].repeat(count, axis=1)
    place = jnp.vstack([discarders, deals.choices.public.place.reshape(-1, count)])
    gain = jnp.take_along_axis(merits[:, 1:] - merits[:, :1], place[None] % sides, axis=0)[0]
    point, gap = (
        jnp.take_along_axis(point_worth(chances, dealt.needs), place % sides, 0),
        second - first,
    )
    error = (point * gap - gain) / (point + SMALL_POINT) / (1 + (gap / _CLOSE) ** 2)
    is_sound = deals.at_random >= players
    teaches = is_sound | (deals.at_random == place)
    loss = (jax.lax.stop_gradient(error) * gap * teaches).sum()

    for place in range(players):
        lines = np.array([[0], [1 + place]]) * count + np.arange(count)
        loss += (
            _surprise(learning, deals, place, lines.ravel()) * jnp.tile(teaches[place], 2)
        ).sum()
    before = through(weights["chances"], jnp.hstack(need_facts(dealt.needs)))
    loss += (optax.softmax_cross_entropy(before, results[0].reshape(count, -1)) * is_sound).sum()
    return loss / count


def _surprise(learning: Model, deals: Played, place: int, rows: Array) -> Array:
    """The cross-entropy of how the pegging ended in those rows, for the keeps of that place."""
    needs, hands = deals.lead.public.needs[:, rows], deals.lead.hands.take(rows)
    sides, players = len(needs), len(hands.held)
    own, rival = (
        footing(needs[at % sides], hands.points[at])
        for at in (place, model.first_rival(place, sides))
    )
    ends, pegs = learning.ends(players, 0 * own + place, needs, (own, rival), hands.held[place])
    pegged = own_first((needs - deals.end.public.needs[:, rows].clip(0)).clip(0, PEGS - 1), place).T
    is_out = pegged >= own_first(needs, place).T
    end = jnp.where(is_out.any(axis=1), is_out.argmax(axis=1), sides)
    surprise = optax.softmax_cross_entropy_with_integer_labels
    by_side = surprise(pegs[jnp.arange(len(end)), end], pegged)
    return (surprise(ends, end) + by_side.sum(axis=1)) * (needs > 0).all(axis=0)
