"""The reason for a verdict: the one principle that accounts for most of the gap."""

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import phrases
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.discard_principles import FOR_THE_PLAY, FOR_THE_SHOW
from cribbage.coach.reasons.looking_ahead import LOOKING_AHEAD
from cribbage.coach.reasons.phrases import cards
from cribbage.coach.reasons.principle import cases, weightiest
from cribbage.coach.reasons.replies import REPLIES
from cribbage.coach.reasons.the_score import THE_SCORE, of_the_cards

PRINCIPLES = FOR_THE_SHOW | FOR_THE_PLAY | REPLIES | LOOKING_AHEAD | THE_SCORE
_ACCOUNTS_FOR = 1 / 3
"""The least share of the gap."""
_NEXT_TO_NOTHING = 0.001


def reason(graded: Grade) -> str:
    """Why the best choice beats the one graded. Cards are in braces."""
    pair, other = Comparison(graded), cards(graded.made.cards)
    aims = [] if graded.is_decided else THE_SCORE.values()
    is_felt = pair.gap >= _NEXT_TO_NOTHING
    found = weightiest([*cases(aims, pair), *of_the_cards(pair)]) if is_felt else None
    taught = ""
    if found and found[1].gain >= _ACCOUNTS_FOR * pair.gap:
        taught = f"{found[0].rule} {found[1].evidence}"
    if graded.is_decided:
        if taught and pair.best.worked.ends.later > 1 / 2:
            return f"The game is decided, so play for points. {taught}"
        view, result = graded.view, "won" if graded.best.chances.win > 1 / 2 else "lost"
        own, theirs = view.needs(view.seat), min(map(view.needs, view.rivals))
        return f"The game is as good as {result}: you need {own}, and they need {theirs}."
    if not graded.is_error:
        return (
            f"It is close. {taught}"
            if taught
            else f"It makes no real difference: {other} is as good."
        )
    wins = phrases.chances(graded.best.chances.win, graded.made.chances.win)
    figures = "Played out, it wins {}, against {}".format(*wins)
    return taught or f"No rule of thumb decides this. {figures} for {other}."
