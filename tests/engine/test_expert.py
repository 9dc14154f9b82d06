import pytest
from msgspec.structs import replace

from cribbage.engine.expert import beliefs, choice, tables, winning
from cribbage.engine.expert.holdings import KEEP_COUNTS
from cribbage.engine.levels import choose
from cribbage.rules.moves import Move
from tests.support.games import cards, discard_view, play, stacked


def for_points(ratings):
    return max(ratings, key=lambda rating: rating.points)


def test_pone_keeps_a_sure_hand_over_a_richer_choice_that_may_fall_short():
    """Pone needs 6 and counts first, so the dealer's crib does not matter."""
    view = discard_view("5S 5H 8D 9H 9D KC", scores=(115, 108))
    ratings = choice.rate_discards(view)
    best, richest = ratings[0], for_points(ratings)
    assert best.least >= 6 > richest.least
    assert best.win > 0.99 > 0.85 > richest.win


def test_a_dealer_who_must_peg_out_gives_up_the_hand_to_keep_low_cards():
    ratings = choice.rate_discards(discard_view("AS 2H 4D JC JS QH", True, scores=(118, 117)))
    assert set(cards("AS 2H 4D")) <= set(ratings[0].keep)
    assert ratings[0].win > for_points(ratings).win + 0.05


@pytest.mark.parametrize(("level", "winner"), [("normal", 1), ("expert", 0)])
def test_taking_a_pair_loses_a_game_that_declining_it_wins(level, winner):
    """Pone's hand is sure to go out, unless the dealer first pegs 6 for three of a kind."""
    game = play(stacked("2S 4H 5D 6C", "4S 4D 9C KH", starter="5C", scores=[112, 115]), "2S 4S")
    while not game.end:
        view = game.view(game.waiting[0])
        chosen = choose((level, "normal")[view.seat], view) if view.ask == "play" else ()
        game.apply(Move(view.seat, view.ask, chosen))
    assert game.end.winner == winner


@pytest.mark.parametrize("rank", "A5JK")
def test_it_can_play_after_throwing_a_pair_that_the_starter_matches(rank):
    game = stacked(
        "2S 4H 7D 9C", "3S 6D 8H QH", starter=f"{rank}C", throws=[f"{rank}S {rank}H", ""]
    )
    assert all(0 < rating.win < 1 for rating in choice.rate_plays(game.view(0)))


def test_a_go_rules_out_every_keep_with_a_card_that_fits():
    game = play(stacked("KS 5S AS 2H", "QD JD 10C 9C"), "KS QD 5S")
    belief = beliefs.infer(game.view(0))
    assert not KEEP_COUNTS[belief.keeps][:, :6].any()


def test_a_fifteen_not_taken_makes_a_five_unlikely():
    def fives(game):
        belief = beliefs.infer(game.view(0))
        return belief.weight @ (KEEP_COUNTS[belief.keeps, 4] > 0)

    game = stacked("KS 4S AS 2H", "QD JD 10C 9C")
    before = fives(game)
    assert fives(play(game, "KS 9C")) < before / 3


def test_the_first_dealer_wins_about_56_percent():
    assert winning.before_deal(discard_view("", dealer=True)) == pytest.approx(0.56, abs=0.01)


def test_a_point_never_hurts():
    wins = tables.wins()
    assert (wins[1:] - wins[:-1]).min() > -0.002
    assert (wins[:, 1:] - wins[:, :-1]).max() < 0.002


def test_a_game_to_61_is_the_second_half_of_a_game_to_121():
    short = discard_view("2C 5S 5H 9S JD KH", scores=(50, 47), target=61)
    long = replace(short, scores=(110, 107), target=121)
    assert choice.rate_discards(short) == choice.rate_discards(long)
