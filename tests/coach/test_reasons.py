"""Reasons are checked against the gap and the rules, over 2,000 seeded positions."""

import re
from collections import Counter
from itertools import count, islice
from types import SimpleNamespace
from typing import get_args

import pytest
from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.coach.reasons import comparison, discards, explaining, later, race, replies
from cribbage.coach.reasons.comparison import card_of
from cribbage.engine import odds
from cribbage.engine.ratings import Chances, PlayRating
from cribbage.engine.working import Ends, Sources, Working
from cribbage.rules.cards import DECK, count_of
from cribbage.rules.match import Match
from cribbage.rules.scoring import pile_parts, show_points, total
from cribbage.ui.reports import position_words, reason_words
from cribbage.ui.terminal.screen import Screen
from tests.support.commands import run
from tests.support.games import cards, discard_view, positions, random_game

WORDS = {
    "hand": r"in hand|This hand makes",
    "crib": r"crib averages",
    "now": r"at once",
    "reply": r"reply|After the \w+, a",
    "pegging": r"pegging|rest of the play|next card|from a pair|a later|\bgo\b",
    "position": r"need \d|needs \d",
}
CAUSES = {
    discards.Hand: "hand",
    race.Enough: "hand",
    discards.Crib: "crib",
    explaining.Now: "now",
    replies.Exposure: "reply",
    later.Later: "pegging",
    discards.PeggingCards: "pegging",
}


def graded_positions():
    """One deal a seed. Every other choice is an error made at random, and the rest are hints."""
    for seed in count():
        players = {7: 3, 15: 4}.get(seed % 16, 2)
        scores = ((20, 25, 30), (84, 108, 90), (113, 110, 115), (60, 50, 55))[seed // 2 % 4]
        by_seat = scores if players == 3 else scores[:2] * (players // 2)
        for game, move in positions(random_game(seed, players, moves=5 * players, scores=by_seat)):
            view = replace(game.view(move.seat), match=Match(7) if seed % 16 == 2 else None)
            if move.cards and view.has_choice:
                ratings = [option.rating for option in grading.work(view)]
                graded = grading.among(view, ratings, move.cards)
                if seed % 2 or not graded.match_cost:
                    graded = comparison.against_the_likeliest(view, ratings)
                yield graded


@pytest.fixture(scope="module")
def explained():
    found = []
    for graded in islice(graded_positions(), 2000):
        reason = explaining.explain(graded)
        words = reason_words.told(Screen(), position_words.names_for(graded.view), reason)
        found.append((graded, reason, " ".join(words.split())))
    return found


def pegs(view, *played):
    return total(pile_parts((*view.pile, *played)))


def check_discard(fact, pair):
    view, keep, other = pair.view, pair.best.rating.keep, pair.other.rating.keep
    starters = [card for card in DECK if card not in view.hand]
    match fact:
        case discards.Hand(held, other_points, ranks, _, example):
            if example:
                alike = [starter for starter in starters if starter.rank == example.rank.rank]
                least = [min(show_points(k, s) for s in alike) for k in (keep, other)]
                assert least == [example.points, example.other_points]
            assert total(held) <= min(show_points(keep, starter) for starter in starters)
            assert other_points <= min(show_points(other, starter) for starter in starters)
            for rank in ranks:
                alike = [starter for starter in starters if starter.rank == rank.rank]
                assert sum(show_points(keep, s) - show_points(other, s) for s in alike) > 0
        case race.Enough(points, enough, other_enough, unseen, _):
            counted = [sum(show_points(k, s) >= points for s in starters) for k in (keep, other)]
            assert [enough, other_enough, unseen] == [*counted, len(starters)]
            assert enough > other_enough and points <= view.needs(view.seat)
        case discards.Crib(helps, hinders):
            bigger, smaller = (pair.best, pair.other)[:: 1 if view.own_crib else -1]
            assert bigger.points.crib > smaller.points.crib
            assert not helps or throws(helps, bigger.rating.cards) > throws(
                helps, smaller.rating.cards
            )
            assert not (helps == "jack" and view.own_crib)
            assert not hinders or throws(hinders, smaller.rating.cards)
        case discards.PeggingCards(knack, named, _):
            assert set(named) <= set(other if knack == "no five" else keep)
            if knack in ("low", "lead", "low run"):
                assert max(card.value for card in named) <= 4
                assert sum(card.value <= 4 for card in keep) > sum(
                    card.value <= 4 for card in other
                )
            elif knack == "lower":
                assert count_of(keep) < count_of(other)
            elif knack in ("pair", "touching", "eleven"):
                assert throws(knack, named)


def throws(what, thrown):
    ranks = sorted(card.rank + 1 for card in thrown)
    apart = ranks[-1] - ranks[0] if len(ranks) == 2 else None
    return {
        "fives": ranks == [5, 5],
        "five": 5 in ranks,
        "jack": 11 in ranks,
        "king": 13 in ranks,
        "ace": 1 in ranks,
        "middle": ranks in ([6], [7], [8]),
        "pair": apart == 0,
        "touching": apart == 1,
        "close": apart == 2,
        "apart": (apart or 0) > 2,
        "makes five": ranks in ([1, 4], [2, 3]),
        "eleven": count_of(thrown) == 11,
        "fifteen": count_of(thrown) == 15,
    }[what]


def check_play(fact, pair):
    view, best, other = pair.view, card_of(pair.best), card_of(pair.other)
    hidden = odds.unseen(view.seen)
    match fact:
        case explaining.Now():
            assert pegs(view, best) > pegs(view, other)
        case replies.Exposure(best_opens, other_opens, trap, _, told, suggests):
            seat = odds.next_player(view)
            assert not suggests or suggests[0] in view.played_by(seat)
            if view.players == 2:
                replied = {reply.card for reply in pair.best.replies}
                assert not replied & set(told.would_have_fitted)
            for card, openings in ((best, best_opens), (other, other_opens)):
                fitting = [c for c in hidden if view.count + card.value + c.value <= 31]
                scoring = Counter(pegs(view, card, c) for c in fitting if pegs(view, card, c))
                for opening in openings:
                    assert {pegs(view, card, r) for r in opening.ranks} == {opening.call.points}
                    scoring[opening.call.points] -= opening.unseen
                assert not any(scoring.values())
                assert sum(opening.chance for opening in openings) <= 1 + 1e-6
            if trap:
                assert (
                    pegs(view, best, trap.ranks[0], trap.card) > pegs(view, best, trap.ranks[0]) > 0
                )
        case later.Answers(examples, chance):
            assert chance == pytest.approx(sum(each.chance for each in examples))
            for each in examples:
                assert each.card in pair.held_after(pair.best)
                if view.count + best.value + each.ranks[0].value <= 31:
                    assert pegs(view, best, each.ranks[0], each.card) == each.call.points
        case later.Go(chance, other_chance, to_31):
            assert not to_31 or view.count + best.value + to_31.value == 31
            assert best.value > other.value and 21 < view.count + best.value < 31
            assert 1 + 1e-6 > chance > other_chance
        case later.Keeps(knack, kept):
            assert (best if knack == "no five" else other) in kept
            assert {card.rank for card in kept} == {other.rank} or knack != "pair"
            assert knack != "low" or other.value < min(best.value, 5)
        case explaining.Safer(opens):
            assert opens.other and pair.best.points.reply < pair.other.points.reply
        case later.FromAPair(twin):
            assert pegs(view, best, twin, twin) >= 6 and twin != best and twin in view.hand
            assert view.players == 2 and view.needs(odds.next_player(view)) > 2
        case replies.UnlikelyReply(opens):
            assert opens.best and all(pegs(view, best, each.ranks[0]) for each in opens.best)
        case later.Scoring(score, chance, other_chance, _):
            is_ours = view.is_ally(score.seat)
            assert (chance > other_chance) == is_ours
            assert count_of(score.pile) <= 31
            begun = [card.rank for card in (*view.pile, best if is_ours else other)]
            assert [card.rank for card in (*score.earlier, score.pile)[0][: len(begun)]] == begun
            if "go" not in score.way:
                assert score.way in [part.kind for part in pile_parts(score.pile)]


def check_the_score(fact, graded, pair):
    view, need = pair.view, pair.view.needs(pair.view.seat)
    match fact:
        case race.Standing(stance, _) if stance and stance.startswith("enough"):
            starters = [view.starter] if view.starter else odds.unseen(view.hand)
            keep = view.kept if view.starter else pair.best.rating.keep
            assert min(show_points(keep, starter) for starter in starters) >= need
            assert (stance == "enough") == (view.place == 0)
        case race.Standing("short", hand):
            assert hand == show_points(view.kept, view.starter) < need and not view.own_crib
        case race.Standing("out of reach", _):
            assert pair.best.ends.we_peg + pair.best.ends.we_count < 0.05
        case race.Standing("may be short", hand):
            assert hand == pair.best.rating.least < need
        case race.Standing("pegging ends it", _):
            assert pair.best.ends.we_peg + pair.best.ends.they_peg >= 0.5
        case race.Standing("peg first", _):
            assert view.place and pair.best.ends.we_peg > pair.best.rating.chances.win / 2
        case race.Standing("hold them", _):
            assert pair.other.ends.they_count > 0
        case race.Standing(stance, _) if stance:
            assert view.place > 0 and pair.best.ends.they_count > 0.05
        case race.Outcome(end) if end:
            moved = getattr(pair.best.ends, end) - getattr(pair.other.ends, end)
            assert (moved > 0) == end.startswith("we")
        case explaining.Decided(is_won, is_sure, _):
            wins = [
                r.chances.win for r in (graded.ratings if is_sure else (graded.best, graded.made))
            ]
            assert all(abs(win - is_won) < 0.01 for win in wins)
        case explaining.Spread(is_behind):
            assert is_behind == (graded.best.chances.win < {3: 1 / 3}.get(view.players, 1 / 2))
        case explaining.TossUp():
            assert graded.cost < 0.003 and 0.005 <= graded.best.chances.win <= 0.995
        case explaining.Price(causes, _, crib_makes_up):
            assert not crib_makes_up or pair.gains["crib"] > 0
            assert all(pair.gains[cause] < -0.2 for cause in causes)
        case explaining.Also(cause):
            assert pair.gains[cause] > 0.2 and pair.parts[cause] > 0
        case explaining.Skunk(gives):
            best, made = graded.best.chances, graded.made.chances
            assert view.match and (
                best.skunk > made.skunk if gives else best.skunked < made.skunked
            )


def test_over_2000_positions_the_words_name_the_largest_part_and_every_fact_is_true(explained):
    largest_named, kinds, knacks = Counter(), Counter(), set()
    for graded, reason, words in explained:
        pair, facts = reason.pair, reason.facts
        ideas = [idea for fact in facts if isinstance(fact, later.Later) for idea in fact.ideas]
        for fact in (*facts, *ideas):
            (check_discard if pair.view.ask == "discard" else check_play)(fact, pair)
            check_the_score(fact, graded, pair)
            kinds[type(fact).__name__] += 1
            if isinstance(fact, discards.PeggingCards):
                knacks.add(fact.knack)
        assert re.fullmatch(r"[A-Z][^{}]*\.", words) and not re.search(r"\b0\.0\b|None", words), (
            words
        )
        if graded.cost >= grading.CLOSE_SHARE and not isinstance(facts[0], explaining.Skunk):
            largest = max(pair.parts, key=pair.parts.get)
            assert re.search(WORDS[largest], words), (largest, words)
            named = next((CAUSES[type(fact)] for fact in facts if type(fact) in CAUSES), "now")
            assert largest in ("position", named), (largest, words)
            assert (pair.gains["now"] < 0) <= ("pegs at once" in words), words
            largest_named[largest] += 1
    assert min(largest_named[cause] for cause in WORDS) > 20, largest_named
    assert knacks >= set(get_args(discards.Knack))
    assert {*kinds, "WinsNow"} == {kind.__name__ for kind in get_args(explaining.Fact | later.Idea)}


@pytest.mark.parametrize(
    ("command", "said", "unsaid"),
    [
        ("peg 4-5-J-K --dealer --played J", "Both peg 2 at once. After the J, a jack", "the 4"),
        ("peg 2-5-8-J --scores 118*-113 --played 4 --starter 6", "So you peg out", "play off"),
        ("peg 3-6-7-Q --scores 117-118* --starter 2", "only a 3 makes a pair", "toss"),
        ("peg 6-7-8-9 --pone", "they get a later run", "sets up"),
        ("peg 2-2-6-9 --pone", "three of a kind for 6", "toss"),
        ("discard 3-4-5-8-9-Q --scores 114*-108", "if they can be kept short", "score decides"),
        ("discard A-3-5-7-J-K --scores 117-118*", "For the pegging it keeps A 3", "crib averages"),
        ("peg A-2-7-8 --scores 110-119* --starter K", "as good as lost, whatever", "toss-up"),
        ("peg 4-7-8-9 --scores 119*-113 --played 4 --starter K", "and that wins the game", "So"),
        ("discard 7S-8D-8H-9C-JD-JH --pone", "in hand (a double run and two fifteens)", "need"),
    ],
)
def test_it_names_what_decides(command, said, unsaid):
    why = run(*command.split(), "--json").json["options"][0]["why"]
    assert said in why and unsaid not in why, why


@pytest.mark.parametrize(
    ("hand", "dealer", "best", "likeliest"),
    [("2S 2H 5D 7C 8H JC", True, "5D JC", "2S 2H"), ("5S 5H JD KH 2C 9S", True, "2C 9S", None)],
)
def test_a_hint_is_set_against_keeping_the_most(hand, dealer, best, likeliest):
    view = discard_view(hand, dealer)
    ratings = grading.rate(view)
    compared = comparison.against_the_likeliest(view, ratings)
    others = [r for r in ratings[1:] if likeliest or not Grade(view, r, ratings).is_toss_up]
    assert compared.made.hand == max(rating.hand for rating in others)
    assert (compared.made.hand > compared.best.hand, compared.best.cards) == (
        bool(likeliest),
        cards(best),
    )


def test_whichever_rival_is_nearest_home_each_ones_need_is_told():
    why = run("discard", "3-4-5-9-Q", "--players", 3, "--scores", "112-100*-118", "--json").json
    assert "You need 9, West 21 and East 3, and you count second." in why["options"][0]["why"]


@pytest.mark.parametrize(("they_count", "attacks"), [(0.3, True), (0.01, False)])
def test_pegging_out_is_the_point_only_while_they_may_get_out(they_count, attacks):
    """The best card pegs a little more, and concedes much less."""
    view = discard_view("2S 3H 4D 9C JD KH", scores=(115, 110))

    def option(win, we_peg, ours, theirs):
        rating = PlayRating(view.hand[0], 0, Chances(win, win))
        ends = Ends(we_peg, 0, 0, they_count, 1 - we_peg - they_count)
        points = Sources(our_pegging=ours, their_pegging=theirs)
        return Working(rating, ends, points, Sources(our_pegging=0.02, their_pegging=-0.02))

    pair = comparison.Comparison(view, option(0.6, 0.3, 1.1, 1), option(0.5, 0.2, 1, 2))
    assert race.pegging_attacks(pair) == attacks


def test_where_the_biggest_hands_all_win_a_hint_is_set_against_one_that_may_not():
    view = discard_view("5S 5H 8D 9H 9D KC", scores=(115, 108))
    compared = comparison.against_the_likeliest(view, grading.rate(view))
    assert (compared.made.cards, compared.cost > 0.1) == (cards("8D KC"), True)


def test_what_a_choice_concedes_counts_both_rivals():
    view = discard_view("2D 4H 4C 8D 9C", scores=(20, 25, 30))
    pair = comparison.Comparison.of(grading.grade(view, cards("4H")))
    best, other = (o.points.their_pegging + o.points.third_pegging for o in (pair.best, pair.other))
    assert pair.best.points.third_pegging > 1
    assert pair.concedes_less == pytest.approx(other - best)


def test_near_home_the_total_named_is_the_one_that_matters_most():
    """With 11 to go, pone pegs about 2. A hand of 8 or 9 gets there, and one of 4 hardly can."""
    view = discard_view("2S 3H 5D 8C 9S KH", scores=(110, 117))
    pair = comparison.Comparison.of(grading.grade(view, cards("3H 9S")))
    assert race.enough(pair).points in (8, 9)


def kept_for(held, best, other, **example):
    """What playing `best` and not `other` is said to keep, given an example of later scoring."""
    view = replace(discard_view(held), ask="play")
    options = [SimpleNamespace(rating=SimpleNamespace(cards=cards(c))) for c in (best, other)]
    scoring = SimpleNamespace(example=SimpleNamespace(**example))
    return later._keeps(comparison.Comparison(view, *options), scoring)


def test_a_five_is_shed_only_from_a_trap_and_cards_are_kept_only_for_their_own_run():
    held = "5S 7H 8D 9C"
    assert kept_for(held, "5S", "7H", seat=1, way="fifteen", pile=cards("5S KD")).knack == "no five"
    assert kept_for(held, "5S", "7H", seat=1, way="pair", pile=cards("7H 7D")) is None
    run = kept_for(held, "5S", "8D", seat=0, way="run", pile=cards("9C TD 8D"))
    assert run == later.Keeps("close", cards("8D 9C"))
