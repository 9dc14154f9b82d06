"""Six ways to play that had no part in fitting the rating or in sizing its interval."""

from cribbage.coach.trials import level_style
from cribbage.engine import odds

SLIPS = 0.15
"""Of all choices: about five a game."""
TIRED_FROM = 90
"""From this hole on, one style stops taking care."""


def by_stage(discards, plays):
    return lambda view, *rest: (discards if view.ask == "discard" else plays)(view, *rest)


def best(_view, ratings, _random):
    return ratings[0].cards


def best_hand(_view, ratings, _random):
    return max(ratings, key=lambda rating: rating.hand).cards


def greedy(view, ratings, _random):
    return max(ratings, key=lambda rating: odds.points_now(view, rating.card)).cards


def highest_first(_view, ratings, _random):
    return max(ratings, key=lambda rating: rating.card.rank).cards


def slips(_view, ratings, random):
    return random.choice(ratings[:4] if random.random() < SLIPS else ratings[:1]).cards


def tires(view, ratings, random):
    style = level_style("easy") if view.scores[view.seat] >= TIRED_FROM else best
    return style(view, ratings, random)


def careless_as_pone(view, ratings, random):
    style = best if view.own_crib else level_style("easy")
    return style(view, ratings, random)


STYLES = {
    "keeps the best hand, whatever the crib": by_stage(best_hand, best),
    "takes every point on offer": by_stage(level_style("normal"), greedy),
    "plays its highest card first": by_stage(best, highest_first),
    "slips now and then": slips,
    "tires on fourth street": tires,
    "is careless as pone": careless_as_pone,
}
