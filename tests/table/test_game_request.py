import pytest

from cribbage.table.game_request import GameRequest

TERMS = {"target": 61, "seed": "a", "players": 4, "match": 5, "stinkhole": True}


@pytest.mark.parametrize(("term", "value"), TERMS.items())
def test_a_game_suits_a_request_only_if_it_has_each_term_asked_for(term, value):
    request = GameRequest(**{term: value})
    assert request.suits(GameRequest(**TERMS).new_game(None))
    assert not request.suits(GameRequest().new_game(None))
    assert GameRequest().suits(request.new_game(None))
