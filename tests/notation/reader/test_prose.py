"""Deals in a player's own words: read rightly, or refused, but never misread."""

import json
import re
from random import Random

import pytest

from cribbage.errors import CribbageError
from cribbage.notation import writing
from cribbage.notation.reader.game_reader import read
from cribbage.notation.replaying import replayed
from cribbage.notation.written_game import CRIB
from cribbage.rules import events
from tests.support.games import CASES
from tests.support.prose import in_prose, random_deal
from tests.support.written import PLAY, PROSE, facts, games, moves, ranks, refusals

FORMS = json.loads((CASES / "written_forms.json").read_text())
_, *GROUPS = (CASES / "deals_in_prose.txt").read_text("utf-8").split("\n@@@@\n")
DEALS = [(group.split("\n====\n")[0], text) for group in GROUPS for text in group.split("\n====\n")]
MISCOUNTS = "Q for 2. Me|I had 8, she had 6|me 7, Liz 6|6 hand"
WITH_A_MISCOUNT = [text for _, text in DEALS if re.search(MISCOUNTS, text)]
START = "Me 45, Dave 52, his crib.\n"
WHOLE = PROSE + PLAY


@pytest.mark.parametrize("case", FORMS, ids=[case["kind"] for case in FORMS])
def test_each_kind_of_form(case):
    text = "\n".join(case["text"])
    if "refused_at" in case:
        assert refusals(text)[0].startswith(f"Line {case['refused_at']}:")
        return
    same = "\n".join(case["same_as"])
    assert moves(games(text))[1] == moves(games(same))[1]
    assert [game.setup for game in games(text)] == [game.setup for game in games(same)]
    assert read(text).deals[0].hands[0] == read(same).deals[0].hands[0]
    assert read(text).deals[0].crib == read(same).deals[0].crib


@pytest.mark.parametrize(("standard", "text"), DEALS, ids=range(len(DEALS)))
def test_a_deal_is_read_as_a_player_wrote_it(standard, text):
    assert facts(text) == facts(standard)
    assert all(deal.is_blank for deal in read(text).deals[1:])
    if text not in WITH_A_MISCOUNT:
        claims = [event for event in games(text)[0].events if isinstance(event, events.Claim)]
        assert [claim.claimed for claim in claims] == [claim.actual for claim in claims]


@pytest.mark.parametrize("seed", range(150))
def test_a_random_deal_in_random_words_is_read_whole(seed):
    game = random_deal(seed)
    text = in_prose(game, seed)
    written = read(text)
    assert facts(text) == facts(writing.write(game, ["Me", "Dave"], 0, None, sees=(0, 1)))
    assert (written.passed_over, written.deals[0].passing_scores) == ([], [])
    shown = replayed(written)[0].game.events
    assert all(event.claimed == event.actual for event in shown if hasattr(event, "claimed"))


@pytest.mark.parametrize("seed", range(40))
def test_a_strange_word_anywhere_is_refused_or_shown_and_changes_nothing(seed):
    text = in_prose(random_deal(seed), seed)
    words = text.split(" ")
    words.insert(Random(seed).randrange(1, len(words)), "zork")
    try:
        passed_over = read(" ".join(words)).passed_over
    except CribbageError:
        return
    assert any("zork" in excerpt.words for excerpt in passed_over), words
    assert facts(" ".join(words)) == facts(text)


@pytest.mark.parametrize(
    ("opening", "scores"),
    [
        ("45-52", [45, 52]),
        ("Dave led 52-45", [45, 52]),
        ("Dave was up 45-52", [45, 52]),
        ("Down 52-45 against Dave", [45, 52]),
        ("It was 52-45 to Dave", [45, 52]),
        ("52-45 against me", [45, 52]),
        ("Dave 52 - 45 me", [45, 52]),
        ("52-45 (Dave first)", [45, 52]),
        ("Dave, who was ahead 52-45, was in form", [45, 52]),
        ("Dave dealt and was leading 52-45", [45, 52]),
        ("I was on 45, 7 behind Dave", [45, 52]),
        ("Dave was on 52 and I was 7 ahead", [59, 52]),
        ("We were tied at 45", [45, 45]),
        ("Dave needed 4 and I needed 9", [112, 117]),
        ("Me 12, Dave nil", [12, 0]),
    ],
)
def test_whose_score_is_whose(opening, scores):
    assert facts(f"{opening}.\nDave dealt. I had 4 5 6 9 Q K.")["scores"] == scores


@pytest.mark.parametrize(
    ("words", "you_deal"),
    [
        ("my crib", True), ("I was dealing", True), ("Dave was pone", True), ("Dealer: me", True),
        ("dealt by Dave", False), ("Crib: Dave", False), ("I'm the non-dealer", False),
        ("I led the 4", False), ("Dave led an 8", True), ("Play: 8 4", True),
    ],
)  # fmt: skip
def test_who_dealt(words, you_deal):
    assert facts(f"Me 45, Dave 52. I kept 4 5 6 Q.\n{words}")["you deal"] == you_deal


@pytest.mark.parametrize(
    ("words", "kept", "thrown"),
    [
        ("I had a 2 3 4 5 6 and threw a 6", "2 3 4 5", "A 6"),
        ("I kept a 2, a 3, a 4 and a king", "2 3 4 K", ""),
        ("I kept two 5s and a pair of kings, and threw the eights", "5 5 K K", "8 8"),
        ("kept 2345, threw 78", "2 3 4 5", "7 8"),
        ("I had 2 3 4 5 8 8 and threw the 8s", "2 3 4 5", "8 8"),
        ("I kept 2 3 4 5 and gave her 8 K", "2 3 4 5", "8 K"),
        ("Dave dealt me 2 3 4 5 8 K. Crib: 8 K 9 9", "2 3 4 5", "8 K"),
        ("I threw 8 K but should have thrown 2 3. I kept 2 3 4 5", "2 3 4 5", "8 K"),
        ("I kept 2 3 4 5, hoping for a 6, and threw 8 K", "2 3 4 5", "8 K"),
        ("If I had kept 6 7 8 9 and thrown 2 3, who knows. I kept 2 3 4 5", "2 3 4 5", ""),
    ],
)
def test_a_hand_and_its_discard(words, kept, thrown):
    found = facts(START + words)
    assert (found["kept"], found["thrown"][0]) == ([kept, ""], thrown)


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("the 2 and 4 of hearts, 6 of clubs and K of spades", "2H 4H 6C KS"),
        ("2 4 6 Q, all hearts", "2H 4H 6H QH"),
        ("2, 4, 6 and jack of hearts", "2 4 6 JH"),
        ("2 4 6 Q. Play: 2H 9 4H 9 6H", "2H 4H 6H Q"),
        ("5H 5S 6 Q. Play: 5 9 5H", "5S 5H 6 Q"),
    ],
)
def test_suits_are_taken_from_wherever_they_are_written(words, kept):
    assert " ".join(read(f"{START}I kept {words}").deals[0].hands[0].kept) == kept


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START + "I kept 2, 4, 6 and queen of hearts", "could all be hearts, or only the last"),
        (START + "I kept 2 4 6 and the five of haerts", '"haerts" is not a card'),
        (START + "I grudgingly kept 2 3 4 5", '"grudgingly" is not a card'),
        (START + "Dave dealt 4 5 6 9 Q K", "could be the cards that Dave held, or"),
        (START + "Me: 4 5 6 Q\nDave: 3 7 8 8\nThrew: 9 K", "could be your discard or Dave's"),
        (START + "I kept 4 5 6 9 Q K", "A hand is 4 cards"),
        (START + "I threw 4 5 6 9", "A discard is 2 of the cards, not 4."),
        (START + "I dealt.", "This makes you the dealer, but it is Dave's deal."),
        (START + "Me 46", "This gives you 46, but the deal already starts with 45."),
        (START + "I had 4 5 6 9 Q K. A 5 arrived.\n" + PLAY, "A hand is 4 cards"),
        (PROSE + "Dave led an 8", "The 8 is given as Dave's card, but it was your turn."),
        (PROSE + "I led the 4, he played an 8 for 13", "The count there is 12, not 13."),
        (PROSE + "I led the 4, he put a 7 on my 6", "6 has not been played by then."),
        (PROSE + "Two for his heels.", "His heels need a jack, but the starter is 5D."),
        (WHOLE + "I had 4 5 6 K for 16", "4 5 6 K does not fit your cards"),
        (WHOLE + "I said 14 and he took 2 by muggins", "Write a count under muggins"),
        ("Me 45, Dave 52. Cut: 6. I kept 4 5 6 Q", "Say who dealt"),
        ("Dave dealing, up 52-45. I kept 4 5 6 Q", "could be about you or Dave."),
        ("45-52 (Dave), his crib. I kept 4 5 6 Q", "Dave could be on 45, or ahead on 52."),
        (WHOLE + "My crib had Dave's 2 and 10.", "This seems to start another deal"),
        (PROSE + "Bob got 6 and I got none: 4, 4, A, 6, 5, J", "does not fit your cards"),
        ("Me 45. Dave dealt. I kept 4 5 6 Q", "This deal lacks Dave's score."),
        ("Ann 45, Dave 52, my crib", '"my" could be Ann or Dave.'),
        ("Me 1, Ann 2, Dave 3. She dealt.", '"She" could be any of the others.'),
        ("Thrashed 90-45\nDave dealt. I kept 4 5 6 Q", '"Thrashed 90-45" may be the scores.'),
    ],
)
def test_what_has_two_readings_or_none_is_refused(text, cause):
    assert cause in " ".join(refusals(text))


@pytest.mark.parametrize(
    ("words", "claims"),
    [
        ("I had 14, he had 8 and 4 in the crib", {0: 14, 1: 8, CRIB: 4}),
        ("Me 14, Dave 8", {0: 14, 1: 8}),
        ("Me: 15-2, 15-4 and a run of 3\nDave: 6 + 19", {1: 6, CRIB: 0}),
        ("I had fifteen eight and a double run is 16", {0: 16}),
        ("Hand 14", {}),
        ("The crib was a bust", {CRIB: 0}),
        ("Dave got 2 (pegging) + 8 (hand) + 4 (crib) = 14", {1: 8, CRIB: 4}),
        ("Dave's hand and crib came to 12", {}),
    ],
)
def test_only_what_is_plainly_a_count_is_taken_for_one(words, claims):
    found = read(WHOLE + words).deals[0].claims
    assert {owner: claim.points for owner, claim in found.items()} == claims


def test_scores_in_the_middle_of_a_deal_do_not_end_it():
    game = read(WHOLE + "Me 45, Dave 54.\nI had 16, which put me on 61.\nFinal score 61-66.")
    assert [deal.scores for deal in game.deals] == [(45, 52), (61, 66)]
    assert game.deals[0].passing_scores == [(5, 0, 45), (5, 1, 54)]


@pytest.mark.parametrize(
    "between", ["Next hand.", "Deal 2", "Hand 2:", "My deal.", "That made it 66-61.", ""]
)
def test_a_second_deal(between):
    first, second = read(f"{WHOLE}{between}\nI got A 2 3 7 7 K and threw 7 7.").deals
    assert (ranks(first.hands[0].thrown), ranks(second.hands[0].thrown)) == ("9 K", "7 7")
    assert (first.dealer, second.dealer) == (1, 0)


def test_the_play_is_followed_as_far_as_a_card_that_is_not_known():
    game = read(PROSE + "Play: 4 8 Q ? 5 8")
    assert (len(game.deals[0].play.plays), game.passed_over) == (3, [(4, "5 8")])


def test_totals_may_stand_in_place_of_the_play():
    (deal,) = read(PROSE + "Pegging: me 4, Dave 2\nHands: me 16, Dave 8").deals
    assert (deal.pegged, deal.play.plays) == ({0: 4, 1: 2}, ())


def test_words_that_are_passed_over_are_listed_with_their_lines():
    text = f"Dear Jim,\n{PROSE}I led 4, he slammed an 8, then Q 7 5 8 6 3. Should I have led the 6?"
    assert read(text).passed_over == [
        (1, "Dear Jim"),
        (5, "Should I have led the 6"),
        (5, "slammed"),
    ]


def test_a_remark_about_a_card_is_passed_over_only_in_a_deal_that_is_whole_without_it():
    remark = "I threw the 9.\n"
    assert "I threw the 9" in read(START + remark + WHOLE[len(START) :]).passed_over[0].words
    assert "A discard is 2, not 1." in refusals(START + remark + "I kept 4 5 6 Q.")[0]


def test_a_small_a_is_no_ace_beside_a_capital_one():
    assert "not 1" in refusals(START + "I had A 3 5 7 Q K and gave him a 5.")[0]


def test_with_no_scores_the_game_starts_at_nothing_and_says_so():
    game = read("Dave dealt. I kept 4 5 6 Q.")
    assert game.deals[0].scores == (0, 0)
    assert game.assumptions == [
        "No scores are given before the first deal, so they are taken as 0."
    ]


@pytest.mark.parametrize(
    ("text", "names", "seat"),
    [
        ("Ann 88 Dave 95*", ["Ann", "Dave"], 0),
        ("Me\u0301me\u0301 had 88 and I had 95. My crib.", ["M\u00e9m\u00e9", "Me"], 1),
        ("Dave 95*, Me 88", ["Dave", "Me"], 1),
        ("Dave 95, Ann 88. Dave dealt. I kept 2 3 4 5.", ["Dave", "Ann"], 1),
        ("Dave 95, Ann (me) 88. Dave dealt.", ["Dave", "Ann"], 1),
        ("Mary Ann had 88 and I had 95. Mary dealt.", ["Mary", "Me"], 1),
        ("Me 1, Ann 2, Dave 3. Ann dealt. I kept 2 3 4 5 and threw a 9.", ["Me", "Ann", "Dave"], 0),
        ("Pone 45, dealer 52. Pone kept 2 3 4 5.", ["Me", "Opponent"], 0),
    ],
)
def test_who_played(text, names, seat):
    game = read(text)
    assert (game.names, game.seat) == (names, seat)


def test_a_seat_that_is_asked_for_is_reviewed_but_i_is_still_the_writer():
    game = read(PROSE, seat_name="dave")
    assert (game.seat, ranks(game.deals[0].hands[0].kept)) == (1, "4 5 6 Q")
    assert read("Ann 45, Dave 52, my crib", seat_name="Dave").deals[0].dealer == 1
