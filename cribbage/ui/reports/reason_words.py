"""The coach's reasons in a player's words. Hints, the tutor, reviews and drills all use these."""

from cribbage.coach import reasons
from cribbage.coach.grading import Grade
from cribbage.coach.reasons import Reason
from cribbage.rules.cards import SUITLESS, Cards
from cribbage.rules.scoring import pile_parts
from cribbage.rules.view import View
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import counting
from cribbage.ui.words.names import Names

_HANDS = "the hand averages {0:.1f}, against {1:.1f} after {other}"
_CRIBS = "averages {0:.1f}, against {1:.1f} with {other}"
_WINS = "It wins {0:.1%} of games from here, and {other} {1:.1%}."
_WORDS: dict[reasons.Kind, str] = {
    "toss-up": "It is a toss-up with {other}.",
    "decided": "The game is all but decided.",
    "keeps": "It keeps {named}, and " + _HANDS + ".",
    "hand": "With the starter, " + _HANDS + ".",
    "gives-crib": "It gives {crib} {named}, so the crib " + _CRIBS + ".",
    "spares-crib": "It keeps {named} out of {crib}, which then " + _CRIBS + ".",
    "crib": "With it, {crib} " + _CRIBS + ".",
    "pegs-well": "It keeps {named}, and pegs {0:.1f} better than after {other}.",
    "pegging": "The four that it keeps peg {0:.1f} better than after {other}.",
    "costs-hand": "That is worth giving up {0:.1f} in the hand.",
    "costs-crib": "That is worth giving up {0:.1f} in the crib.",
    "costs-pegging": "That is worth giving up {0:.1f} in the play.",
    "wins": "It pegs {calls}, and that wins the game.",
    "pegs-now": "It pegs {calls} at once, and {other} pegs {1}.",
    "passes-up": "{Other} would peg {other_calls} at once, but it is not worth it.",
    "pegs-but-risks": "{Other} would peg {other_calls} at once, but it risks {named}.",
    "risk": "{Other} risks {named}.",
    "partner": "It offers {my} partner {named}.",
    "trap": "If {reply} comes back for {1}, {answer} then pegs {0}.",
    "eleven": "It keeps {cards}, which make eleven: 31 against two ten-cards.",
    "go": "At a count of {0}, a go is likelier than after {other}.",
    "low-card": "It saves {cards} for a go or 31.",
    "later": "Over the whole play it gains {0:.1f} on {other}.",
    "skunk": "In this match a skunk counts for more, and it does more to {what} one than {other}.",
    "count-out": "{first} {me_need}. This hand makes that with {2} of the {4} starters, "
    "against {3} after {other}. " + _WINS,
    "peg-out": "{first} {rival_need}, so the hope is to peg {mine} before the show. " + _WINS,
    "hold-off": "{first} {My} hand is enough, so play off: do not let them peg {theirs}. " + _WINS,
    "play-off": "{first} {me_likely} there first, so play off and take the safer choice. " + _WINS,
    "play-on": "{first} {rival_likely} there first, so play on and take the risk. " + _WINS,
    "score": "The score decides it. {first} {me_need}, and {rival_need_mid}. " + _WINS,
}


def why(screen: Screen, names: Names, graded: Grade) -> str:
    """Why the best choice beats the one graded."""
    return " ".join(_sentence(screen, names, graded, r) for r in reasons.explain(graded))


def _sentence(screen: Screen, names: Names, graded: Grade, reason: Reason) -> str:
    view, rival = graded.view, reasons.nearest_rival(graded.view)
    mine, theirs = view.needs(view.seat), view.needs(rival)
    other = screen.cards(graded.made.cards)
    other = f"throwing {other}" if view.ask == "discard" and reason.kind != "toss-up" else other
    first = min(view.seat, rival, key=view.place_of)
    figures = reason.figures
    if reason.kind == "later" and figures[0] < 0.05:
        return f"Over the whole play it is a little better than {other}."
    words = _WORDS[reason.kind]
    if "crib" in reason.kind:
        other = screen.cards(graded.made.cards)
    return words.format(
        *figures,
        what=reason.what,
        other=other,
        Other=f"Playing {other}",
        named=_named(screen, reason),
        cards=screen.cards(reason.cards),
        crib=f"{names.whose(view.dealer)} crib",
        calls=_calls(view, graded.best.cards),
        other_calls=_calls(view, graded.made.cards),
        reply=_one_of(reason.cards[:1]),
        answer=screen.cards(reason.cards[1:]),
        my=names.whose(view.seat),
        My=names.whose(view.seat, opening=True),
        mine=mine,
        theirs=theirs,
        first=f"{names.does(first, 'count')} {'first' if view.players == 2 else 'sooner'}.",
        me_need=f"{names.does(view.seat, 'need')} {mine}",
        rival_need=f"{names.does(rival, 'need')} only {theirs}",
        rival_need_mid=f"{names.whom(rival)} {theirs}",
        me_likely=f"{names[view.seat]} will probably get",
        rival_likely=f"{names[rival]} will probably get",
    )


def _calls(view: View, cards: Cards) -> str:
    parts = pile_parts((*view.pile, *cards)) if view.ask == "play" else ()
    return text.listed([_call(part.kind, part.points) for part in parts] or [""])


def _call(kind: str, points: int) -> str:
    call = counting.call_of(kind, points)
    return f"a {call}" if call.startswith(("run", "pair")) else call


def _one_of(cards: Cards) -> str:
    """`a 6 or 9`, or `any ten-card`."""
    ranks = [SUITLESS[rank] for rank in sorted({card.rank for card in cards})]
    if len(ranks) > 2 and all(rank.value == SUITLESS[-1].value for rank in ranks):
        return "any ten-card"
    said = [{"A": "ace", "J": "jack", "Q": "queen", "K": "king"}.get(r, r.label) for r in ranks]
    return f"{'an' if said[0][0] in 'a8' else 'a'} {text.listed(said, 'or')}" if said else ""


def _named(screen: Screen, reason: Reason) -> str:
    what, cards = reason.what, screen.cards(reason.cards)
    if reason.kind in ("pegs-but-risks", "risk", "partner"):
        kind, points = what.split()
        return (
            f"{_call(kind, int(points))} from {_one_of(reason.cards)} ({len(reason.cards)} unseen)"
        )
    special = {
        "five": "the five",
        "touching": f"the touching cards {cards}",
        "eleven": f"{cards}, which make eleven",
        "three of a kind": f"three of a kind, {cards}",
        "two fifteens": f"two fifteens in {cards}",
    }
    low = f"the low card{'s' * (len(reason.cards) > 1)} {cards}"
    return low if what.endswith("low") else special.get(what, f"the {what} {cards}")
