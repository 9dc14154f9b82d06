"""The parts of a forecast at three and four seats, on figures simple enough to work out by hand."""

import numpy as np
import pytest

from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.three_or_four.forecast import Forecast, rough_pegging
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED
from tests.support.games import discard_view


@pytest.mark.parametrize(("heels", "chance"), [(0, 1), (2, 0)])
def test_heels_win_for_the_dealer_before_anyone_can_peg_out(heels, chance):
    view = discard_view("AS 2H 3D 4C 5S", scores=(120, 100, 119))
    only_i_peg = np.zeros((1, 3, MOST_PEGGED))
    only_i_peg[0, 0, 0] = 1
    ahead = Forecast(view, Learned(expert().tables, 3), only_i_peg, [], heels=np.array([heels]))
    assert ahead.worth(WIN) == pytest.approx([chance])


def test_a_whole_hand_is_taken_to_peg_about_two_and_less_than_it_needs():
    far, near = rough_pegging(4, need=50), rough_pegging(4, need=3)
    assert far @ np.arange(MOST_PEGGED) == pytest.approx(2.2, abs=0.1)
    assert near[:3] == pytest.approx(far[:3] / far[:3].sum()) and not near[3:].any()
