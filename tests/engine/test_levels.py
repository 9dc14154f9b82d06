from hashlib import sha256
from random import Random

import pytest
from msgspec.structs import replace

from cribbage.engine import odds
from cribbage.engine.levels import choose
from cribbage.rules import shuffle
from cribbage.rules.cards import DECK, unseen_cards
from cribbage.rules.game import Game
from cribbage.rules.scoring import show_points
from cribbage.rules.terms import LEVELS
from cribbage.ui.reports import advice
from cribbage.ui.terminal.screen import Screen
from tests.support.games import (
    cards,
    computer_game,
    discard_view,
    known_to,
    play,
    positions,
    random_game,
    stacked,
)


def with_other_hidden_cards(game, seat, random):
    """The same first deal as `seat` has seen it, with every other card moved."""
    hidden = [card for card in DECK if card not in known_to(game.setup, game.moves, seat)]
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    deck = tuple(swap.get(card, card) for card in shuffle.deck(game.setup.seed, 1))
    moves = [replace(move, cards=tuple(swap.get(c, c) for c in move.cards)) for move in game.moves]
    return Game(game.setup, moves, deck=lambda *_: deck)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_hidden_cards_change_no_move_and_no_hint(players, capsys):
    def everything(game, seat):
        advice.hint(Screen(), game.view(seat))
        return [choose(level, game.view(seat)) for level in LEVELS], capsys.readouterr().out

    for seed in range(4):
        # Three cards cannot pass 31, so until then no go says anything of the hidden cards.
        for game, move in positions(random_game(seed, players, moves=players + 3, dealer=0)):
            other = with_other_hidden_cards(game, move.seat, Random(seed))
            rival = (move.seat + 1) % players
            assert other.view(rival).hand != game.view(rival).hand
            assert everything(other, move.seat) == everything(game, move.seat)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_level_plays_whole_games_the_same_way_twice(level, players):
    first, second = (computer_game("twice", *[level] * players, target=61) for _ in range(2))
    assert first.moves == second.moves
    assert max(first.scores) == 61


@pytest.mark.parametrize("level", LEVELS)
def test_the_order_of_a_hand_does_not_matter(level):
    for game, move in positions(random_game(5, target=61)):
        if move.cards:
            view = game.view(move.seat)
            assert choose(level, replace(view, hand=view.hand[::-1])) == choose(level, view)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_it_knows_whose_crib_it_is(level):
    hand = "5S 5H 7D 8C 8S KH"
    assert choose(level, discard_view(hand, dealer=True)) == cards("5S 5H")
    assert not set(choose(level, discard_view(hand))) >= set(cards("5S 5H"))


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_it_gives_a_five_to_its_partners_crib_only(level):
    view = discard_view("5S 7H 8D 8C 2S", scores=(0, 0, 0, 0))
    assert choose(level, replace(view, dealer=2)) == cards("5S")
    assert choose(level, replace(view, dealer=1)) == cards("2S")


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize("others", [1, 2, 3])
def test_it_does_not_lead_a_five(level, others):
    keeps = ["5S 4H 9D KC", "AS AH 2S 2H", "3S 3H 7S 7H", "6S 6H QS QH"]
    assert choose(level, stacked(*keeps[: others + 1]).view(0)) != cards("5S")


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_it_pegs_out_when_it_can(level):
    game = play(stacked("7S 2H 3D KC", "7H 9S 4D QC", scores=[119, 119]), "7S")
    assert choose(level, game.view(1)) == cards("7H")


def test_the_mean_show_is_exact():
    hand = cards("5H 6H JH QH 2C 9S")
    starters = unseen_cards(hand)
    for split in odds.splits(hand):
        assert odds.shows(split.keep, starters) == [show_points(split.keep, s) for s in starters]


def test_a_reply_from_a_rival_is_a_cost_and_from_a_partner_a_gain():
    game = stacked("KS AS 2S 4S", "KH QC JD 10D", "3D AH 2D 7H", "2H JC 9C 8S")
    assert odds.reply_cost(game.view(0), *cards("KS")) > 0.5
    play(game, "KS KH 3D 2H AS AH")  # Seat 1 has said go, so the partner replies next.
    assert odds.reply_cost(game.view(0), *cards("2S")) < -0.1


def test_easy_keeps_its_released_moves():
    games = [computer_game(seed, *["easy"] * players) for players in (2, 3, 4) for seed in range(3)]
    played = " ".join(card for game in games for move in game.moves for card in move.cards)
    assert sha256(played.encode()).hexdigest()[:12] == "052e895b8e38"
