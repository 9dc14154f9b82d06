"""The small neural networks that the expert uses."""

from typing import Any, NamedTuple

from cribbage.engine.expert.holdings import Array, library


def through(layers: list[Array], signal: Array) -> Array:
    """The last row of a layer is its bias."""
    for depth, layer in enumerate(layers):
        signal = (library(signal).maximum(signal, 0) if depth else signal) @ layer[:-1]
        signal += layer[-1]
    return signal


class Network(NamedTuple):
    """It reads what lies on the table once, and then cheaply joins that with each of many hands."""

    reading: list[Array]
    by_kind: Array
    """A row for each value of one small fact about the hand."""
    by_holding: Array
    joining: list[Array]

    def read(self, facts: list[Any]) -> Array:
        """Each of the `facts` is by [row, fact]."""
        inputs = library(self.by_kind).concatenate(facts, axis=1, dtype=self.by_kind.dtype)
        return through(self.reading, inputs)

    def scores(self, read: Array, kind: Array, holding: Array) -> Array:
        joined = library(read).maximum(read + self.by_kind.take(kind, axis=0), 0)
        return through(self.joining, joined * self.by_holding.take(holding, axis=0))
