"""The reason for a verdict: the one principle that accounts for most of the gap."""

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import phrases
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.discarding import DISCARDING
from cribbage.coach.reasons.looking_ahead import LOOKING_AHEAD
from cribbage.coach.reasons.phrases import cards
from cribbage.coach.reasons.principle import weightiest
from cribbage.coach.reasons.replies import REPLIES
from cribbage.coach.reasons.the_score import THE_SCORE, of_the_cards

PRINCIPLES = DISCARDING | REPLIES | LOOKING_AHEAD | THE_SCORE
_ACCOUNTS_FOR = 0.4
"""The least share of the gap."""
_NEXT_TO_NOTHING, _SOME_POINTS = 0.001, 0.2


def reason(graded: Grade) -> str:
    """Why the best choice beats the one graded. Cards are in braces."""
    pair, other = Comparison(graded), cards(graded.made.cards)
    if graded.is_decided:
        result = "won" if graded.best.chances.win > 1 / 2 else "lost"
        return f"The game is as good as {result} either way."
    if graded.loss < _NEXT_TO_NOTHING:
        return f"It makes no real difference: {other} is as good."
    opening = "" if graded.is_error else f"It is close with {other}. "
    found = weightiest([*THE_SCORE.values(), *of_the_cards(pair.view)], pair)
    if found and found[1].gain >= _ACCOUNTS_FOR * graded.loss:
        return f"{opening}{found[0].rule} {found[1].evidence}"
    best, made = graded.best, graded.made
    figures = "Played out, it wins {}, against {} for".format(
        *phrases.chances(best.chances.win, made.chances.win)
    )
    if graded.points >= _SOME_POINTS:
        figures = f"Small things add up, to {graded.points:.1f} points more on average than"
    return f"{opening}No rule of thumb decides this. {figures} {other}."
