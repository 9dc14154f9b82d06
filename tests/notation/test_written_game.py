"""Written games: read back as they were played, read as people type them, and refused in a line."""

from random import Random

import pytest

from cribbage.errors import CribbageError
from cribbage.notation import written_game
from cribbage.notation.replaying import played_on, replayed
from cribbage.rules import events
from cribbage.rules.match import Match
from tests.support.games import CASES, cards, play, random_game, stacked

EXAMPLE = (CASES / "written_game.txt").read_text()
NAMES = ["Cut", "Bob 2", 'Zo\u00eb "Z", Jr: *', "Mary Ann"]
DEAL = "N 10, S 20*\nN: 4H 5S 6D QC (9D KS)\nS: 3C 7D 8S 8H (2H 10C)\nCut: 5D\n"
PLAY = "Play: 4 8 Q 7 5 8 6 3\n"


def moves(games):
    """Discards are made at once, so their order is not written."""
    made = [(m.kind, m.seat, sorted(m.cards), m.claim, m.muggins) for g in games for m in g.moves]
    return sorted(m for m in made if m[0] == "discard"), [m for m in made if m[0] != "discard"]


def games(text):
    return [deal.game for deal in replayed(written_game.read(text))]


def written(game, sees=(0,), match=None):
    return written_game.write(game, NAMES[: game.setup.players], 1, match, sees)


@pytest.mark.parametrize("seed", range(60))
def test_a_game_is_read_back_as_it_was_played(seed):
    players = 2 + seed % 3
    match = Match(7, points=(2, 3)) if seed % 6 == 0 else None
    rules = {"stinkhole": True, "scores": (59,) * players} if seed % 5 == 0 else {}
    game = random_game(seed, players, 61, muggins=seed % 2, **rules)
    text = written(game, match=match)
    read = written_game.read(text)
    again = games(text)
    assert (read.names, read.seat, read.match) == (NAMES[:players], 1, match)
    assert [each.setup.stinkhole for each in again] == [bool(rules)] * len(again)
    assert moves(again) == moves([game])
    assert again[-1].end.scores == game.end.scores


@pytest.mark.parametrize("seed", range(60))
def test_an_unfinished_game_has_only_what_was_seen_and_is_taken_up_where_it_stood(seed):
    players = 2 + seed % 3
    game = random_game(seed, players, moves=Random(seed).randrange(players, 5 * players))
    text = written(game)
    view = game.view(0)
    given = [line.rpartition(":")[2] for line in text.splitlines()[5:] if line[:4] != "Play"]
    assert set(cards(" ".join(given))) <= set(view.seen)
    again = played_on(written_game.read(text), "another seed").view(0)
    assert again.plays == view.plays
    assert again.starter == view.starter
    assert sorted(again.hand) == sorted(view.hand)
    assert sorted(again.discarded) == sorted(view.discarded)
    if 0 in view.waiting:
        assert again.scores == view.scores
        assert again.pile == view.pile
        assert 0 in again.waiting


def test_the_example_ends_121_to_118():
    assert games(EXAMPLE)[-1].end.scores == (121, 118)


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
    ("text", "cause"),
    [
        (DEAL + "Play: 4 8 Q (21)", "Line 5: The count there is 22, not 21."),
        (DEAL + "Play: 4 8 (12-2)", "Line 5: The card that makes 12 pegs 0, not 2."),
        (
            DEAL + "Play: 4 9",
            "Line 5: The 9 comes on the turn of S, who has only 3C 7D 8S 8H left.",
        ),
        (DEAL + "Play: 4 8 Q | 7", "Line 5: At a count of 22 S could still play"),
        (DEAL + "Play: 4 8 Q 7 5 8 6 3 2", "Line 5: 2 is one card too many"),
        (DEAL + "Play: 4 x", "Line 5: Write which ten-card"),
        (DEAL + "Cut: 6", "Line 5: This deal already has its Cut line"),
        (DEAL + "Crib: 6", "Line 5: A card is dealt to the crib only with three"),
        (DEAL + "To: 61", "Line 5: To may be given once, before the first deal."),
        (DEAL + "W: 2 3 4 5", "Line 5: W is not one of the players: N, S."),
        (DEAL + "N 30 S 40", "Line 5: This is not a line of scores"),
        (DEAL + "N 30*, S 40*", "Line 5: One star"),
        (DEAL + "N 30, N 40", "Line 5: A line of scores names each player once."),
        (DEAL + "Claim: N 30", "Line 5: Write claims as"),
        (DEAL.replace("5D", "5S"), "Line 4: 5S is there twice."),
        (DEAL.replace("3C", "4H"), "Line 3: 4H is there twice."),
        (DEAL.replace(" KS", ""), "Line 2: A hand is four cards"),
        (DEAL.replace("(9D KS)", "9D KS") + "Play: 4", "Line 5: Put N's discard in brackets"),
        (DEAL.replace("*", ""), "Line 2: Cards come after a line of scores"),
        ("4 5 6 Q\n" + DEAL, "Line 1: Cards come after"),
        (
            "To: 61\n" + DEAL.replace("20", "61"),
            "Line 2: In a game to 61, a score is from 0 to 60.",
        ),
        ("To: 91\n" + DEAL, "Line 1: A game is to 121 or 61."),
        ("Seat: W\n" + DEAL, "Line 1: W is not one of the players"),
        ("Goes: none\n" + DEAL, "Line 1: Goes: all says"),
        ("Rules: lowball\n" + DEAL, "Line 1: The house rules are: stinkhole."),
        ("Match: 7 (7-2)\n" + DEAL, "Line 1: Write a match"),
        ("A 1, B 2*, C 3, D 2", "Line 1: Partners share one score."),
        ("N 1, S 2*\nN: K Q 2 9\nPlay: K 3 Q 2", "Line 3: The 2 could be S's or N's."),
        (EXAMPLE + "North: 2 3 4 5", "Line 15: The game was over"),
        ("# nothing", "There is no deal."),
        (DEAL.replace("5D", "5D 6H"), "Line 4: The cut is one card here, not 2."),
        (DEAL + "Play: 4 8 Q go 7", "Line 5: At a count of 22 S could still play"),
        (DEAL.replace("20", "121"), "Line 1: In a game to 121"),
        (DEAL + "N 121, S 20\nN 1, S 2", "Line 5: In a game to 121"),
        (DEAL + "N 121, S 20\nCut: 6", "Line 5: In a game to 121"),
        ("N 121, S 20*", "Line 1: In a game to 121"),
        ("A 1, B 2*, C 3, D 4, E 5", "Line 1: A table has 2, 3 or 4 players."),
        ("N 1, S 2*\nN: K Q 2 A\nPlay: K 3 Q go 2 A | 4", "Line 3: S said go when their 4"),
        ("x" * 501, "Line 1: A line may have 500"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(CribbageError) as refusal:
        games(text)
    assert str(refusal.value).startswith(cause)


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


def test_no_drawn_card_is_told_and_none_brings_on_a_go():
    (deal,) = replayed(written_game.read("N 1, S 2*\nN: K Q 9 8\nPlay: K 10 9"))
    told = list(deal.events())
    assert {type(e) for e in told} == {events.Start, events.Deal, events.Discard, events.Play}
    assert told[1].hands == (None, None)
    assert told[2].cards is told[3].cards is None


def test_cards_drawn_to_play_on_keep_to_every_go_and_bring_no_heels():
    text = written_game.read("N 1, S 2*\nN: K Q 2 A\nPlay: K 3 Q go 2")
    views = [played_on(text, f"{seed}").view(1) for seed in range(60)]
    assert min(card.value for view in views for card in view.hand) == 9
    assert {view.scores for view in views} == {(1, 2)}
    assert len({view.hand for view in views}) > 50
    assert all(len({*view.seen}) == 10 for view in views)


@pytest.mark.parametrize("seed", range(8))
def test_a_spoiled_game_is_read_or_refused_in_one_line(seed):
    random = Random(seed)
    refused = 0
    whole = written(
        random_game(seed, 2 + seed % 3, 61, muggins=True, scores=(40,) * (2 + seed % 3))
    )
    for _ in range(80):
        text = list(random.choice([whole, EXAMPLE]))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text[at : at + random.choice([0, 1, 1, 9, 30])] = random.choice(
                ["", *'"\\*(),:|\n0 59KH\u00b2']
            )
        try:
            played_on(written_game.read("".join(text)), "seed")
        except CribbageError as error:
            refused += str(error).startswith("Line")
            assert "\n" not in str(error)
    assert refused > 30


def test_the_starter_may_be_a_jack_only_until_the_play_has_begun():
    def starters(rest):
        text = written_game.read(f"N 1, S 2*\nN: K Q 2 A (3 4)\nS: 5 6 7 8 (9 9)\n{rest}")
        return {played_on(text, f"{seed}").view(0).starter[0] for seed in range(60)}

    assert "J" in starters("")
    assert "J" not in starters("Play: K")


def test_a_choice_is_known_with_its_hand_its_scores_and_any_starter():
    def known(text):
        deal = replayed(written_game.read(text))[-1]
        return [deal.knows(deal.game.view(seat)) for seat in (0, 1)]

    assert known(DEAL) == [True, True]
    assert known(DEAL.replace(" (2H 10C)", "")) == [True, False]
    assert known(DEAL.replace("Cut: 5D", "")) == [False, False]
    assert known("N 1, S 2*\nN: K Q 2 A 3 4") == [True, False]
    assert known(DEAL + "N: K Q 2 A 3 4") == [False, False]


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
    (deal,) = replayed(written_game.read(text))
    assert [deal.is_counted(seat) for seat in (0, 1)] == counted


def test_after_a_whole_deal_play_goes_on_with_the_next_and_needs_the_scores():
    game = played_on(written_game.read(DEAL + PLAY), "seed")
    assert (game.deal_number, game.dealer, game.scores, game.moves) == (2, 0, [26, 34], [])
    with pytest.raises(CribbageError, match="scores are not known"):
        played_on(written_game.read(DEAL + "N: K Q 2 A 3 4"), "seed")


def test_a_card_in_sight_cannot_be_played_by_another():
    with pytest.raises(CribbageError, match="Line 3: KS is there twice"):
        games("N 1, S 2*\nN: 2 3 4 5 (KS 9)\nPlay: 2 KS")


@pytest.mark.parametrize("next_deal", ["A 4, B 5, C 6", "A: 6 7 8 9"])
def test_with_no_star_the_deal_passes_to_the_left(next_deal):
    read = written_game.read(f"A 1, B 2*, C 3\nA: 2 3 4 5\n{next_deal}")
    assert [deal.dealer for deal in read.deals] == [1, 2]


def test_claims_are_read_by_name_and_each_must_be_possible():
    with pytest.raises(CribbageError, match="None is over 29"):
        written_game.read(DEAL + "Claim: N 4, S 30")


@pytest.mark.parametrize("text", [EXAMPLE, DEAL + "N 121, S 20"])
def test_a_game_that_is_over_cannot_be_played_on(text):
    with pytest.raises(CribbageError, match="That game is over"):
        played_on(written_game.read(text), "seed")


def test_playing_on_gives_each_card_a_suit_and_keeps_its_rank():
    view = played_on(written_game.read("N 1, S 2*\nN: K Q 2 AS 3 3"), "seed").view(0)
    assert sorted(card[0] for card in view.hand) == sorted("KQ2A33")
    assert "AS" in view.hand
    assert all(card.suit for card in view.hand)


@pytest.mark.parametrize(("rest", "ask"), [("", "discard"), ("Cut: 5D", "play")])
def test_an_unknown_hand_has_discarded_once_the_starter_is_cut(rest, ask):
    text = written_game.read(f"N 1, S 2*\nN: K Q 2 A (3 4)\n{rest}")
    assert played_on(text, "seed").ask == ask


def test_the_play_is_written_with_a_note_only_where_points_are_pegged():
    game = play(stacked("KS 5S 6S 2H", "QD 4D 5C 9C"), "KS 5C 6S QD 2H 4D 5S 9C")
    notes = "KS 5C (15-2) 6S QD (31-2) 2H 4D 5S 9C (20-1)"
    assert written(game).splitlines()[-1] == f"Play: {notes}"
