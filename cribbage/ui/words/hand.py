"""A player's own cards, under the numbers that choose them."""

from cribbage.rules.cards import in_order
from cribbage.rules.view import View
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen

_CELL = 6


def draw(screen: Screen, view: View) -> None:
    hand = in_order(view.hand)
    if not screen.draws:
        for position, card in enumerate(hand, 1):
            remark = "" if card in view.playable else ", over 31"
            screen.say(f"{position}, {screen.cards([card])}{remark}.")
        return
    cells = [
        text.ljust(f" {screen.cards([card])}", _CELL)
        if card in view.playable
        else screen.paint(text.ljust(f"({screen.cards([card])})", _CELL), dim=True)
        for card in hand
    ]
    key = "( ) over 31" if len(view.playable) < len(hand) else ""
    screen.line("  " + "".join(f" {position:<{_CELL - 1}}" for position in range(1, len(hand) + 1)))
    screen.line("  " + "".join(cells) + key)


def positions(view: View, *cards: str) -> str:
    """What to type to choose these cards."""
    return " ".join(str(at) for at, card in enumerate(in_order(view.hand), 1) if card in cards)
