"""A guest must survive whatever a server sends, and keep no game that does not check out."""

import json
from contextlib import suppress
from itertools import count
from random import Random
from threading import Thread

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.commands import run, usual_answer
from tests.support.games import spoiled
from tests.support.tables import play_together

GOODBYE = json.dumps({"type": "error", "reason": "closed", "message": "Bye."})


@pytest.fixture
def honest(url, table):
    """All that a real server sent to one seat, over a whole game."""
    ann, bob = table(url, seed="demo", counting="auto")
    play_together([ann, bob])
    return [report for report in map(json.loads, bob.heard) if report["type"] != "ping"]


@pytest.fixture
def join_to_hear(stack, monkeypatch):
    """Return a function that joins a server which recites those messages, and then says goodbye."""
    # That server answers nothing, so each wait for it would run its full time.
    monkeypatch.setattr("cribbage.net.client._WAIT_SECONDS", 0.001)
    monkeypatch.setattr("cribbage.net.connection._CLOSE_SECONDS", 0.001)
    script = []
    codes = count()

    def recite(line):
        with suppress(ConnectionClosed):
            line.recv()
            for message in [*script, GOODBYE]:
                line.send(message if isinstance(message, str | bytes) else json.dumps(message))
            for _ in line:
                pass

    server = stack.enter_context(serve(recite, "127.0.0.1", 0))
    Thread(target=server.serve_forever, daemon=True).start()

    def join(messages):
        script[:] = messages
        return run(
            "join",
            f"127.0.0.1:{server.socket.getsockname()[1]}#{next(codes):08}",
            typed=usual_answer,
        )

    return join


def kept():
    return len(run("stats", "--games", "--json").json["games"])


def test_an_honest_game_is_kept_once(honest, join_to_hear):
    assert [join_to_hear(honest).code for _ in range(2)] == [0, 0]
    assert kept() == 1


@pytest.mark.parametrize("lie", ["fingerprint", "hand", "points"])
def test_a_game_that_is_not_what_was_shown_is_not_kept(honest, join_to_hear, lie):
    told = [event for report in honest for event in report.get("events", [])]
    first = {
        kind: next(e for e in told if e["event"] == kind) for kind in ("start", "deal", "score")
    }
    if lie == "fingerprint":
        first["start"]["fingerprint"] = "0" * 16
    elif lie == "hand":
        first["deal"]["hands"][1][0] = "AC"
    else:
        first["score"]["points"] += 1
    assert "left out of your history" in join_to_hear(honest).words
    assert kept() == 0


def test_nothing_that_a_server_sends_crashes_a_guest_or_reaches_its_terminal_raw(
    honest, join_to_hear
):
    random = Random(2)
    evil = "\x1b]0;owned\x07"
    scripts = [
        [junk]
        for junk in (
            "[" * 5000,
            b"\xff",
            "{}",
            {"type": "error", "reason": "full", "message": evil},
        )
    ]
    scripts += [[honest[0], {"type": "notice", "kind": "said", "name": evil, "text": evil}]]
    scripts += [
        [honest[0], {"type": "pass", "seat": at, "pass": p}] for at, p in ((0, evil), (9, "p"))
    ]
    scripts += [
        json.loads(json.dumps(honest).replace(word, json.dumps(evil)[1:-1]))
        for word in ("Ann", "demo", "2a97516c354b6884")
    ]
    for _ in range(50):
        at = random.choice([0, 1, -1, -2, random.randrange(len(honest))])
        script = list(honest)
        wrong = [value for value in spoiled(script[at]) if isinstance(value, dict)]
        script[at] = random.choice([*wrong, *[random.choice(honest)] * (len(wrong) // 4)])
        scripts.append(script)
    results = [join_to_hear(script) for script in scripts]
    assert {result.code for result in results} == {0, 1}
    assert not any("\x1b" in result.out + result.err for result in results)
