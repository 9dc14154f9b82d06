"""A review in a player's words."""

from cribbage.coach.grading import COST_EXPLAINED
from cribbage.coach.review.game_review import Review
from cribbage.coach.stats.standards import compare_with_levels
from cribbage.rules.cards import in_order
from cribbage.ui.reports import charts, choice_words, reason_words
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import narration
from cribbage.ui.words.names import Names

_OWN_FEW, _THEIR_FEW = 3, 1
_DEALS_TO_JUDGE = 3
_FAIR_LUCK, _GREAT_LUCK = 0.15, 0.5
_LABEL_WIDTH = 29
_BESIDE_A_NAME = 36
"""Columns: the rest of a row in the list of every choice."""
_SHORTEST_NAME = 4


def show(screen: Display, review: Review, everything: bool) -> None:
    names = Names(review.seats, review.you)
    _verdict(screen, names, review)
    for remark in review.remarks:
        screen.say(remark)
    screen.gap()
    if everything:
        _every_choice(screen, names, review)
    else:
        if review.seat not in review.ungraded:
            screen.say(f"{names.whose(review.seat, opening=True)} chance of winning")
            charts.chances(screen, review.track)
        for seat in sorted(
            range(names.players), key=lambda s: (s != review.seat, -review.stakes[s])
        ):
            _costliest(screen, names, review, seat)
    _miscounts(screen, names, review)
    if review.is_complete:
        screen.gap()
        _balance(screen, names, review)


def brief(screen: Display, review: Review) -> None:
    """Luck, skill and the seat's costliest choices, in sentences that suit any screen."""
    names = Names(review.seats, review.you)
    _verdict(screen, names, review)
    _costliest(screen, names, review, review.seat)


def _verdict(screen: Display, names: Names, review: Review) -> None:
    me, luck, scores = review.seat, sum(review.luck), review.scores
    words = [f"The text stops at {names.standing(scores)}."] if scores else []
    if scores and max(scores) == review.target:
        rival = max(score for score, stake in zip(scores, review.stakes, strict=True) if stake < 0)
        words = [f"{names[me]} {'won' if review.result else 'lost'}, {scores[me]} to {rival}."]
    elif review.result is not None:
        words.append(f"{names.whose(me, opening=True)} chance of winning is {review.result:.0%}.")
    if review.is_complete:
        side = f"{'strongly ' * (abs(luck) > _GREAT_LUCK)}{'with' if luck > 0 else 'against'}"
        cards = "about even" if abs(luck) < _FAIR_LUCK else f"{side} {names.whom(me)}"
        words.append(f"The cards were {cards}.")
    own = [made for made in review.choices if made.view.seat == me]
    if (sample := review.skill.sample) and sample.deals >= _DEALS_TO_JUDGE:
        words.append(
            f"{names[me]} played {compare_with_levels(names.players, sample.errors_a_deal)}."
        )
        if helped := sum(not made.unaided for made in own):
            words.append(
                f"That leaves out the {helped} of {len(own)} choices that were not made alone."
            )
    elif not sample and any(made.helped for made in own):
        words.append("Too few choices were made alone for the play to be judged.")
    if own:
        cost = sum(made.grade.match_cost for made in own if made.unaided)
        words.append(f"{names.whose(me, opening=True)} choices cost {cost:.1%} in all.")
    if review.choices:
        words.append(COST_EXPLAINED)
    screen.say(" ".join(words))


def _balance(screen: Display, names: Names, review: Review) -> None:
    hidden = "Luck of the hidden cards"
    changes = {
        "Luck of the deals": review.luck.deal,
        "Luck of the starters": review.luck.starter,
        hidden: 0,
    }
    for seat in sorted(range(names.players), key=lambda s: (s != review.seat, -review.stakes[s])):
        label = f"{names.whose(seat, opening=True)} choices"
        changes[label] = -review.stakes[seat] * review.errors[seat]
    if review.corrections:
        changes["Changes on the board"] = review.corrections
    start, result = round(100 * review.start, 1), round(100 * (review.result or 0), 1)
    rounded = {label: round(100 * change, 1) for label, change in changes.items()}
    # This row takes up the rounding, so that the column adds up as printed.
    rounded[hidden] = result - start - sum(rounded.values())
    rows = [(f"  {label}", columns.signed(change)) for label, change in rounded.items()]
    rows = [("At the start", f"{start:.1f}"), *rows, ("At the end", f"{result:.1f}")]
    screen.say(f"How {names.whose(review.seat)} chance got from start to end")
    for label, figure in rows:
        if screen.draws:
            screen.line(f"{text.ljust(text.clip(label, _LABEL_WIDTH), _LABEL_WIDTH)}{figure:>8}%")
        else:
            screen.say(f"{label.strip()}: {figure}%.")
    screen.say("Luck can hand back a chance that was thrown away, so a total can pass 100%.")
    own, with_match = review.errors[review.seat], review.match_errors[review.seat]
    if review.is_in_match and f"{own:.1%}" != f"{with_match:.1%}":
        screen.say(
            "In this match a skunk counts for more than a plain win. With that, "
            f"{names.whose(review.seat)} choices cost {with_match:.1%} and not {own:.1%}."
        )


def _costliest(screen: Display, names: Names, review: Review, seat: int) -> None:
    if not (own := [made for made in review.choices if made.view.seat == seat]):
        return
    own = [made for made in own if made.grade.is_error and made.unaided]
    own.sort(key=lambda made: -made.grade.match_cost)
    few = own[: _OWN_FEW if seat == review.seat else _THEIR_FEW]
    screen.gap()
    whose = names.whose(seat, opening=True)
    if not few:
        screen.say(f"{whose} play had no real mistake.")
    else:
        screen.say(f"{whose} costliest {'choices' if len(few) > 1 else 'choice'}")
    for made in few:
        choice_words.explain(screen, names, made)


def _every_choice(screen: Display, names: Names, review: Review) -> None:
    rows, room = [], max(screen.width - _BESIDE_A_NAME, _SHORTEST_NAME)
    for made in review.choices:
        graded = made.grade
        name = names[made.view.seat]
        who = text.clip(name.replace("Computer", "Cpu"), room) if screen.draws else name
        mark = ""
        if made.helped:
            mark = "?" if screen.draws else ", with help"
        cost = (screen.cards(made.best_cards), reason_words.cost(graded))
        chosen = screen.cards(graded.made.cards) + mark
        rows.append([made.deal, who, chosen, *(cost if graded.is_error else [""] * len(cost))])
    columns.show(screen, ["Deal", "", "Chose", "Better", "Cost"], rows, word_columns=4)
    if screen.draws and any(made.helped for made in review.choices):
        screen.say("? marks a choice made with help, or by someone else.")


def _miscounts(screen: Display, names: Names, review: Review) -> None:
    if miscounts := [made for made in review.miscounts if not made.helped]:
        screen.gap()
        screen.say("Miscounts")
    for made in miscounts:
        assert made.view.showing
        showing = made.view.showing
        hand = f"{screen.cards(in_order(showing.cards))} with {screen.cards([showing.starter])}"
        screen.say(
            f"Deal {made.deal}: {names.whom(made.view.seat)} counted {hand} as "
            f"{made.claim.claimed}{narration.verdict(made.claim)}",
            "  ",
            "    ",
            right=f"cost {made.cost:.1%}" if made.muggins else "",
        )
