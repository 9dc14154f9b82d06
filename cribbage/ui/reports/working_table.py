"""The working behind a verdict, in a table that fits 40 columns."""

from collections.abc import Sequence

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import comparison
from cribbage.coach.reasons.comparison import Cause, Comparison
from cribbage.engine.ratings import Rating
from cribbage.engine.working import Reply, Working
from cribbage.rules.view import View
from cribbage.ui.terminal import columns
from cribbage.ui.terminal.screen import Screen

_NOTHING = 0.0005
"""A chance under this shows as 0.0%."""
_LIKELY_REPLY = 0.005
_ENDS = {
    "we_peg": "We peg out",
    "we_count": "We count out",
    "they_peg": "They peg out",
    "they_count": "They count out",
    "later": "Game goes on",
}
_CAUSES: dict[Cause, str] = {
    "hand": "Hand",
    "crib": "Crib",
    "now": "Points now",
    "reply": "The reply",
    "pegging": "Pegging",
    "position": "Position",
}


def for_the_best(screen: Screen, view: View, ratings: Sequence[Rating]) -> None:
    if compared := comparison.against_the_likeliest(view, ratings):
        show(screen, compared)
    else:
        screen.say("There is no other choice to compare it with.")


def show(screen: Screen, graded: Grade) -> None:
    """The best choice beside the one graded."""
    if graded.made.cards == graded.best.cards:
        for_the_best(screen, graded.view, graded.ratings)
        return
    pair = Comparison.of(graded)
    heads = [screen.cards(option.rating.cards) for option in (pair.best, pair.other)]
    screen.gap()
    _parts(screen, pair, heads)
    if min(pair.best.ends.later, pair.other.ends.later) < 1 - _NOTHING:
        screen.gap()
        _ends(screen, pair, heads)
    if pair.best.replies or pair.other.replies:
        screen.gap()
        _replies(screen, pair, heads)


def _parts(screen: Screen, pair: Comparison, heads: list[str]) -> None:
    def points(option: Working, cause: Cause) -> float:
        own = option.points
        if cause == "pegging":
            return own.our_pegging - own.their_pegging - own.third_pegging
        is_ours = {"crib": pair.view.own_crib, "reply": pair.partner_is_next}.get(cause, True)
        return float(getattr(own, cause)) * (1 if is_ours else -1)

    causes: list[Cause] = ["hand", "crib"] if pair.view.ask == "discard" else ["now", "reply"]
    causes.append("pegging")
    parts, rows = pair.parts, []
    for cause in causes:
        both = (columns.signed(points(option, cause)) for option in (pair.best, pair.other))
        if any(points(option, cause) for option in (pair.best, pair.other)):
            rows.append([_CAUSES[cause], *both, _gain(parts[cause])])
    if abs(parts["position"]) >= _NOTHING:
        rows.append([_CAUSES["position"], "", "", _gain(parts["position"])])
    wins = (f"{option.rating.chances.win:.1%}" for option in (pair.best, pair.other))
    rows.append(["Win", *wins, _gain(pair.gap)])
    columns.show(screen, ["Points" if screen.draws else "", *heads, "Gain"], rows)
    meaning = "Points are averages, and minus is against. Gain is in the chance of winning."
    if abs(parts["position"]) >= _NOTHING:
        meaning += " Position is what averages miss: whether points are enough, and come in time."
    screen.say(meaning)


def _gain(chance: float) -> str:
    return f"{columns.signed(100 * chance)}%" if abs(chance) >= _NOTHING else ""


def _ends(screen: Screen, pair: Comparison, heads: list[str]) -> None:
    rows = []
    for end, label in _ENDS.items():
        both = [getattr(option.ends, end) for option in (pair.best, pair.other)]
        if max(both) >= _NOTHING:
            rows.append([label, *(f"{chance:.1%}" for chance in both)])
    columns.show(screen, ["This deal" if screen.draws else "", *heads], rows)


def _replies(screen: Screen, pair: Comparison, heads: list[str]) -> None:
    def cells(reply: Reply | None) -> list[str]:
        if not reply or reply.chance < _LIKELY_REPLY:
            return ["", ""]
        pegs = f" ({reply.points})" if screen.draws else f", pegging {reply.points}"
        return [f"{reply.chance:.0%}{pegs if reply.points else ''}", f"{reply.win:.0%}"]

    best, other = ({r.card: r for r in option.replies} for option in (pair.best, pair.other))
    cards = sorted(filter(None, {*best, *other}), key=lambda card: card.rank)
    rows = []
    for card in (*cards, None):
        row = [*cells(best.get(card)), *cells(other.get(card))]
        if any(row):
            rows.append([screen.cards([card]) if card else "go", *row])
    columns.show(screen, ["Reply", f"On {heads[0]}", "Win", f"On {heads[1]}", "Win"], rows)
    pegged = " with what it pegs in brackets," if screen.draws else ""
    screen.say(f"How often each reply comes,{pegged} and the chance of winning after it.")
