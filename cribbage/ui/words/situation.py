"""The lines above a player's hand, which give the pile, the starter, the crib and the score."""

from collections.abc import Sequence

from cribbage.rules.view import View
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import GLUE, Display
from cribbage.ui.words.names import Names

_LAST_STREET = 30
"""Once a side needs no more than this to win, what each needs is shown."""
_MOST_CELLS = 160
"""The lines may fill two rows of 80 columns, or four of 40."""
_NAME_WIDTHS = (20, 10, 6, 4)


def draw(screen: Display, names: Names, view: View) -> None:
    """Show the situation in a few lines, cutting the names ever shorter until it fits."""
    for name_width in _NAME_WIDTHS:
        short_names = names.shortened(name_width)
        lines = _folded(screen, short_names, view)
        widest_score = max(text.width(score) for score in _scores(short_names, view))
        if widest_score < screen.width and len(lines) <= _MOST_CELLS // screen.width:
            break
    for line in lines:
        screen.line(line)


def draw_cards_held(screen: Display, names: Names, view: View, seats: Sequence[int]) -> None:
    """Say on one line how many cards these seats have yet to play, cutting the names to fit."""
    for name_width in _NAME_WIDTHS:
        short_names = names.shortened(name_width)
        counts = [_name_and_count(short_names[seat], view.cards_left(seat)) for seat in seats]
        words = f"Cards left: {', '.join(counts)}."
        if len(seats) == 1:
            cards_held = text.plural(view.cards_left(seats[0]), "card")
            words = f"{short_names.does(seats[0], 'hold')} {cards_held}."
        if text.width(words) <= screen.width:
            break
    screen.say(words)


def _name_and_count(name: str, count: int) -> str:
    """Return `West 4`, or `Computer 2 (4)` where two numbers would run together."""
    return f"{name} ({count})" if name[-1].isdigit() else f"{name} {count}"


def sentences(screen: Display, names: Names, view: View) -> list[str]:
    """Return the situation in the play as one sentence for each fact, for a screen reader."""
    return [*_facts_of_the_play(screen, names, view), f"{', '.join(_scores(names, view))}."]


def _folded(screen: Display, names: Names, view: View) -> list[str]:
    """Return the situation as lines that fit. Only a pile may be split between two of them."""
    lines = []
    if view.ask == "play":
        pile, *other_facts = _facts_of_the_play(screen, names, view)
        facts = [pile, *(fact.replace(" ", GLUE) for fact in other_facts)]
        lines += text.fold(" ".join(facts), screen.width)
    scores = [score.replace(" ", GLUE) for score in _scores(names, view)]
    return lines + text.fold(", ".join(scores), screen.width)


def _facts_of_the_play(screen: Display, names: Names, view: View) -> list[str]:
    """Return a sentence each for the pile, the starter and whose crib it is."""
    assert view.starter
    pile = screen.cards(view.pile) if view.pile else "empty"
    return [
        f"Pile {pile}, count{GLUE}{view.count}.",
        f"Starter {screen.cards([view.starter])}.",
        f"{names.whose(view.dealer, opening=True)} crib.",
    ]


def is_near_the_end(view: View) -> bool:
    return view.target - max(view.scores) <= _LAST_STREET


def _scores(names: Names, view: View) -> list[str]:
    """Return each side's name and score and, near the end of the game, what it needs."""
    scores = []
    for side in names.sides:
        seat = side[0]
        score = f"{names.team(seat)} {view.scores[seat]}"
        if is_near_the_end(view):
            score += f" ({names.team_verb(seat, 'need')} {view.needs(seat)})"
        scores.append(score)
    return scores
