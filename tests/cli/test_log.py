import re

import pytest

from cribbage.rules.cards import DECK
from tests.support.commands import log, play_out, play_until, run


def test_the_events_of_a_finished_game():
    play_out("--seed", "demo", "--to", 61)
    events = log()
    assert (
        events[0].items()
        >= {"event": "start", "players": 2, "target": 61, "dealer": 1, "seed": "demo"}.items()
    )
    assert log(kind="discard")[0] == {"event": "discard", "seat": 0, "cards": ["4H", "6D"]}
    assert log(kind="play")[0] == {"event": "play", "seat": 0, "card": "6C", "count": 6}
    assert all(hand for deal in log(kind="deal") for hand in deal["hands"])
    for score in log(kind="score"):
        if score["for"] in ("play", "hand", "crib"):
            assert sum(part["points"] for part in score["parts"]) == score["points"]
    assert events[-1].keys() >= {"winner", "scores", "skunk"}
    assert events[-1]["scores"][events[-1]["winner"]] == 61


@pytest.mark.parametrize(
    "seats", ["You,computer", "computer,You,computer,computer", "A,B", "A,computer,B"]
)
def test_until_the_end_it_shows_only_what_the_player_has_seen(seats):
    play_until("Play a card", "--seed", "secret", "--seats", seats)
    me = seats.split(",").index("You") if "You" in seats else None
    (deal,) = log(kind="deal")
    assert [seat for seat, hand in enumerate(deal["hands"]) if hand] == [me] * (me is not None)
    public = {e["card"] for e in log() if "card" in e}.union(*(e["cards"] for e in log(kind="cut")))
    printed = run("log").out + run("log", "--json").out
    shown = {card for card in DECK if re.search(rf"\b({card}|{card.label})\b", printed)}
    assert shown == public.union(*filter(None, deal["hands"]))
    assert "secret" not in printed


def test_the_log_in_words_has_its_title_the_play_and_the_result():
    play_out("--seed", "demo", "--to", 61)
    out = run("log").words
    assert out.startswith("Cribbage")
    assert "Deal 2" in out
    assert re.search(r"wins?\b.*61", out[-200:])
