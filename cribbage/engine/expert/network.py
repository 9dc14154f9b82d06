"""The small neural networks that the expert uses.

A *holding* is the ranks in a hand, known by its number. `xp` is numpy, or JAX during training.
"""

from typing import Any, NamedTuple

from cribbage.engine.expert.arrays import Array, array_module


def forward(layers: list[Array], signal: Array) -> Array:
    """Pass `signal[row, input]` through dense layers, with a ReLU between one and the next.

    The last row of each layer is its bias.
    """
    for depth, layer in enumerate(layers):
        if depth > 0:
            signal = array_module(signal).maximum(signal, 0)
        signal = signal @ layer[:-1]
        signal += layer[-1]
    return signal


class Network(NamedTuple):
    """A network in two parts, so that many hands can be tried cheaply in one position.

    The trunk encodes what the whole table sees, once. The head then joins that with each hand.
    """

    trunk: list[Array]
    kind_embedding: Array
    """A row for each value of one small fact about the hand, such as how far short it falls."""
    holding_embedding: Array
    """A row for each holding."""
    head: list[Array]

    def encode(self, features: list[Any]) -> Array:
        """Return the trunk's output. Each array of `features` is by [row, feature]."""
        xp = array_module(self.kind_embedding)
        inputs = xp.concatenate(features, axis=1, dtype=self.kind_embedding.dtype)
        return forward(self.trunk, inputs)

    def outputs(self, encoded: Array, kind: Array, holding: Array) -> Array:
        """Return the head's outputs, for rows that each have an encoding, a kind and a holding.

        `encoded[row, unit]` comes from `encode`. The *kind* numbers one small fact about the hand,
        and its embedding is added to the encoding. The holding's embedding then multiplies the
        result.
        """
        xp = array_module(encoded)
        with_kind = xp.maximum(encoded + self.kind_embedding.take(kind, axis=0), 0)
        return forward(self.head, with_kind * self.holding_embedding.take(holding, axis=0))
