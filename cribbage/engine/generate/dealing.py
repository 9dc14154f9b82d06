"""Deals and plays by the thousand, as JAX's arrays. A card is its position in DECK.

A *place* counts the seats from 0 on the dealer's left, a side's *need* is the points that it lacks
to win, and a *split* is one way to discard from a hand. `rank_points[keep, starter rank]` gives a
hand's fifteens, pairs and runs, and the `model` gives each choice a *worth* in points.
"""

from itertools import combinations
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribbage.engine.expert.holdings import HOLDING_COUNTS, HOLDING_SIZES, PASS, set_number
from cribbage.engine.expert.model import FLUSH, KEEP, THROW, Model, score_features
from cribbage.engine.expert.piles import ILLEGAL, Hands, Piles, PublicState, own_first
from cribbage.rules.cards import DECK, JACK, SUITS
from cribbage.rules.scoring import HAND_SIZE, HEELS
from cribbage.rules.seats import discard_size

Array = Any
Key = Any
"""JAX's source of random numbers."""
LONGEST_PLAY = 14
"""No play lasts for more rounds of the table."""


class Plays(NamedTuple):
    """Many deals in the middle of their play. The last axis of each array is the deal."""

    public: PublicState
    hands: Hands
    """Its arrays are by [place, deal]."""
    crib: Array
    """What the crib will count."""

    @property
    def acting_hands(self) -> Hands:
        """The hand of the player whose turn it is, in each deal."""
        return Hands(*(own_first(by_place, self.public.place)[0] for by_place in self.hands))

    def legal(self, piles: Piles) -> Array:
        """Return whether the player to act holds each rank and can play it, by [deal, rank]."""
        fits = piles.step[self.public.pile, :PASS] != ILLEGAL
        is_held = jnp.asarray(HOLDING_COUNTS > 0)[self.acting_hands.held]
        return fits & is_held & ~self.public.is_over(piles)[:, None]

    def worths(self, piles: Piles, model: Model) -> Array:
        """Return what the model thinks each card is worth, by [deal, rank]."""
        return model.card_worths(model.encode_play(piles, self.public), self.acting_hands)

    def after(self, piles: Piles, rank: Array) -> "Plays":
        """Return each deal once that rank is played. A player with no card to play passes."""
        action = jnp.where(self.legal(piles).any(axis=1), rank, PASS)
        is_acting = jnp.arange(self.public.players)[:, None] == self.public.place
        hands = self.hands.after(jnp.where(is_acting, action, PASS))
        return Plays(self.public.after(piles, action), hands, self.crib)

    def advanced(self, piles: Piles, rounds: int, stops_at_a_choice: bool = True) -> "Plays":
        """Return each deal after so many rounds of the table, in which the lowest card is played.

        If it `stops_at_a_choice`, only forced moves are made.
        """

        def one_turn(_: int, plays: Plays) -> Plays:
            legal = plays.legal(piles)
            waits = stops_at_a_choice & (legal.sum(axis=1) > 1)
            moved = plays.after(piles, legal.argmax(axis=1))
            # A deal that waits at a choice keeps its old state, in every array.
            return Plays(*jax.tree.map(lambda old, new: jnp.where(waits, old, new), plays, moved))

        return Plays(*jax.lax.fori_loop(0, rounds * self.public.players, one_turn, self))

    def needs_after_show(self) -> Array:
        """Return the needs by [side, deal] once the hands and the crib are counted. 0 is out."""
        needs = jnp.asarray(self.public.needs)
        dealer = self.public.players - 1
        counts_in_order = [*enumerate(self.hands.points), (dealer, self.crib)]
        for place, points in counts_in_order:
            game_goes_on = (needs > 0).all(axis=0)
            needs = needs.at[place % len(needs)].subtract(points * game_goes_on)
        return needs.clip(0)


class Deals(NamedTuple):
    """Many deals before the discard, with some or all of the ways to split each hand."""

    needs: Array
    """[side, deal]"""
    kept: Array
    """[place, split, deal, card]"""
    thrown: Array
    """[place, split, deal, card]"""
    deck: Array
    """[deal, card]: the cards that were not dealt. The first is the starter."""

    @classmethod
    def at(cls, players: int, needs: Array, key: Key) -> "Deals":
        """Shuffle and deal once for each column of `needs[side, deal]`, with every split."""
        dealt_size = HAND_SIZE + discard_size(players)
        # Sorting random numbers shuffles each deal's deck.
        deck = jax.random.uniform(key, (needs.shape[1], len(DECK))).argsort(axis=1)
        hands = deck[:, : players * dealt_size].reshape(-1, players, dealt_size)
        kept_positions = list(combinations(range(dealt_size), HAND_SIZE))
        thrown_positions = [
            [card for card in range(dealt_size) if card not in keep] for keep in kept_positions
        ]
        return cls(
            needs=needs,
            kept=hands[:, :, np.array(kept_positions)].transpose(1, 2, 0, 3),
            thrown=hands[:, :, np.array(thrown_positions)].transpose(1, 2, 0, 3),
            deck=deck[:, players * dealt_size :],
        )

    @property
    def players(self) -> int:
        """How many are at the table."""
        return len(self.kept)

    def with_splits(self, chosen: Array) -> "Deals":
        """Return the deals with only the splits `chosen[place, split, deal]`."""
        return self._replace(
            kept=jnp.take_along_axis(self.kept, chosen[..., None], axis=1),
            thrown=jnp.take_along_axis(self.thrown, chosen[..., None], axis=1),
        )

    def worths(self, model: Model) -> Array:
        """Return what the model thinks each discard is worth, by [place, split, deal]."""
        # Holdings are numbered by size, so the throws are numbered on from the first of theirs.
        first_throw = np.argmax(self.thrown.shape[-1] == HOLDING_SIZES)

        def for_place(place: Array, kept: Array, thrown: Array) -> Array:
            """Return one place's worths: that of the keep, as a flush or not, plus the throw's."""
            score = score_features(self.players, jnp.full_like(self.needs[0], place), self.needs)
            keep_part = jnp.where(_is_flush(kept), FLUSH, KEEP)
            parts = jnp.stack([keep_part, jnp.full_like(keep_part, THROW)])
            keep = set_number(_rank_of(kept))
            throw = first_throw + set_number(_rank_of(thrown))
            return model.part_worths(score, parts, jnp.stack([keep, throw])).sum(axis=0)

        return jax.vmap(for_place)(jnp.arange(self.players), self.kept, self.thrown)

    def at_the_lead(self, rank_points: Array, piles: Piles) -> Plays:
        """Discard, cut and peg any heels.

        `kept` and `thrown` are by [place, split, deal, card]. The result has all the deals once for
        each split, end to end, so the undealt `deck` and the needs are repeated to match.
        """
        split_count = self.kept.shape[1]
        kept = self.kept.reshape(self.players, -1, HAND_SIZE)
        thrown = self.thrown.reshape(self.players, -1, self.thrown.shape[-1])
        deck = jnp.tile(self.deck, (split_count, 1))
        starter = deck[:, 0]
        # At three seats the throws fall one short, and the deck's next card makes up the crib.
        crib = jnp.hstack([*thrown, deck[:, 1:2]])[:, :HAND_SIZE]
        heels = jnp.where(_rank_of(starter) == JACK, HEELS, 0)
        # The dealer's side is the last.
        needs = jnp.tile(self.needs, split_count).at[-1].subtract(heels)
        return Plays(
            public=PublicState.at_the_lead(piles, self.players, needs, _rank_of(starter)),
            hands=Hands(set_number(_rank_of(kept)), counted(rank_points, kept, starter)),
            crib=counted(rank_points, crib, starter, is_crib=True),
        )


def _rank_of(cards: Array) -> Array:
    return cards // len(SUITS)


def _suit_of(cards: Array) -> Array:
    return cards % len(SUITS)


def _is_flush(hands: Array) -> Array:
    return (_suit_of(hands) == _suit_of(hands[..., :1])).all(axis=-1)


def counted(rank_points: Array, hands: Array, starters: Array, is_crib: bool = False) -> Array:
    """Return what each of `hands[..., card]` counts in the show, with its starter."""
    matches_starter = _suit_of(hands) == _suit_of(starters[..., None])
    has_nobs = (matches_starter & (_rank_of(hands) == JACK)).any(axis=-1)
    for_four_of_a_suit = 0 if is_crib else jnp.where(_is_flush(hands), HAND_SIZE, 0)
    flush = jnp.where(matches_starter.all(axis=-1), HAND_SIZE + 1, for_four_of_a_suit)
    by_rank = rank_points[set_number(_rank_of(hands)), _rank_of(starters)]
    return by_rank + jnp.where(has_nobs, 1, 0) + flush
