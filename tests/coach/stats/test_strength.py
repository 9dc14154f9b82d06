from itertools import cycle
from math import exp, log10, sqrt
from random import Random

import pytest

from cribbage.coach import calibration, trials
from cribbage.coach.stats import recency, standards, strength
from cribbage.coach.stats.skill import Sample
from cribbage.rules import json_form
from cribbage.rules.setup import Setup
from tests.support.needs import slow

DEALS = 9


def games(*points, deals=DEALS):
    return [Sample(each, deals, each, deals) for each in points]


def rating(samples):
    return json_form.plain(strength.rating(samples))


def test_it_appears_after_three_games_and_flawless_play_is_the_experts():
    assert rating(games(0, 0)) is None
    flawless = rating(games(0, 0, 0))
    assert (flawless["games"], flawless["win"], flawless["elo"]) == (3, 0.5, 2000)
    assert flawless["trend"] == [{"games": 3, "elo": 2000}]


def test_the_elo_is_the_same_odds_and_a_level_is_marked_where_its_own_play_would_rate():
    for level in ("easy", "normal"):
        rated = rating(games(*[standards.rating_scale().levels[level]] * 5))
        for win, elo in zip(
            (rated["win"], *rated["interval"]), (rated["elo"], *rated["elo_interval"]), strict=True
        ):
            assert elo == pytest.approx(2000 + 400 * log10(win / (1 - win)), abs=1)
        assert rated["elo"] == rated["levels"][level]
    assert rated["levels"]["easy"] < rated["levels"]["normal"] < rated["levels"]["expert"]
    assert 0.35 < rated["win"] < 0.46  # The arena has `normal` near 40% against the expert.


def test_recent_games_count_most_and_long_ones_more_than_short():
    assert rating(games(*[2] * 10, *[0.5] * 10))["points_a_deal"] == pytest.approx(1)
    mixed = [*games(2, 2, deals=4), *games(0, deals=8)]
    assert 0.9 < rating(mixed)["points_a_deal"] < 1


def test_the_trend_runs_from_the_third_game_to_the_last():
    improving = games(*(2 - number / 100 for number in range(200)))
    rated = rating(improving)
    counts, elos = zip(*((step["games"], step["elo"]) for step in rated["trend"]), strict=True)
    assert (counts[0], counts[-1], len(counts), elos[-1]) == (3, 200, 30, rated["elo"])
    assert list(elos) == sorted(elos)
    assert elos[7] == rating(improving[: counts[7]])["elo"]


def width(played):
    low, high = rating(played)["interval"]
    return high - low


def test_the_interval_narrows_with_games_and_widens_with_uneven_play():
    assert width(games(*[1] * 30)) < width(games(*[1] * 10)) < width(games(1, 1, 1))
    assert width(games(*[0, 2] * 5)) > 1.3 * width(games(*[1] * 10))


def test_the_interval_holds_the_truth_about_19_times_in_20():
    """Players are simulated as the rating supposes them to be, with its own constants."""
    random = Random(1)
    scale = standards.rating_scale()
    players = 400
    held = 0
    for _ in range(players):
        mean = random.uniform(0.5, 2)
        deviation = sqrt(scale.variance_a_point * mean / DEALS)
        errors = [abs(random.gauss(mean, deviation)) for _ in range(5)]
        low, high = rating(games(*errors))["interval"]
        style = random.gauss(0, strength.STYLE_DEVIATION)
        true_share = 1 / (1 + exp(scale.slope * mean + style))
        if low < true_share < high:
            held += 1
    assert 0.92 < held / players < 0.98


def test_games_beyond_the_most_that_are_weighed_would_change_no_figure(monkeypatch):
    played = games(*[5] * 50, *[0.5] * recency.MOST_GAMES)
    rated = rating(played)
    monkeypatch.setattr(recency, "MOST_GAMES", len(played))
    assert rating(played) == rated


def test_the_fit_finds_a_known_slope():
    assert calibration.best_slope([(x, 1 / (1 + 2.718 ** (0.6 * x))) for x in (0.5, 1, 2)]) == 0.6


def test_a_trial_grades_its_own_seat_and_takes_out_the_luck():
    setup = Setup("trial", target=61, scores=(30, 30))
    sharp, dim = (
        trials.play(trials.noisy_expert(points), "easy", setup, 1) for points in (1e-4, 5)
    )
    assert {graded.view.seat for graded in (*sharp.grades, *dim.grades)} == {1}
    assert sharp.without_luck == pytest.approx(sharp.start, abs=0.002)
    assert dim.without_luck < dim.start - 0.02
    assert dim.sample.error_cost_per_deal > 1


@slow
def test_the_generator_runs_at_a_tiny_size(monkeypatch):
    monkeypatch.setattr(
        calibration, "Setup", lambda seed, n=2: Setup(seed, n, 61, scores=(25,) * n)
    )
    monkeypatch.setattr(calibration, "PLAYER_COUNTS", (2,))
    monkeypatch.setattr(calibration, "_NOISE_POINTS", (1.0,))
    measured = calibration.measure(6)
    table = measured.tables[2]
    scale = measured.rating
    assert table.easy.error_cost_per_deal > table.normal.error_cost_per_deal > 0
    assert table.expert.dealer.pegging > table.expert.pone.pegging
    assert scale.levels["easy"] > scale.levels["normal"]
    assert 0.1 < scale.slope < 1.5
    assert scale.variance_a_point > 0


def test_a_trial_spreads_its_errors_over_all_its_deals():
    trial = trials.play(trials.level_style("easy"), "easy", Setup("deals", target=61), seat=0)
    discards = [graded for graded in trial.grades if graded.view.ask == "discard"]
    assert trial.sample.deals == len(discards) > 1


def test_the_rating_goes_by_the_chances_lost_and_a_decided_game_hardly_counts():
    assert rating([Sample(1, 9, 0, 9)] * 3)["elo"] < 1950 < rating([Sample(0, 9, 1, 9)] * 3)["elo"]
    assert rating([*games(0, 0), Sample(5, 0.01, 5, 9)])["elo"] > 1995


def test_a_trial_is_won_by_the_seat_that_goes_out():
    setup = Setup("trial", scores=(119, 40))
    assert [trials.play(trials.level_style("easy"), "easy", setup, s).won for s in (0, 1)] == [
        True,
        False,
    ]


def test_the_variance_is_about_each_styles_own_mean(monkeypatch):
    errors = cycle([1, 3])

    def play(*_, seat):
        return trials.Trial(True, 0.5, Sample(next(errors), 9, 0, 9), [])

    monkeypatch.setattr(trials, "play", play)
    assert calibration.fit_scale(2).variance_a_point == 9 * 1 / 2
