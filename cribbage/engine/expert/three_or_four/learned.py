"""What self-play has learned about a table of three or four."""

from typing import NamedTuple

from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four.public_play import CardReader
from cribbage.engine.expert.three_or_four.replies import Offers


class Learned(NamedTuple):
    discard_chances: Array
    """[place, keep, rank thrown]"""
    reader: CardReader
    offers: Offers
    pegging_layers: list[Array]

    @classmethod
    def read(cls, tables: Tables, players: int) -> "Learned":
        file = f"players{players}"
        stored = tables.file(file)

        def network(prefix: str) -> list[Array]:
            return [layer for name, layer in stored.items() if name.startswith(prefix)]

        reader = CardReader(stored["usual_ranks"], network("reader"))
        return cls(tables.splits(file), reader, Offers.of(tables.piles), network("layer"))
