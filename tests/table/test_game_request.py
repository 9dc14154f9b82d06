import pytest

from cribbage.errors import Illegal
from cribbage.notation.reader import game_reader
from cribbage.table.game_request import GameRequest

TERMS = {"target": 61, "seed": "a", "players": 4, "match": 5, "stinkhole": True}


@pytest.mark.parametrize(("term", "value"), TERMS.items())
def test_a_game_suits_a_request_only_if_it_has_each_term_asked_for(term, value):
    request = GameRequest(**{term: value})
    assert request.suits(GameRequest(**TERMS).new_game(None))
    assert not request.suits(GameRequest().new_game(None))
    assert GameRequest().suits(request.new_game(None))


def test_a_practice_game_starts_from_its_scores_if_a_game_could():
    game = GameRequest(players=4).practice(None, (100, 90), 1, "seed").game
    assert (game.scores, game.dealer) == ([100, 90, 100, 90], 1)
    with pytest.raises(Illegal, match="from 0 to 60"):
        GameRequest(target=61).practice(None, (61, 0), None, "seed")


def test_a_written_game_is_played_on_from_its_seat_and_on_its_own_terms():
    text = game_reader.read("Seat: S\nN 10, S 20*")
    assert GameRequest(level="easy").from_text(None, text, "seed").seats == (None, "You")
    for term in ({"match": 5}, {"swap": True}, {"players": 2}, {"target": 61}, {"stinkhole": True}):
        with pytest.raises(Illegal, match="gives its own"):
            GameRequest(**term).from_text(None, text, "seed")


@pytest.mark.parametrize(("asked", "seats"), [(None, ("You", None)), (("Ann", "Bob"),) * 2])
def test_a_practice_game_has_the_seats_asked_for(asked, seats):
    assert GameRequest(seats=asked).practice(None, (100, 90), 1, "seed").seats == seats
