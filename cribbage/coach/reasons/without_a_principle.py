"""What is said where no principle is the reason: the game is decided, or nothing simple decides.

Each function compares the `best` choice with the `other`. A side's *need* is the points that it
lacks to win.
"""

from cribbage.coach.reasons import counting, phrases, standing
from cribbage.coach.reasons.aims import Aim
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.phrases import cards, ranks, the


def as_good(pair: Comparison) -> str:
    """Return that the two choices are equally good."""
    return f"It makes no real difference: {cards(pair.other.cards)} is as good."


def decided(pair: Comparison) -> str:
    """Return why the game is as good as won or lost, whichever choice is made."""
    view = pair.view
    need = view.needs(view.seat)
    threat = standing.threat(view)
    if pair.best.win < 1 / 2:
        theirs = threat.needs_and_counts_first() if threat.counts_first else threat.needs()
        return f"{theirs}, and you need {need}. No choice is likely to save the game."

    if view.ask == "play" and pair.other.pegs_now >= need:
        return f"You need {need}, and either card pegs that."
    if view.ask == "play" and pair.best.pegs_now >= need:
        made = counting.call(view.pile, pair.best.card)
        return f"You need {need}, and {the(pair.best.card)} makes {made} to win the game."
    if view.ask == "play" and pair.replier is not None:
        # It would be rash to call the game won while some unseen card would lose it.
        unseen = counting.unseen_copies(view)
        fatal = counting.scoring_on(pair.best.pile, unseen, at_least=view.needs(pair.replier))
        if fatal.cards and pair.best.pegs_now < need:
            return (
                f"{threat.needs()}, which {ranks(fatal.ranks)} would peg. But their play so far "
                "shows that they are very unlikely to hold one."
            )
    if standing.counts_out_first(pair.other):
        return (
            f"Your hand is enough and counts first. {threat.needs()}, which is too much to peg, so "
            "either choice should win."
        )
    return f"{threat.needs()}, and you need only {need}. Either choice should win."


def by_the_figures(pair: Comparison, aim: Aim | None) -> str:
    """Return where the engine finds the gain, when no one fact in the cards accounts for it."""
    opening = aim.words() if aim else "No rule of thumb decides this."
    if not aim and not pair.graded.is_costly:
        opening = "It is nearly a toss-up, and no rule of thumb decides it."
    best = cards(pair.best.cards)
    other = cards(pair.other.cards)
    if aim and pair.may_end:
        who = "you" if aim.attacks else "they"
        often = phrases.how_often(pair.best.goes_out(aim.attacks), pair.other.goes_out(aim.attacks))
        return f"{opening} After {best}, {who} go out in this deal {often} after {other}."
    wins, other_wins = phrases.chances(pair.best.win, pair.other.win)
    return f"{opening} Played out, {best} wins {wins}, against {other_wins} for {other}."
