"""One table, as a client written from the protocol's page meets it."""

import json
import re
from unittest.mock import patch

import pytest

from cribbage.errors import CribbageError
from cribbage.store import save_format
from cribbage.store.table_store import TableStore
from tests.support.games import known_to, positions
from tests.support.tables import is_asked, play_together, served


def reports(client, kind):
    return [report for report in map(json.loads, client.heard) if report["type"] == kind]


def in_the_play(update):
    return len(update["view"]["plays"]) >= 2


@pytest.mark.parametrize(
    ("seats", "counting"),
    [
        ("person,open", "confirm"),
        ("person,open,computer", "muggins"),
        ("person,open,open,open", "self"),
    ],
)
def test_no_byte_sent_to_a_seat_gives_away_a_card_the_seed_or_a_token(url, table, seats, counting):
    people = table(
        url, seats, seed="the-secret", counting=counting, match=3 if seats.count(",") != 2 else None
    )
    play_together(people)
    game = save_format.from_json(reports(people[0], "ending")[0]["record"]).game
    moves_at = {len(before.events): len(before.moves) for before, _ in positions(game)}
    for seat, person in enumerate(people):
        checked = 0
        for text in person.heard:
            report = json.loads(text)
            assert not any(other.token in text for other in people)
            if report["type"] == "ending" or '"event": "end"' in text:
                continue
            assert "the-secret" not in text
            allowed = set()
            if report["type"] == "update":
                made = moves_at[report["since"] + len(report["events"])]
                for then in (made, max(made - 1, 0)):  # A deal's last update also tells its crib.
                    allowed |= known_to(game.setup, game.moves[:then], seat)
                allowed.update(*(e["cards"] for e in report["events"] if e["event"] == "cut"))
                checked += 1
            assert set(re.findall(r'"([2-9ATJQK][SHDC])"', text)) <= allowed
        assert checked > len(game.moves) * 0.9
    assert all(person.lobby["fixed_cards"] for person in people)


def test_the_server_keeps_no_token(url, table, tmp_path):
    people = table(url)
    stored = b"".join(
        file.read_bytes()
        for file in tmp_path.glob("tables.sqlite3*")
        if file.suffix != ".lock" and "shm" not in file.name
    )
    assert people[0].lobby["code"].encode() in stored
    assert not any(person.token.encode() in stored for person in people)


def test_everyone_discards_at_once(url, table):
    people = table(url, "person,open,open")
    for person in reversed(people):
        person.move()  # Each answers the same first update.
    assert [person.sync() for person in people * 2] == [[]] * 6
    assert people[0].update["view"]["ask"] == "play"


def test_a_guest_who_reconnects_has_the_same_seat_and_the_present_position(url, table, client):
    ann, bob = table(url)
    play_together([ann, bob], in_the_play)
    again = client(url, bob.token).hello(bob.lobby["code"].lower().replace("-", ""), "Robert")
    assert again.next("update")["view"] == bob.update["view"]
    assert [chair["name"] for chair in again.lobby["chairs"]] == ["Ann", "Bob"]
    assert bob.next("error")["reason"] == "replaced"
    play_together([ann, again])


def test_a_guest_catches_up_from_a_number(url, table, client):
    ann, bob = table(url)
    had = len(bob.update["events"])
    bob.close()
    ann.move().sync()
    again = client(url, bob.token).hello(bob.lobby["code"], None, game=1, since=had)
    assert again.next("update")["events"] == [{"event": "discard", "seat": 0, "cards": None}]


def test_a_guest_who_leaves_and_joins_again_has_one_seat_and_the_game_waits_for_them(url, client):
    code = client(url).open("person,open,open").next("lobby")["code"]
    bob = client(url).hello(code)
    for _ in range(2):
        bob.next("lobby")
        bob.close()
        bob = client(url, bob.token).hello(code)
    bob.next("lobby")
    bob.close()
    cy = client(url).hello(code, "Cy")
    assert 1 in cy.next("update")["view"]["waiting"]
    assert [chair["name"] for chair in cy.lobby["chairs"]] == ["Ann", "Bob", "Cy"]
    assert client(url).hello(code, "Di").next()["reason"] == "full"


def test_a_move_sent_twice_is_made_once_and_a_late_one_is_refused(url, table):
    ann, bob = table(url)
    first = bob.update
    assert bob.move(first).move(first).sync() == []
    assert bob.update["turn"] == 1
    play_together([ann, bob], in_the_play)
    late = {"cards": first["view"]["hand"][-1:]}
    for game, turn in ((1, 0), (1, 9), (2, bob.update["turn"])):
        assert bob.send("move", game=game, turn=turn, offer=late).sync() == ["stale"]
    play_together([ann, bob])


def test_illegal_and_out_of_turn_moves_change_nothing(url, table):
    ann, bob = table(url)
    theirs = {"cards": ann.update["view"]["hand"][:2]}
    assert bob.send("move", game=1, turn=0, offer=theirs).sync() == ["illegal"]
    play_together([ann, bob], in_the_play)
    idle = next(person for person in (ann, bob) if not is_asked(person.update))
    before = idle.update
    assert idle.move().sync() == ["illegal"]
    assert idle.update == before


def test_a_move_is_on_disk_before_anyone_hears_of_it(url, table):
    ann, bob = table(url)
    with patch.object(TableStore, "save", side_effect=CribbageError("/secret/path is full")):
        assert ann.move().sync() == ["unsaved"]
    assert bob.sync() == []
    assert bob.update["view"]["waiting"] != [1]
    assert "secret" not in "".join(ann.heard)
    play_together([ann, bob])


def test_a_table_outlives_its_server(tmp_path, table, client):
    with served(tmp_path / "kept") as url:
        ann, bob = table(url)
        play_together([ann, bob], in_the_play)
    assert bob.next("error")["reason"] == "closed"
    with served(tmp_path / "kept") as url:
        again = client(url, bob.token).hello(bob.lobby["code"], None)
        assert again.next("update")["view"] == bob.update["view"]


def test_partners_choose_seats_and_only_the_host_removes_or_starts(url, client):
    ann = client(url).open("person,open,open,open")
    code = ann.next("lobby")["code"]
    bob = client(url).hello(code, "ann", seat=3)
    cy = client(url)
    assert bob.next("lobby")["seat"] == 3
    cy.hello(code, "You").next("lobby")
    assert bob.send("sit", seat=3).send("start").send("remove", seat=1).sync() == ["illegal"] * 3
    assert bob.send("sit", seat=2).sync() == []
    assert bob.lobby["seat"] == 2
    assert [chair["name"] for chair in bob.lobby["chairs"]] == ["Ann", "You 2", "ann 2", None]
    assert (
        ann.send("remove", seat=0).send("remove", seat=9).send("remove", seat=1).sync()
        == ["illegal"] * 2
    )
    assert (
        cy.next("error")["reason"]
        == client(url, cy.token).hello(code).next()["reason"]
        == "removed"
    )
    ann.send("start")
    assert bob.next("update")["terms"]["seats"] == ["Ann", None, "ann 2", None]


def test_a_computer_stands_in_only_after_the_wait_and_only_until_the_owner_returns(
    serve, table, client
):
    url = serve(stand_in_seconds=0.01)
    ann, bob = table(url, counting="muggins", match=3)
    assert ann.send("standin", seat=1).sync() == ["illegal"]
    bob.close()
    while not ann.next("lobby")["chairs"][1]["may_stand_in"]:
        pass
    play_together([ann.send("standin", seat=1)])
    ann.send("ready", game=1).sync()
    bob = client(url, bob.token).hello(bob.lobby["code"], None)
    missed = bob.next("ending")
    assert missed["game"] == 1
    assert missed["record"]["helped"]
    assert bob.next("update")["game"] == 2
    assert bob.lobby["chairs"][1]["stand_in"] is False


def test_a_rematch_waits_for_everyone_and_has_new_cards(url, table):
    ann, bob = table(url, seed="fixed", stinkhole=True)
    play_together([ann, bob])
    assert ann.send("ready", game=1).sync() == []
    assert ann.update["game"] == 1
    bob.send("ready", game=1).sync()
    assert bob.update["game"] == 2
    assert bob.update["terms"]["stinkhole"] is True
    assert bob.lobby["fixed_cards"] is False


@pytest.mark.parametrize(
    "text", ["\x1b[2J", "a\nAnn wins", "\u202eevil", "x" * 201, "\ud800"], ids=range(5)
)
def test_chat_and_names_that_are_not_plain_text_are_refused(url, table, client, text):
    ann, bob = table(url)
    assert bob.send("say", text=text).send("say", text=" <b>hi</b> ").sync() in (
        ["illegal"],
        ["malformed"],
    )
    ann.sync()
    assert [one["text"] for one in reports(ann, "notice") if "text" in one] == ["<b>hi</b>"]
    code = client(url).open().next("lobby")["code"]
    assert client(url).hello(code, text).next()["type"] == "error"
