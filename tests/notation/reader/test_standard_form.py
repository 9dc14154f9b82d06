"""The form that `log --written` prints, as people retype it and get it wrong."""

import pytest

from cribbage.errors import CribbageError
from cribbage.notation.reader import game_reader
from cribbage.notation.reading import in_words
from tests.support.games import cards
from tests.support.written import DEAL, EXAMPLE, PLAY, games, moves, refusals


@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        str.lower,
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: "Club night, 4 May: North v South\n" + text.replace("\n", "\r"),
        lambda text: text.replace("-", "\u2013").replace(" ", "\u00a0\t"),
        lambda text: text.replace("North 108*, South 110", ""),
        lambda text: text.replace("North 108*, South 110", "South 110 - North 108"),
        lambda text: text.replace("South 96*", "*South 96.").replace("Cut:", "Starter :"),
        lambda text: text.replace(" (29-1)", "").replace("|", "").replace("(31-2)", ""),
        lambda text: text.replace("North", "\u201cNorth\u201d"),
        lambda text: text + "North 121, South 118",
    ],
)
def test_it_is_read_as_people_save_it(retyped):
    assert moves(games(retyped(EXAMPLE))) == moves(games(EXAMPLE))


@pytest.mark.parametrize(
    ("play", "seats"),
    [("K 3 Q go 2", [0, 1, 0, 0]), ("K 3 Q 2 2", [0, 1, 0, 1, 0]), ("K 3 Q 2 9", None)],
)
def test_an_unknown_hands_go_is_needed_only_where_the_cards_do_not_settle_it(play, seats):
    text = f"N 1, S 2*\nN: K Q 2 9\nPlay: {play}"
    if play == "K 3 Q 2 2":
        text = text.replace("2 2", "2H 2S").replace("Q 2 9", "Q 2S 9")
    plays = [move.seat for move in games(text)[0].moves if move.kind == "play"]
    assert plays == (seats or [0, 1, 0, 0, 1])


def test_a_card_in_sight_cannot_be_played_by_another():
    with pytest.raises(CribbageError, match="Line 3: KS is there twice"):
        games("N 1, S 2*\nN: 2 3 4 5 (KS 9)\nPlay: 2 KS")


@pytest.mark.parametrize("next_deal", ["A 4, B 5, C 6", "A: 6 7 8 9"])
def test_with_no_star_the_deal_passes_to_the_left(next_deal):
    read = game_reader.read(f"A 1, B 2*, C 3\nA: 2 3 4 5\n{next_deal}")
    assert [deal.dealer for deal in read.deals] == [1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DEAL + "Play: 4 8 Q (21)", "Line 5: The count there is 22, not 21."),
        (DEAL + "Play: 4 8 (12-2)", "Line 5: The card that makes 12 pegs 0, not 2."),
        (DEAL + "Play: 4 7 for 2", "Line 5: The card that makes 11 pegs 0, not 2."),
        (DEAL + "Play: 4 9", "Line 5: The 9 comes on S's turn, with only 3C 7D 8S 8H left"),
        (DEAL + "Play: 4 8 Q | 7", "Line 5: At a count of 22 S could still play"),
        (DEAL + "Play: 4 8 Q go 7", "Line 5: At a count of 22 S could still play"),
        (DEAL + "Play: 4 8 Q 7 5 8 6 3 2", "Line 5: 2 is one card too many"),
        (DEAL + "Play: 4 8 Q K", "Line 5: The K would pass 31. At a count of 22 S could"),
        (DEAL + "Play: 4 x", "Line 5: Write which ten-card"),
        (DEAL + "Play: 4 8 banana Q", 'Line 5: "banana" is not a card'),
        (DEAL + "Play: 4 8Z", "Line 5: 8Z is not a card: Z is not a suit."),
        (DEAL + "Cut: 6", "Line 5: This deal already has the starter 5D."),
        (DEAL + "W: 2 3 4 5", "Line 5: W is not one of the players: N, S."),
        (DEAL + "N 30*, S 40*", "Line 5: One star"),
        (DEAL + "N 30, N 40", "Line 5: A line of scores names each player once."),
        (DEAL + "Claim: N 4, S 30", "Line 5: No hand counts over 29."),
        (DEAL + "We had tea and biscuits", 'Line 5: "tea and biscuits" is not scores'),
        (DEAL + "Flibber jabber", 'Line 5: "Flibber jabber" is not scores'),
        (DEAL + "N: fiev", 'Line 5: "fiev" is not a card'),
        (DEAL + "Crib: 2H 9D 10C 3S", "Line 5: The crib, 2H 3S 9D 10C, must have"),
        (DEAL + "Game 2", "Line 5: A file holds one game."),
        (DEAL.replace("5D", "fiev"), 'Line 4: "fiev" is not a card'),
        (DEAL.replace("5D", "5S"), "Line 4: 5S is there twice."),
        (DEAL.replace("5D", "5D 6H"), "Line 4: The cut is one card, not 2."),
        (DEAL.replace("3C", "4H"), "Line 3: 4H is there twice."),
        (DEAL.replace(" KS", ""), "Line 2: A discard is 2, not 1."),
        (DEAL.replace(" QC", ""), "Line 2: A hand is 4 cards, or all 6, not 3."),
        (DEAL.replace("N: 4H 5S 6D QC (9D KS)", "N never kept 4H 5S 6D QC"), 'Line 2: "N never'),
        (DEAL.replace("*", ""), "Line 1: Say who dealt"),
        (DEAL.replace("20", "121"), "Line 1: In a game to 121"),
        (DEAL + "N 121, S 20\nN 1, S 2", "Line 5: In a game to 121"),
        (DEAL + "N 121, S 20\nCut: 6", "Line 5: In a game to 121"),
        (DEAL + "N 125, S 122", "Line 5: Only one side can reach 121."),
        ("N 121, S 20*", "Line 1: In a game to 121"),
        ("A 1, B 2*, C 3, D 2", "Line 1: Partners share one score."),
        ("A 1, B 2*, C 3, D 4, E 5", "Line 1: A table has 2, 3 or 4 players."),
        ("Ann 1, ann 2*", "Line 1: Two players have the same name."),
        ("N 1, S 2*\nN: K Q 2 9\nPlay: K 3 Q 2", "Line 3: The 2 could be S's card or your card."),
        ("N 1, S 2*\nN: K Q 2 A\nPlay: K 3 Q go 2 A | 4", "Line 3: S said go when the 4"),
        ("N 1, S 2*\nN: K Q 2 4\nPlay: 4 (4)", "Line 3: The play could be 4 4, or 4."),
        (
            "N 1, S 2*\nN: JH JS 2 3 4 5 (J 2)",
            "Line 1: The jack that was thrown could be the JS or",
        ),
        (EXAMPLE + "North: 2 3 4 5", "Line 15: The game was over"),
        ("# nothing", "There is no deal here."),
        ("x" * 2001, "Line 1: A line may have 2,000"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    (refusal,) = refusals(text)
    assert refusal.startswith(cause)


def test_every_line_that_cannot_be_read_is_reported_in_one_go():
    text = EXAMPLE.replace("To: 121", "To: 91").replace("QC", "QZ").replace("Cut: 8", "Cut: 8 9")
    found = refusals(text.replace("(22-1)", "(23-1)"))
    assert [refusal.partition(":")[0] for refusal in found] == [f"Line {n}" for n in (2, 5, 8, 13)]


def test_a_text_that_is_all_wrong_gets_a_short_refusal():
    found = refusals(DEAL + "Cut: 1Z\n" * 500)
    assert (len(found), found[-1]) == (21, "The lines after that have not been checked.")


def test_a_long_text_that_is_no_game_is_not_read_to_its_end():
    assert refusals("Call me later.\n" * 2000) == [
        "By line 1001, too much of this is not about a game."
    ]


def test_a_play_line_may_be_long():
    words = [in_words(card) for card in cards("4H 8S QC 7D 5S 8H 6D 3C")]
    spelled = "Play: " + ", and then the ".join(words)
    assert len(" ".join(spelled.split())) > 200
    assert moves(games(DEAL + spelled)) == moves(games(DEAL + PLAY))


@pytest.mark.parametrize(
    "title",
    ["Game 3 at the club", "N 121, S 118", "Club night, 4 May: N v S", "League match, table 4"],
)
def test_a_title_is_passed_over_and_kept_to_be_shown(title):
    game = game_reader.read(f"{title}\n{DEAL}")
    assert (game.passed_over, game.deals[0].scores) == ([(1, title)], (10, 20))


def test_scores_alone_are_a_deal_and_the_same_scores_again_are_not():
    assert len(game_reader.read("N 1, S 2*\nN 10, S 12\nN 20*, S 22").deals) == 3
    assert len(game_reader.read(DEAL + PLAY + "N 26, S 34\nDeal 2\nN 26*, S 34").deals) == 2


def test_the_crib_is_one_card_at_a_table_of_three_or_else_all_four():
    start = "A 1, B 2, C 3*\nA: 2 3 4 5 (7)\nB: 8 8 9 9 (K)\n"
    (deal,) = game_reader.read(start + "Crib: 7").deals
    assert (deal.crib_extras, deal.crib) == (("7",), None)
    (deal,) = game_reader.read(start + "Crib: 7 K Q J").deals
    assert (deal.crib_extras, deal.hands[2].thrown) == (("J", "Q"), ())
    (deal,) = game_reader.read(start + "Crib: J\nCrib: 7 K Q J").deals
    assert deal.hands[2].thrown == ("Q",)
