"""Whole seeded games, checked against the rules from their events alone."""

import pytest

from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.seats import side_of
from tests.support.games import positions, random_game

TABLES = [(players, seed) for players in (2, 3, 4) for seed in range(12)]


def game_for(players, seed):
    return random_game(
        seed, players, (121, 61)[seed % 2], muggins=seed % 3 == 0, stinkhole=seed % 4 == 0
    )


def only(kind, log):
    return [event for event in log if isinstance(event, kind)]


@pytest.mark.parametrize(("players", "seed"), TABLES)
def test_scores_add_up_and_stop_at_the_target(players, seed):
    game = game_for(players, seed)
    totals = [0] * players
    for score in only(events.Score, game.events):
        assert game.setup.target not in totals
        side = side_of(score.seat, players)
        totals[side] = min(totals[side] + score.points, game.setup.target)
        assert score.total == totals[side]
    assert game.end.scores == tuple(totals[side_of(seat, players)] for seat in range(players))
    assert game.events[-2].total == game.end.scores[game.end.winner] == game.setup.target


@pytest.mark.parametrize(("players", "seed"), TABLES)
def test_each_whole_deal_keeps_the_rules(players, seed):
    game = game_for(players, seed)
    for number, log in enumerate(events.by_deal(game.events)[:-1]):
        deal = log[0]
        plays = only(events.Play, log)
        assert deal.dealer == (game.events[0].dealer + number) % players
        order = [(deal.dealer + step) % players for step in range(1, players + 1)]
        held = [set(hand) for hand in deal.hands]
        (starter,) = only(events.Starter, log)
        dealt = [starter.card, *(card for hand in deal.hands for card in hand)]
        assert len(set(dealt)) == len(dealt)
        for discard in only(events.Discard, log):
            held[discard.seat] -= set(discard.cards)
        assert plays[0].seat == order[0]
        count = 0
        endings = 0
        for play, following in zip(plays, [*plays[1:], None], strict=True):
            held[play.seat].remove(play.card)
            count += play.card.value
            assert play.count == count <= 31
            seats = [(play.seat + step) % players for step in range(1, players + 1)]
            able = [s for s in seats if any(count + card.value <= 31 for card in held[s])]
            if not able:
                if count < 31:
                    endings += 1
                count = 0
                able = [s for s in seats if held[s]]
            assert (following and following.seat) == (able[0] if able else None)
        awards = only(events.Score | events.Stinkhole, log)
        assert sum(award.source == "go" for award in awards) == endings
        shows = [(a.seat, a.source, len(a.cards)) for a in awards if a.source in ("hand", "crib")]
        assert shows == [*((seat, "hand", 4) for seat in order), (deal.dealer, "crib", 4)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_replay_is_the_same_game(players):
    game = game_for(players, 0)
    assert Game(game.setup, game.moves).events == game.events


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_view_can_replay_the_play_without_the_hidden_cards(players):
    for game, move in positions(game_for(players, 2)):
        if move.kind == "play":
            view = game.view(move.seat)
            assert (view.pegging().turn, view.pegging().pile) == (move.seat, view.pile)
