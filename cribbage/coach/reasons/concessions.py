"""What a reason adds at its end, because a player would see it at once and ask about it.

Each function compares the `best` choice with the `other`. A side's *need* is the points that it
lacks to win.
"""

from cribbage.coach.reasons import standing, thresholds
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.phrases import sentence, the
from cribbage.coach.reasons.reply_principles import invites_a_ten_card
from cribbage.rules.cards import SOME_TEN, SUITLESS


def sentences(pair: Comparison, has_said_the_points: bool) -> list[str]:
    """Return a sentence for each plain fact that the reason has left out."""
    if pair.view.ask == "discard":
        sure_hand = "That matters more than keeping a hand that is sure to be enough."
        return [sure_hand] if _gives_up_a_sure_hand(pair) else []
    points = [] if has_said_the_points else _points_at_once(pair)
    return points + _risk_of_a_ten_card(pair)


def _risk_of_a_ten_card(pair: Comparison) -> list[str]:
    """Return a sentence that owns up to a count of 5 or 21, if only the best card makes one."""
    is_a_new_risk = invites_a_ten_card(pair.best) and not invites_a_ten_card(pair.other)
    if pair.replier is None or not is_a_new_risk or pair.best.pegs_now:
        return []
    chance = pair.best.reply_chance([rank for rank in SUITLESS if rank.value == SOME_TEN.value])
    if chance < thresholds.SELDOM:
        return [f"A ten-card scores on {pair.best.count}, but comes only {chance:.0%} of the time."]
    return [f"That is worth the risk of a ten-card on {pair.best.count}."]


def _gives_up_a_sure_hand(pair: Comparison) -> bool:
    """Return whether only the other discard keeps enough to count out first, whatever is cut."""
    if standing.threat(pair.view).counts_first:
        return False
    return standing.sure_points(pair.best) < pair.need <= standing.sure_points(pair.other)


def _points_at_once(pair: Comparison) -> list[str]:
    """Return a sentence on what the two cards peg as they are played, if either does."""
    best = pair.best
    other = pair.other
    if best.pegs_now > other.pegs_now:
        return [sentence(f"{the(best.card)} also pegs {best.pegs_now} at once.")]
    if best.pegs_now == other.pegs_now:
        return [f"Both cards peg {best.pegs_now}."] if best.pegs_now else []
    if best.pegs_now:
        extra = other.pegs_now - best.pegs_now
        return [sentence(f"{the(best.card)} pegs {best.pegs_now}, which is only {extra} fewer.")]
    return [f"That outweighs the {other.pegs_now} that {the(other.card)} pegs."]
