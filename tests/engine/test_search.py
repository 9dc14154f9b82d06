"""The play-out at three and four seats, against the rules."""

from itertools import islice

import pytest
from msgspec.structs import replace

from cribbage.engine.expert.engine import expert
from tests.benchmarks.small_endgames import counted_chances, endgames
from tests.support.games import play, stacked


@pytest.mark.parametrize(("players", "positions"), [(3, 10), (4, 1)])
def test_a_last_choice_is_rated_as_a_full_count_would_have_it(players, positions):
    for view in islice(endgames(players, "test", stinkhole=True), positions):
        rated = {rating.card: rating.chances.win for rating in expert().rate_plays(view)}
        assert rated == pytest.approx(counted_chances(view), abs=0.025)


def test_in_the_stinkhole_a_go_does_not_win():
    """The others have said go, so the two is sure of the point."""
    game = play(stacked("KS AS 2H 9D", "QD JS 10C 9C", "6S 7D 8D QH"), "KS QD 7D AS")
    view = replace(game.view(0), scores=(120, 120, 120))
    plain, stinkhole = (expert().rate_plays(replace(view, stinkhole=on))[0] for on in (False, True))
    assert plain.chances.win > 0.95 and stinkhole.chances.win < 0.8
