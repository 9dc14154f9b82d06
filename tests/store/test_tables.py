"""A server's file of tables."""

from cribbage.store import tables
from tests.support.games import random_game, record_of


def test_a_seating_and_a_game_are_each_kept_until_the_table_expires(tmp_path):
    record = record_of(random_game(1, moves=5))
    with tables.opened(tmp_path / "tables") as store:
        store.save("IDLE", "{}", 1, None)
        store.save("BUSY", "[]", 1, None)
        store.save("BUSY", None, 2, record)
    with tables.opened(tmp_path / "tables") as store:
        assert (store.seating("BUSY"), store.game("BUSY", 2).game.moves) == (
            "[]",
            record.game.moves,
        )
        store.expire(0, in_use=["BUSY"])
        assert (store.count(), store.seating("IDLE")) == (1, None)
