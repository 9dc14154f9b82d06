"""A review in a player's words."""

from cribbage.coach.review import Choice, Review
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating, PlayRating
from cribbage.rules.cards import in_order
from cribbage.store.record import Record
from cribbage.ui.game import narration
from cribbage.ui.game.names import Names
from cribbage.ui.reports import advice, charts
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen

_OWN_FEW, _THEIR_FEW = 3, 2
_WORTH_TELLING = 0.0005
_LEDGER_WIDTH = 38


def show(screen: Screen, record: Record, review: Review, everything: bool) -> None:
    names = Names(record.seats, record.you)
    _verdict(screen, names, record, review)
    screen.gap()
    screen.say(f"{names.whose(review.seat, opening=True)} chance of winning")
    charts.chances(screen, review.track)
    screen.gap()
    _ledger(screen, names, review)
    if everything:
        for choice in review.choices:
            _explain(screen, names, choice)
        return
    for seat, few in ((review.seat, _OWN_FEW), (1 - review.seat, _THEIR_FEW)):
        costly = [c for c in review.choices if c.view.seat == seat and c.cost >= _WORTH_TELLING]
        screen.gap()
        whose = names.whose(seat, opening=True)
        screen.say(f"{whose} costliest choices" if costly else f"{whose} play had no real mistake.")
        for choice in sorted(costly, key=lambda choice: -choice.cost)[:few]:
            _explain(screen, names, choice)


def _verdict(screen: Screen, names: Names, record: Record, review: Review) -> None:
    me, other = review.seat, 1 - review.seat
    luck, scores = sum(review.luck.values()), record.game.scores
    whom = names.whom(me)
    screen.say(
        f"The cards {'gave' if luck > 0 else 'cost'} {whom} {abs(luck):.0%}, and "
        f"{names.whose(me)} choices cost {review.errors[me]:.0%}. "
        f"{names.whose(other, opening=True)} choices gave {whom} {review.errors[other]:.0%}. "
        f"{names[me]} {'won' if review.result else 'lost'}, {scores[me]} to {scores[other]}."
    )


def _ledger(screen: Screen, names: Names, review: Review) -> None:
    me, other = review.seat, 1 - review.seat
    changes = {
        "Luck of the deals": review.luck["deal"],
        "Luck of the starters": review.luck["starter"],
        "Luck of the hidden cards": 0,
        f"{names.whose(me, opening=True)} choices": -review.errors[me],
        f"{names.whose(other, opening=True)} choices": review.errors[other],
    }
    start, result = round(100 * review.start, 1), 100 * review.result
    rounded = {label: round(100 * change, 1) for label, change in changes.items()}
    # This row takes up the rounding, so that the column adds up as printed.
    rounded["Luck of the hidden cards"] = result - start - sum(rounded.values())
    rows = [(f"  {label}", advice.signed(change)) for label, change in rounded.items()]
    for label, figure in [("At the start", f"{start:.1f}"), *rows, ("At the end", f"{result:.1f}")]:
        room = _LEDGER_WIDTH - 8
        screen.line(f"{text.ljust(text.clip(label, room), room)}{figure:>7}%")


def _explain(screen: Screen, names: Names, choice: Choice) -> None:
    view, cards = choice.view, screen.cards
    crib = f"{names.whose(view.dealer)} crib"
    screen.gap()
    cost = f"{choice.cost:.1%}" if choice.cost >= _WORTH_TELLING else "under 0.1%"
    screen.say(
        f"Deal {choice.deal}, {crib}. {names.standing(view.scores)}.",
        right=f"cost {cost}" if choice.cost else "best",
    )
    name = names[view.seat]
    if choice.claim and view.showing:
        hand = f"{cards(in_order(choice.cards))} with {cards([view.showing.starter])}"
        screen.say(
            f"{name} counted {hand} as {choice.claim.claimed}{narration.verdict(choice.claim)}",
            "  ",
        )
        return
    held, made = cards(in_order(view.hand)), cards(choice.cards)
    if view.ask == "discard":
        screen.say(f"{name} held {held} and threw {made}.", "  ")
    elif view.pile:
        screen.say(
            f"{name} held {held} and played {made} on {cards(view.pile)} (count {view.count}).",
            "  ",
        )
    else:
        screen.say(f"{name} held {held} and led {made}.", "  ")
    if choice.cost:
        screen.say(f"Better: {cards(choice.best_cards)}. {_why(screen, choice)}", "  ")


def _why(screen: Screen, choice: Choice) -> str:
    assert choice.grade
    made, best, view = choice.grade.made, choice.grade.best, choice.view
    assert made.win is not None and best.win is not None
    if choice.kind.endswith("score"):
        return (
            "It makes no more points on average, but it suits the score: it wins "
            f"{best.win:.1%} of games from here, against {made.win:.1%}."
        )
    if isinstance(made, DiscardRating) and isinstance(best, DiscardRating):
        hands, cribs = _against(best.hand, made.hand), _against(best.crib, made.crib)
        return {
            "hand": f"The hand then averages {hands}.",
            "own-crib": f"The crib then averages {cribs} (the hand {hands}).",
            "their-crib": f"It gives their crib {cribs} (the hand {hands}).",
            "keep": f"The four kept peg about {best.peg - made.peg:.1f} better (the hand {hands}).",
        }[choice.kind]
    assert isinstance(made, PlayRating) and isinstance(best, PlayRating)
    if choice.kind == "missed":
        now = [odds.points_now(view, rating.card) for rating in (best, made)]
        return f"It pegs {now[0]} at once, against {now[1]}."
    gain = f"about {max(best.points - made.points, 0.01):.2f} points"
    if choice.kind == "opening" and (openings := advice.replies(view, made.card)):
        return f"The card played let the opponent peg {openings}. That risk costs {gain}."
    return f"It keeps better cards for the rest of the play, which is worth {gain}."


def _against(better: float, worse: float) -> str:
    return f"{better:.1f} against {worse:.1f}"
