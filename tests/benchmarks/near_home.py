"""Whether the expert's figures near home come true, at two seats.

python -m tests.benchmarks.near_home replies POSITIONS SEED
python -m tests.benchmarks.near_home leads POSITIONS SEED PLAYOUTS
python -m tests.benchmarks.near_home response POSITIONS SEED
python -m tests.benchmarks.near_home against DEALS SEED 'COMMAND'
"""

import shlex
import sys
from contextlib import closing
from functools import lru_cache
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev, variance

from msgspec.structs import replace

from cribbage.bots.program import Program
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.plays import play_out
from cribbage.engine.levels import choose
from cribbage.rules.cards import DECK, SUITLESS, unseen_cards, without
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup

LIKELY = 0.05
PONE, DEALER = 0, 1


def near_home(seed, least):
    for number in count():
        scores = tuple(Random(f"{seed}/{number}").choices(range(least, 121), k=2))
        yield Setup(f"{seed}/{number}", dealer=DEALER, scores=scores)


@lru_cache(maxsize=100_000)
def by_expert(view):
    return choose("expert", view)


def go_on(game, until, players=(by_expert, by_expert)):
    while not (game.end or until(game)):
        view = game.view(game.waiting[0])
        game.apply(Move(view.seat, view.ask, () if view.showing else players[view.seat](view)))
    return game


def leads(seed, least):
    """Games in which pone is about to choose a lead."""
    for setup in near_home(seed, least):
        game = go_on(Game(setup), lambda game: game.ask == "play")
        if game.ask == "play" and game.view(PONE).has_choice:
            yield game


def reply_gaps(view):
    """For each likely reply to the best lead: the `win` promised, less the best one card later."""
    lead = expert().working(view)[0]
    card = lead.rating.card
    for reply in lead.replies:
        left = view.needs(DEALER) - reply.points
        if reply.chance >= LIKELY and left > 0:
            pile = (card, SUITLESS[reply.card.rank])
            later = replace(
                view,
                hand=without(view.hand, [card]),
                pile=pile,
                plays=tuple(enumerate(pile)),
                scores=(view.scores[PONE], view.target - left),
            )
            yield reply.win - expert().rate_plays(later)[0].chances.win


def response_gains(game):
    """For pone, and then the dealer: what a search of every card gains against the model's play."""
    for seat in (PONE, DEALER):
        view = go_on(game, lambda game, seat=seat: game.waiting[0] == seat).view(seat)
        if game.end:
            yield 0
        else:
            by_model = play_out(expert().data, view, [WIN], searches=False).mean_win()
            yield expert().rate_plays(view)[0].chances.win - by_model


def played_out(game, playouts):
    """For each lead, its rating and its results. Every lead meets the same deals of the rest."""
    view, random = game.view(PONE), Random(game.setup.seed)
    rated = {rating.card.rank: rating for rating in expert().rate_plays(view)}
    results = {rating: [] for rating in rated.values()}
    for _ in range(playouts):
        theirs = random.sample(unseen_cards(view.seen), 6)
        dealt = zip((*view.hand, *view.discarded), theirs, strict=True)
        top = (*(card for pair in dealt for card in pair), view.starter)
        for rating, won in results.items():
            again = Game(game.setup, deck=lambda *_, top=top: (*top, *without(DECK, top)))
            again.apply(Move(PONE, "discard", view.discarded))
            go_on(again, lambda game: game.ask == "play").apply(Move(PONE, "play", rating.cards))
            go_on(again, lambda game: game.deal_number > 1)
            end = again.end
            won.append(end.winner == PONE if end else expert().before_deal(again.view(PONE)))
    return {rating.chances.win: won for rating, won in results.items()}


def squared_errors(game, playouts):
    """With the sampling noise taken out, so that one may be below 0."""
    by_lead = played_out(game, playouts).items()
    return [(win - fmean(won)) ** 2 - variance(map(float, won)) / playouts for win, won in by_lead]


def interval(values):
    return fmean(values), 1.96 * stdev(values) / sqrt(len(values))


def main(what, number, seed, more=""):
    number = int(number)
    if what == "replies":
        games = islice(leads(seed, 105), number)
        gaps = [100 * abs(gap) for game in games for gap in reply_gaps(game.view(PONE))]
        print(f"{len(gaps)} replies move by {fmean(gaps):.2f} points, and {max(gaps):.1f} at most")
    elif what == "leads":
        games = islice(leads(seed, 112), number)
        mean, margin = interval([fmean(squared_errors(game, int(more))) for game in games])
        rms, low, high = (100 * sqrt(max(mean + off, 0)) for off in (0, -margin, margin))
        print(f"{number} positions: {rms:.2f} points RMS ({low:.2f} to {high:.2f})")
    elif what == "response":
        by_seat = zip(*map(response_gains, islice(leads(seed, 105), number)), strict=True)
        for name, gains in zip(("pone", "the dealer"), by_seat, strict=True):
            print("{} gains {:.2%} ± {:.2%}".format(name, *interval(gains)))
    else:
        with closing(Program(shlex.split(more), 60)) as other:
            seated = {PONE: (by_expert, other.choose), DEALER: (other.choose, by_expert)}
            wins = [
                fmean(go_on(Game(s), lambda _: False, seated[at]).end.winner == at for at in seated)
                for s in islice(near_home(seed, 105), number)
            ]
        print("{} games: {:.2%} ± {:.2%}".format(2 * number, *interval(wins)))


if __name__ == "__main__":
    main(*sys.argv[1:])
