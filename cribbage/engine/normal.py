"""A sound player, who weighs hand and crib, and looks one reply ahead. It ignores the score."""

from cribbage.engine import odds
from cribbage.rules.cards import Card, Cards, in_order, unseen_cards
from cribbage.rules.view import View

_REPLY_WEIGHT = 0.75
"""A reply often gives something back, so it counts for less than its points."""
_HIGH_CARD = 0.02
"""Between equals, spend the high card and keep the low one for a go."""


def discard(view: View) -> Cards:
    """Return the discard with the best mean hand, plus or minus what it usually gives the crib."""
    starters = unseen_cards(view.hand)
    stake = odds.stake(view.seat, view.dealer, view.players)

    def worth(split: odds.Split) -> float:
        return odds.mean_show(split.keep, starters) + stake * odds.crib_mean(view, split.discard)

    return max(odds.splits(view.hand), key=worth).discard


def play(view: View) -> Card:
    """Return a card that pegs out, or else the one with most points less the risk of the reply."""

    def worth(card: Card) -> tuple[bool, float]:
        points = odds.points_now(view, card)
        risk = _REPLY_WEIGHT * odds.reply_cost(view, card)
        pegs_out = points >= view.needs(view.seat)
        return pegs_out, points - risk + _HIGH_CARD * card.value

    return max(in_order(view.playable), key=worth)
