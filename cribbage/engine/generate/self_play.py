"""Plays deals with the model in every place, and tries a second answer at each of its choices.

A *line* is one way in which all the deals go. The *main line* takes the model's first try at every
choice. Then comes one line for each place's discard, and one for each choice of a card, which
follows the main line up to that choice and takes the second try there. Arrays hold the lines end to
end: every deal on the main line, then every deal on the next line, and so on.

A *try* is one answer to a choice, drawn by its *worth* in points: the lower the `temperature`, the
likelier the best. A *slip* picks any legal answer at random. A *place* counts the seats from 0 on
the dealer's left, and a `key` is JAX's source of random numbers.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribbage.engine.expert.model import Model
from cribbage.engine.expert.pegging_policy import SLIP
from cribbage.engine.expert.piles import Piles
from cribbage.engine.generate.dealing import LONGEST_PLAY, Array, Deals, Key, Plays
from cribbage.rules.scoring import HAND_SIZE

MAIN_LINE = 0
_FIRST_TRY = 0
_SECOND_TRY = 1
# A second try is drawn more loosely, so that a choice that is out of favour can still come back.
_SECOND_TEMPERATURE = 0.6
_SECOND_SLIP = 0.12
_ANY_DISCARD = 0.25
"""In this share of the deals one player discards at random, so that every keep is learned."""
_FORCED_ROUNDS = 3
"""The next choice never comes after more rounds of the table than this."""


class SelfPlay(NamedTuple):
    """A batch of deals, played along every line."""

    deals: Deals
    """Its two splits are each place's first and second try."""
    random_discarder: Array
    """[deal]: the place that discarded at random. In most deals it is beyond the last place."""
    choices: Plays
    """The main line as it stood at each choice of a card, set end to end."""
    ranks: Array
    """[first or second try, choice, deal]"""
    lead: Plays
    """Every line, before its first card."""
    end: Plays
    """Every line, after its last card."""


def play(
    rank_points: Array, piles: Piles, model: Model, deals: Deals, key: Key, temperature: float
) -> SelfPlay:
    """Play the deals along every line. The `temperature` is in points, as the policy's is."""
    players = deals.players
    deal_count = deals.needs.shape[1]
    choice_count = players * (HAND_SIZE - 1)  # A player's last card is no choice.
    places = np.arange(players)
    lines = np.arange(1 + players + choice_count)
    discarder_key, discard_key, *card_keys = jax.random.split(key, 2 + choice_count)

    # A player discards at random when all of their discards are given the same worth.
    random_discarder = jax.random.randint(
        discarder_key, deal_count, 0, round(players / _ANY_DISCARD)
    )
    is_sound = random_discarder != places[:, None]
    worths = deals.worths(model).swapaxes(1, 2) * is_sound[..., None]  # [place, deal, split]
    tries = _two_tries(discard_key, worths, jnp.isfinite(worths), temperature)
    deals = deals.with_splits(tries.swapaxes(0, 1))
    # [place, line]: line 1 + place is the one on which that place makes its second discard.
    try_by_line = np.where(lines == 1 + places[:, None], _SECOND_TRY, _FIRST_TRY)
    lead = deals.with_splits(try_by_line[..., None]).at_the_lead(rank_points, piles)

    def choose_a_card(plays: Plays, step: tuple[Array, Key]) -> tuple[Plays, tuple[Plays, Array]]:
        """Make one choice on every line. Return the new state, and what the main line did."""
        choice, key = step
        tries = _two_tries(key, plays.worths(piles, model), plays.legal(piles), temperature)
        first, second = tries.reshape(2, len(lines), deal_count)
        line_that_branches = 1 + players + choice
        branches_later = (lines > line_that_branches)[:, None]
        branches_now = (lines == line_that_branches)[:, None]
        # A line copies the main line until it branches, and afterwards takes its own first tries.
        rank = jnp.select(
            [branches_later, branches_now], [first[MAIN_LINE], second[MAIN_LINE]], first
        )
        main_line = jax.tree.map(lambda array: array[..., :deal_count], plays)
        plays = plays.after(piles, rank.ravel()).advanced(piles, _FORCED_ROUNDS)
        return plays, (main_line, jnp.stack([first[MAIN_LINE], second[MAIN_LINE]]))

    start = lead.advanced(piles, _FORCED_ROUNDS)
    steps = (np.arange(choice_count), jnp.stack(card_keys))
    plays, (main_lines, ranks) = jax.lax.scan(choose_a_card, start, steps)
    return SelfPlay(
        deals=deals,
        random_discarder=random_discarder,
        choices=jax.tree.map(lambda by_choice: jnp.concatenate(by_choice, axis=-1), main_lines),
        ranks=ranks.swapaxes(0, 1),
        lead=lead,
        end=plays.advanced(piles, LONGEST_PLAY, stops_at_a_choice=False),
    )


def _two_tries(key: Key, worths: Array, legal: Array, temperature: float) -> Array:
    """Draw two different answers along the last axis of `worths`, and return them stacked.

    Where only one answer is legal, the second try is the same as the first.
    """

    def draw(key: Key, among: Array, temperature: float, slip: float) -> Array:
        """Draw one of the answers `among` by a softmax or, with the chance `slip`, evenly."""
        slip_key, key = jax.random.split(key)
        is_sound = jax.random.uniform(slip_key, (*worths.shape[:-1], 1)) >= slip
        log_odds = jnp.where(is_sound, worths / temperature, 0)
        return jax.random.categorical(key, jnp.where(among, log_odds, -np.inf))

    first_key, second_key = jax.random.split(key)
    first = draw(first_key, legal, temperature, SLIP)
    others = legal & (jnp.arange(worths.shape[-1]) != first[..., None])
    second = draw(second_key, others, _SECOND_TEMPERATURE, _SECOND_SLIP)
    return jnp.stack([first, jnp.where(others.any(axis=-1), second, first)])
