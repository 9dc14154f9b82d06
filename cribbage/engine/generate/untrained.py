"""The shapes of the model's networks, and their weights before any training.

While it is trained, a network's `holding_embedding` is not a table but a few layers, which work
each row out from the holding's ranks. So hands that are alike learn alike.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from cribbage.engine.expert import model
from cribbage.engine.expert.holdings import HOLDING_COUNTS, RANK_COUNT
from cribbage.engine.expert.model import DISCARD_PARTS, FULL_GAME, PEGGED_POINTS, SHORTFALLS, Model
from cribbage.engine.expert.network import Network, forward
from cribbage.engine.expert.piles import Piles, PublicState
from cribbage.engine.generate.dealing import Array
from cribbage.rules.seats import side_count


class Widths(NamedTuple):
    """The widths of a network's hidden layers."""

    trunk: tuple[int, ...]
    head: tuple[int, ...]


_PEGGING_WIDTHS = {
    2: Widths(trunk=(224, 224, 160), head=(96, 48)),
    3: Widths(trunk=(128, 128, 96), head=(48,)),
    4: Widths(trunk=(128, 128, 96), head=(48,)),
}
"""They are by players. A larger table has more choices to play out in the same time."""
_WIDTH = 128
"""That of every other hidden layer."""
_HOLDING_FEATURES = np.hstack([least <= HOLDING_COUNTS for least in (1, 2, 3)]).astype(np.float32)
"""[holding, feature]: whether it has one, two or three cards of each rank."""


class Weights(NamedTuple):
    """All that self-play trains."""

    model: Model
    chances: list[Array]
    """The layers of a network for the chances by score. It judges results, and is not kept."""


def random_layers(random: np.random.Generator, inputs: int, widths: Sequence[int]) -> list[Array]:
    """Return dense layers of those widths, with weights that keep a signal at about its size."""
    return [
        random.normal(0, fan_in**-0.5, (fan_in + 1, width)).astype(np.float32)
        for fan_in, width in pairwise((inputs, *widths))
    ]


def random_network(
    random: np.random.Generator, example: list[Array], widths: Widths, kinds: int, outputs: int
) -> Network:
    """Return a network with random weights, whose trunk reads features like that one `example`.

    Its head is told one small fact about a hand, which has so many `kinds` of value.
    """
    # The trunk's output and the two embeddings are added and multiplied, so all have one width.
    encoding_width = widths.trunk[-1]
    holding_widths = (_WIDTH, _WIDTH, encoding_width)
    holding_layers: Any = random_layers(random, _HOLDING_FEATURES.shape[1], holding_widths)
    return Network(
        trunk=random_layers(random, np.hstack(example).size, widths.trunk),
        kind_embedding=np.zeros((kinds, encoding_width), np.float32),
        holding_embedding=holding_layers,
        head=random_layers(random, encoding_width, (*widths.head, outputs)),
    )


def untrained(piles: Piles, players: int) -> Weights:
    """Return random weights for the model of a table of that size."""
    random = np.random.default_rng(2)
    sides = side_count(players)

    # One position of any kind shows how many features each network is given.
    any_row = np.ones(1, int)
    lead = PublicState.at_the_lead(piles, players, np.ones((sides, 1), int), starter=any_row)
    score = model.score_features(players, any_row, lead.needs)
    play = model.play_features(piles, lead)
    ends = sides + 1  # Any side may peg out, or none.
    discarding_widths = Widths(trunk=(_WIDTH, _WIDTH, _WIDTH // 2), head=())
    outcome_widths = Widths(trunk=(_WIDTH, _WIDTH, _WIDTH), head=(_WIDTH,))
    networks = Model(
        discarding=random_network(
            random, score, discarding_widths, kinds=len(DISCARD_PARTS), outputs=1
        ),
        pegging=random_network(
            random, play, _PEGGING_WIDTHS[players], kinds=FULL_GAME + 1, outputs=RANK_COUNT
        ),
        outcome=random_network(
            random,
            score,
            outcome_widths,
            kinds=len(SHORTFALLS) ** 2,
            outputs=ends + ends * sides * PEGGED_POINTS,
        ),
    )
    score_inputs = np.size(model.need_features(lead.needs))
    # Each side may win plainly or by a skunk.
    chances = random_layers(random, score_inputs, (_WIDTH, _WIDTH, _WIDTH, 2 * sides))
    return Weights(networks, chances)


def usable(training: Any) -> Network:
    """Return a network that is being trained, with its table of holdings worked out."""
    table = 1 + forward(training.holding_embedding, jnp.asarray(_HOLDING_FEATURES))
    return Network(*training)._replace(holding_embedding=table)
