"""The expert's advice, from one seat's view alone."""

from typing import NamedTuple

from msgspec.structs import replace

from cribbage.engine.expert import choice
from cribbage.engine.ratings import DiscardRating, merit
from cribbage.rules.view import View


class DiscardAdvice(NamedTuple):
    ratings: list[DiscardRating]
    """Best first."""
    usual: DiscardRating | None
    """The choice at the start of a game, if the score has made another one better."""


def advise_discard(view: View) -> DiscardAdvice:
    ratings = choice.rate_discards(view)
    at_start = choice.rate_discards(replace(view, scores=(0,) * view.players))[0]
    usual = next(rating for rating in ratings if rating.discard == at_start.discard)
    return DiscardAdvice(ratings, usual if merit(usual) < merit(ratings[0]) else None)
