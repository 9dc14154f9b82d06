"""What the expert makes of the others' cards at three or four seats."""

import numpy as np
import pytest

from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import KEEP_COUNTS, unseen_ranks
from cribbage.engine.expert.three_or_four import beliefs, replies
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.rules.cards import RANKS, SUITLESS
from cribbage.rules.scoring import fits, pile_parts, total
from tests.support.games import cards, computer_game, play, positions, stacked

KEEPS = ["KS 4S AS 2H", "QD JD 10C 9C", "3S 6D 8H QH", "7S 7H 3D 6H"]


def public_play(view):
    learned = Learned(expert().tables, view.players)
    return learned, learned.public_play(view)


def pile_after(text):
    piles = expert().tables.piles
    pile = piles.empty
    for card in cards(text):
        pile = piles.step[pile, card.rank]
    return pile


@pytest.mark.parametrize("players", [3, 4])
def test_a_fifteen_not_taken_makes_a_five_unlikely_in_the_show(players):
    def fives(game):
        view = game.view(game.waiting[0])
        learned, public = public_play(view)
        keeps = beliefs.infer(learned.splits, public, view).keeps[1][0]
        return np.average(KEEP_COUNTS[:, RANKS.index("5")] > 0, weights=keeps)

    declined, not_offered = (play(stacked(*KEEPS[:players]), f"{lead} 9C") for lead in ("KS", "2H"))
    assert fives(declined) < fives(not_offered) / 2


@pytest.mark.parametrize("players", [3, 4])
def test_reading_the_choices_foretells_hidden_cards_better_than_the_cards_alone(players):
    gains = []
    for game, move in positions(computer_game("read", *["expert"] * players, target=61)):
        if move.kind == "play":
            view = game.view(move.seat)
            _, public = public_play(view)
            others, unseen = public.others(), np.array(unseen_ranks(view.seen))
            read, usual = public.likely_ranks(others, unseen), public.usual_ranks(others, unseen)
            for step, (likely, weights) in enumerate(zip(read[0], usual[0], strict=True), 1):
                held = [card.rank for card in game.view((view.seat + step) % players).hand]
                assert likely.sum() == pytest.approx(len(held), abs=1e-4)
                gains += [likely[r] / len(held) / (weights[r] / weights.sum()) for r in held]
    assert np.log(gains).mean() > 0.02


@pytest.mark.parametrize("pile", ["", "7S 8H", "KS QD 6C", "4S 4H 4D"])
def test_the_offers_of_a_pile_are_the_rules(pile):
    offered = replies.Offers.of(expert().tables.piles).ahead[pile_after(pile)]
    legal = [fits(card, cards(pile)) for card in SUITLESS]
    points = [total(pile_parts((*cards(pile), card))) for card in SUITLESS]
    assert offered[0].tolist() == legal
    assert offered[1].tolist() == np.multiply(points, legal).tolist()


def test_a_reply_that_pegs_is_expected_and_opens_three_of_a_kind():
    piles = expert().tables.piles
    offers, pile, four = replies.Offers.of(piles), pile_after("4S"), RANKS.index("4")
    held = np.isin(list(RANKS), ["4", "9", "K"]) * 1.0
    chances = replies.reply_chances(offers.appeal[pile], held)
    assert chances.sum() == pytest.approx(1) and chances[four] > 0.9
    points = offers.after_reply(piles.step[[pile]], chances[None])[0, 1]
    assert points[four] == pytest.approx(6 * chances[four], abs=0.1)
