"""Near home: who can go out, how, and which way of ending a choice changes."""

from math import exp
from typing import Literal, NamedTuple

from cribbage.coach.reasons.comparison import Comparison
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating
from cribbage.rules.scoring import HAND_SIZE, show_points

End = Literal["we_peg", "we_count", "they_peg", "they_count"]
Stance = Literal[
    "enough",
    "enough, but second",
    "short",
    "may be short",
    "pegging ends it",
    "peg first",
    "either",
    "hold them",
    "with the crib",
    "out of reach",
]
ATTACKING: tuple[Stance, ...] = ("peg first", "either", "may be short")
DEFENDING: tuple[Stance, ...] = ("hold them", "with the crib", "out of reach")
_MAY_END, _WILL_LIKELY_END = 0.15, 0.5
_TELLING = 0.3
"""An end is named only if it moves by this share of the gap."""
_NEVER, _SELDOM, _OFTEN = 0.005, 0.05, 0.1
_MOST, _NEARLY_ALL = 0.75, 0.9
"""Shares of the wins, from which the show is called enough, and pegging out the only hope."""
_PEGGING_REACH = 7
"""More than this is seldom pegged."""
_PEGGING_SPREAD, _SHOW_SPREAD = 1.0, 2.0
"""Logistic scales, in points, for what the pegging adds to a hand, and a crib or partner too."""
_USUAL_HAND = 7
_A_RANK = 3
"""Starters: a smaller difference is not worth naming."""


class Standing(NamedTuple):
    stance: Stance | None
    hand: int
    """What the best choice is sure to show."""


class Outcome(NamedTuple):
    end: End | None
    """None if the gap lies in where the next deal starts from."""


class Enough(NamedTuple):
    """How many starters bring each hand to so many points."""

    points: int
    starters: int
    other_starters: int
    unseen: int
    worth: float
    """Roughly the chance of going out in this deal that the difference adds."""


def is_on(pair: Comparison) -> bool:
    ending = 1 - min(pair.best.ends.later, pair.other.ends.later)
    if ending >= _WILL_LIKELY_END:
        return True
    return ending >= _MAY_END and any(outcome(pair, attacks).end for attacks in (True, False))


def standing(pair: Comparison, end: End | None = None) -> Standing:
    """`end` is the one that the choice is about, and the aim that is named must suit it."""
    view, rating = pair.view, pair.best.rating
    if isinstance(rating, DiscardRating):
        return Standing(_stance(pair, rating.least, end), rating.least)
    if not view.starter:
        return Standing(_stance(pair, None, end), 0)
    hand = show_points(view.kept, view.starter)
    return Standing(_stance(pair, hand, end), hand)


def _stance(pair: Comparison, hand: int | None, end: End | None) -> Stance | None:
    view, ends, win = pair.view, pair.best.ends, pair.best.rating.chances.win
    need, is_attack = view.needs(view.seat), end in ("we_peg", "we_count")
    counts_second = view.place > 0 and ends.they_count >= _OFTEN
    if counts_second and ends.we_peg >= _NEARLY_ALL * win:
        return "peg first"
    if hand is not None and hand >= need:
        if view.place:
            return "enough, but second"
        rivals = (seat for seat in range(view.players) if not view.is_ally(seat))
        return "enough" if any(len(view.played_by(s)) < HAND_SIZE for s in rivals) else None
    if ends.they_peg >= _WILL_LIKELY_END:
        return "pegging ends it"
    if counts_second and end == "we_peg":
        return "either"
    if ends.we_peg + ends.we_count < _SELDOM and ends.later > _NEVER and not is_attack:
        return "hold them" if counts_second else "out of reach"
    if counts_second and view.own_crib and ends.we_count >= _MOST * win and not is_attack:
        return "with the crib"
    if end == "they_count":
        return "hold them"
    is_all_in_sight = view.starter and view.players < 4 and not view.own_crib
    if is_all_in_sight and hand is not None:
        is_in_reach = need - hand <= _PEGGING_REACH or ends.later < _NEVER
        return "short" if is_in_reach or is_attack else None
    if end == "we_count" and view.ask == "discard" and not view.own_crib:
        return "may be short"
    if ends.we_peg + ends.they_peg >= _WILL_LIKELY_END:
        return "pegging ends it"
    return None


def outcome(pair: Comparison, attacks: bool) -> Outcome:
    """The end of ours that a choice makes likelier, or the end of theirs that it makes rarer."""
    shift = pair.shift
    moved: dict[End, float] = {"they_peg": -shift.they_peg, "they_count": -shift.they_count}
    if attacks:
        moved = {"we_peg": shift.we_peg, "we_count": shift.we_count}
    end = max(moved, key=moved.__getitem__)
    return Outcome(end if moved[end] >= _TELLING * pair.gap else None)


def pegging_attacks(pair: Comparison) -> bool:
    """Whether the pegging gains by what we score, rather than by what they do not."""
    shift, best = pair.shift, pair.best
    if shift.we_peg >= pair.gap / 2 and best.ends.they_peg + best.ends.they_count > _SELDOM:
        return pair.pegs_more > 0 or pair.concedes_less <= 0
    view = pair.view
    hand = show_points(view.kept, view.starter) if view.starter else 0
    if hand >= view.needs(view.seat):
        return shift.we_peg >= pair.gap / 2 and pair.pegs_more > pair.concedes_less
    ends_less = -shift.they_peg - shift.they_count
    if ends_less >= pair.gap / 2 > shift.we_peg + shift.we_count and pair.concedes_less > 0:
        return False
    ours = pair.pegs_more * best.point_worth.our_pegging
    worth = min(best.point_worth.their_pegging, best.point_worth.third_pegging)
    if max(ours, -pair.concedes_less * worth) > 0:
        return ours > -pair.concedes_less * worth
    return best.point_worth.our_pegging > -worth


def enough(pair: Comparison) -> Enough | None:
    """Of the totals that the hand might have to reach, the one where the best leads by most."""
    view, best = pair.view, pair.best
    need, starters = view.needs(view.seat), odds.unseen(view.hand)
    shows, other_shows = (odds.shows(pair.held_after(o), starters) for o in (best, pair.other))
    besides, spread = best.points.our_pegging, _PEGGING_SPREAD
    if view.own_crib:
        besides, spread = besides + best.points.crib, _SHOW_SPREAD
    if view.players == 4:
        besides, spread = besides + _USUAL_HAND, _SHOW_SPREAD

    def gets_there(hand: int) -> float:
        return 1.0 if hand >= need else 1 / (1 + exp((need - hand - 0.5 - besides) / spread))

    found = []
    for points in range(1, min(need, max(shows)) + 1):
        mine, its = (sum(show >= points for show in each) for each in (shows, other_shows))
        worth = (gets_there(points) - gets_there(points - 1)) * (mine - its) / len(starters)
        found.append(Enough(points, mine, its, len(starters), worth))
    whole = sum(each.worth for each in found)
    telling = [each for each in found if each.starters - each.other_starters >= _A_RANK]
    if not telling or whole <= 0 or pair.shift.we_count < _TELLING * pair.gap:
        return None
    return max(telling, key=lambda each: each.worth)._replace(worth=whole)
