import errno
import json
import os
import stat
import warnings
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from cribbage.errors import CribbageError, Illegal
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.store import files, save_format
from cribbage.store.database import Database
from cribbage.store.save_file import SaveFile
from tests.support.commands import log, play_until, posix_only, run
from tests.support.games import random_game, random_move, record_of, spoiled
from tests.support.terminal import Terminal


def saved_json():
    return json.loads(save_format.encode(record_of(random_game(1, moves=8))))


def changed(**changes):
    return json.dumps(saved_json() | changes).encode()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_resumed_after_every_move_is_the_unbroken_game(players):
    unbroken = random_game(7, players, 61, muggins=True)
    record = record_of(Game(Setup("7", players, 61)))
    random = Random(7)
    while not record.game.end:
        record.game.apply(random_move(record.game, random, muggins=True))
        record = save_format.decode(save_format.encode(record))
    assert record.game.events == unbroken.events


BAD_SAVES = {
    "empty": (lambda: b"", "cut short"),
    "cut short": (lambda: changed()[:-40], "cut short"),
    "binary": (lambda: bytes(range(256)), "not JSON"),
    "newer": (lambda: changed(version=2), "newer version"),
    "illegal": (lambda: changed(moves=saved_json()["moves"][::-1]), "move 1 is against the rules"),
    "foreign": (lambda: b'{"version": 1, "name": "shopping"}', "not a cribbage save"),
    "deep": (lambda: b"[" * 200_000, "nested too deep"),
    "large": (lambda: changed() + b" " * 1_000_000, "over 1 MB"),
    "name": (lambda: changed(seats=["\x1b[2J", None]), "control characters"),
}


@pytest.mark.parametrize("command", ["play", "play --new", "resume", "log", "review"])
@pytest.mark.parametrize("kind", BAD_SAVES)
def test_a_bad_save_is_named_and_left_untouched(kind, command, tmp_path):
    make, cause = BAD_SAVES[kind]
    path = tmp_path / "mine" / "bad.json"
    data = make()
    path.parent.mkdir()
    path.write_bytes(data)
    result = run(*command.split(), "--save", path)
    assert (result.code, result.out) == (1, "")
    assert cause in result.err
    assert str(path) in result.err
    assert "--save" in result.err
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == data


def test_no_wrong_value_anywhere_in_a_save_causes_a_crash(save):
    whole = saved_json() | {
        "match": {"length": 5, "number": 2, "points": [2, 0], "seed": "s"},
        "original": {"id": "a", "scores": [121, 3], "level": "easy"},
        "old_counting": {"deal": 1, "counting": "auto"},
    }
    save.parent.mkdir(parents=True)
    codes = set()
    for value in spoiled(whole):
        save.write_text(json.dumps(value))
        codes.add(run("resume").code)
    assert codes == {0, 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_from_notepad_opens(save, encoding):
    play_until("Play a card", "--seats", "Zoë,computer")
    before = run("log").out
    text = json.dumps(json.loads(save.read_text()), indent=2, ensure_ascii=False)
    save.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert run("log").out == before


@pytest.mark.parametrize(
    ("call", "number"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.replace", errno.EROFS)]
)
def test_a_failed_write_is_reported_and_the_last_save_survives(save, call, number):
    run("play", "--seed", "demo")
    before = save.read_bytes()
    with patch(call, side_effect=OSError(number, os.strerror(number))):
        result = run("play", typed="1 2\n")
    assert result.code == 1
    assert os.strerror(number) in result.err
    assert "starter" not in result.out
    assert save.read_bytes() == before
    assert not save.with_name("game.json.draft").exists()


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").write_text("")
    result = run("play", "--save", tmp_path / "file" / "game.json")
    assert result.code == 1
    assert "cannot be saved" in result.err


@posix_only
def test_a_link_to_a_save_stays_a_link(tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(tmp_path / "real.json")
    run("play", "--save", link, typed="1 2\n")
    assert link.is_symlink()
    assert log("--save", tmp_path / "real.json", kind="starter")


def test_the_variable_names_the_save(tmp_path, monkeypatch, save):
    monkeypatch.setenv("CRIBBAGE_SAVE", str(tmp_path / "other.json"))
    run()
    assert SaveFile(tmp_path / "other.json").read()
    assert not save.exists()


def test_a_second_terminal_is_turned_away_but_can_read_the_log():
    with Terminal("play", "--seed", "demo"):
        second = run("play")
        assert second.code == 1
        assert "another terminal" in second.err
        assert log(kind="deal")
    assert run("play").code == 0


@posix_only
@pytest.mark.parametrize(("mode", "kept"), [(0o600, 0o600), (0o640, 0o600), (0o444, 0o400)])
def test_a_save_keeps_only_its_owners_permissions_also_when_it_is_put_aside(save, mode, kept):
    run("play")
    save.chmod(mode)
    run("play", typed="1 2\n")
    run("play", "--new")
    for path in (save, save.with_name("game.json.previous")):
        assert stat.S_IMODE(path.stat().st_mode) == kept


@posix_only
def test_the_file_is_synced_and_then_its_folder(save):
    synced = []
    with patch("os.fsync", lambda file: synced.append(stat.S_ISDIR(os.fstat(file).st_mode))):
        run("play")
    assert synced == [False, True]


@posix_only
def test_on_macos_the_drive_is_told_to_write_too(tmp_path):
    with (
        patch("sys.platform", "darwin"),
        patch("fcntl.F_FULLFSYNC", 51, create=True),
        patch("fcntl.fcntl") as asked,
    ):
        files.write(tmp_path / "file", "text")
    assert [call.args[1] for call in asked.mock_calls] == [51, 51]
    with Database("test", tmp_path / "database", 1, ()).writing() as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_scanners_brief_hold_on_the_save_is_waited_out():
    replace = Path.replace
    refusals = iter([True, True])

    def held(path, target):
        if next(refusals, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    with patch.object(Path, "replace", held), patch("time.sleep"):
        assert run("play").code == 0


@posix_only
def test_it_plays_on_a_disk_without_flock():
    with (
        patch("fcntl.flock", side_effect=OSError(errno.ENOSYS, "Not implemented")),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        assert [run("play").code, run("play").code] == [0, 0]


def test_first_choices_are_an_optional_key_and_must_have_been_possible():
    record = record_of(random_game(1, moves=1))
    assert "first_choices" not in save_format.as_json(record)
    hand = Game(record.game.setup).view(record.game.moves[0].seat).hand
    record.first_choices = {0: hand[:2]}
    assert save_format.decode(save_format.encode(record)).first_choices == {0: hand[:2]}
    record.first_choices = {0: hand[:1]}
    with pytest.raises(Illegal, match="move 1 "):
        save_format.decode(save_format.encode(record))


def test_help_is_kept_only_for_a_seat_that_is_to_move_and_must_name_its_cards():
    game = random_game(1, moves=2)
    (seat,) = game.waiting
    held = game.view(game.waiting[0]).hand[:1]
    saved = save_format.encode(record_of(game, advised={seat: held, 1 - seat: ()}))
    assert save_format.decode(saved).advised == {seat: held}
    with pytest.raises(CribbageError):
        save_format.decode(save_format.encode(record_of(game, advised={seat: held * 2})))
