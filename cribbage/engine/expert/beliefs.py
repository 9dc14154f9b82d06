"""What each of the other players probably kept and threw, given all that this seat has seen.

It is Bayes' rule. Each keep's prior is multiplied by its likelihood, which is the chance that the
model would have played just those cards, and said go just there, with that keep.

A *keep* is the four ranks that a player kept, and a *throw* those that they discarded, each known
by its number. A *place* counts the seats from 0 on the dealer's left. An *action* is a rank played,
or PASS for a turn at which a player could not play.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import endgame, priors, shows
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.holdings import (
    HOLDING_AFTER,
    KEEPS,
    NOT_HELD,
    PASS,
    RANK_COUNT,
    unseen_ranks,
)
from cribbage.engine.expert.model import FULL_GAME
from cribbage.engine.expert.pegging_policy import PeggingPolicy
from cribbage.engine.expert.piles import Hands, PublicState
from cribbage.rules.cards import JACK, Cards, unseen_cards, without
from cribbage.rules.scoring import HEELS, pile_parts, total
from cribbage.rules.seats import round_from
from cribbage.rules.view import View

_ANY_HAND = 0.002
"""This much of the weight is shared evenly, so that a card which loses to any hand shows it."""


class Belief(NamedTuple):
    """The hands that one other player may hold."""

    hands: Hands
    weight: Array
    """[hand]: the chance that it is theirs."""
    throws: Array
    """[throw]: the chance that it is theirs."""


class Beliefs(NamedTuple):
    """All that one seat makes of the cards that it cannot see."""

    by_place: dict[int, Belief]
    crib: Array
    """The distribution of the crib's points."""
    public: PublicState
    """Where the play stands."""
    needs_at_lead: Array
    """[side]: the points that it lacked to win before the first card."""
    solved_share: float
    """How far the others are taken to play as the solved deals do, from 0 to 1."""


class PlaySoFar(NamedTuple):
    """The play of this deal, as the model sees it."""

    actions: list[int]
    """Each rank played and each pass, strictly round the table from the lead."""
    states: list[PublicState]
    """The state before each action, and then the state now."""


def play_so_far(data: ExpertData, view: View) -> PlaySoFar:
    """Replay the view's cards by the rules, filling in the passes that it does not list."""
    assert view.starter
    needs_now = priors.needs_by_side(view)
    # The view has only the present score, so the points pegged are added back to find the lead's.
    needs_at_lead = needs_now.copy()
    actions: list[int] = []
    pegging = view.pegging(0)
    for seat, card in view.plays:
        played = pegging.play(seat, card)
        side = view.place_of(seat) % len(needs_now)
        needs_at_lead[side] += total(pile_parts(played.pile)) + played.last_card
        actions.append(card.rank)
        if played.last_card:  # A go is everyone passing in turn.
            actions += [PASS] * view.players
        if pegging.turn is not None:
            players_skipped = (view.place_of(pegging.turn) - len(actions)) % view.players
            actions += [PASS] * players_skipped

    needs = needs_at_lead.clip(1, FULL_GAME)[:, None]
    starter = np.array([view.starter.rank])
    states = [PublicState.at_the_lead(data.piles, view.players, needs, starter)]
    for action in actions:
        states.append(states[-1].after(data.piles, np.array([action]), view.stinkhole))
    # A score that was typed in may not agree with the cards, and then the score is believed.
    states[-1] = states[-1]._replace(needs=needs_now[:, None])
    return PlaySoFar(actions, states)


def infer(data: ExpertData, view: View) -> Beliefs:
    """Return a seat's beliefs at the start of the play, at one of its turns, or in the show."""
    assert view.starter
    play = play_so_far(data, view)
    needs_at_lead = play.states[0].needs[:, 0]
    solved_share = endgame.solved_share(data, view, needs_at_lead)
    policy = data.pegging_policy(view.players, solved_share)
    by_place = {}
    for place, seat in enumerate(round_from(view.dealer, view.players)):
        if seat != view.seat:
            by_place[place] = _belief_about(data, policy, view, seat, play)

    throws = np.array([belief.throws for belief in by_place.values()])
    rest = priors.rest_of_crib(throws, np.array(unseen_ranks(view.seen)))
    # The starter is known and allowed for already, so every starter's row is the same.
    rest_by_starter = np.broadcast_to(rest, (RANK_COUNT, len(rest)))
    hidden = unseen_cards(view.seen)
    cribs = shows.cribs(
        data.rank_points, [view.discarded], rest_by_starter, (view.starter,), hidden
    )
    return Beliefs(
        by_place=by_place,
        crib=cribs[0, 0],
        public=play.states[-1],
        needs_at_lead=needs_at_lead,
        solved_share=solved_share,
    )


def _belief_about(
    data: ExpertData, policy: PeggingPolicy, view: View, seat: int, play: PlaySoFar
) -> Belief:
    """Weigh each hand by how well it explains that seat's cards, suits and goes so far."""
    assert view.starter
    place = view.place_of(seat)
    played = view.played_by(seat)
    # The prior is over their whole keep, so the cards that they have played go back in the deck.
    unseen = unseen_ranks(without(view.seen, played))
    splits = priors.prior(data, view.players, place, _needs_at_discard(view, play), unseen)
    keep_priors = splits.chances.sum(axis=1)

    # A candidate is a keep that they could hold, counting plain, or with nobs, or as a flush.
    hidden = unseen_cards(view.seen)
    counts = shows.hand_counts(data.rank_points, splits.flush_rates, view.starter, played, hidden)
    is_candidate = counts.likelihood * keep_priors * _keeps_holding(played) > 0  # [way, keep]
    keeps, ways = np.nonzero(is_candidate.T)
    candidates = Hands(held=keeps, points=counts.points[ways, keeps])
    hands_now, likelihood = _replay(policy, play, place, candidates, counts.likelihood[ways, keeps])

    possible = np.flatnonzero(likelihood)
    keeps = keeps[possible]
    likelihood = likelihood[possible]
    prior = keep_priors[keeps]
    # By Bayes' rule, the weight is the prior times this. A little is then shared out evenly.
    weight_over_prior = (1 - _ANY_HAND) * likelihood / (likelihood @ prior)
    weight_over_prior += _ANY_HAND / len(keeps) / prior
    return Belief(
        hands=hands_now.take(possible),
        weight=weight_over_prior * prior,
        throws=weight_over_prior @ splits.chances[keeps],
    )


def _replay(
    policy: PeggingPolicy, play: PlaySoFar, place: int, hands: Hands, likelihood: Array
) -> tuple[Hands, Array]:
    """Take each of one player's possible hands through the turns that the player has had.

    Return what is left of each, and its `likelihood` times the chance that it would have played so.
    """
    players = play.states[0].players
    all_in_one_state = np.zeros_like(hands.held)
    for turn in range(place, len(play.actions), players):
        taken = play.actions[turn]
        actions, chances = policy.chances(play.states[turn], all_in_one_state, hands)
        likelihood = likelihood * (chances * (actions == taken)).sum(axis=0)
        hands = hands.after(taken)
    return hands, likelihood


def _needs_at_discard(view: View, play: PlaySoFar) -> priors.Needs:
    """Return what each side needed when it discarded, which was before any heels."""
    assert view.starter
    needs = play.states[0].needs[:, 0].tolist()
    if view.starter.rank == JACK:
        needs[-1] = min(needs[-1] + HEELS, FULL_GAME)
    return tuple(needs)


def _keeps_holding(cards: Cards) -> Array:
    """Return whether each keep holds all of those cards' ranks."""
    left = np.arange(len(KEEPS))
    for card in cards:
        left = np.where(left == NOT_HELD, NOT_HELD, HOLDING_AFTER[left, card.rank])
    return np.asarray(left != NOT_HELD)
