import sqlite3
from contextlib import closing
from datetime import date

import pytest

from cribbage.rules import json_form
from cribbage.store import progress

TODAY = date(2026, 1, 2)


def test_recent_counts_are_the_last_twenty_hands_and_no_other_drill():
    progress.add_answer(TODAY, "count", False, ["flush"])
    for _ in range(19):
        progress.add_answer(TODAY, "count", True, [])
    progress.add_answer(TODAY, "count", False, ["run", "nobs"])
    progress.add_answer(TODAY, "peg", False, [])
    assert progress.PracticeHistory().recent_counts() == [(True, [])] * 19 + [
        (False, ["run", "nobs"])
    ]


@pytest.mark.parametrize(
    "row",
    [
        "answers VALUES ('2026-01-02', 'count', 1, CAST(x'ff' AS TEXT))",
        "answers VALUES ('2026-01-02', x'ff00', 1, '')",
        "answers VALUES ('2026-01-02', 'count', 'perhaps', '')",
        "answers VALUES ('2026-01-02', char(27), 1, '')",
        "kept VALUES ('daily', NULL, '+++++')",
        "kept VALUES ('daily', '2026-01-01', 'junk')",
        "kept VALUES ('mistake', 'game 3', NULL)",
    ],
)
def test_a_damaged_row_is_passed_over_and_the_rest_are_kept(row, save):
    def everything():
        return (
            json_form.plain(progress.PracticeHistory().summary(TODAY)),
            progress.PracticeHistory().recent_counts(),
            progress.kept("mistake"),
        )

    progress.add_answer(TODAY, "count", False, ["run"])
    progress.keep("daily", str(TODAY), "+-+++")
    progress.keep("mistake", "game 1", "card")
    before = everything()
    assert progress.PracticeHistory().damaged == 0
    assert before[0]["streak"] == 1
    assert before[2] == {"game 1": "card"}
    with closing(sqlite3.connect(save.with_name("practice.sqlite3"))) as database, database:
        database.execute(f"INSERT INTO {row}")
    assert (everything(), progress.PracticeHistory().damaged) == (before, 1)


@pytest.mark.parametrize(("today", "streak"), [(4, 2), (5, 2), (6, 0)])
def test_a_streak_runs_back_from_today_or_yesterday(today, streak):
    for day in (1, 3, 4):
        progress.keep("daily", f"2026-01-0{day}", "+-+++")
    assert progress.PracticeHistory().streak(date(2026, 1, today)) == streak
