"""Written games played through the rules, with stand-ins for the cards that they lack."""

import pytest

from cribbage.errors import CribbageError
from cribbage.notation.reader import game_reader
from cribbage.notation.replaying import played_on, replayed
from cribbage.rules import events
from tests.support.games import cards
from tests.support.written import DEAL, EXAMPLE, PLAY, games


def test_the_example_ends_121_to_118():
    assert games(EXAMPLE)[-1].end.scores == (121, 118)


def test_no_drawn_card_is_told_and_none_brings_on_a_go():
    (deal,) = replayed(game_reader.read("N 1, S 2*\nN: K Q 9 8\nPlay: K 10 9"))
    told = list(deal.events())
    assert {type(e) for e in told} == {events.Start, events.Deal, events.Discard, events.Play}
    assert told[1].hands == (None, None)
    assert told[2].cards is told[3].cards is None


def test_cards_drawn_to_play_on_keep_to_every_go_and_bring_no_heels():
    text = game_reader.read("N 1, S 2*\nN: K Q 2 A\nPlay: K 3 Q go 2")
    views = [played_on(text, f"{seed}").view(1) for seed in range(60)]
    assert min(card.value for view in views for card in view.hand) == 9
    assert {view.scores for view in views} == {(1, 2)}
    assert len({view.hand for view in views}) > 50
    assert all(len({*view.seen}) == 10 for view in views)


def test_the_starter_may_be_a_jack_only_until_the_play_has_begun():
    def starters(rest):
        text = game_reader.read(f"N 1, S 2*\nN: K Q 2 A (3 4)\nS: 5 6 7 8 (9 9)\n{rest}")
        return {played_on(text, f"{seed}").view(0).starter[0] for seed in range(60)}

    assert "J" in starters("")
    assert "J" not in starters("Play: K")


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        (DEAL + PLAY, [True, True]),
        (DEAL.replace(" (2H 10C)", "") + PLAY, [True, False]),
        (DEAL + "Play: 4 8", [False, False]),
        (DEAL.replace("Cut: 5D", "") + PLAY, [False, False]),
    ],
)
def test_a_side_is_counted_once_all_that_it_scored_is_known(text, counted):
    (deal,) = replayed(game_reader.read(text))
    assert [deal.is_counted(seat) for seat in (0, 1)] == counted


def test_after_a_whole_deal_play_goes_on_with_the_next_and_needs_the_scores():
    game = played_on(game_reader.read(DEAL + PLAY), "seed")
    assert (game.deal_number, game.dealer, game.scores, game.moves) == (2, 0, [26, 34], [])
    with pytest.raises(CribbageError, match="scores are not known"):
        played_on(game_reader.read(DEAL + "N: K Q 2 A 3 4"), "seed")


@pytest.mark.parametrize("text", [EXAMPLE, DEAL + "N 121, S 20"])
def test_a_game_that_is_over_cannot_be_played_on(text):
    with pytest.raises(CribbageError, match="That game is over"):
        played_on(game_reader.read(text), "seed")


def test_playing_on_gives_each_card_a_suit_and_keeps_its_rank():
    view = played_on(game_reader.read("N 1, S 2*\nN: K Q 2 AS 3 3"), "seed").view(0)
    assert sorted(card[0] for card in view.hand) == sorted("KQ2A33")
    assert "AS" in view.hand
    assert all(card.suit for card in view.hand)


@pytest.mark.parametrize(("rest", "ask"), [("", "discard"), ("Cut: 5D", "play")])
def test_an_unknown_hand_has_discarded_once_the_starter_is_cut(rest, ask):
    text = game_reader.read(f"N 1, S 2*\nN: K Q 2 A (3 4)\n{rest}")
    assert played_on(text, "seed").ask == ask


def known_views(text):
    """Return what is left of each seat's view at the end of a text, once stand-ins are out."""
    deal = replayed(game_reader.read(text))[-1]
    return [deal.known_part_of(deal.game.view(seat)) for seat in (0, 1)]


def test_a_play_is_known_without_the_discard_or_the_starter_which_are_taken_out():
    mine, theirs = known_views(DEAL.replace(" (2H 10C)", ""))
    assert (mine.starter, mine.discarded) == ("5D", ("9D", "KS"))
    assert (theirs.starter, theirs.discarded) == ("5D", ())
    assert [view.starter for view in known_views(DEAL.replace("Cut: 5D", ""))] == [None, None]


def test_nothing_is_known_without_the_four_cards_or_the_scores():
    assert known_views("N 1, S 2*\nN: K Q 2 A 3 4")[1] is None
    assert known_views("N 1, S 2*\nN: K Q 2 A 3 4\nCut: 5\nPlay: K 6") == [None, None]
    assert known_views(DEAL + "N: K Q 2 A 3 4") == [None, None]


NO_CRIB = DEAL.replace(" (2H 10C)", "")
ONE_HAND = "N 10, S 20*\nN: 4H 5S 6D QC (9D KS)\nCut: 5D\n"


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (NO_CRIB + PLAY + "Claim: Crib 7", (26, 37)),
        (NO_CRIB + PLAY + "Claim: Crib 19", (26, 30)),
        (NO_CRIB + PLAY, None),
        (DEAL + PLAY + "Claim: Crib 7", (26, 34)),
        (DEAL + PLAY + "Muggins: Crib 19", (30, 30)),
        (DEAL.replace("Cut: 5D", "") + PLAY + "Claim: N 9, S 6, Crib 2", (19, 30)),
        (ONE_HAND + "N pegged 3. S pegged 5.\nClaim: S 8, Crib 2", (29, 35)),
        (ONE_HAND + "N pegged 3. S pegged 5.\nMuggins: N 12, S 8, Crib 2", (25, 39)),
        (ONE_HAND + "N pegged 3.\nClaim: S 8, Crib 2", None),
        (ONE_HAND.replace("10", "119") + "N pegged 3. S pegged 5.\nClaim: S 8, Crib 2", None),
        (NO_CRIB.replace("20", "110") + PLAY + "Claim: Crib 7", (26, 121)),
    ],
)
def test_counts_that_are_written_carry_the_scores_on(text, scores):
    assert replayed(game_reader.read(text))[0].scores_after == scores


def test_the_next_deal_starts_from_scores_that_counts_have_carried():
    text = NO_CRIB + PLAY + "Claim: Crib 7\n"
    assert games(text + "N: K Q 2 A 3 4")[1].setup.scores == (26, 37)
    assert played_on(game_reader.read(text), "seed").scores == [26, 37]


@pytest.mark.parametrize(("claim", "score"), [(20, 30), (17, 26), (14, 26)])
def test_a_count_is_trusted_only_if_suits_that_are_not_written_could_make_it(claim, score):
    text = DEAL.replace("4H 5S 6D QC", "4 5 6 Q") + PLAY + f"Claim: N {claim}"
    assert replayed(game_reader.read(text))[0].scores_after[0] == score


def test_stand_ins_take_the_cards_that_are_known_but_not_placed():
    text = game_reader.read(
        "N 1, S 2*\nN: 2H 3H 4H 5H 6H 7H\nS: 8S ? ? ?\nCrib: KS KH ? ?\nPlay: 2"
    )
    for seed in "abcdef":
        game = played_on(text, seed)
        assert sorted(game.events[1].hands[0]) == sorted(cards("2H 3H 4H 5H 6H 7H"))
        assert "8S" in game.view(1).hand
        assert sorted(game.view(1).discarded) == ["KH", "KS"]
