"""Hints, and the rankings of discards and plays."""

from collections.abc import Sequence

from cribbage.coach import grading
from cribbage.coach.reasons import comparison
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating
from cribbage.rules.view import View
from cribbage.ui.reports import position_words, reason_words, working_table
from cribbage.ui.terminal import columns
from cribbage.ui.terminal.columns import signed
from cribbage.ui.terminal.screen import Screen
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


def hint(screen: Screen, names: Names, view: View | None) -> None:
    screen.gap()
    if view is None:
        screen.say(_NO_CHOICE)
        return
    if view.ask == "show":
        screen.say(_HOW_TO_COUNT)
        return
    ratings = [option.rating for option in grading.work(view)]
    best = ratings[0].cards
    keys = f" (type {hand.positions(view, *best)})" if screen.has_keyboard else ""
    screen.say(
        f"Hint: {view.ask} {screen.cards(best)}{keys}. {why_best(screen, names, view, ratings)}"
    )
    if view.ask == "discard" or view.has_choice:
        if screen.draws:
            ranking(screen, view, ratings, _BEST_FEW if view.ask == "discard" else None)
        if screen.has_keyboard:
            screen.say("Type w for the working.")


def working(screen: Screen, view: View | None) -> None:
    """Behind the hint for this view."""
    if view is None or view.ask == "show":
        screen.say(_NO_CHOICE)
    else:
        working_table.for_the_best(screen, view, [option.rating for option in grading.work(view)])


def why_best(screen: Screen, names: Names, view: View, ratings: Sequence[Rating]) -> str:
    if not (compared := comparison.against_the_likeliest(view, ratings)):
        return "No other rank can be played."
    words = reason_words.why(screen, names, compared)
    as_good = comparison.as_good(view, ratings)
    if as_good and compared.match_cost >= grading.CLOSE_SHARE:
        verb = "Throwing" if view.ask == "discard" else "The"
        words += f" {verb} {screen.cards(as_good.cards)} is about as good."
    return words


def ranking(screen: Screen, view: View, ratings: Sequence[Rating], rows: int | None = None) -> None:
    """Choices that read alike, as those of a hand without suits can, are shown once."""
    distinct = [*{rating.cards: rating for rating in ratings}.values()][:rows]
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
    columns.show(screen, heads, cells, left=1 + ("Keep" in heads), mark_first=True)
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


def _figures(screen: Screen, view: View, rating: Rating, skunks: list[str]) -> dict[str, str]:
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


def analysis(
    screen: Screen, names: Names, view: View, ratings: Sequence[Rating], why: bool
) -> None:
    """All that `discard` and `peg` print."""
    best = ratings[0]
    position_words.heading(screen, names, view)
    ranking(screen, view, ratings)
    screen.gap()
    screen.say(
        f"Best: {view.ask} {screen.cards(best.cards)}. {why_best(screen, names, view, ratings)}"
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
        working_table.for_the_best(screen, view, ratings)


def as_json(
    screen: Screen, names: Names, view: View, ratings: Sequence[Rating]
) -> list[dict[str, object]]:
    """The best says why it beats the obvious choice, and each other why the best beats it."""
    options, for_the_best = [], why_best(screen, names, view, ratings)
    for rating in ratings:
        figures: dict[str, object] = dict(rating._asdict())
        if isinstance(rating, PlayRating):
            now = odds.points_now(view, rating.card)
            figures = {"card": rating.card, "now": now, "peg": rating.points}
        why = for_the_best
        if rating.cards != ratings[0].cards:
            because = reason_words.why(screen, names, grading.Grade(view, rating, ratings))
            why = f"The best is {screen.cards(ratings[0].cards)}. {because}"
        chances = {key: getattr(rating.chances, key) for key in ("win", "skunk", "skunked")}
        figures.pop("chances", None)
        figures |= chances | {"why": " ".join(why.split())}
        options.append(figures | _working_json(grading.Grade(view, rating, ratings)))
    return options


def _working_json(graded: grading.Grade) -> dict[str, object]:
    view = graded.view
    worked = grading.working_of(view, graded.made)
    figures: dict[str, object] = {"ends": worked.ends._asdict(), "parts": graded.parts._asdict()}
    if view.ask == "play" and view.players == 2:
        figures["replies"] = [
            {"reply": reply.card or "go", "chance": reply.chance, "win": reply.win}
            for reply in worked.replies
        ]
    return figures
