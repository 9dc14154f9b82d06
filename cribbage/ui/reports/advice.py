"""Hints, and the rankings of discards and plays.

A screen that does not draw, such as a screen reader's, gets sentences in place of tables.
"""

from collections.abc import Sequence

from cribbage.coach import grading
from cribbage.coach.chances import clamped, percent
from cribbage.coach.grading import Grade
from cribbage.coach.reasons.tempting import against_the_tempting
from cribbage.engine import odds
from cribbage.engine.ratings import PlayRating, Rating
from cribbage.rules.view import View
from cribbage.ui.reports import legends, position_words, reason_words, working_table
from cribbage.ui.terminal import columns
from cribbage.ui.terminal.columns import signed
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import hand
from cribbage.ui.words.names import Names

_DISCARDS_IN_A_HINT = 3
_WIDTH_OF_FULL_RANKING = 78
_LIKELY_SKUNK = 0.1
"""A skunk that is less likely than this does not bear on a choice."""
_SOME_SKUNK = 0.01
"""Choices whose chances of a skunk are closer than this are alike in that."""
_NO_CHOICE = "There are no cards to choose just now."
_HOW_TO_COUNT = (
    "Take the four cards with the starter. Count the fifteens and pairs (2 each), then runs, "
    "a flush, and nobs."
)


def hint(screen: Display, view: View | None, by_rank: bool = False) -> None:
    """Say what the expert would do in this view and why, with a short ranking where it helps.

    A player who chooses cards `by_rank` is told to type their names, and any other their positions.
    """
    screen.gap()
    if view is None:
        screen.say(_NO_CHOICE)
        return
    if view.ask == "show":
        screen.say(_HOW_TO_COUNT)
        return
    ratings = _ratings_with_workings(view)
    best = ratings[0].cards
    to_type = hand.what_to_type(view, *best, by_rank=by_rank)
    keys = f" (type {to_type})" if screen.has_keyboard else ""
    tempting = against_the_tempting(view, ratings)
    screen.say(f"Hint: {view.ask} {screen.cards(best)}{keys}. {_why_not(screen, tempting)}")
    if not tempting:
        return
    is_legend_left_out = False
    if screen.draws:
        if view.ask == "discard":  # There are too many to list, but the reason names this one.
            ratings = [*ratings[:_DISCARDS_IN_A_HINT], tempting.made]
        ranking(screen, view, ratings)
        is_legend_left_out = not _explain_ranking(screen, view, ratings)
    if is_legend_left_out:
        screen.say("Type w for more figures, or i for what the columns mean.")
    elif screen.has_keyboard:
        screen.say("Type w for more figures.")


def working(screen: Display, view: View | None) -> None:
    """Show the figures behind the hint for this view."""
    if view is None or view.ask == "show":
        screen.say(_NO_CHOICE)
    else:
        ratings = _ratings_with_workings(view)
        working_table.show(screen, Grade(view, ratings[0], ratings))


def _ratings_with_workings(view: View) -> list[Rating]:
    """Rate every choice by way of its working, which the reason will need in any case."""
    return [option.rating for option in grading.workings(view)]


def why_best(screen: Display, view: View, ratings: Sequence[Rating]) -> str:
    """Return the reason that the best choice beats the one that would tempt a person."""
    return _why_not(screen, against_the_tempting(view, ratings))


def _why_not(screen: Display, tempting: Grade | None) -> str:
    """Return the reason against the tempting choice. There is none if every card is alike."""
    return reason_words.why(screen, tempting) if tempting else "No other rank can be played."


def verdict(screen: Display, graded: Grade) -> str:
    """Return what to say of a player's own choice: that it is right, or what it costs and why."""
    chosen = screen.cards(graded.made.cards)
    if graded.is_error:
        return f"{chosen} costs {reason_words.cost(graded)}. {reason_words.better(screen, graded)}"
    if graded.is_decided:
        return f"Right. {reason_words.why(screen, graded)}"
    if graded.match_cost:
        return f"Right: {chosen} is about as good as {screen.cards(graded.best.cards)}."
    return f"Right. {why_best(screen, graded.view, graded.ratings)}"


def ranking(screen: Display, view: View, ratings: Sequence[Rating]) -> None:
    """Show a table of choices, best first."""
    # Choices that read alike, as those of a hand without suits can, are shown once.
    distinct = {rating.cards: rating for rating in ratings}.values()
    rows = [_cells(screen, view, rating) for rating in distinct]
    heads = _heads(screen, view, _skunk_column(ratings))
    columns.show(
        screen,
        heads,
        [[row[head] for head in heads] for row in rows],
        word_columns=2 if "Keep" in heads else 1,
        star_first_row=True,
    )


def _explain_ranking(screen: Display, view: View, ratings: Sequence[Rating]) -> bool:
    """Explain any of a ranking's columns that are new, and return whether there were some."""
    heads = _heads(screen, view, _skunk_column(ratings))
    legend = legends.for_ranking(screen, heads, view.own_crib)
    if legend:
        screen.say(legend)
    return bool(legend)


def _skunk_column(ratings: Sequence[Rating]) -> list[str]:
    """Return the head of one more column if a skunk, given or suffered, bears on the choice."""
    if _bears_on_the_choice([rating.chances.skunk or 0 for rating in ratings], ratings):
        return ["Skunk"]
    if _bears_on_the_choice([rating.chances.skunked or 0 for rating in ratings], ratings):
        return ["Skunked"]
    return []


def _bears_on_the_choice(skunk_chances: list[float], ratings: Sequence[Rating]) -> bool:
    """Say whether a skunk is likely, and the choice does more to its chance than to the win's."""
    wins = [rating.chances.win for rating in ratings]
    effect_on_win = max(wins) - min(wins)
    effect_on_skunk = max(skunk_chances) - min(skunk_chances)
    is_likely = max(skunk_chances) >= _LIKELY_SKUNK
    return is_likely and effect_on_skunk >= max(effect_on_win, _SOME_SKUNK)


def _heads(screen: Display, view: View, skunk_column: list[str]) -> list[str]:
    """Return the heads of a ranking's columns. A narrow screen gets only those that matter most."""
    is_narrow = screen.draws and screen.width < _WIDTH_OF_FULL_RANKING
    if view.ask == "play":
        heads = ["Card", "Now", "Peg"]
    elif not is_narrow:
        heads = ["Discard", "Keep", "Least", "Hand", "Most", "Crib", "Peg", "Net"]
    elif skunk_column:
        heads = ["Discard", "Net"]
    else:
        heads = ["Discard", "Hand", "Crib", "Peg", "Net"]
    return [*heads, "Win", *skunk_column]


def _cells(screen: Display, view: View, rating: Rating) -> dict[str, str]:
    """Return all that a ranking might show of one choice, by the head of its column."""
    chances = {
        "Win": percent(rating.chances.win),
        "Skunk": percent(rating.chances.skunk or 0),
        "Skunked": percent(rating.chances.skunked or 0),
    }
    if isinstance(rating, PlayRating):
        return chances | {
            "Card": screen.cards(rating.cards),
            "Now": str(odds.points_now(view, rating.card)),
            "Peg": signed(rating.points),
        }
    return chances | {
        "Discard": screen.cards(rating.discard),
        "Keep": screen.cards(rating.keep),
        "Least": str(rating.least),
        "Hand": f"{rating.hand:.1f}",
        "Most": str(rating.most),
        "Crib": f"{rating.crib:.1f}",
        "Peg": signed(rating.peg),
        "Net": signed(rating.points),
    }


def analysis(screen: Display, names: Names, graded: Grade, was_chosen: bool, why: bool) -> None:
    """Show all that `cribbage discard` and `cribbage peg` print, with the working if `why`.

    If `was_chosen`, `graded` is the player's own choice, and is judged. Otherwise it is the best.
    """
    view = graded.view
    position_words.heading(screen, names, view)
    ranking(screen, view, graded.ratings)
    _explain_ranking(screen, view, graded.ratings)
    screen.gap()
    if not was_chosen:
        reason = why_best(screen, view, graded.ratings)
        screen.say(f"Best: {view.ask} {screen.cards(graded.best.cards)}. {reason}")
    elif graded.is_error and why:
        screen.say(legends.with_cost_explained(screen, verdict(screen, graded)))
    else:
        screen.say(verdict(screen, graded))
    _tell_of_skunks(screen, view, graded.ratings)
    if why:
        working_table.show(screen, graded)


def _tell_of_skunks(screen: Display, view: View, ratings: Sequence[Rating]) -> None:
    """Give any chance of a skunk that bears on the choice, and any better way to escape one."""
    best = ratings[0]
    skunked = best.chances.skunked or 0
    column = _skunk_column(ratings)
    if "Skunk" in column:
        screen.say(f"After it, you give a skunk {percent(best.chances.skunk or 0, 0)} of the time.")
    elif "Skunked" in column:
        screen.say(f"After it, you are skunked {percent(skunked, 0)} of the time.")

    safest = min(ratings, key=lambda rating: rating.chances.skunked or 0)
    least_risk = safest.chances.skunked or 0
    if skunked >= _LIKELY_SKUNK and least_risk < skunked - _SOME_SKUNK:
        cards = screen.cards(safest.cards)
        screen.say(f"To escape the skunk, {view.ask} {cards}: {percent(least_risk, 0)}.")


def as_json(screen: Display, graded: Grade, was_chosen: bool) -> list[dict[str, object]]:
    """Return every choice as `discard --json` and `peg --json` list them, best first.

    If `was_chosen`, `graded` is the player's own choice, and is marked. Otherwise it is the best.
    """
    options = []
    for rating in graded.ratings:
        option = Grade(graded.view, rating, graded.ratings)
        verdict_keys = {
            "why": " ".join(_reason_for(screen, option, graded).split()),  # With plain spaces.
            "chose": was_chosen and rating is graded.made,
        }
        options.append(_rating_json(graded.view, rating) | verdict_keys | _working_json(option))
    return options


def _reason_for(screen: Display, option: Grade, chosen: Grade) -> str:
    """Return why the best choice beats this option.

    The best itself is set beside the one chosen or, if that is the best, beside the tempting one.
    """
    best = option.best.cards
    if option.made.cards != best:
        return reason_words.why(screen, option)
    if chosen.made.cards != best:
        return reason_words.why(screen, chosen)
    return why_best(screen, option.view, option.ratings)


def _rating_json(view: View, rating: Rating) -> dict[str, object]:
    """Return a choice's cards, its mean points and its chances, under their keys in JSON."""
    figures: dict[str, object]
    if isinstance(rating, PlayRating):
        now = odds.points_now(view, rating.card)
        figures = {"card": rating.card, "now": now, "peg": rating.points}
    else:
        figures = rating._asdict()
        del figures["chances"]
    for outcome in ("win", "skunk", "skunked"):
        chance = getattr(rating.chances, outcome)
        figures[outcome] = None if chance is None else clamped(chance)
    return figures


def _working_json(graded: Grade) -> dict[str, object]:
    """Return how the deal may end after a choice, the parts of its cost, and any replies to it."""
    view = graded.view
    worked = grading.working_of(view, graded.made)
    ends = {way: clamped(chance) for way, chance in worked.ends._asdict().items()}
    figures: dict[str, object] = {"ends": ends, "parts": graded.parts._asdict()}
    if view.ask == "play" and view.players == 2:
        figures["replies"] = [
            {
                "reply": reply.card or "go",
                "chance": clamped(reply.chance),
                "win": clamped(reply.win),
            }
            for reply in worked.replies
        ]
    return figures
