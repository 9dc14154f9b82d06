"""A player's own cards, under the numbers that choose them.

A screen that does not draw, such as a screen reader's, gets sentences in place of columns.
"""

from cribbage.rules.cards import in_order
from cribbage.rules.view import View
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display

_CARD_WIDTH = 6


def draw(screen: Display, view: View) -> None:
    """Show the hand in order, with each card's number, and mark any that would pass 31."""
    numbered = list(enumerate(in_order(view.hand), 1))
    if not screen.draws:
        for number, card in numbered:
            remark = "" if card in view.playable else ", over 31"
            screen.say(f"{number}, {screen.cards([card])}{remark}.")
        return
    numbers = "  "
    cards = "  "
    for number, card in numbered:
        numbers += f" {number}".ljust(_CARD_WIDTH)
        if card in view.playable:
            cards += text.ljust(f" {screen.cards([card])}", _CARD_WIDTH)
        else:
            cards += screen.paint(text.ljust(f"({screen.cards([card])})", _CARD_WIDTH), dim=True)
    legend = "( ) over 31" if len(view.playable) < len(view.hand) else ""
    screen.line(numbers)
    screen.line(cards + legend)


def positions(view: View, *cards: str) -> str:
    """Return the numbers to type so as to choose these cards."""
    numbered = enumerate(in_order(view.hand), 1)
    return " ".join(str(number) for number, card in numbered if card in cards)
