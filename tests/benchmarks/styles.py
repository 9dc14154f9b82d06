"""Eight ways to play that the rating was not fitted to."""

from msgspec.structs import replace

from cribbage.coach.trials import level_style
from cribbage.engine import odds
from cribbage.engine.levels import choose
from cribbage.rules import json_form
from cribbage.rules.cards import Card
from tests.benchmarks import baseline_bot

BLUNDERS = 0.04
"""Of all choices: a little more than one a game."""


def by_stage(discards, plays):
    return lambda view, *rest: (discards if view.ask == "discard" else plays)(view, *rest)


def best(_view, ratings, _random):
    return ratings[0].cards


def most_points(_view, ratings, _random):
    return max(ratings, key=lambda rating: rating.points).cards


def rare_blunder(_view, ratings, random):
    return ratings[-1 if random.random() < BLUNDERS else 0].cards


def baseline(view, _ratings, _random):
    return tuple(map(Card, baseline_bot.answer(json_form.bot_request(view))))


def as_if_dealer(view, _ratings, _random):
    return choose("normal", replace(view, dealer=view.seat))


def timid(view, ratings, _random):
    return min(ratings, key=lambda rating: odds.reply_cost(view, rating.card)).cards


def second_best_half_the_time(_view, ratings, random):
    return random.choice(ratings[:2]).cards


STYLES = {
    "discards well, pegs badly": by_stage(best, level_style("easy")),
    "discards badly, pegs well": by_stage(level_style("easy"), best),
    "ignores the score": most_points,
    "blunders rarely but hugely": rare_blunder,
    "the baseline bot": baseline,
    "treats every crib as its own": by_stage(as_if_dealer, level_style("normal")),
    "pegs only for safety": by_stage(level_style("normal"), timid),
    "often takes the second best": second_best_half_the_time,
}
