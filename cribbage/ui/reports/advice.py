"""Hints, and the rankings of discards and plays."""

from collections.abc import Sequence

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.coach.reasons.comparison import against_the_tempting
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating
from cribbage.rules.view import View
from cribbage.ui.reports import position_words, reason_words, working_table
from cribbage.ui.terminal import columns
from cribbage.ui.terminal.columns import signed
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import hand
from cribbage.ui.words.names import Names

_BEST_FEW = 3
_WIDE = 78
_LIKELY_SKUNK = 0.1
"""From this chance on, a ranking shows the skunk in place of figures that then matter less."""
_SOME_SKUNK = 0.01
_NO_CHOICE = "There are no cards to choose just now."
_HOW_TO_COUNT = (
    "Take the four cards with the starter. Count the fifteens and pairs (2 each), then runs, "
    "a flush, and nobs."
)


def hint(screen: Display, view: View | None) -> None:
    screen.gap()
    if view is None:
        screen.say(_NO_CHOICE)
        return
    if view.ask == "show":
        screen.say(_HOW_TO_COUNT)
        return
    ratings = [option.rating for option in grading.workings(view)]
    best = ratings[0].cards
    keys = f" (type {hand.positions(view, *best)})" if screen.has_keyboard else ""
    screen.say(f"Hint: {view.ask} {screen.cards(best)}{keys}. {why_best(screen, view, ratings)}")
    if compared := against_the_tempting(view, ratings):
        if screen.draws:
            few = [*ratings[:_BEST_FEW], compared.made] if view.ask == "discard" else ratings
            ranking(screen, view, few)
        if screen.has_keyboard:
            screen.say("Type w for the working.")


def working(screen: Display, view: View | None) -> None:
    """Behind the hint for this view."""
    if view is None or view.ask == "show":
        screen.say(_NO_CHOICE)
    else:
        ratings = [option.rating for option in grading.workings(view)]
        working_table.show(screen, Grade(view, ratings[0], ratings))


def why_best(screen: Display, view: View, ratings: Sequence[Rating]) -> str:
    compared = against_the_tempting(view, ratings)
    return reason_words.why(screen, compared) if compared else "No other rank can be played."


def verdict(screen: Display, graded: Grade) -> str:
    """On a player's own choice."""
    chosen, best = screen.cards(graded.made.cards), screen.cards(graded.best.cards)
    if graded.is_error:
        return f"{chosen} costs {reason_words.cost(graded)}. {reason_words.better(screen, graded)}"
    if graded.is_decided:
        return f"Right. {reason_words.why(screen, graded)}"
    if graded.match_cost:
        return f"Right: {chosen} is about as good as {best}."
    return f"Right. {why_best(screen, graded.view, graded.ratings)}"


def ranking(screen: Display, view: View, ratings: Sequence[Rating]) -> None:
    """Choices that read alike, as those of a hand without suits can, are shown once."""
    distinct = {rating.cards: rating for rating in ratings}.values()
    skunks = _skunks(ratings)
    figures = [_figures(screen, view, rating, skunks) for rating in distinct]
    heads = list(figures[0])
    if screen.draws and screen.width < _WIDE:
        unwanted = {
            "Keep",
            "Least",
            "Most",
            *(("Hand", "Crib", "Peg") if skunks and view.ask == "discard" else ()),
        }
        heads = [head for head in heads if head not in unwanted]
    cells = [[row[head] for head in heads] for row in figures]
    columns.show(screen, heads, cells, word_columns=1 + ("Keep" in heads), star_first_row=True)
    crib = f"The crib counts {'for' if view.own_crib else 'against'} you."
    meanings = {
        "Hand": "Hand and Crib are averages.",
        "Crib": crib,
        "Peg": "Peg is your pegging less theirs.",
        "Net": "Net is the sum in points." if "Peg" in heads else "Net is in points.",
        "Win": "Win is your chance of winning the game.",
        "Skunk": "Skunk is your chance of giving one.",
        "Skunked": "Skunked is the chance that you will be.",
    }
    best = "* is the best." if screen.draws else "The first is the best."
    screen.say(" ".join([best, *(words for head, words in meanings.items() if head in heads)]))


def _skunks(ratings: Sequence[Rating]) -> list[str]:
    chances = {"Skunk": ratings[0].chances.skunk, "Skunked": ratings[0].chances.skunked}
    likelier = max(chances, key=lambda head: chances[head] or 0)
    return [likelier] if (chances[likelier] or 0) >= _LIKELY_SKUNK else []


def _figures(screen: Display, view: View, rating: Rating, skunks: list[str]) -> dict[str, str]:
    if isinstance(rating, DiscardRating):
        own = {
            "Discard": screen.cards(rating.discard),
            "Keep": screen.cards(rating.keep),
            "Least": f"{rating.least}",
            "Hand": f"{rating.hand:.1f}",
            "Most": f"{rating.most}",
            "Crib": f"{rating.crib:.1f}",
            "Peg": signed(rating.peg),
            "Net": signed(rating.points),
        }
    else:
        now = odds.points_now(view, rating.card)
        own = {"Card": screen.cards(rating.cards), "Now": f"{now}", "Peg": signed(rating.points)}
    chances = {head: f"{getattr(rating.chances, head.lower()):.1%}" for head in ("Win", *skunks)}
    return own | chances


def analysis(screen: Display, names: Names, chosen: Grade, was_chosen: bool, why: bool) -> None:
    """All that `discard` and `peg` print. Unless a choice was given, it is the best."""
    view, ratings, best = chosen.view, chosen.ratings, chosen.best
    position_words.heading(screen, names, view)
    ranking(screen, view, ratings)
    screen.gap()
    if was_chosen:
        screen.say(
            verdict(screen, chosen) + (f" {grading.COST_EXPLAINED}" if chosen.is_error else "")
        )
    else:
        screen.say(
            f"Best: {view.ask} {screen.cards(best.cards)}. {why_best(screen, view, ratings)}"
        )
    skunk, skunked = best.chances.skunk or 0, best.chances.skunked or 0
    chances = []
    if skunk >= _SOME_SKUNK:
        chances.append(f"give a skunk {skunk:.0%} of the time")
    if skunked >= _SOME_SKUNK:
        chances.append(f"are skunked {skunked:.0%} of the time")
    if chances:
        screen.say(f"After it, you {', and '.join(chances)}.")
    safest = min(ratings, key=lambda rating: rating.chances.skunked or 0)
    if skunked >= _LIKELY_SKUNK and (least := safest.chances.skunked or 0) < skunked - _SOME_SKUNK:
        screen.say(f"To escape the skunk, {view.ask} {screen.cards(safest.cards)}: {least:.0%}.")
    if why:
        working_table.show(screen, chosen)


def as_json(screen: Display, chosen: Grade, was_chosen: bool) -> list[dict[str, object]]:
    """The best says why it beats the one chosen, or else the tempting one. Each other says why the
    best beats it."""
    view, ratings, options = chosen.view, chosen.ratings, []
    is_best = chosen.made.cards == chosen.best.cards
    for_the_best = why_best(screen, view, ratings) if is_best else reason_words.why(screen, chosen)
    for rating in ratings:
        figures: dict[str, object] = dict(rating._asdict())
        if isinstance(rating, PlayRating):
            now = odds.points_now(view, rating.card)
            figures = {"card": rating.card, "now": now, "peg": rating.points}
        graded, why = Grade(view, rating, ratings), for_the_best
        if rating.cards != ratings[0].cards:
            why = reason_words.why(screen, graded)
        chances = {key: getattr(rating.chances, key) for key in ("win", "skunk", "skunked")}
        figures.pop("chances", None)
        figures |= chances | {"why": " ".join(why.split())}
        figures["chose"] = was_chosen and rating is chosen.made
        options.append(figures | _working_json(graded))
    return options


def _working_json(graded: Grade) -> dict[str, object]:
    view = graded.view
    worked = grading.working_of(view, graded.made)
    figures: dict[str, object] = {"ends": worked.ends._asdict(), "parts": graded.parts._asdict()}
    if view.ask == "play" and view.players == 2:
        figures["replies"] = [
            {"reply": reply.card or "go", "chance": reply.chance, "win": reply.win}
            for reply in worked.replies
        ]
    return figures
