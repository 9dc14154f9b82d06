from hashlib import sha256

import pytest

from cribbage.rules import shuffle
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup
from tests.support.games import cards


def test_a_seed_gives_the_same_cards_in_every_release():
    game = Game(Setup("demo"))
    assert game.events[1].cards == cards("JD 10D")
    assert set(game.view(0).hand) == set(cards("4H 6D 6C 8H 9H KD"))
    assert set(game.view(1).hand) == set(cards("3S 5H 6S 6H 10S JD"))


def test_a_deck_is_in_order_of_sha256():
    digests = [sha256(f"café:3:{card}".encode()).hexdigest() for card in shuffle.deck("café", 3)]
    assert digests == sorted(set(digests))
    assert len(digests) == 52


def test_only_those_tied_for_lowest_cut_again():
    rounds = list(shuffle.cuts(cards("2S KH 2D 2C 9S 9H QD 5S AS"), 4))
    assert [list(cut) for cut in rounds] == [[0, 1, 2, 3], [0, 2, 3], [0, 2]]
    assert rounds[-1] == dict(zip((0, 2), cards("5S AS"), strict=True))


@pytest.mark.parametrize(
    ("players", "dealt", "starter_at"), [(2, 12, 12), (3, 15, 16), (4, 20, 20)]
)
def test_cards_go_one_at_a_time_from_the_dealers_left(players, dealt, starter_at):
    game = Game(Setup("order", players, dealer=0))
    deck = shuffle.deck("order", 1)
    for place in range(players):
        assert game.view((place + 1) % players).hand == deck[place:dealt:players]
    for seat in game.waiting:
        game.apply(Move(seat, "discard", game.view(seat).hand[4:]))
    assert game.view(0).starter == deck[starter_at]
