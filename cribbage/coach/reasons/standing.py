"""How the game stands for one seat, worked out exactly from the cards and the scores.

A side's *need* is the points that it lacks to win. The hands count in turn from the dealer's left,
and the first side to reach its need wins, so the order of counting matters as much as the points.
"""

from typing import NamedTuple

from cribbage.coach.reasons.comparison import Option
from cribbage.engine.ratings import DiscardRating
from cribbage.rules.scoring import rank_parts, show_parts, show_points, total
from cribbage.rules.view import View


class Threat(NamedTuple):
    """The rival who is nearest to winning."""

    need: int
    counts_first: bool
    """Whether that side has a hand which counts before this seat's."""
    who: str
    """It is `they` where there is only one other side."""

    def needs(self) -> str:
        """Return words such as `They need 5`."""
        verb = "need" if self.who == "they" else "needs"
        return f"{self.who[0].upper()}{self.who[1:]} {verb} {self.need}"

    def needs_and_counts_first(self) -> str:
        """Return words such as `They need 5 and count first`."""
        if self.who == "they":
            return f"{self.needs()} and count first"
        return f"{self.needs()} and counts before you"


def threat(view: View) -> Threat:
    """Return the rival with the least need. Of two alike, it is the one who counts earlier."""
    seat = min(view.rivals, key=lambda rival: (view.needs(rival), view.place_of(rival)))
    who = "they"
    if view.players == 3:
        is_next = seat == (view.seat + 1) % view.players
        who = "the next player" if is_next else "the player before you"
    # A partner who counts before every rival makes the player's own side the first to count.
    first_of_own_side = view.place % 2 if view.players == 4 else view.place
    return Threat(view.needs(seat), view.place_of(seat) < first_of_own_side, who)


def race(view: View) -> str:
    """Return a sentence that gives both sides' needs, and who counts first."""
    rival = threat(view)
    need = view.needs(view.seat)
    if rival.counts_first:
        return f"{rival.needs_and_counts_first()}, and you need {need}."
    return f"{rival.needs()}, but you need {need} and count before them."


def sure_points(option: Option) -> int:
    """Return the least that the seat's own hand will count after that choice.

    A dealer who has seen the starter adds what their own discard is sure to make in the crib.
    """
    view = option.view
    rating = option.worked.rating
    if isinstance(rating, DiscardRating):
        return rating.least
    if not view.starter:
        # Without the starter, what the four cards hold by themselves is still sure.
        return total(rank_parts(view.kept))
    points = show_points(view.kept, view.starter)
    if view.own_crib and view.discarded:
        in_crib = show_parts(view.discarded, view.starter)
        points += total(part for part in in_crib if part.kind != "flush")
    return points


def counts_out_first(option: Option) -> bool:
    """Return whether the hand after that choice is sure to be enough, and is counted first."""
    view = option.view
    return view.place == 0 and sure_points(option) >= view.needs(view.seat)
