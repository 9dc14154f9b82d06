"""What each of the other players probably kept and threw, given what this seat has seen."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import model, shows, splitting
from cribbage.engine.expert.holdings import (
    KEEPS,
    LESS,
    PASS,
    RANK_COUNT,
    SIZE,
    Array,
    deal_factors,
    number_of,
    rank_sets,
    unseen_ranks,
    ways,
)
from cribbage.engine.expert.model import FLUSH, GOAL, KEEP, THROW
from cribbage.engine.expert.outlook import needs_from
from cribbage.engine.expert.piles import Hands, Public
from cribbage.engine.expert.splitting import Splits, Tastes
from cribbage.engine.expert.tables import Tables
from cribbage.rules.cards import JACK, unseen_cards, without
from cribbage.rules.scoring import HAND_SIZE, HEELS, pile_parts, total
from cribbage.rules.seats import discard_size, round_from
from cribbage.rules.view import View

Needs = tuple[int, ...]
"""As the deal began, by side from the dealer's left."""
_FAR_FROM_HOME = 40
"""While every side needs more, the score hardly changes a discard, so one table serves."""
_ANY_HAND = 0.002
"""This much of the weight is shared evenly, so that a card which loses to any hand shows it."""


def needs_by_side(view: View) -> Array:
    """From the dealer's left, as the model has them."""
    return np.roll(needs_from(view), view.place)


def habits(tables: Tables, players: int, place: int, needs: Needs) -> Splits:
    """How a sound player discards."""
    is_far = min(needs) > _FAR_FROM_HOME
    return _habits(tables, players, place, (GOAL,) * len(needs) if is_far else needs)


@lru_cache(maxsize=8)
def _habits(tables: Tables, players: int, place: int, needs: Needs) -> Splits:
    score = model.score_facts(players, np.array([place]), np.array([needs]).T)
    worths = (
        tables.model(players).part_worths(score, np.array(part), np.flatnonzero(size == SIZE))
        for part, size in ((KEEP, HAND_SIZE), (FLUSH, HAND_SIZE), (THROW, discard_size(players)))
    )
    return splitting.splits(Tastes(*worths), splitting.dealt(discard_size(players)))


@lru_cache(maxsize=8)
def _prior(tables: Tables, players: int, place: int, needs: Needs, unseen: Needs) -> Splits:
    """Its chances are of being dealt those ranks, and then splitting them so."""
    usual, hands = habits(tables, players, place, needs), splitting.dealt(discard_size(players))
    dealt = ways(hands.factors, np.array(unseen)).take(hands.of_split)
    return usual._replace(chances=dealt * usual.chances)


def before_the_starter(tables: Tables, view: View) -> tuple[dict[int, Array], Array]:
    """For each unseen card as the starter: the other hands' points by place, and the weights of
    the rest of the crib, which are by the starter's rank."""
    unseen, hidden, hands, throws = unseen_ranks(view.hand), unseen_cards(view.hand), {}, []
    needs = tuple(needs_by_side(view).tolist())
    throw_counts = shows.set_counts(discard_size(view.players))
    for place in set(range(view.players)) - {view.place}:
        splits, flush = _prior(tables, view.players, place, needs, unseen)
        keeps, thrown = shows.given_starter(splits, throw_counts, unseen)
        hands[place] = shows.hands(tables.shows, keeps, flush, hidden)
        throws.append(thrown)
    left = np.maximum(unseen - np.eye(RANK_COUNT), 0)
    return hands, np.array(
        [_rest_of_crib(*each) for each in zip(np.stack(throws, 1), left, strict=True)]
    )


def _rest_of_crib(throws: Array, unseen: Array) -> Array:
    """[set of ranks], from each other player's `throws`. At three seats the deck adds a card."""
    if len(throws) == 1:
        return np.asarray(throws[0])
    likings = [*(throws / np.maximum(unseen, 1)), np.ones(RANK_COUNT)][: HAND_SIZE - 1]
    number, factors = _orderings()
    in_order = np.einsum("i,j,k->ijk", *likings).ravel()
    return np.asarray(np.bincount(number, in_order) / np.bincount(number) * ways(factors, unseen))


@cache
def _orderings() -> tuple[Array, Array]:
    """The set of each way to deal three ranks in order, and each set's factors."""
    ordered = np.indices((RANK_COUNT,) * (HAND_SIZE - 1)).reshape(HAND_SIZE - 1, -1).T
    return number_of(ordered), deal_factors(np.array(rank_sets(HAND_SIZE - 1)))


class Belief(NamedTuple):
    """The hands that one other player may hold."""

    hands: Hands
    weight: Array
    throws: Array
    """[throw]: the chance that it is theirs."""


class Beliefs(NamedTuple):
    by_place: dict[int, Belief]
    crib: Array
    """[points]: a distribution."""
    public: Public
    """Where the play stands."""


def the_play_so_far(tables: Tables, view: View) -> tuple[list[int], list[Public]]:
    """Each action, with every pass. Then how things stood before each, and after the last."""
    assert view.starter
    pegging, actions, now = view.pegging(0), list[int](), needs_by_side(view)
    needs, players = now.copy(), view.players
    for seat, card in view.plays:
        played = pegging.play(seat, card)
        needs[view.place_of(seat) % len(needs)] += total(pile_parts(played.pile)) + played.last_card
        actions += [card.rank, *[PASS] * players * played.last_card]
        if pegging.turn is not None:
            actions += [PASS] * ((view.place_of(pegging.turn) - len(actions)) % players)
    starter = np.array([view.starter.rank])
    states = [Public.at_the_lead(tables.piles, players, needs.clip(1, GOAL)[:, None], starter)]
    for action in actions:
        states.append(states[-1].after(tables.piles, np.array([action]), view.stinkhole))
    return actions, [*states[:-1], states[-1]._replace(needs=now[:, None])]


def infer(tables: Tables, view: View) -> Beliefs:
    """The view is from the start of the play, one of this seat's turns, or the show."""
    assert view.starter
    actions, states = the_play_so_far(tables, view)
    by_place = {
        place: _of_seat(tables, view, seat, actions, states)
        for place, seat in enumerate(round_from(view.dealer, view.players))
        if seat != view.seat
    }
    throws = np.array([belief.throws for belief in by_place.values()])
    rest = _rest_of_crib(throws, np.array(unseen_ranks(view.seen)))
    rests = np.broadcast_to(rest, (RANK_COUNT, len(rest)))
    crib = shows.cribs(
        tables.shows, [view.discarded], rests, (view.starter,), unseen_cards(view.seen)
    )
    return Beliefs(by_place, crib[0, 0], states[-1])


def _of_seat(
    tables: Tables, view: View, seat: int, actions: list[int], states: list[Public]
) -> Belief:
    """Weigh each hand by how well it explains that seat's cards, suits and goes so far."""
    assert view.starter
    players, place, played = view.players, view.place_of(seat), view.played_by(seat)
    needs = states[0].needs[:, 0].tolist()
    needs[-1] = min(needs[-1] + HEELS * (view.starter.rank == JACK), GOAL)
    unseen = unseen_ranks(without(view.seen, played))
    splits, flush = _prior(tables, players, place, tuple(needs), unseen)

    hidden, left, prior = unseen_cards(view.seen), np.arange(len(KEEPS)), splits.sum(axis=1)
    points, fit = shows.ways_to_count(tables.shows, flush, view.starter, played, hidden)
    for card in played:
        left = np.where(left < 0, left, LESS[left, card.rank])
    keeps, way = np.nonzero((fit * prior * (left >= 0)).T)
    hands, fit = Hands(keeps, points[way, keeps]), fit[way, keeps]
    for action, public in zip(actions[place::players], states[place::players], strict=False):
        options, chances = tables.policy(players).chances(public, 0 * keeps, hands)
        fit, hands = fit * (chances * (options == action)).sum(axis=0), hands.after(action)

    keeps, hands, fit = keeps[fit > 0], hands.take(np.flatnonzero(fit)), fit[fit > 0]
    fit = (1 - _ANY_HAND) * fit / (fit @ prior[keeps]) + _ANY_HAND / len(fit) / prior[keeps]
    return Belief(hands, fit * prior[keeps], fit @ splits[keeps])
