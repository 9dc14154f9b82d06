"""Lets an option that takes cards be written with spaces between them, as in `--chose A 9`.

click gives an option one word, and takes any that follow for more of the hand. Here those words go
back to the option, if the hand is whole only without them.
"""

import re
from collections.abc import Callable, Iterator
from itertools import product, takewhile
from typing import Any

import click

from cribbage.cli.position_options import TakesScores
from cribbage.errors import Illegal, Unreadable
from cribbage.rules.seats import PLAYER_COUNTS

_CARD_OPTIONS = ("--chose", "--discarded", "--played")
_CARD_OR_GO = re.compile(r"((10|[2-9atjqkx])[shdc♠♥♦♣]?|go|\|),?", re.IGNORECASE)
_MOST_WORDS_MOVED = 20
"""No play is longer than this, with its goes."""


class TakesCards(TakesScores):
    """A command that takes a hand as its argument, and other cards after its options."""

    def __init__(
        self, *args: Any, read_hand: Callable[[str, int], object], **settings: Any
    ) -> None:
        """Make the command. `read_hand(text, players)` must raise unless given a whole hand."""
        super().__init__(*args, **settings)
        self._read_hand = read_hand

    def with_values_joined(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Return the arguments with each option's cards as one word, if one way to do so fits."""
        args = super().with_values_joined(ctx, args)
        as_typed, *regroupings = _regroupings(args)
        if not regroupings or self._has_whole_hand(ctx, as_typed):
            return as_typed
        fitting = [each for each in regroupings if self._has_whole_hand(ctx, each)]
        if len(fitting) > 1:
            raise Unreadable(
                "It is not clear which cards are the hand. Join each option's cards, as in A-9."
            )
        return fitting[0] if fitting else as_typed

    def _has_whole_hand(self, ctx: click.Context, args: list[str]) -> bool:
        """Say whether the words that no option takes make a hand of the right size."""
        values, _, _ = self.make_parser(ctx).parse_args(list(args))
        words = values["cards"] if isinstance(values["cards"], tuple) else ()
        counts = {str(players): players for players in PLAYER_COUNTS}
        players = counts.get(values.get("players", ""), PLAYER_COUNTS[0])
        # Before a space, an A could be taken for the word "a", and so make the count come right.
        separator = "-" if all(map(_CARD_OR_GO.fullmatch, words)) else " "
        try:
            self._read_hand(separator.join(words), players)
        except (Illegal, Unreadable):
            return False
        return True


def _regroupings(args: list[str]) -> Iterator[list[str]]:
    """Yield each way to join the cards after an option to its value, starting with joining none."""
    # An option that is given twice takes its last value.
    value_index_by_option = {}
    for index, word in enumerate(args):
        option, equals_sign, _ = word.partition("=")
        if option in _CARD_OPTIONS:
            value_index_by_option[option] = index if equals_sign else index + 1
    # Joining from the right leaves the earlier values where they are.
    value_indexes = sorted(value_index_by_option.values(), reverse=True)
    ways_by_value = []
    for index in value_indexes:
        following = args[index + 1 :][:_MOST_WORDS_MOVED]
        cards_following = len(list(takewhile(_CARD_OR_GO.fullmatch, following)))
        ways_by_value.append(range(cards_following + 1))
    for words_joined in product(*ways_by_value):
        regrouped = list(args)
        for index, how_many in zip(value_indexes, words_joined, strict=True):
            if how_many:
                value = slice(index, index + 1 + how_many)
                regrouped[value] = [" ".join(regrouped[value])]
        yield regrouped
