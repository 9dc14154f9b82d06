"""A player's own cards, under the numbers that choose them.

A screen that does not draw, such as a screen reader's, gets sentences in place of columns.
"""

from typing import NamedTuple

from cribbage.rules.cards import SUITLESS, Card, Cards, in_order
from cribbage.rules.view import View
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display

_CARD_WIDTH = 6


class Marks(NamedTuple):
    """The cards to point out in a hand, while the player is choosing."""

    chosen: Cards = ()
    doubtful: Cards = ()
    """The cards that may be meant, if the player will have to be asked."""


NO_MARKS = Marks()


def draw(screen: Display, view: View, by_rank: bool = False, marks: Marks = NO_MARKS) -> None:
    """Show the hand in order, with its `marks`, and with brackets round any card that passes 31.

    Each card has the number of its position, unless the player chooses cards `by_rank`.
    """
    numbered = list(enumerate(in_order(view.hand), 1))
    if not screen.draws:
        for number, card in numbered:
            opening = "" if by_rank else f"{number}, "
            remark = "" if card in view.playable else ", over 31"
            screen.say(f"{opening}{screen.cards([card])}{remark}.")
        return
    numbers = "  "
    cards = "  "
    # A hand that was given without suits may have two cards alike, of which only one is chosen.
    yet_to_mark = list(marks.chosen)
    for number, card in numbered:
        numbers += f" {number}".ljust(_CARD_WIDTH)
        label = screen.cards([card])
        if card not in view.playable:
            label = screen.paint(f"({label})", dim=True)
        elif card in yet_to_mark:
            yet_to_mark.remove(card)
            label = f"[{label}]"
        elif card in marks.doubtful:
            label = f" {label}?"
        else:
            label = f" {label}"
        cards += text.ljust(label, _CARD_WIDTH)
    legend = "( ) over 31" if len(view.playable) < len(view.hand) else ""
    if not by_rank:
        screen.line(numbers)
    screen.line(cards + legend)


def what_to_type(view: View, *cards: Card, by_rank: bool = False) -> str:
    """Return what chooses these cards: their positions or, for a player `by_rank`, their names."""
    if by_rank:
        return " ".join(_shortest_name(card, view.hand) for card in in_order(cards))
    numbered = enumerate(in_order(view.hand), 1)
    return " ".join(str(number) for number, card in numbered if card in cards)


def _shortest_name(card: Card, hand: Cards) -> str:
    """Return a card's rank, with its suit only if the hand has another card of that rank."""
    ranks_held = [held.rank for held in hand]
    named = card if ranks_held.count(card.rank) > 1 else SUITLESS[card.rank]
    return named.label.lower()
