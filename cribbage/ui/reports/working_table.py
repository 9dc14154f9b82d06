"""Shows the figures behind a verdict, for the best choice and one other, in tables of 40 columns.

The first table splits the gap between the two by cause. Near the end of the game a second shows how
it may end, and in the play a third shows the opponent's replies.
A screen that does not draw, such as a screen reader's, gets sentences in place of tables.
"""

from cribbage.coach.chances import percent
from cribbage.coach.grading import Grade
from cribbage.coach.reasons.comparison import Comparison, compare
from cribbage.coach.reasons.tempting import against_the_tempting
from cribbage.engine import odds
from cribbage.engine.working import Reply, Working
from cribbage.rules.cards import in_order
from cribbage.rules.view import View
from cribbage.ui.terminal import columns
from cribbage.ui.terminal.display import Display

_NOTHING = 0.0005
"""A chance under this shows as 0.0%."""
_LEAST_REPLY = 0.005
"""A reply that is rarer than this would show as 0%."""
_ENDS = {
    "we_peg": "We peg out",
    "we_count": "We count out",
    "they_peg": "They peg out",
    "they_count": "They count out",
    "later": "Game goes on",
}


def show(screen: Display, graded: Grade) -> None:
    """Set the best choice beside the one graded or, if that is the best, beside a tempting one."""
    compared: Grade | None = graded
    if graded.made.cards == graded.best.cards:
        compared = against_the_tempting(graded.view, graded.ratings)
    if not compared:
        screen.say("There is no other choice to compare it with.")
        return
    comparison = compare(compared)
    options = (comparison.best.worked, comparison.other.worked)
    heads = [screen.cards(option.rating.cards) for option in options]
    screen.gap()
    _causes(screen, comparison, heads)
    may_end_in_this_deal = any(option.ends.later < 1 - _NOTHING for option in options)
    if may_end_in_this_deal:
        screen.gap()
        _ends(screen, options, heads)
    if any(option.replies for option in options):
        screen.gap()
        _replies(screen, options, heads)


def _causes(screen: Display, comparison: Comparison, heads: list[str]) -> None:
    """Show each choice's mean points from each source, and what the difference gains the best."""
    best = comparison.best.worked
    other = comparison.other.worked
    parts = comparison.parts
    gains = {
        "Hand": parts.hand,
        "Crib": parts.crib,
        "Points now": parts.now,
        "The reply": parts.reply,
        "Pegging": parts.pegging,
    }
    others_points = _points_by_source(comparison.view, other)
    rows = []
    for source, best_points in _points_by_source(comparison.view, best).items():
        if best_points or others_points[source]:
            points = [columns.signed(best_points), columns.signed(others_points[source])]
            rows.append([source, *points, _as_gain(gains[source])])
    legend = "Points are averages, and minus is against. Gain is in the chance of winning."
    if abs(parts.position) >= _NOTHING:
        rows.append(["Position", "", "", _as_gain(parts.position)])
        legend += " Position is the rest: whether the points come in time to win."
    wins = [percent(option.rating.chances.win) for option in (best, other)]
    rows.append(["Win", *wins, _as_gain(sum(parts))])
    columns.show(screen, ["Points" if screen.draws else "", *heads, "Gain"], rows)
    screen.say(legend)


def _points_by_source(view: View, option: Working) -> dict[str, float]:
    """Return a choice's mean points under the label of each row. A rival's points are negative."""
    points = option.points
    pegging = points.our_pegging - points.their_pegging - points.third_pegging
    if view.ask == "discard":
        crib = points.crib if view.own_crib else -points.crib
        return {"Hand": points.hand, "Crib": crib, "Pegging": pegging}
    next_player = odds.next_player(view)
    partner_replies = next_player is not None and view.is_ally(next_player)
    reply = points.reply if partner_replies else -points.reply
    return {"Points now": points.now, "The reply": reply, "Pegging": pegging}


def _as_gain(chance: float) -> str:
    return f"{columns.signed(100 * chance)}%" if abs(chance) >= _NOTHING else ""


def _ends(screen: Display, options: tuple[Working, Working], heads: list[str]) -> None:
    """Show the chance of each way in which the game may end in this deal, after each choice."""
    rows = []
    for field, label in _ENDS.items():
        chances = [getattr(option.ends, field) for option in options]
        if max(chances) >= _NOTHING:
            rows.append([label, *(percent(chance) for chance in chances)])
    columns.show(screen, ["This deal" if screen.draws else "", *heads], rows)


def _replies(screen: Display, options: tuple[Working, Working], heads: list[str]) -> None:
    """Show a row for each rank that may be played on either choice, and a last one for a go."""
    best, other = options
    on_best = {reply.card: reply for reply in best.replies}
    on_other = {reply.card: reply for reply in other.replies}
    ranks = in_order(card for card in on_best | on_other if card)
    rows = []
    for card in (*ranks, None):  # None stands for a go.
        cells = _reply_cells(screen, on_best.get(card)) + _reply_cells(screen, on_other.get(card))
        if any(cells):
            rows.append([screen.cards([card]) if card else "go", *cells])
    brackets = " with what it pegs in brackets," if screen.draws else ""
    screen.say(f"How often each reply comes,{brackets} and the chance of winning after it:")
    columns.show(screen, ["Reply", f"On {heads[0]}", "Win", f"On {heads[1]}", "Win"], rows)


def _reply_cells(screen: Display, reply: Reply | None) -> list[str]:
    """Return how often a reply comes, with what it pegs, and the chance of winning after it."""
    if not reply or reply.chance < _LEAST_REPLY:
        return ["", ""]
    how_often = f"{reply.chance:.0%}"
    if reply.points:
        how_often += f" ({reply.points})" if screen.draws else f", pegging {reply.points}"
    return [how_often, percent(reply.win, 0)]
