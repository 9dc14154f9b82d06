"""The expert's ratings at any table, best first."""

from collections.abc import Sequence

from cribbage.engine.expert import discards, plays, three_or_four
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating, merit
from cribbage.rules.view import View


def rate_choices(view: View) -> Sequence[Rating]:
    return rate_discards(view) if view.ask == "discard" else rate_plays(view)


def rate_discards(view: View) -> list[DiscardRating]:
    rate = discards.rate if view.players == 2 else three_or_four.rate_discards
    return sorted(rate(view), key=merit, reverse=True)


def rate_plays(view: View) -> list[PlayRating]:
    rate = plays.rate if view.players == 2 else three_or_four.rate_plays
    return sorted(rate(view), key=merit, reverse=True)
