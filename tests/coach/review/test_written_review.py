"""A written game is graded as far as it is known, and its ledger adds up."""

import pytest

from cribbage.coach.review.game_review import review_game
from cribbage.coach.review.review_json import as_json
from cribbage.coach.review.written_review import review_written
from cribbage.engine.expert.engine import expert
from cribbage.notation import replaying, writing
from cribbage.notation.reader import game_reader
from cribbage.rules.match import Match
from tests.support.commands import run
from tests.support.games import CASES, random_game, record_of
from tests.support.needs import slow

EXAMPLE = (CASES / "written_game.txt").read_text()
FIRST = EXAMPLE.partition("North 108")[0]


def review(text):
    return review_written(game_reader.read(text))


def balance(figures):
    errors = sum(e * stake for e, stake in zip(figures["errors"], figures["stakes"], strict=True))
    return figures["start"] + figures["luck"] + figures["corrections"] - errors


@slow
@pytest.mark.parametrize(("players", "match"), [(2, Match(7, points=(2, 3))), (3, None), (4, None)])
def test_a_game_played_here_has_the_same_review_once_written(players, match):
    game = random_game(5, players, 61, muggins=True, scores=(30,) * players)
    played = as_json(review_game(record_of(game, match=match)))
    again = as_json(review(writing.write(game, "ABCD"[:players], 0, match, ())))
    assert game.deal_number > 1
    for key, value in played.items():
        assert again[key] == (value if key == "moves" else pytest.approx(value, abs=1e-6))


def test_a_board_that_differs_is_followed_and_booked_apart():
    clean = review(EXAMPLE)
    miscounted = review(EXAMPLE.replace("South 110", "South 112"))
    assert (clean.remarks[1:], clean.corrections, clean.scores) == ((), 0, (121, 118))
    (remark,) = miscounted.remarks[1:]
    assert remark.startswith("Line 10 gives South 112, but the cards make it 110.")
    figures = as_json(miscounted)
    assert figures["scores"] == (121, 120)
    assert figures["corrections"] < -0.02
    assert balance(figures) == pytest.approx(1)


def test_a_last_line_of_scores_can_say_who_really_won():
    figures = as_json(review(EXAMPLE + "North 119, South 121"))
    assert (figures["result"], figures["corrections"], figures["scores"]) == (0, -1, (119, 121))


@pytest.mark.parametrize(
    ("text", "scores", "moves"),
    [
        (FIRST, (108, 110), 8),
        (FIRST.replace(" (29-1) 5 8 6 3 (22-1)", ""), (92, 97), 6),
        (FIRST.replace(" 7 (29-1) 5 8 6 3 (22-1)", ""), (92, 96), 5),
        (FIRST.partition("Cut")[0], (92, 96), 2),
        ("N 92, S 96*\nN: 4H 5S 6D QC 9D KS", (92, 96), 0),
        ("N 92, S 96*", (92, 96), 0),
    ],
)
def test_a_text_that_stops_short_ends_on_the_chance_at_that_point(text, scores, moves):
    figures = as_json(review(text))
    assert (figures["scores"], len(figures["moves"])) == (scores, moves)
    assert 0.05 < figures["result"] < 0.7
    assert balance(figures) == pytest.approx(figures["result"])
    assert (figures["result"] == figures["start"]) == ("\n" not in text)


def test_what_is_known_is_graded_alike_and_the_rest_is_null():
    whole = review(FIRST)
    partly = review(FIRST.replace("South: 3C 7D 8S 8H (2H 10C)", ""))
    figures = as_json(partly)
    graded = [(choice.view.seat, choice.grade.made.cards[0][0]) for choice in partly.choices]
    assert graded == [
        (choice.view.seat, choice.grade.made.cards[0][0])
        for choice in whole.choices
        if choice.view.seat == 0 or choice.view.ask == "play"
    ]
    assert figures["errors"] == [pytest.approx(whole.errors[0], abs=0.01), None]
    assert figures["luck"] is None
    assert figures["scores"] == (108, 106)
    assert 0 < figures["result"] < 1
    assert list(partly.remarks[1:]) == [
        "In deal 1, your hand counts 16, South's hand counts 8.",
        "Not graded: South's discard, which is not known (deal 1).",
    ]


def test_a_crib_that_is_not_known_is_no_miscount_but_the_other_side_is_still_checked():
    text = EXAMPLE.replace(" (2H 10C)", "")
    assert (review(text).corrections, len(review(text).remarks)) == (None, 2)
    assert review(text.replace("North 108", "North 107")).remarks[1].startswith("Line 10 gives you")


def test_a_count_in_place_of_the_crib_carries_the_review_into_the_next_deal():
    text = EXAMPLE.replace(" (2H 10C)", "").replace("North 108*, South 110", "Claim: Crib 4")
    found = review(text)
    assert (found.scores, found.result, found.corrections) == ((121, 118), 1, 0)
    first_only = review(text.partition("North: 2")[0])
    assert (first_only.scores, first_only.result) == ((108, 110), review(FIRST).result)


def test_a_deal_whose_scores_cannot_be_known_is_not_graded():
    found = review(EXAMPLE.replace(" (2H 10C)", "").replace("North 108*, South 110", ""))
    assert {choice.deal for choice in found.choices} == {1}
    assert (found.scores, found.result, as_json(found, 2)["events"]) == (None, None, [])


def test_a_play_with_no_starter_or_discard_has_the_grade_that_peg_gives_it():
    (move,) = as_json(review("N 92, S 96*\nN: 4H 5S 6D QC\nPlay: 5"))["moves"]
    assert not {"--starter", "--discarded"} & set(move["command"])
    options = run(*move["command"], "--json").json["options"]
    (chosen,) = [option for option in options if option["chose"]]
    assert move["cost"] == pytest.approx(options[0]["win"] - chosen["win"], abs=1e-4)


def test_a_play_that_is_skipped_is_named():
    skipped = review(EXAMPLE.replace("Play: 4 8 Q 7 (29-1) 5 8 6 3 (22-1)", ""))
    assert skipped.remarks[-1] == "Not graded: the play that is not written (deal 1)."
    assert as_json(skipped)["errors"] == [None] * 2
    assert skipped.graded_shares == {1: 0.5}


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Club night\nN 1, S 2*", 'Passed over: "Club night" (line 1).'),
        ("Club night\n" * 9 + "N 1, S 2*", '"Club night" (line 8), and words on 1 more line.'),
        ("Club \x1b" + "night " * 20 + "\nN 1, S 2*", 'night night ..." (line 1).'),
        (
            "Match: 7\nRules: stinkhole\nTo: 61\nMe 1, S 2*",
            "This is a game to 61, in a match to 7, with the stinkhole rule. "
            "It starts at you 1, S 2, with S's crib.",
        ),
        (
            "A 1*, B 2, C 1, D 2",
            "You are A, in a game to 121. It starts at you 1, B 2, with your crib.",
        ),
        ("N 1, S 2*\nN 3, S 4\nN 5, S 6\nN 7, S 8", "not written (deals 1 to 3);"),
        ("Score: ?\nMy crib. I kept 2 3 4 5.", "Not graded: every choice, for want of the scores"),
        ("N 1, S 2*\nPlay: 4 5", "your play, for want of all four cards (deal 1)"),
        (
            "N 1, S 2*\nN: 2 4 6 8\nCut: K\nClaim: N 4",
            "your hand is taken as 4, with a flush or nobs in suits that are not written.",
        ),
    ],
)
def test_the_remarks_say_how_the_text_was_read(text, remark):
    remarks = " ".join(review(text).remarks)
    assert remark in remarks
    assert remarks.isprintable()


@pytest.mark.parametrize(("score", "is_wrong"), [(92, False), (108, False), (107, True)])
def test_a_score_in_the_middle_of_a_deal_is_checked(score, is_wrong):
    remarks = review(f"{FIRST}After the pegging North was on {score}.").remarks
    assert (f"Line 10 gives you {score}, which the cards never make." in remarks) == is_wrong


def test_cards_are_never_counted_only_where_the_game_ends_and_the_crib_is_known():
    whole = review(EXAMPLE)
    assert [bool(deal.ended_game) for deal in whole.deals] == [False, True]
    last_discard = EXAMPLE[EXAMPLE.rindex("South:") :].partition("(")[2].partition(")")[0]
    assert review(EXAMPLE.replace(f" ({last_discard})", "")).deals[1].ended_game is None


@pytest.mark.parametrize("text", ["Seat: South\nNorth 92, South 96*", "North 92, Me 96*"])
def test_the_review_is_for_the_seat_named_or_for_its_writer(text):
    reviewed = review(text)
    assert (reviewed.seat, reviewed.kept_seats, reviewed.you) == (1, (1,), 1)


def test_a_text_that_stops_at_a_discard_puts_its_chance_down_to_the_deal():
    luck = review("N 92, S 96*\nN: 5H 5S 5D JC 9D KS").luck
    assert luck.deal > 0.1
    assert luck.hidden == 0


def test_a_text_that_stops_in_the_show_ends_on_the_chance_with_the_hands_counted():
    text = FIRST.replace(" (2H 10C)", "")
    without_crib = review(text)
    (deal,) = replaying.replayed(game_reader.read(text))
    view = deal.game.view(0)
    assert view.showing.crib
    assert without_crib.result != review(FIRST).result
    shown = deal.game.rewound(len(deal.game.moves) - 1).view(0)
    assert without_crib.result == pytest.approx(expert().in_show(shown, view.scores))
