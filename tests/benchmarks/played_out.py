"""The expert's working beside deals played out through the rules, which share no code with it.

python -m tests.benchmarks.played_out PLAYERS POSITIONS DEALS SEED

Each position is a discard near the end. The unseen cards are dealt DEALS times, the best discard is
made, and the expert plays every seat to the end of the deal.
"""

import sys
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev

from cribbage.engine.expert.engine import expert
from cribbage.engine.levels import choose
from cribbage.rules import events
from cribbage.rules.cards import DECK
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import side_count
from cribbage.rules.setup import Setup

NEAR_THE_END = range(98, 121)


def dealt_round(view, random):
    """A game in which the view's seat holds its hand, and every other card is shuffled."""
    deck = [card for card in DECK if card not in view.hand]
    random.shuffle(deck)
    for number, card in enumerate(view.hand):
        deck.insert(view.place + number * view.players, card)
    setup = Setup("out", view.players, dealer=view.dealer, scores=view.scores)
    return Game(setup, deck=lambda *_: tuple(deck))


def one_deal(view, discard, level, random, discarder):
    """How it ended, and the points from each source, named as in the working."""
    game, figures = dealt_round(view, random), Counter()
    game.apply(Move(view.seat, "discard", discard))
    while not game.end and game.deal_number == 1:
        own = game.view(game.waiting[0])
        player = level if own.ask == "play" else discarder or level
        game.apply(Move(own.seat, own.ask, () if own.showing else choose(player, own)))
    scores = [event for event in game.events if isinstance(event, events.Score)]
    for score in scores:
        if score.source in ("play", "go"):
            side = (score.seat - view.seat) % side_count(view.players)
            figures[("our_pegging", "their_pegging", "third_pegging")[side]] += score.points
        elif score.source == "crib" or (score.source == "hand" and score.seat == view.seat):
            figures[score.source] += score.points
    if not game.end:
        figures["later"] = 1
        return figures
    who = "we" if view.is_ally(game.end.winner) else "they"
    how = "count" if scores[-1].source in ("hand", "crib") else "peg"
    figures[f"{who}_{how}"] = 1
    return figures


def played_out(view, discard, level, deals, random, discarder=None):
    """The mean of each figure."""
    totals = Counter()
    for _ in range(deals):
        totals.update(one_deal(view, discard, level, random, discarder))
    return Counter({name: total / deals for name, total in totals.items()})


def main(players, positions, deals, seed):
    players, random, gaps = int(players), Random(seed), []
    for number in range(int(positions)):
        by_side = random.choices(NEAR_THE_END, k=side_count(players))
        scores = tuple(by_side[seat % len(by_side)] for seat in range(players))
        view = Game(Setup(f"{seed}/{number}", players, scores=scores)).view(0)
        best = expert().working(view)[0]
        slow = played_out(view, best.rating.cards, "expert", int(deals), random)
        gaps.append({end: chance - slow[end] for end, chance in best.ends._asdict().items()})
    print(f"{players} players: the chance given less the share played out, with 95% intervals")
    for end in gaps[0]:
        each = [gap[end] for gap in gaps]
        print(f"{end}: {fmean(each):+.1%} ± {1.96 * stdev(each) / sqrt(len(each)):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
