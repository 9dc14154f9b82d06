"""The search at three and four seats, against the rules."""

from itertools import islice
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import HOLDINGS, holding
from cribbage.engine.expert.shows import POINTS
from cribbage.engine.expert.three_or_four import beliefs, forecast
from cribbage.engine.expert.three_or_four.guesses import Guesses, guess
from cribbage.engine.expert.three_or_four.search import NOBODY, search
from cribbage.rules import events
from cribbage.rules.cards import SUITLESS
from cribbage.rules.game import Game
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from, side_count
from cribbage.rules.setup import Setup
from tests.benchmarks.small_endgames import counted_chances, endgames, learned
from tests.support.games import cards, play, random_move, stacked


@pytest.mark.parametrize(("players", "positions"), [(3, 10), (4, 1)])
def test_a_last_choice_is_rated_as_a_full_count_would_have_it(players, positions):
    for view in islice(endgames(players, "test", stinkhole=True), positions):
        rated = {rating.card: rating.chances.win for rating in expert().rate_plays(view)}
        assert rated == pytest.approx(counted_chances(view), abs=0.025)


@pytest.mark.parametrize("players", [3, 4])
def test_with_the_true_cards_and_no_choice_left_the_search_ends_as_the_game_does(players):
    random, sides, winners = Random(players), side_count(players), set()
    for seed in range(120):
        scores = tuple(random.choices(range(106, 120), k=sides) * 2)[:players]
        game = Game(Setup(str(seed), players, scores=scores, stinkhole=bool(seed % 2)))
        while game.ask == "discard" or (
            game.ask == "play" and sum(len(game.view(s).hand) > 1 for s in range(players)) > 1
        ):
            game.apply(random_move(game, random))
        if game.end:
            continue
        move = random_move(game, random)
        view, by_place = (
            game.view(move.seat),
            [game.view(s) for s in round_from(game.dealer, players)],
        )
        if (
            any(len(own.hand) > 1 for own in by_place if own.seat != move.seat)
            or len(view.hand) > 2
        ):
            continue
        game.apply(move)
        while not game.end and game.deal_number == 1:
            game.apply(random_move(game, random))
        scored = [event for event in game.events if isinstance(event, events.Score)]
        truth = Guesses(
            np.array([[holding(own.hand)] for own in by_place]),
            np.array([[show_points(own.kept, view.starter)] for own in by_place]),
            np.array([sum(score.points for score in scored if score.source == "crib")]),
            np.ones(1),
        )
        pile, ranks = learned(players).public_play(view).pile[0], np.array([move.cards[0].rank])
        found = search(learned(players).rule, view, pile, ranks, truth, np.random.default_rng(0))
        left = [121 - game.scores[(view.seat + side) % players] for side in range(sides)]
        winner = left.index(0) if game.end else NOBODY
        pegged_out = bool(game.end) and scored[-1].source in ("play", "go")
        assert (found.needs.clip(0).ravel().tolist(), found.winner.item()) == (left, winner)
        assert found.pegged_out.item() == pegged_out
        winners.add((winner, pegged_out))
    assert len(winners) >= 2 * sides


def chosen(pile_cards, held, need=30, next_need=30):
    rule = learned(3).rule
    pile = rule.piles.empty
    for card in cards(pile_cards):
        pile = rule.step[pile, card.rank]
    row = (np.array([value]) for value in (pile, holding(cards(held)), need, next_need))
    return SUITLESS[rule.choose(*row, np.zeros((4, 1), np.float32)).item()]


def test_the_simple_rule_takes_points_and_leaves_few():
    assert chosen("", "4 5") == "4"
    assert chosen("K Q", "A K") == "K" and chosen("K Q 8", "A K") == "A"
    assert chosen("7", "8 K") == "8" and chosen("7", "7 K", next_need=0) == "7"
    assert chosen("7", "8 K", next_need=3) == "K" and chosen("7", "8 K", 2, 3) == "8"


@pytest.mark.parametrize("played", ["KS QD 3S 7S", "KS JS 8H"])
def test_the_guesses_agree_with_the_beliefs_and_share_one_deck(played):
    keeps = ["KS 4S 4H 4D", "QD JS 10C 9C", "3S 6D 8H QH", "7S 7H 3D 6H"][: len(played.split())]
    view = play(stacked(*keeps, starter="5S"), played).view(0)
    known = learned(view.players)
    belief = beliefs.infer(known.splits, known.public_play(view), view)
    guessed = guess(known.tables.shows, belief, view, 6000, np.random.default_rng(0))
    *hands, crib = (
        count.points[0] @ np.arange(POINTS) for count in forecast.known_starter(known, view, belief)
    )
    assert guessed.hands.mean(axis=1) == pytest.approx(hands, abs=0.05)
    # Until they are weighed, two seats may throw the same card, which makes too many pairs.
    assert crib < guessed.crib.mean() < crib + 0.3
    fours = np.array([ranks.count(3) for ranks in HOLDINGS])[guessed.held].sum(axis=0)
    assert fours.max() > 4 and fours[guessed.weight > 0].max() == 4
    assert {len(HOLDINGS[held]) for held in guessed.held.ravel()} == {3}


def test_in_the_stinkhole_a_go_does_not_win():
    """The others have said go, so the two is sure of the point."""
    game = play(stacked("KS AS 2H 9D", "QD JS 10C 9C", "6S 7D 8D QH"), "KS QD 7D AS")
    view = replace(game.view(0), scores=(120, 120, 120))
    plain, stinkhole = (expert().rate_plays(replace(view, stinkhole=on))[0] for on in (False, True))
    assert plain.chances.win > 0.95 and stinkhole.chances.win < 0.8
