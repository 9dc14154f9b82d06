"""Trains the two networks of the endgame on the solved deals.

One learns the *policy*, which is how often a perfect player plays each card. The other learns the
*wins*, which are each card's chance of winning against perfect play. A *choice* has a *column* for
each distinct rank in the hand, and a card that cannot be played has NaN as its win.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribbage.engine.expert import model, solved_chances
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.holdings import DISTINCT_RANKS, RANK_COUNT
from cribbage.engine.expert.model import FULL_GAME
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.pegging_policy import TEMPERATURE
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.solved_chances import Positions, SolvedChances, UsualHands
from cribbage.engine.generate import untrained
from cribbage.engine.generate.dealing import Array
from cribbage.engine.generate.examples import ChoiceExamples, Examples, KeepExamples

_POLICY_WIDTHS = untrained.Widths(trunk=(224, 224, 192), head=(160, 96))
"""The search asks this network thousands of times a move, so it must stay small."""
_POLICY_BATCH = 2048
_CHANCES_WIDTH = 256
_CHANCES_BLOCKS = 3
_CHANCES_BATCH = 1024
_CARDS_IN_A_BATCH = 3100
"""A batch of choices has nearly so many cards. A fixed number saves compiling each step anew."""
_KEEPS_IN_A_BATCH = 128

_LEARNING_RATE = 0.008
_WARM_UP_STEPS = 100
_WEIGHT_DECAY = 0.02
_SMALL_START = 0.2
"""Layers that give an output begin this much smaller, so that the first answers are mild."""
_NEAR_ENOUGH = 0.01
"""An error in a win is squared up to this size, and counts in proportion beyond it."""
_LEVEL_WEIGHT = 0.25
"""An error that all of a choice's cards share changes no cost, so it counts for only this much."""
_IMPOSSIBLE = -1e4
"""The log odds of a card that cannot be played."""


def _fitted(weights: Any, loss: Callable[..., Array], batches: Iterable[Any], steps: int) -> Any:
    """Return the weights after one step down `loss(weights, batch)` for each of so many batches."""

    def learning_rate(step: Array) -> Array:
        return _LEARNING_RATE * jnp.minimum((step + 1) / _WARM_UP_STEPS, 1 - step / steps)

    optimizer = optax.contrib.muon(learning_rate, weight_decay=_WEIGHT_DECAY)

    def one_step(weights: Any, state: Any, batch: Any) -> Any:
        gradient = jax.grad(loss)(weights, jax.tree.map(_widened, batch))
        change, state = optimizer.update(gradient, state, weights)
        return optax.apply_updates(weights, change), state

    compiled_step = jax.jit(one_step)
    state = optimizer.init(weights)
    for batch in batches:
        weights, state = compiled_step(weights, state, batch)
    return weights


def _widened(array: Array) -> Array:
    """Return an array of examples with 32 bits a number, since they are stored with 16."""
    if array.itemsize != 2:
        return array
    return array.astype("float32" if array.dtype.kind == "f" else "int32")


def trained_policy(
    data: ExpertData, choices: ChoiceExamples, steps: Iterable[int], step_count: int
) -> Network:
    """Train a new pegging network to play as the solutions do, over the numbered `steps`."""
    random = np.random.default_rng(0)
    piles = jax.device_put(data.piles)
    example = model.play_features(data.piles, choices.positions.public.take(np.arange(1)))
    network = untrained.random_network(random, example, _POLICY_WIDTHS, FULL_GAME + 1, RANK_COUNT)
    network.head[-1] *= _SMALL_START

    def loss(network: Network, batch: ChoiceExamples) -> Array:
        """Return the cross-entropy of the network's policy with the solutions'."""
        player = data.model(2)._replace(pegging=untrained.usable(network))
        public, hands, *_ = batch.positions
        worths = player.card_worths(player.encode_play(piles, public), hands)
        ranks = jnp.take(DISTINCT_RANKS, hands.held, axis=1).clip(max=RANK_COUNT - 1)
        log_odds = jnp.take_along_axis(worths.T, ranks, axis=0) / TEMPERATURE
        log_odds = jnp.where(jnp.isnan(batch.wins), _IMPOSSIBLE, log_odds)
        # A card that pegs out is always played, whatever the network says, so it teaches nothing.
        pegs_out = log_odds.max(axis=0) > model.OVERWHELMING
        cross_entropy = -(batch.policy * jax.nn.log_softmax(log_odds, axis=0)).sum(axis=0)
        return jnp.where(pegs_out, 0, cross_entropy).mean()

    count = choices.wins.shape[1]
    batches = (choices.take(random.integers(count, size=_POLICY_BATCH)) for _ in steps)
    return untrained.usable(_fitted(network, loss, batches, step_count))


class _Cards(NamedTuple):
    """A batch of choices, laid out with a row for each card that can be played."""

    positions: Positions
    rank: Array
    win: Array
    choice: Array
    """The number of its choice in the batch."""
    weight: Array
    """It is 0 for a row that only pads the batch, and otherwise 1."""


def _as_cards(choices: ChoiceExamples) -> _Cards:
    """Return the choices' playable cards, cut off or padded to _CARDS_IN_A_BATCH."""
    choice, column = np.nonzero(~np.isnan(choices.wins.T))
    rows = np.arange(_CARDS_IN_A_BATCH)
    is_real = rows < len(choice)
    choice = choice.take(rows, mode="clip")
    column = column.take(rows, mode="clip")
    return _Cards(
        positions=choices.positions.take(choice),
        rank=DISTINCT_RANKS[column, choices.positions.hands.held[choice]],
        win=choices.wins[column, choice],
        choice=choice,
        weight=is_real.astype(np.float32),
    )


def _untrained_chances(
    random: np.random.Generator, piles: Piles, usual: UsualHands, example: Positions
) -> SolvedChances:
    """Return a network for the wins with random weights, which reads positions like the example."""
    inputs = np.hstack(solved_chances.features(piles, usual, example)).shape[1]
    (first,) = untrained.random_layers(random, inputs, [_CHANCES_WIDTH])
    blocks = []
    for _ in range(_CHANCES_BLOCKS):
        inner, outer = untrained.random_layers(random, _CHANCES_WIDTH, [_CHANCES_WIDTH] * 2)
        blocks += [inner, _SMALL_START * outer]
    (last,) = untrained.random_layers(random, _CHANCES_WIDTH, [1])
    return SolvedChances(first, blocks, _SMALL_START * last, usual)


def trained_chances(
    data: ExpertData, usual: UsualHands, examples: Examples, steps: Iterable[int], step_count: int
) -> SolvedChances:
    """Train a network from nothing to give the solutions' wins, over the numbered `steps`."""
    random = np.random.default_rng(0)
    choices, keeps = examples
    network = _untrained_chances(random, data.piles, usual, keeps.positions.take(np.arange(1)))
    piles, usual_on_device = jax.device_put((data.piles, usual))

    def loss(layers: Any, batch: tuple[_Cards, KeepExamples]) -> Array:
        first, blocks, last = layers
        return _chances_loss(SolvedChances(first, blocks, last, usual_on_device), piles, *batch)

    def next_batch() -> tuple[_Cards, KeepExamples]:
        some_choices = choices.take(random.integers(choices.wins.shape[1], size=_CHANCES_BATCH))
        some_keeps = keeps.take(random.integers(len(keeps.wins), size=_KEEPS_IN_A_BATCH))
        return _as_cards(some_choices), some_keeps

    layers = (network.first, network.blocks, network.last)
    first, blocks, last = _fitted(layers, loss, (next_batch() for _ in steps), step_count)
    return SolvedChances(first, blocks, last, usual)


def _chances_loss(
    network: SolvedChances, piles: Piles, cards: _Cards, keeps: KeepExamples
) -> Array:
    """Return how far the network's wins are from the solutions', for those cards and keeps."""
    error = network.wins(piles, cards.positions.after(piles, cards.rank)) - cards.win
    # Each card's error is split into its choice's mean error, and the rest, which moves its cost.
    total_error = jax.ops.segment_sum(error * cards.weight, cards.choice, _CHANCES_BATCH)
    card_count = jax.ops.segment_sum(cards.weight, cards.choice, _CHANCES_BATCH)
    shared_error = (total_error / card_count.clip(1))[cards.choice]
    by_card = _size_of(error - shared_error) + _LEVEL_WEIGHT * _size_of(shared_error)
    by_keep = _size_of(network.wins(piles, keeps.positions) - keeps.wins)
    return ((by_card * cards.weight).sum() + by_keep.sum()) / _CARDS_IN_A_BATCH


def _size_of(error: Array) -> Array:
    """Return about the error's absolute size, but smooth around 0."""
    return optax.huber_loss(error, delta=_NEAR_ENOUGH) / _NEAR_ENOUGH
