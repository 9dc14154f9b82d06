"""Hints, and the table of discards."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating, PlayRating
from cribbage.rules.cards import Card
from cribbage.rules.scoring import pile_parts
from cribbage.rules.view import View
from cribbage.ui.game import counting, hand
from cribbage.ui.game.names import Names
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen

if TYPE_CHECKING:
    from cribbage.coach.hints import DiscardAdvice

_BEST_FEW = 3
_WIDE = 70
_HOW_TO_COUNT = (
    "Take the four cards with the starter. Count the fifteens and pairs (2 each), then runs, "
    "a flush, and nobs."
)


def hint(screen: Screen, names: Names, view: View | None) -> None:
    screen.gap()
    if view is None:
        screen.say("There are no cards to choose just now.")
    elif view.ask == "show":
        screen.say(_HOW_TO_COUNT)
    elif view.ask == "discard":
        _hint_discard(screen, view)
    else:
        _hint_play(screen, names, view)


def _hint_discard(screen: Screen, view: View) -> None:
    from cribbage.coach import hints  # It loads numpy.

    advice = hints.advise_discard(view)
    best = advice.ratings[0]
    screen.say(
        f"Hint: discard {screen.cards(best.discard)} (type {hand.positions(view, *best.discard)}). "
        f"The four that you keep average {best.hand:.1f} in the show."
    )
    discard_table(screen, view, advice, _BEST_FEW)


def discard_table(screen: Screen, view: View, advice: "DiscardAdvice", rows: int | None) -> None:
    wide, rated = screen.width >= _WIDE, advice.ratings[0].win is not None

    def row(mark: str, thrown: str, kept: str, *figures: str) -> None:
        """A narrow screen has no room for the keep, or its least and most."""
        widths = (6, 6, 6, 6, 9, 7, 8) if wide else (0, 5, 0, 5, 6, 6, 7)
        shown = zip(figures[: 6 + rated], widths, strict=False)
        cells = "".join(f"{figure:>{size}}" for figure, size in shown if size)
        screen.line(f"{mark} {thrown:7}{f'  {kept:15}' if wide else ''}{cells}")

    if wide:
        screen.line(" " * 27 + "------ Hand -----")
    mean, pegging = ("mean", "Pegging") if wide else ("Hand", "Peg")
    row(" ", "Discard", "Keep", "least", mean, "most", "Crib", pegging, "Net", "Win")
    distinct = {rating.discard: rating for rating in advice.ratings}.values()
    for place, rating in enumerate([*distinct][:rows]):
        figures = (f"{rating.least}", f"{rating.hand:.1f}", f"{rating.most}", f"{rating.crib:.1f}")
        cards = screen.cards(rating.discard), screen.cards(rating.keep)
        sums = signed(rating.peg), signed(rating.points), _worth(rating)
        row(" " if place else "*", *cards, *figures, *sums)
    crib = "for" if view.own_crib else "against"
    screen.say(
        f"* is the best. The crib counts {crib} you, {pegging} is yours less theirs, "
        f"and Net is the sum in points.{' Win is your chance of winning the game.' * rated}"
    )
    if usual := advice.usual:
        screen.say(
            f"The score changes the choice here. The usual discard is "
            f"{screen.cards(usual.discard)}, which wins {_worth(usual)}."
        )


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}"


def _worth(rating: DiscardRating | PlayRating) -> str:
    return signed(rating.points) if rating.win is None else f"{rating.win:.1%}"


def _hint_play(screen: Screen, names: Names, view: View) -> None:
    from cribbage.engine.expert import choice  # It loads numpy.

    ratings = choice.rate_plays(view)
    card = ratings[0].card
    words = [f"Hint: play {screen.cards([card])} (type {hand.positions(view, card)})."]
    if len(view.playable) == 1:
        words.append("It is the only card that you can play.")
    if parts := pile_parts((*view.pile, card)):
        words.append(f"It pegs {text.listed([counting.call(part) for part in parts])}.")
    wins = odds.points_now(view, card) >= view.needs(view.seat)
    words.append("That wins the game." if wins else _danger(names, view, card))
    screen.say(" ".join(words))
    if view.has_choice and not wins:
        _play_table(screen, ratings)


def _danger(names: Names, view: View, card: Card) -> str:
    seat = odds.next_player(view)
    if seat is None or not (openings := replies(view, card)):
        return "No reply can peg on it."
    who = "Your partner" if view.is_ally(seat) else f"The danger: {names.whom(seat)}"
    return f"{who} could peg {openings}."


def replies(view: View, card: Card) -> str:
    """`2 with a 5, or 3 with a 6`: what the next card could peg after `card`."""
    ranked = sorted(odds.replies(view, card).items(), key=lambda reply: -reply[1])
    ways = []
    for points, group in groupby(ranked, key=lambda reply: reply[1]):
        ranks = text.listed([reply.label for reply, _ in group], "or")
        ways.append(f"{points} with {'an' if ranks[0] in 'A8' else 'a'} {ranks}")
    return ", or ".join(ways)


def _play_table(screen: Screen, ratings: Sequence[PlayRating]) -> None:
    rated = ratings[0].win is not None
    screen.line("  Card  Pegging" + "     Win" * rated)
    for place, rating in enumerate(ratings):
        cells = f"{screen.cards([rating.card]):4}{signed(rating.points):>9}"
        screen.line(f"{' ' if place else '*'} {cells}" + f"{_worth(rating):>8}" * rated)
    screen.say("Pegging is yours less theirs, on average, to the end of the play.")
