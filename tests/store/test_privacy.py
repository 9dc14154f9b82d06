"""No other user of the machine can read a seed or a token."""

import os
import stat
from unittest.mock import patch

import pytest

from cribbage.store import paths, table_store
from tests.support.commands import posix_only, run
from tests.support.tables import LOCAL

pytestmark = posix_only


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    files = [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"]
    return sorted(file.name for file in files if file.stat().st_mode & 0o077)


def put_a_game_aside(*options):
    run("play", *options, typed="1 2\n")
    run("play", *options, "--new")


def test_new_files_are_private_from_the_moment_that_they_are_made():
    with patch("pathlib.Path.chmod"):
        put_a_game_aside()
        with table_store.opened(paths.hosted_file()) as store:
            store.save("CODE", "a seating", 0, None)
            assert paths.data_folder().joinpath("hosted.sqlite3-wal").exists()
            assert paths.history_file().exists()
            assert open_to_others(paths.data_folder()) == []


@pytest.mark.parametrize("command", [["resume"], ["stats"], ["log"], ["join"], ["host", *LOCAL]])
def test_any_command_makes_the_files_of_an_earlier_release_private(command):
    put_a_game_aside()
    run("host", *LOCAL, "--seats", "Ann,computer")
    folder = paths.data_folder()
    for name in ("served.sqlite3", "served.sqlite3-wal", "notes.txt"):
        (folder / name).touch()
    for file in folder.rglob("*.*"):
        file.chmod(0o664)
    run(*command)
    assert open_to_others(folder) == ["notes.txt"]


def test_a_save_elsewhere_becomes_private_when_it_is_played_but_not_when_it_is_read(tmp_path):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    elsewhere = ("--save", folder / "mine.json")
    put_a_game_aside(*elsewhere)
    for file in folder.iterdir():
        file.chmod(0o644)
    assert run("log", *elsewhere).code == 0
    assert open_to_others(folder) == ["mine.json", "mine.json.previous"]
    run("resume", *elsewhere, typed="1 2\n")
    assert open_to_others(folder) == []


def test_a_file_that_its_owner_made_read_only_stays_so():
    put_a_game_aside()
    paths.history_file().chmod(0o444)
    run("stats")
    assert stat.S_IMODE(paths.history_file().stat().st_mode) == 0o400
