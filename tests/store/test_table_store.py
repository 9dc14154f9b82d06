"""A server's file of tables."""

from unittest.mock import patch

import pytest

from cribbage.errors import CribbageError
from cribbage.store import table_store
from tests.support.games import random_game, record_of


def test_a_seating_and_a_game_are_each_kept_until_the_table_expires(tmp_path):
    record = record_of(random_game(1, moves=5))
    with table_store.opened(tmp_path / "tables") as store:
        store.save("IDLE", "{}", 1, None)
        store.save("BUSY", "[]", 1, None)
        store.save("BUSY", None, 2, record)
    with table_store.opened(tmp_path / "tables") as store:
        assert store.seating("BUSY") == "[]"
        assert store.game("BUSY", 2).game.moves == record.game.moves
        store.expire(0, in_use=["BUSY"])
        assert (store.count(), store.seating("IDLE")) == (1, None)


def test_a_save_that_fails_says_so_and_keeps_nothing(tmp_path):
    with table_store.opened(tmp_path / "tables") as store:
        with pytest.raises(CribbageError, match="cannot be used"):
            store.save("CODE", object(), 1, record_of(random_game(1, moves=5)))
        assert store.count() == 0


def test_a_file_that_is_read_only_is_named(tmp_path):
    (log := tmp_path / "tables-wal").touch()
    with patch("os.access", lambda path, _: path != log), pytest.raises(CribbageError) as refusal:
        table_store.opened(tmp_path / "tables").__enter__()
    assert refusal.value.args[1] == log
