"""The working behind a verdict, in a table that fits 40 columns."""

from cribbage.coach.grading import Grade
from cribbage.coach.reasons.comparison import Comparison, against_the_tempting
from cribbage.engine import odds
from cribbage.engine.working import Reply, Working
from cribbage.ui.terminal import columns
from cribbage.ui.terminal.display import Display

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
_CAUSES = {
    "hand": "Hand",
    "crib": "Crib",
    "now": "Points now",
    "reply": "The reply",
    "pegging": "Pegging",
    "position": "Position",
}


def show(screen: Display, graded: Grade) -> None:
    """The best choice beside the one graded or, if that is the best, beside the tempting one."""
    is_best = graded.made.cards == graded.best.cards
    if not (compared := against_the_tempting(graded.view, graded.ratings) if is_best else graded):
        screen.say("There is no other choice to compare it with.")
        return
    pair = Comparison(compared)
    both = pair.best.worked, pair.other.worked
    heads = [screen.cards(option.rating.cards) for option in both]
    screen.gap()
    _parts(screen, pair, heads)
    if min(option.ends.later for option in both) < 1 - _NOTHING:
        screen.gap()
        _ends(screen, both, heads)
    if any(option.replies for option in both):
        screen.gap()
        _replies(screen, both, heads)


def _parts(screen: Display, pair: Comparison, heads: list[str]) -> None:
    view, options = pair.view, (pair.best.worked, pair.other.worked)
    replier = odds.next_player(view) if view.ask == "play" else None
    is_ours = {"crib": view.own_crib, "reply": replier is not None and view.is_ally(replier)}

    def points(option: Working, cause: str) -> float:
        own = option.points
        if cause == "pegging":
            return own.our_pegging - own.their_pegging - own.third_pegging
        return float(getattr(own, cause)) * (1 if is_ours.get(cause, True) else -1)

    parts, rows = pair.parts._asdict(), []
    for cause in (
        ("hand", "crib", "pegging") if view.ask == "discard" else ("now", "reply", "pegging")
    ):
        if any(both := [points(option, cause) for option in options]):
            rows.append([_CAUSES[cause], *map(columns.signed, both), _gain(parts[cause])])
    if abs(parts["position"]) >= _NOTHING:
        rows.append([_CAUSES["position"], "", "", _gain(parts["position"])])
    wins = (f"{option.rating.chances.win:.1%}" for option in options)
    rows.append(["Win", *wins, _gain(sum(pair.parts))])
    columns.show(screen, ["Points" if screen.draws else "", *heads, "Gain"], rows)
    meaning = "Points are averages, and minus is against. Gain is in the chance of winning."
    if abs(parts["position"]) >= _NOTHING:
        meaning += " Position is the rest: whether the points come in time to win."
    screen.say(meaning)


def _gain(chance: float) -> str:
    return f"{columns.signed(100 * chance)}%" if abs(chance) >= _NOTHING else ""


def _ends(screen: Display, options: tuple[Working, Working], heads: list[str]) -> None:
    rows = []
    for end, label in _ENDS.items():
        both = [getattr(option.ends, end) for option in options]
        if max(both) >= _NOTHING:
            rows.append([label, *(f"{chance:.1%}" for chance in both)])
    columns.show(screen, ["This deal" if screen.draws else "", *heads], rows)


def _replies(screen: Display, options: tuple[Working, Working], heads: list[str]) -> None:
    def cells(reply: Reply | None) -> list[str]:
        if not reply or reply.chance < _LIKELY_REPLY:
            return ["", ""]
        pegs = f" ({reply.points})" if screen.draws else f", pegging {reply.points}"
        return [f"{reply.chance:.0%}{pegs if reply.points else ''}", f"{reply.win:.0%}"]

    best, other = ({r.card: r for r in option.replies} for option in options)
    cards = sorted(filter(None, {*best, *other}), key=lambda card: card.rank)
    rows = []
    for card in (*cards, None):
        row = [*cells(best.get(card)), *cells(other.get(card))]
        if any(row):
            rows.append([screen.cards([card]) if card else "go", *row])
    pegged = " with what it pegs in brackets," if screen.draws else ""
    screen.say(f"How often each reply comes,{pegged} and the chance of winning after it:")
    columns.show(screen, ["Reply", f"On {heads[0]}", "Win", f"On {heads[1]}", "Win"], rows)
