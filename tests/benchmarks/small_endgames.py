"""The expert's last choice of a deal at three or four seats, beside a full count by the rules.

python -m tests.benchmarks.small_endgames PLAYERS POSITIONS SEED

Every other seat has one card left, so nobody else has a choice. Only the weights of the hidden
cards, and the chances before the next deal, are taken from the expert.
"""

import sys
from collections import Counter
from copy import copy
from functools import cache
from itertools import count, islice, product
from math import perm, prod, sqrt
from random import Random
from statistics import fmean, stdev

from cribbage.engine.expert import beliefs
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import HOLDINGS
from cribbage.engine.levels import choose
from cribbage.rules.cards import DECK, JACK, SUITLESS
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.scoring import pile_parts, show_points, total
from cribbage.rules.seats import round_from, side_count
from cribbage.rules.setup import Setup
from cribbage.rules.view import View

NEAR_THE_END = range(104, 119)


def endgames(players, seed, **rules):
    """Views in which no other hand can be a flush, from deals that the normal level plays."""
    random = Random(seed)
    for number in count():
        by_side = random.choices(NEAR_THE_END, k=side_count(players))
        scores = tuple(by_side[seat % len(by_side)] for seat in range(players))
        game = Game(Setup(f"{seed}/{number}", players, scores=scores, **rules))
        while game.ask in ("discard", "play"):
            view = game.view(game.waiting[0])
            others = [view.played_by(seat) for seat in range(players) if seat != view.seat]
            nearly_out = all(
                len(cards) == 3 and len({c.suit for c in cards}) > 1 for cards in others
            )
            if nearly_out and len(view.hand) == 2 and view.has_choice:
                yield view
            game.apply(Move(view.seat, view.ask, choose("normal", view)))


def hidden_cards(view):
    """For each other seat, the chance of each last card; and the chance of each crib."""
    believed = beliefs.infer(expert().data, view)
    jacks = [card for card in DECK if card.rank == JACK and card not in view.seen]
    by_seat = {}
    for place, belief in believed.by_place.items():
        chances = by_seat[round_from(view.dealer, view.players)[place]] = Counter()
        for held, weight in zip(belief.hands.held, belief.weight.tolist(), strict=True):
            (rank,) = HOLDINGS[held]
            alike = jacks if rank == JACK else [SUITLESS[rank]]
            chances.update(dict.fromkeys(alike, weight / len(alike)))
    return by_seat, believed.crib.tolist()


@cache
def before_deal(seat, dealer, scores):
    return expert().before_deal(View("discard", seat, dealer, scores, 121, ()))


def chance_after(view, start, card, last_cards, cribs):
    pegging, sides, steps = copy(start), side_count(view.players), []
    pegging.plays, pegging.gone = [], set(start.gone)
    pegging.held = [
        [last_cards[s]] if s in last_cards else [*view.hand] for s in range(view.players)
    ]
    while (seat := pegging.turn) is not None:
        played, card = pegging.play(seat, card or pegging.held[seat][0]), None
        steps += [(seat, total(pile_parts(played.pile)), False), (seat, played.last_card, True)]
    for seat in round_from(view.dealer, view.players):
        hand = view.kept if seat == view.seat else (*view.played_by(seat), last_cards[seat])
        steps.append((seat, show_points(hand, view.starter), False))
    scores = list(view.scores[:sides])
    for seat, points, is_go in steps:
        if not (is_go and view.stinkhole and scores[seat % sides] == view.target - 1):
            scores[seat % sides] += points
        if scores[seat % sides] >= view.target:
            return float(view.is_ally(seat))
    chance = 0
    for points, share in enumerate(cribs):
        after = [
            scores[s % sides] + points * (s % sides == view.dealer % sides)
            for s in range(view.players)
        ]
        if max(after) >= view.target:
            chance += share * view.own_crib
        else:
            chance += share * before_deal(view.seat, (view.dealer + 1) % view.players, tuple(after))
    return chance


def counted_chances(view):
    """By card: its chance of winning, over every way that the last cards can lie."""
    (by_seat, cribs), start = hidden_cards(view), view.pegging()
    unseen = Counter(card.rank for card in DECK if card not in view.seen)
    chances, whole = Counter(), 0
    for cards in product(*by_seat.values()):
        last_cards, ranks = dict(zip(by_seat, cards, strict=True)), Counter(c.rank for c in cards)
        weight = prod(by_seat[seat][card] for seat, card in last_cards.items())
        weight *= prod(perm(unseen[rank], n) / unseen[rank] ** n for rank, n in ranks.items())
        whole += weight
        for card in view.playable:
            chances[card] += weight * chance_after(view, start, card, last_cards, cribs)
    return {card: chance / whole for card, chance in chances.items()}


def main(players, positions, seed):
    errors, losses = [], []
    for view in islice(endgames(int(players), seed), int(positions)):
        slow, ratings = counted_chances(view), expert().rate_plays(view)
        errors.append(ratings[0].chances.win - slow[ratings[0].card])
        losses.append(max(slow.values()) - slow[ratings[0].card])
    sizes = [abs(error) for error in errors]
    for name, each in (("rated less counted", errors), ("its size", sizes), ("lost", losses)):
        print(f"{name}: {fmean(each):+.3%} ± {1.96 * stdev(each) / sqrt(len(each)):.3%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
