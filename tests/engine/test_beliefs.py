"""What the expert makes of the others' cards."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from cribbage.engine.expert import beliefs, discard_policy, priors
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import HOLDING_COUNTS, HOLDING_SIZES, HOLDINGS, holding_of
from cribbage.engine.expert.sampling import sample
from cribbage.rules.cards import RANKS, unseen_cards
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import discard_size, round_from
from tests.support.games import cards, computer_game, discard_view, play, positions, stacked
from tests.support.needs import slow

SHIPPED = expert().data
KEEPS = ["KS 4S AS 2H", "QD JD 10C 9C", "3S 6D 8H QH", "7S 7H 3D 6H"]


def of_the_next_seat(game):
    view = game.view(game.waiting[0])
    return beliefs.infer(SHIPPED, view).by_place[1]


def test_a_go_rules_out_every_keep_with_a_card_that_fits():
    belief = of_the_next_seat(play(stacked("KS 5S AS 2H", "QD JD 10C 9C"), "KS QD 5S"))
    assert not HOLDING_COUNTS[belief.hands.held][:, :6].any()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fifteen_not_taken_makes_a_five_unlikely_but_not_impossible(players):
    def fives(played):
        belief = of_the_next_seat(play(stacked(*KEEPS[:players]), played))
        return belief.weight @ (HOLDING_COUNTS[belief.hands.held, RANKS.index("5")] > 0)

    assert 0 < fives("KS 9C") < fives("") / 3


@slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_beliefs_foretell_hidden_cards_and_hands(players):
    """Better than the unseen cards alone would, and with the true hand always among them."""
    gains = []
    for game, move in positions(computer_game("read", *["expert"] * players)):
        if move.kind != "play":
            continue
        view, seats = game.view(move.seat), round_from(game.dealer, players)
        unseen = np.bincount([card.rank for card in unseen_cards(view.seen)])
        for place, (hands, weight, throws) in beliefs.infer(SHIPPED, view).by_place.items():
            true = game.view(seats[place])
            points, likely = (
                show_points(true.kept, view.starter),
                weight @ HOLDING_COUNTS[hands.held],
            )
            assert (
                weight[(hands.held == holding_of(true.hand)) & (hands.points == points)].sum() > 0
            )
            assert [weight.sum(), throws.sum()] == pytest.approx([1, 1], abs=1e-3)
            gains += [
                likely[c.rank] / len(true.hand) / (unseen[c.rank] / unseen.sum()) for c in true.hand
            ]
    assert np.log(gains).mean() > 0.02


@pytest.mark.parametrize("played", ["KS QD 3S", "KS QD 3S 7S"])
def test_the_samples_are_the_believed_hands_that_can_share_one_deck(played):
    """The plain way is to deal each a hand, and throw the deal away if two hold one card."""
    keeps = ["KS 4S 4H 4D", *KEEPS[1:]][: len(played.split())]
    view, random = play(stacked(*keeps, starter="5S"), played).view(0), Random(0)
    by_place, hidden = beliefs.infer(SHIPPED, view).by_place, unseen_cards(view.seen)
    by_rank = [[card for card in hidden if card.rank == rank] for rank in range(len(RANKS))]

    def dealt(belief):
        for held, points in random.choices(
            list(zip(*belief.hands, strict=True)), belief.weight, k=12_000
        ):
            counts = Counter(HOLDINGS[held]).items()
            yield [card for rank, n in counts for card in random.sample(by_rank[rank], n)], points

    deals = [
        list(zip(*deal, strict=True)) for deal in zip(*map(dealt, by_place.values()), strict=True)
    ]
    sound = [points for held, points in deals if len(set().union(*held)) == 3 * len(held)]
    hands, weight = sample(view, by_place, 1 / 4000)
    assert hands.points[1:] @ weight == pytest.approx(np.mean(sound, axis=0), abs=0.15)
    assert HOLDING_COUNTS[hands.held].sum(axis=0).max() == 4 and weight.min() > 0
    assert set(HOLDING_SIZES[hands.held].ravel()) == {3}


@pytest.mark.parametrize("scores", [(0, 0), (112, 108), (0, 0, 0), (100, 115, 100, 115)])
def test_every_deal_is_split_in_some_way(scores):
    chances = expert().discard_chances(discard_view("", scores=scores))
    assert discard_policy.dealt_sets(discard_size(len(scores))).total(chances) == pytest.approx(
        1, abs=1e-4
    )


def test_fives_are_thrown_to_ones_own_crib_and_flushes_are_kept():
    own, theirs = (priors.usual_splits(SHIPPED, 2, place, (121, 121)) for place in (1, 0))
    split = holding_of(cards("8 8 9 10")), holding_of(cards("5 5")) - np.argmax(HOLDING_SIZES == 2)
    assert own.chances[split] > 0.9 and theirs.chances[split] < 0.01
    assert own.flush_rates[holding_of(cards("2 4 8 K"))] > 0.2 and own.flush_rates[split[0]] == 0
