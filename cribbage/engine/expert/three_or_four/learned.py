"""What self-play has learned about a table of three or four. Each part is read when first used."""

from functools import cached_property, lru_cache

from cribbage.engine.expert import splitting
from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.splitting import Splits
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four.beliefs import FIVES
from cribbage.engine.expert.three_or_four.outlook import ScoreTable
from cribbage.engine.expert.three_or_four.public_play import CardReader, PublicPlay
from cribbage.engine.expert.three_or_four.replies import Offers
from cribbage.engine.expert.three_or_four.search import Rule
from cribbage.rules.seats import side_count
from cribbage.rules.view import View


class Learned:
    def __init__(self, tables: Tables, players: int) -> None:
        self.tables, self._players = tables, players
        self.score_table = lru_cache(maxsize=32)(self._score_table)

    @cached_property
    def reader(self) -> CardReader:
        usual_ranks = self.tables.file(f"players{self._players}")["usual_ranks"]
        return CardReader(usual_ranks, self._network("reader"))

    @cached_property
    def pegging_layers(self) -> list[Array]:
        return self._network("layer")

    @cached_property
    def offers(self) -> Offers:
        return Offers.of(self.tables.piles)

    @cached_property
    def rule(self) -> Rule:
        return Rule.of(self.tables.piles, self.offers)

    @cached_property
    def splits(self) -> list[Splits]:
        """[place]: how it discards when it plays for points."""
        stored, hands = self.tables.file(f"chances{self._players}"), self.tables.hands_by_keep
        return [
            splitting.splits(splitting.for_points(hands, pegging, cribs), FIVES)
            for pegging, cribs in zip(stored["pegging"], stored["cribs"], strict=True)
        ]

    def public_play(self, view: View, rows: int = 1) -> PublicPlay:
        return PublicPlay.of(self.tables.piles, self.reader, view, rows)

    def _score_table(self, goal: Goal, place: int) -> ScoreTable:
        stored = self.tables.file(f"chances{self._players}")
        return ScoreTable.of(stored, goal, place % side_count(self._players))

    def _network(self, prefix: str) -> list[Array]:
        stored = self.tables.file(f"players{self._players}")
        return [layer for name, layer in stored.items() if name.startswith(prefix)]
