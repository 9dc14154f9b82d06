"""Shows a review: the verdict, the chart, the costliest choices and the sums behind them.

"The player" here is the seat that the review follows.
A screen that does not draw, such as a screen reader's, gets sentences in place of tables.
"""

from cribbage.coach.chances import percent
from cribbage.coach.review.game_review import Review
from cribbage.coach.stats.standards import compare_with_levels
from cribbage.rules.cards import in_order
from cribbage.ui.reports import charts, choice_words, legends, reason_words
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import narration
from cribbage.ui.words.names import Names

_OWN_ERRORS_SHOWN = 3
_OTHERS_ERRORS_SHOWN = 1
_DEALS_TO_JUDGE = 3
"""Fewer deals than this say too little of how well someone played."""
_LEAST_COST_SHOWN = 0.0005
"""A smaller cost would show as 0.0%."""
_FAIR_LUCK = 0.15
_GREAT_LUCK = 0.5
_LABEL_WIDTH = 29
_WIDTH_BESIDE_A_NAME = 36
"""In the list of every choice, the other columns take this much."""
_SHORTEST_NAME = 4
_HIDDEN_CARDS = "Luck of the hidden cards"


def show(screen: Display, review: Review, everything: bool) -> None:
    """Show the whole review. With `everything`, every choice is listed in place of the worst."""
    names = Names(review.seats, review.you)
    _verdict(screen, names, review)
    if review.remarks:
        screen.gap()
    for remark in review.remarks:
        screen.say(remark)
    screen.gap()
    if everything:
        _every_choice(screen, names, review)
    else:
        if _has_a_chart(review):
            screen.say(f"{names.whose(review.seat, opening=True)} chance of winning")
            charts.chances(screen, review.track)
        for seat in _seats_in_order(review):
            _costliest(screen, names, review, seat)
    _miscounts(screen, names, review)
    if review.is_complete:
        screen.gap()
        _balance(screen, names, review)


def brief(screen: Display, review: Review) -> None:
    """Give the verdict and the player's costliest choices, in sentences that suit any display."""
    names = Names(review.seats, review.you)
    _verdict(screen, names, review)
    _costliest(screen, names, review, review.seat)


def _has_a_chart(review: Review) -> bool:
    """Say whether the player's chance is known throughout, and for long enough to draw."""
    is_one_written_deal = review.is_written and len({choice.deal for choice in review.choices}) < 2
    return review.seat not in review.ungraded and not is_one_written_deal


def _seats_in_order(review: Review) -> list[int]:
    """Return the player's seat, then any partner's, and then the rivals'."""
    others = [seat for seat in range(len(review.seats)) if seat != review.seat]
    return [review.seat, *sorted(others, key=lambda seat: review.stakes[seat], reverse=True)]


def _verdict(screen: Display, names: Names, review: Review) -> None:
    """Sum the game up in one paragraph: the result, the luck, and how well the player played."""
    sentences = _on_the_result(names, review)
    if review.is_complete:
        sentences.append(_on_the_luck(names, review))
    sentences += _on_the_standard_of_play(names, review)
    if review.choices_of(review.seat):
        sentences += _on_the_cost(names, review)
    paragraph = " ".join(sentences)
    if review.choices:
        paragraph = legends.with_cost_explained(screen, paragraph)
    if paragraph:
        screen.say(paragraph)


def _on_the_cost(names: Names, review: Review) -> list[str]:
    """Return sentences on what the player's choices cost, which is the total in the balance too."""
    seat = review.seat
    total = f"{review.errors[seat]:.1%}"
    graded = "graded " if seat in review.ungraded else ""
    sentences = [f"{names.whose(seat, opening=True)} {graded}choices cost {total} in all."]
    not_made_alone = [choice for choice in review.choices_of(seat) if not choice.unaided]
    cost_with_help = sum(choice.grade.cost for choice in not_made_alone)
    if cost_with_help >= _LEAST_COST_SHOWN:
        sentences.append(f"Of that, {cost_with_help:.1%} was in choices made with help.")
    total_in_match = f"{review.match_errors[seat]:.1%}"
    if review.is_in_match and total_in_match != total:
        sentences.append(
            "In this match a skunk counts for more than a plain win. With that, "
            f"{names.whose(seat)} choices cost {total_in_match} and not {total}."
        )
    return sentences


def _on_the_result(names: Names, review: Review) -> list[str]:
    """Return sentences on who won or, if a written game stops short, on where it stands."""
    seat = review.seat
    scores = review.scores
    if scores and max(scores) == review.target:
        rivals = [other for other, stake in enumerate(review.stakes) if stake < 0]
        rival_score = max(scores[rival] for rival in rivals)
        outcome = "won" if review.result else "lost"
        return [f"{names[seat]} {outcome}, {scores[seat]} to {rival_score}."]
    sentences = []
    if scores:
        sentences.append(f"The text stops at {names.standing(scores)}.")
    if review.result is not None:
        whose = names.whose(seat, opening=True)
        sentences.append(f"{whose} chance of winning is {percent(review.result, 0)}.")
    return sentences


def _on_the_luck(names: Names, review: Review) -> str:
    """Return a sentence on whether the cards favoured the player, and how strongly."""
    luck = sum(review.luck)
    if abs(luck) < _FAIR_LUCK:
        return "The cards were about even."
    strongly = "strongly " if abs(luck) > _GREAT_LUCK else ""
    direction = "with" if luck > 0 else "against"
    return f"The cards were {strongly}{direction} {names.whom(review.seat)}."


def _on_the_standard_of_play(names: Names, review: Review) -> list[str]:
    """Return sentences that set the player beside the computer's levels, if they can be judged."""
    choices = review.choices_of(review.seat)
    sample = review.skill.sample
    if not sample:
        had_help = any(choice.helped for choice in choices)
        return ["Too few choices were made without help to judge the play."] if had_help else []
    if sample.deals < _DEALS_TO_JUDGE:
        return []
    standard = compare_with_levels(names.players, sample.error_cost_per_deal)
    where = " in what was graded" if review.seat in review.ungraded else ""
    sentences = [f"{names[review.seat]} played {standard}{where}."]
    if left_out := [choice for choice in choices if not choice.unaided]:
        sentences.append(
            f"That leaves out {text.plural(len(left_out), 'choice')} of {len(choices)}, made with "
            "a hint or other help."
        )
    return sentences


def _balance(screen: Display, names: Names, review: Review) -> None:
    """Show the column of luck and errors that leads from the first chance to the result."""
    whose = names.whose(review.seat)
    screen.say(f"How {whose} chance got from start to end")
    rows = _balance_rows(names, review)
    for label, figure in rows:
        if screen.draws:
            padded_label = text.ljust(text.clip(label, _LABEL_WIDTH), _LABEL_WIDTH)
            screen.line(f"{padded_label}{figure:>8}%")
        else:
            screen.say(f"{label.strip()}: {figure}%.")
    if any(abs(float(figure)) > 100 for _, figure in rows):
        screen.say("Luck can hand back a chance that was thrown away, so a total can pass 100%.")


def _balance_rows(names: Names, review: Review) -> list[tuple[str, str]]:
    """Return the label and the percentage of the start, of each change, and of the end."""
    changes = {
        "Luck of the deals": review.luck.deal,
        "Luck of the starters": review.luck.starter,
        _HIDDEN_CARDS: 0,
    }
    for seat in _seats_in_order(review):
        label = f"{names.whose(seat, opening=True)} choices"
        changes[label] = -review.stakes[seat] * review.errors[seat]
    if review.corrections:
        changes["Changes on the board"] = review.corrections
    start = round(100 * review.start, 1)
    end = round(100 * (review.result or 0), 1)
    percentages = {label: round(100 * change, 1) for label, change in changes.items()}
    # This row is whatever is left, so that it takes up the rounding and the column adds up.
    percentages[_HIDDEN_CARDS] = end - start - sum(percentages.values())
    return [
        ("At the start", f"{start:.1f}"),
        *((f"  {label}", columns.signed(change)) for label, change in percentages.items()),
        ("At the end", f"{end:.1f}"),
    ]


def _costliest(screen: Display, names: Names, review: Review, seat: int) -> None:
    """Explain a seat's worst errors, leaving out any choice that it never made alone."""
    choices = review.choices_of(seat)
    if not choices:
        return
    errors = [choice for choice in choices if choice.grade.is_error and choice.unaided]
    errors.sort(key=lambda choice: choice.grade.match_cost, reverse=True)
    how_many = _OWN_ERRORS_SHOWN if seat == review.seat else _OTHERS_ERRORS_SHOWN
    worst = errors[:how_many]
    whose = names.whose(seat, opening=True)
    screen.gap()
    if not worst:
        screen.say(f"{whose} {_what_was_graded(review, seat)} had no real mistake.")
        return
    screen.say(f"{whose} costliest {'choices' if len(worst) > 1 else 'choice'}")
    for choice in worst:
        choice_words.explain(screen, names, choice)


def _what_was_graded(review: Review, seat: int) -> str:
    """Return words for a seat's choices that claim no more than a written game lets be graded."""
    choices = review.choices_of(seat)
    stages = {choice.view.ask for choice in choices}
    if not review.is_written or (len(stages) > 1 and seat not in review.ungraded):
        return "play"
    if stages == {"discard"} and len(choices) == 1:
        return "discard"
    return text.plural(len(choices), "graded choice")


def _every_choice(screen: Display, names: Names, review: Review) -> None:
    """List every choice of every seat in a table, with the better one and the cost of an error."""
    name_width = max(screen.width - _WIDTH_BESIDE_A_NAME, _SHORTEST_NAME)
    rows = []
    for choice in review.choices:
        name = names[choice.view.seat]
        if screen.draws:
            name = text.clip(name.replace("Computer", "Cpu"), name_width)
        chosen = screen.cards(choice.grade.made.cards)
        if choice.helped:
            chosen += "?" if screen.draws else ", with help"
        better = screen.cards(choice.best_cards) if choice.grade.is_error else ""
        cost = reason_words.cost(choice.grade) if choice.grade.is_error else ""
        rows.append([choice.deal, name, chosen, better, cost])
    columns.show(screen, ["Deal", "", "Chose", "Better", "Cost"], rows, word_columns=4)
    if screen.draws and any(choice.helped for choice in review.choices):
        screen.say("? marks a choice made with help, or by someone else.")


def _miscounts(screen: Display, names: Names, review: Review) -> None:
    """List each hand or crib that was counted wrongly without help, with its cost under muggins."""
    miscounts = [miscount for miscount in review.miscounts if not miscount.helped]
    if miscounts:
        screen.gap()
        screen.say("Miscounts")
    for miscount in miscounts:
        showing = miscount.view.showing
        assert showing
        hand = f"{screen.cards(in_order(showing.cards))} with {screen.cards([showing.starter])}"
        screen.say(
            f"Deal {miscount.deal}: {names.whom(miscount.view.seat)} counted {hand} as "
            f"{miscount.claim.claimed}{narration.verdict(miscount.claim)}",
            first="  ",
            rest="    ",
            right=f"cost {miscount.cost:.1%}" if miscount.muggins else "",
        )
