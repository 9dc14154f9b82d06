"""Deals and plays by the thousand, in JAX, with the model in every place.

A line is the deals as they are played, or as they go on from a second try at one choice. The first
line is the one played. Then comes one for each place's discard, and one for each choice of a card.
"""

from itertools import combinations
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribbage.engine.expert.holdings import HOLDING_COUNTS, PASS, SIZE, number_of
from cribbage.engine.expert.model import FLUSH, KEEP, THROW, Model, score_facts
from cribbage.engine.expert.piles import ILLEGAL, Hands, Piles, Public, own_first
from cribbage.engine.expert.policy import SLIP
from cribbage.rules.cards import DECK, JACK, SUITS
from cribbage.rules.scoring import HAND_SIZE, HEELS
from cribbage.rules.seats import discard_size

Array = Any
Key = Any
"""JAX's source of random numbers."""
_SECOND_LOOSENESS, _SECOND_SLIP = 0.6, 0.12
"""A second try is drawn more loosely, so that a choice out of favour can still come back."""
_ANY_DISCARD = 0.25
"""In so many deals one player discards at random, so that every keep is learned."""
_FORCED_ROUNDS, ALL_ROUNDS = 3, 14
"""Of the table: the most that are looked through for the next choice, and that a play can last."""


class Play(NamedTuple):
    """The last axis of each array is the deal."""

    public: Public
    hands: Hands
    """By place."""
    crib: Array

    @property
    def acting(self) -> Hands:
        return Hands(*(own_first(by_place, self.public.place)[0] for by_place in self.hands))

    def legal(self, piles: Piles) -> Array:
        """[deal, rank]"""
        fits = piles.step[self.public.pile, :PASS] != ILLEGAL
        held = jnp.asarray(HOLDING_COUNTS > 0)[self.acting.held]
        return fits & held & ~self.public.is_over(piles)[:, None]

    def worths(self, piles: Piles, model: Model) -> Array:
        """[deal, rank]"""
        return model.card_worths(*model.read_play(piles, self.public), self.acting)

    def after(self, piles: Piles, rank: Array) -> "Play":
        """With no card to play, the player passes instead."""
        action = jnp.where(self.legal(piles).any(axis=1), rank, PASS)
        acts = jnp.arange(len(self.hands.held))[:, None] == self.public.place
        hands = self.hands.after(jnp.where(acts, action, PASS))
        return Play(self.public.after(piles, action), hands, self.crib)

    def go_on(self, piles: Piles, rounds: int, stops_at_a_choice: bool = True) -> "Play":
        def turn(_: int, play: Play) -> Play:
            legal = play.legal(piles)
            waits = stops_at_a_choice & (legal.sum(axis=1) > 1)
            after = play.after(piles, legal.argmax(axis=1))
            return Play(*jax.tree.map(lambda old, new: jnp.where(waits, old, new), play, after))

        return Play(*jax.lax.fori_loop(0, rounds * len(self.hands.held), turn, self))

    def needs_left(self) -> Array:
        """[side, deal], once the play is over and the shows are counted. 0 is out."""
        needs, dealer = jnp.asarray(self.public.needs), len(self.hands.held) - 1
        for place, points in [*enumerate(self.hands.points), (dealer, self.crib)]:
            needs = needs.at[place % len(needs)].subtract(points * (needs > 0).all(axis=0))
        return needs.clip(0)


class Dealt(NamedTuple):
    """Cards are their places in DECK."""

    needs: Array
    """[side, deal]"""
    kept: Array
    """[place, split, deal, card]"""
    thrown: Array
    rest: Array
    """[deal, card]: of the deck. The first is the starter."""

    @classmethod
    def at(cls, players: int, needs: Array, key: Key) -> "Dealt":
        size = HAND_SIZE + discard_size(players)
        deck = jax.random.uniform(key, (needs.shape[1], len(DECK))).argsort(axis=1)
        hands = deck[:, : players * size].reshape(-1, players, size)
        kept = list(combinations(range(size), HAND_SIZE))
        thrown = [[at for at in range(size) if at not in keep] for keep in kept]
        splits = (hands[:, :, np.array(some)].transpose(1, 2, 0, 3) for some in (kept, thrown))
        return cls(needs, next(splits), next(splits), deck[:, players * size :])

    def only(self, splits: Array) -> "Dealt":
        """Those `splits[place, split, deal]`."""
        kept, thrown = (jnp.take_along_axis(by, splits[..., None], 1) for by in self[1:3])
        return self._replace(kept=kept, thrown=thrown)

    def worths(self, model: Model) -> Array:
        """[place, split, deal]"""

        def of(place: Array, kept: Array, thrown: Array) -> Array:
            score = score_facts(len(self.kept), place + 0 * self.needs[0], self.needs)
            keep = jnp.where(_is_flush(kept), FLUSH, KEEP)
            throw = np.argmax(thrown.shape[-1] == SIZE) + number_of(_rank_of(thrown))
            holdings = jnp.stack([number_of(_rank_of(kept)), throw])
            return model.part_worths(score, jnp.stack([keep, 0 * keep + THROW]), holdings).sum(0)

        return jax.vmap(of)(jnp.arange(len(self.kept)), self.kept, self.thrown)

    def play(self, shows: Array, piles: Piles) -> Play:
        """At the lead. Each split is a line, and the lines are set end to end."""
        players, lines = self.kept.shape[:2]
        kept, thrown = (by.reshape(players, -1, by.shape[-1]) for by in (self.kept, self.thrown))
        rest, needs = jnp.tile(self.rest, (lines, 1)), jnp.tile(self.needs, lines)
        starter, crib = rest[:, 0], jnp.hstack([*thrown, rest[:, 1:2]])[:, :HAND_SIZE]
        needs = needs.at[-1].subtract(HEELS * (_rank_of(starter) == JACK))
        return Play(
            Public.at_the_lead(piles, players, needs, _rank_of(starter)),
            Hands(number_of(_rank_of(kept)), counted(shows, kept, starter)),
            counted(shows, crib, starter, crib=True),
        )


class Played(NamedTuple):
    dealt: Dealt
    """With each place's first and second try as its splits."""
    at_random: Array
    """[deal]: the place that discarded so, if it is one."""
    choices: Play
    """Where each card was chosen, on the first line. They are set end to end."""
    ranks: Array
    """[first or second try, choice, deal]"""
    lead: Play
    """The lines, end to end."""
    end: Play


def played(
    shows: Array, piles: Piles, model: Model, dealt: Dealt, key: Key, loose: float
) -> Played:
    """`loose` is in points, as the policy's looseness is."""
    players, _, deals, _ = dealt.kept.shape
    choices, places = players * (HAND_SIZE - 1), np.arange(players)
    lines, keys = np.arange(1 + players + choices), jax.random.split(key, 2 + choices)
    at_random = jax.random.randint(keys[0], deals, 0, round(players / _ANY_DISCARD))
    worths = dealt.worths(model).swapaxes(1, 2) * (at_random != places[:, None])[..., None]
    dealt = dealt.only(_two_tries(keys[1], worths, jnp.isfinite(worths), loose).swapaxes(0, 1))
    lead = dealt.only(1 * (lines == 1 + places[:, None])[..., None]).play(shows, piles)

    def choice(play: Play, step: tuple[Array, Key]) -> tuple[Play, tuple[Play, Array]]:
        number, key = step
        worths, legal = play.worths(piles, model), play.legal(piles)
        ranks = _two_tries(key, worths, legal, loose).reshape(2, len(lines), deals)
        waiting = (lines - (1 + players + number))[:, None]
        rank = jnp.select([waiting > 0, waiting == 0], [ranks[0, 0], ranks[1, 0]], ranks[0])
        first_line = jax.tree.map(lambda array: array[..., :deals], play)
        play = play.after(piles, rank.ravel()).go_on(piles, _FORCED_ROUNDS)
        return play, (first_line, ranks[:, 0])

    start = lead.go_on(piles, _FORCED_ROUNDS)
    play, (chosen, ranks) = jax.lax.scan(choice, start, (np.arange(choices), keys[2:]))
    chosen = jax.tree.map(lambda by_choice: jnp.concatenate(by_choice, axis=-1), chosen)
    end = play.go_on(piles, ALL_ROUNDS, stops_at_a_choice=False)
    return Played(dealt, at_random, chosen, ranks.swapaxes(0, 1), lead, end)


def _two_tries(key: Key, worths: Array, legal: Array, looseness: float) -> Array:
    """[first or second, ...], along the last axis. They are the same where there is no other."""

    def drawn(key: Key, among: Array, looseness: float, slip: float) -> Array:
        slip_key, key = jax.random.split(key)
        is_sound = jax.random.uniform(slip_key, (*worths.shape[:-1], 1)) >= slip
        return jax.random.categorical(key, jnp.where(among, is_sound * worths / looseness, -np.inf))

    key, second_key = jax.random.split(key)
    first = drawn(key, legal, looseness, SLIP)
    others = legal & (jnp.arange(worths.shape[-1]) != first[..., None])
    second = drawn(second_key, others, _SECOND_LOOSENESS, _SECOND_SLIP)
    return jnp.stack([first, jnp.where(others.any(axis=-1), second, first)])


def _rank_of(cards: Array) -> Array:
    return cards // len(SUITS)


def _is_flush(kept: Array) -> Array:
    return (kept % len(SUITS) == kept[..., :1] % len(SUITS)).all(axis=-1)


def counted(shows: Array, hands: Array, starters: Array, crib: bool = False) -> Array:
    """The show of each of `hands[..., card]`, from the table of `shows` by rank."""
    matches = hands % len(SUITS) == starters[..., None] % len(SUITS)
    nobs, all_five = (matches & (_rank_of(hands) == JACK)).any(axis=-1), matches.all(axis=-1)
    flush = HAND_SIZE * (all_five if crib else _is_flush(hands)) + all_five
    return shows[number_of(_rank_of(hands)), _rank_of(starters)] + nobs + flush
