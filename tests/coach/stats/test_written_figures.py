"""A kept game counts towards the rating, the habit and the drills, and towards nothing else."""

from contextlib import nullcontext
from datetime import datetime, timezone

import pytest

from cribbage.coach.drills import own_mistakes
from cribbage.coach.review import choices
from cribbage.coach.stats import skill, written_figures
from cribbage.notation import writing
from cribbage.notation.reader.game_reader import read
from tests.support.commands import run
from tests.support.games import random_game, record_of
from tests.support.written import EXAMPLE

BAD_DISCARD = "Me 0, Bo 0*\nMe: AS 2H 9D KC (5S 5H)\n"


def keep(text, *options):
    return run("review", "-", "--keep", *options, typed=text)


def test_a_whole_written_game_shows_the_same_skill_as_when_it_is_played_here():
    game = random_game(1, target=61, scores=(25, 25))
    played = skill.of_seat(0, choices.grade_moves(record_of(game), lambda view: view.seat == 0), [])
    written = written_figures.skill_in(read(writing.write(game, "AB", 0, None, ())))
    assert (written.costs, written.sample) == (played.costs, played.sample)
    assert len(set(written.mistakes)) == len(played.mistakes) > 1


def test_a_deal_with_only_its_discard_counts_as_half_a_deal():
    sample = written_figures.skill_in(read(BAD_DISCARD)).sample
    assert sample.deals == 0.5
    assert sample.weight == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(
    ("text", "scores", "won", "skunk", "deals"),
    [
        (EXAMPLE, (121, 118), True, 0, 2),
        (BAD_DISCARD, (0, 0), None, 0, 1),
        (BAD_DISCARD + "Me 80, Bo 125", (80, 121), False, 1, 1),
        ("A 1*, B 2, C 3\nA: 2 3 4 5\nA 121, B 50, C 100", (121, 100), True, 2, 1),
        ("Score: ?\nMy crib. I kept 2 3 4 5.", None, None, 0, 1),
    ],
)
def test_the_summary(text, scores, won, skunk, deals):
    found = written_figures.summary(read(text), "2026-01-01")
    assert (found.scores, found.won, found.skunk, found.deals) == (scores, won, skunk, deals)


def test_kept_games_are_rated_but_stay_out_of_the_record():
    for hand in ("AS 2H 9D KC (5S 5H)", "3S 7H 8D QC (5D 5C)", "4S 6H 9H KD (JS JH)"):
        keep(f"Me 0, Bo 0*\nMe: {hand}")
    stats = run("stats", "--json").json
    assert (stats["written"], stats["rating"]["games"], stats["errors"]["games"]) == (3, 3, 3)
    assert stats["practise"]["command"] == ["drill", "discard"]
    assert (stats["games"], stats["among_people"], stats["fairness"]) == (0, 0, None)
    assert (stats["tables"], stats["friends"], stats["club"], stats["people"]) == ([], [], [], [])


def due():
    now = datetime.now(timezone.utc)
    return [puzzle.view for _, puzzle in own_mistakes.due(now, lambda games, _: nullcontext(games))]


def test_a_kept_mistake_is_drilled_until_its_game_is_put_right_or_forgotten():
    keep(BAD_DISCARD + "Me 4*, Bo 9\nMe: 5 K 9 2\nPlay: 7 5")
    discard = due()[0]
    assert (discard.ask, sorted(discard.hand)) == ("discard", ["2H", "5H", "5S", "9D", "AS", "KC"])
    assert all(view.starter is None and view.seat == 0 for view in due())
    keep(BAD_DISCARD, "--seat", "Bo")
    assert due() == []
    keep(BAD_DISCARD)
    assert len(due()) == 1
    run("review", "--game", 1, "--forget")
    assert due() == []
