"""Trains the model for one size of table, by self-play for wins.

At every choice of a deal a second answer is tried, and the rest is played out from both. The model
gives each answer a *worth* in points, and the gap between the two worths is moved towards the gap
between their results. A choice is made more often the more it is worth, so the play settles where
nobody gains by reading another's cards.

A result is judged by a rough table of the *chances* of winning from each score, which is learned at
the same time. A side's *need* is the points that it lacks to win. Places and sides are counted from
the dealer's left. A *line* is one way in which a deal goes, as `self_play` explains.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.holdings import RANK_COUNT
from cribbage.engine.expert.model import (
    FULL_GAME,
    PEGGED_POINTS,
    Model,
    first_rival,
    need_features,
    shortfall,
)
from cribbage.engine.expert.network import forward
from cribbage.engine.expert.piles import Piles, own_first
from cribbage.engine.generate import self_play
from cribbage.engine.generate.dealing import Array, Deals, Key
from cribbage.engine.generate.self_play import MAIN_LINE, SelfPlay
from cribbage.engine.generate.untrained import Weights, untrained, usable
from cribbage.rules.seats import side_count
from cribbage.rules.setup import SKUNK_NEED

_LEARNING_RATE = 0.008
_WEIGHT_DECAY = 0.01
# The play tightens from one temperature to the other, in points, over a share of the training.
_FIRST_TEMPERATURE = 0.4
_LAST_TEMPERATURE = 0.06
_COOLING_SHARE = 0.6
_STEPS_A_TABLE = {2: 20, 3: 100}
"""By sides: the steps between one table of the chances and the next. That of three is slow."""
_CLOSE = 0.4
"""In points. Two tries that seem further apart than this teach less, since their order is known."""
_TIE_BREAK = 1e-3
"""The least that a point is worth, so that a decided game is played for points."""
SMALL_POINT = 0.01
"""Where a point is worth less than this share of a game, a choice teaches less."""
_SPAN = 2
"""A point's worth is judged over so many holes each way."""


class _ScoreKind(NamedTuple):
    """One kind of score from which the training deals start."""

    share: float
    greatest_need: int
    widest_gap: int
    """The most by which another side's need differs from the first side's."""


_SCORE_KINDS = (
    _ScoreKind(share=0.24, greatest_need=10, widest_gap=10),
    _ScoreKind(share=0.2, greatest_need=18, widest_gap=18),
    _ScoreKind(share=0.18, greatest_need=36, widest_gap=36),
    _ScoreKind(share=0.28, greatest_need=FULL_GAME, widest_gap=30),
    _ScoreKind(share=0.1, greatest_need=FULL_GAME, widest_gap=FULL_GAME),
)


def trained(
    data: ExpertData, players: int, batch_size: int, steps: Iterable[int], step_count: int
) -> Model:
    """Train a model from nothing, on `batch_size` fresh deals at each of the numbered `steps`."""
    rank_points, piles = jax.device_put((data.rank_points, data.piles))
    sides = side_count(players)
    # Networks of this size learn faster with Muon than with Adam.
    optimizer = optax.contrib.muon(_LEARNING_RATE, weight_decay=_WEIGHT_DECAY)

    def one_step(weights: Weights, state: Any, chances: Array, key: Key, done: float) -> Any:
        """Play a batch and learn from it. Steps shrink with the share of the training `done`."""
        cooled = jnp.minimum(done / _COOLING_SHARE, 1)
        temperature = _FIRST_TEMPERATURE ** (1 - cooled) * _LAST_TEMPERATURE**cooled
        # `training_scores` uses the first three of these five keys.
        cards_key, play_key = jax.random.split(key, 5)[3:]
        deals = Deals.at(players, training_scores(sides, batch_size, key), cards_key)
        batch = self_play.play(rank_points, piles, _model(weights), deals, play_key, temperature)
        gradient = jax.grad(_loss)(weights, piles, batch, chances)
        change, state = optimizer.update(gradient, state, weights)
        # The steps shrink to nothing by the end of the training.
        return jax.tree.map(lambda old, step: old + (1 - done) * step, weights, change), state

    compiled_step = jax.jit(one_step)
    compiled_table = jax.jit(_chances_table)
    weights = untrained(piles, players)
    state = optimizer.init(weights)
    for number in steps:
        if number % _STEPS_A_TABLE[sides] == 0:
            chances = jax.block_until_ready(compiled_table(weights.chances))
        key = jax.random.key(number)
        weights, state = compiled_step(weights, state, chances, key, number / step_count)
    return _model(weights)


def training_scores(sides: int, count: int, key: Key) -> Array:
    """Return needs by [side, deal] for that many deals, mostly from close games near the end.

    Each deal draws one of `_SCORE_KINDS`, then the first side's need, and then the others' near it.
    """
    shares, greatest_needs, widest_gaps = np.transpose(_SCORE_KINDS)
    kind_key, first_key, others_key = jax.random.split(key, 5)[:3]
    kind = jax.random.choice(kind_key, len(_SCORE_KINDS), (count,), p=shares)
    greatest = jnp.asarray(greatest_needs, int)[kind]
    gap = jnp.asarray(widest_gaps, int)[kind]
    first = jax.random.randint(first_key, count, 1, greatest + 1)
    least = jnp.maximum(first - gap, 1)
    most = jnp.minimum(first + gap, greatest)
    others = jax.random.randint(others_key, (sides - 1, count), least, most + 1)
    return jnp.vstack([first, others])


def _model(weights: Weights) -> Model:
    return Model(*map(usable, weights.model))


def _chances_table(layers: list[Array]) -> Array:
    """Return the rough chances, by [each side's need less one, a plain win or a skunk, side]."""
    sides = layers[-1].shape[1] // 2  # Each side has two outputs: a plain win and a skunk.
    every_score = 1 + jnp.indices((FULL_GAME,) * sides).reshape(sides, -1)
    chances = jax.nn.softmax(forward(layers, jnp.hstack(need_features(every_score))))
    return chances.reshape(*(FULL_GAME,) * sides, 2, sides)


def _results(chances: Array, needs: Array) -> Array:
    """Return each side's chance of each kind of win, given the `needs[side, ...]` after a deal.

    The result is by [..., kind, side], where the kind is a plain win or a skunk. A finished game
    has its real result. Any other is looked up in `chances`, which has an axis for each side's
    need less one, and then the same two.
    """
    # In the next deal each side is one place earlier.
    next_needs = jnp.roll(needs, -1, axis=0)
    # The second roll puts the sides back. A finished game looks up nonsense, which is not used.
    if_unfinished = jnp.roll(chances[tuple(next_needs - 1)], 1, axis=-1)
    is_skunk = needs.max(axis=0) > SKUNK_NEED
    kind_of_win = jax.nn.one_hot(is_skunk.astype(int), 2)
    is_winner = jnp.moveaxis(needs == 0, 0, -1)
    if_finished = kind_of_win[..., None] * is_winner[..., None, :]
    is_finished = (needs == 0).any(axis=0)
    return jnp.where(is_finished[..., None, None], if_finished, if_unfinished)


def point_worth(chances: Array, needs: Array) -> Array:
    """Return about how far one point, for either side, moves each side's chance, by [side, deal].

    The `chances` are laid out as `_chances_table` has them.
    """
    slopes = []
    # Each step moves one side's need, and leaves the others as they are.
    for step in _SPAN * np.eye(len(needs), dtype=int)[:, :, None]:
        nearer = chances[tuple((needs - step).clip(1, FULL_GAME) - 1)]
        further = chances[tuple((needs + step).clip(1, FULL_GAME) - 1)]
        slopes.append(abs((nearer - further).sum(axis=1)).T / (2 * _SPAN))
    # With two sides, this is the mean of a point for one and a point for the other.
    return sum(slopes) / 2 + _TIE_BREAK


def _loss(weights: Weights, piles: Piles, batch: SelfPlay, chances: Array) -> Array:
    """Return the mean loss of a batch, summed over the model's networks and the rough chances."""
    model = _model(weights)
    deals = batch.deals
    sides, deal_count = deals.needs.shape
    needs_after = batch.end.needs_after_show().reshape(sides, -1, deal_count)  # [side, line, deal]
    results = _results(chances, needs_after)

    loss = _choices_loss(model, piles, batch, chances, needs_after, results)
    for place in range(deals.players):
        loss += _outcome_loss(model, batch, place)

    # The rough chances before a deal learn from those after it, unless a discard was random.
    foretold = forward(weights.chances, jnp.hstack(need_features(deals.needs)))
    surprise = optax.softmax_cross_entropy(foretold, results[MAIN_LINE].reshape(deal_count, -1))
    all_were_sound = batch.random_discarder >= deals.players
    loss += (surprise * all_were_sound).sum()
    return loss / deal_count


def _teaches(batch: SelfPlay, place: Array | int) -> Array:
    """Return whether each deal teaches that place: not if another player discarded at random."""
    all_were_sound = batch.random_discarder >= batch.deals.players
    return all_were_sound | (batch.random_discarder == place)


def _choices_loss(
    model: Model, piles: Piles, batch: SelfPlay, chances: Array, needs_after: Array, results: Array
) -> Array:
    """Return a loss whose gradient moves the gap between each two tries towards their results'.

    Arrays here are by [choice, deal], where the choices are the discards and then the cards. So
    choice n is the one at which line n + 1 leaves the main line.
    """
    deals = batch.deals
    sides, deal_count = deals.needs.shape
    discarders = jnp.arange(deals.players)[:, None].repeat(deal_count, axis=1)
    place = jnp.vstack([discarders, batch.choices.public.place.reshape(-1, deal_count)])

    # What the model thinks the second try gains, in points.
    by_rank = batch.choices.worths(piles, model).reshape(1, -1, deal_count, RANK_COUNT)
    card_worths = jnp.take_along_axis(by_rank, batch.ranks[..., None], axis=-1)[..., 0]
    first, second = jnp.concatenate([deals.worths(model).swapaxes(0, 1), card_worths], axis=1)
    gap = second - first

    # What it did gain, in chance of winning. The merits are by [side, line, deal].
    # A side's lead over the others breaks ties. With two sides, it is the gap between their needs.
    points_ahead = 2 * (needs_after.mean(axis=0) - needs_after)
    merits = jnp.moveaxis(results.sum(axis=2), -1, 0) + _TIE_BREAK * points_ahead
    gain_by_side = merits[:, 1:] - merits[:, :1]
    gain = jnp.take_along_axis(gain_by_side, place[None] % sides, axis=0)[0]

    # What one point adds to the chooser's chance of winning.
    wins_per_point = jnp.take_along_axis(point_worth(chances, deals.needs), place % sides, axis=0)
    # The error is turned back into points, and damped where a point hardly moves the game or the
    # two tries are already far apart.
    error = (
        (wins_per_point * gap - gain) / (wins_per_point + SMALL_POINT) / (1 + (gap / _CLOSE) ** 2)
    )
    # With the error held constant, this product's gradient is that of the squared error.
    return (jax.lax.stop_gradient(error) * gap * _teaches(batch, place)).sum()


def _outcome_loss(model: Model, batch: SelfPlay, place: int) -> Array:
    """Return the cross-entropy of how the pegging turned out, for that place's two keeps.

    The keeps are those of its first and second try at the discard. The model foretells who pegs
    out, if anyone, and given that, how much each side pegs. A *shortfall* says whether a hand's
    count is enough to go out, just short or far short.
    """
    sides, deal_count = batch.deals.needs.shape
    its_lines = np.array([MAIN_LINE, 1 + place])
    # The lines are stored end to end, each with every deal.
    rows = (its_lines[:, None] * deal_count + np.arange(deal_count)).ravel()
    needs = batch.lead.public.needs[:, rows]
    hands = batch.lead.hands.take(rows)
    rival = first_rival(place, sides)
    foretold = model.pegging_log_odds(
        players=batch.deals.players,
        place=jnp.full(len(rows), place),
        needs=needs,
        shortfalls=(
            shortfall(needs[place % sides], hands.points[place]),
            shortfall(needs[rival % sides], hands.points[rival]),
        ),
        keeps=hands.held[place],
    )

    needs_after_play = batch.end.public.needs[:, rows].clip(0)
    pegged = own_first((needs - needs_after_play).clip(0, PEGGED_POINTS - 1), place).T
    is_out = pegged >= own_first(needs, place).T
    # The end is the side that pegged out or, numbered after the sides, nobody.
    end = jnp.where(is_out.any(axis=1), is_out.argmax(axis=1), sides)
    cross_entropy = optax.softmax_cross_entropy_with_integer_labels
    points_given_end = foretold.points[jnp.arange(len(end)), end]
    loss = cross_entropy(foretold.ends, end) + cross_entropy(points_given_end, pegged).sum(axis=1)
    was_played = (needs > 0).all(axis=0)  # Heels may have ended the game.
    return (loss * was_played * jnp.tile(_teaches(batch, place), 2)).sum()
