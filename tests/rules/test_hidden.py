"""What a seat may know is worked out here from the deck and the moves, never from its view."""

import re

import pytest

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import positions
from cribbage.rules import events, json_form
from cribbage.rules.cards import in_order
from cribbage.rules.moves import Move
from cribbage.rules.setup import check_scores
from cribbage.rules.view import View
from tests.support import games
from tests.support.games import cards, known_to, play, random_game, stacked


def cards_in(value):
    return set(re.findall(r'"([2-9ATJQK][SHDC])"', json_form.write(value)))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_a_view_and_a_log_hold_the_cards_that_the_seat_has_seen_and_no_other(players, seed):
    for game, _ in games.positions(random_game(seed, players, 61)):
        dealt = max(at for at, event in enumerate(game.events) if isinstance(event, events.Deal))
        for seat in range(players):
            told = cards_in([game.view(seat), game.log(seat, dealt)])
            assert told == known_to(game.setup, game.moves, seat)
            assert game.log(seat)[0].seed is None


def test_the_crib_is_shown_sorted_so_nobody_learns_who_threw_what():
    game = stacked("KS 9D 7S 3D", "QH 2C 4H AS", throws=["JD 2H", "9C 5S"])
    games.show(play(game, "KS QH 9D 2C 7S 4H 3D AS"), 2)
    assert game.view(0).showing.cards == cards("2H 5S 9C JD")
    (crib,) = [e for e in games.show(game, 1).events if getattr(e, "source", "") == "crib"]
    assert crib.cards == in_order(crib.cards)


def test_a_new_kind_of_event_is_hidden_until_it_is_declared_public():
    class Peek(events.Starter, frozen=True):
        pass

    log = [Peek(*cards("5S")), events.Starter(*cards("6S"))]
    assert events.seen_by(log, 0) == [events.Hidden(), log[1]]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_views_events_and_moves_come_back_from_json_as_they_were(players):
    def again(kind, value):
        return json_form.read(kind, json_form.parse(json_form.write({"it": value}))["it"])

    whole = random_game(players, players, 61, muggins=True, stinkhole=True)
    assert again(list[events.Event], whole.events) == whole.events
    for game, move in games.positions(whole):
        view = game.view(move.seat)
        assert (again(View, view), again(Move, move)) == (view, move)
        if move.cards:
            positions.check(view)


@pytest.mark.parametrize(
    ("value", "key"),
    [
        ({"kind": "play"}, "seat"),
        ({"seat": 0, "kind": "cheat"}, "kind"),
        ({"seat": 0, "kind": "play", "cards": ["\x1b"]}, "cards"),
    ],
)
def test_a_refusal_names_the_key_and_not_the_value(value, key):
    with pytest.raises(Unreadable, match=f'^"{key}" is missing or has a wrong value$'):
        json_form.read(Move, value)


@pytest.mark.parametrize("scores", [(0,), (121, 0), (0, -1), (1, 2, 3, 2), (1, 2, 1, 3)])
def test_scores_that_no_game_has(scores):
    with pytest.raises(Illegal):
        check_scores(scores, 121)
