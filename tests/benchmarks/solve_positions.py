"""Solves deals that did not teach the expert, and prints positions from them for `solved_plays`.

python -m tests.benchmarks.solve_positions DEALS POSITIONS SEED [first|later] > FILE

It prints so many positions from each deal, among the first four cards or the later ones. Each side
needs 12 or less. Nobody has a flush, and nobody's discard is known to the solution.
"""

import json
import shlex
import sys
from random import Random

import numpy as np

from cribbage.engine.expert import priors
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import KEEPS, PASS, rank_sets
from cribbage.engine.generate.solver.scores_to_solve import Problem, for_teaching
from cribbage.rules.cards import DECK, JACK, RANKS
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import pile_parts, show_points, total

GREATEST_NEED = 12
SLIP = 0.05
"""So many of the cards that lead to a position are played at random, and the rest perfectly."""
TRIES = 200


def untaught_problems(count, random):
    every = [
        Problem(pone_needs, dealer_needs, starter)
        for pone_needs in range(1, GREATEST_NEED + 1)
        for dealer_needs in range(1, GREATEST_NEED + 1)
        for starter in range(len(RANKS))
    ]
    taught = set(for_teaching())
    return random.sample([problem for problem in every if problem not in taught], count)


def dealt(ranks, deck):
    """Take a card of each rank from the shuffled deck. It may raise StopIteration."""
    cards = []
    for rank in ranks:
        cards.append(next(card for card in deck if card.rank == rank))
        deck.remove(cards[-1])
    return cards


def likely_throw(lessons, place, keep, random):
    needs = lessons.needs.tolist()
    needs[1] += 2 * int(lessons.starter == JACK)
    unseen = tuple(4 - (rank == lessons.starter) for rank in range(len(RANKS)))
    chances = priors.prior(expert().data, 2, place, tuple(needs), unseen).chances[keep]
    return random.choices(rank_sets(2), chances)[0]


def as_case(lessons, row, random):
    """Give suits and a discard to one of the solution's choices. None if they do not fit."""
    history = [action for action in lessons.history[row].tolist() if action >= 0]
    place = len(history) % 2
    keep = lessons.keep[row]
    their_ranks = [action for action in history[1 - place :: 2] if action != PASS]
    deck = random.sample(DECK, len(DECK))
    try:
        (starter,) = dealt([lessons.starter], deck)
        hand = dealt(KEEPS[keep], deck)
        theirs = dealt(their_ranks, deck)
        discard = dealt(likely_throw(lessons, place, keep, random), deck)
    except StopIteration:
        return None
    looks_like_a_flush = len(theirs) > 1 and len({card.suit for card in theirs}) == 1
    if looks_like_a_flush or show_points(hand, starter) != lessons.points[place, keep]:
        return None

    # Kings stand in for their hidden cards, so that they say go wherever they really did.
    hands = {place: hand, 1 - place: [*theirs, *[DECK[-1]] * (4 - len(theirs))]}
    pegging = Pegging([hands[0], hands[1]], dealer=1)
    scores = [121 - int(need) for need in lessons.needs]
    spoken = []
    for rank in (action for action in history if action != PASS):
        seat = pegging.turn
        played = pegging.play(seat, next(card for card in pegging.held[seat] if card.rank == rank))
        scores[seat] += total(pile_parts(played.pile)) + played.last_card
        spoken.append(played.pile[-1])
        if played.last_card:
            spoken.append("|")
        elif played.goes:
            spoken.append("go")

    words = [*hand, "--discarded", "-".join(discard), "--starter", starter]
    words += ["--scores", f"{scores[place]}-{scores[1 - place]}", ("--pone", "--dealer")[place]]
    if spoken:
        words += ["--played", " ".join(spoken)]
    held = sorted({card.rank for card in pegging.held[place]})
    wins = lessons.wins[row].astype(float)
    costs = {
        RANKS[rank]: round(np.nanmax(wins) - win, 4)
        for rank, win in zip(held, wins, strict=False)
        if not np.isnan(win)
    }
    return {"peg": shlex.join(words), "costs": costs, "win": abs(round(np.nanmax(wins), 4))}


def cases(lessons, count, random, stage="first"):
    cards_played = ((lessons.history >= 0) & (lessons.history < PASS)).sum(axis=1)
    rows = np.flatnonzero(cards_played < 4 if stage == "first" else cards_played >= 4).tolist()
    for row in random.sample(rows, min(count, len(rows))):
        tries = (as_case(lessons, row, random) for _ in range(TRIES))
        case = next(filter(None, tries), None)
        if case:
            yield case


def main(deals, positions, seed, stage="first"):
    random = Random(seed)
    for problem in untaught_problems(int(deals), random):
        lessons = problem.solve(expert().data, SLIP, with_flushes=False)
        for case in cases(lessons, int(positions), random, stage):
            print(json.dumps(case), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
