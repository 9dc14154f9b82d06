"""Keeps track of what a typed number means to each player: a card's position, or its rank.

A card's position is its place in the hand, counted from the left, and is drawn above it. So with
4 5 6 10 in hand, `4` is the 10 by position, and the 4 by rank.

It also remembers who has said that their q means the queen, and not the command to quit.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, get_args

from cribbage.user_text import YOU

Meaning = Literal["position", "rank"]
MEANINGS: tuple[Meaning, ...] = get_args(Meaning)
CHOOSE = "cribbage.choose"
"""Under this key, click's context notes the meaning that was given with --choose."""


class NumberMeanings:
    """The meaning that each player at one keyboard has chosen.

    People who share the keyboard go by their names. Someone who plays alone is always "You".
    """

    def __init__(
        self,
        stored: Mapping[str, str],
        store: Callable[[str, Meaning], None],
        from_option: Meaning | None,
        is_terminal: bool,
    ) -> None:
        """Start from the `stored` meanings, which are by name in lower case.

        `store` saves one of them. `from_option` is what --choose said, if it was given.
        """
        self._meaning_by_name = dict(stored)
        self._store = store
        self._from_option = from_option
        self._is_terminal = is_terminal
        self._welcomed: set[str] = set()
        self.types_q_for_queen: set[str] = set()
        """The names, in lower case, of the players who have said that their q is the queen."""
        self.store_q_for_queen: Callable[[str], None] = lambda _name: None
        """It saves a name that has been added to those."""
        self.player = YOU
        """The name of the player who has the keyboard."""

    @property
    def meaning(self) -> Meaning | None:
        """Return this player's meaning, or None if they have yet to say. A pipe never has one."""
        chosen = self._meaning_by_name.get(self.player.casefold())
        return chosen if self._is_terminal and chosen in MEANINGS else None

    @property
    def are_ranks(self) -> bool:
        return self.meaning == "rank"

    @property
    def q_is_queen(self) -> bool:
        return self.player.casefold() in self.types_q_for_queen

    def take_q_for_queen(self) -> None:
        """Note that this player's q is the queen, now and in later runs."""
        name = self.player.casefold()
        self.types_q_for_queen.add(name)
        self.store_q_for_queen(name)

    def welcome(self, players: Iterable[str]) -> None:
        """Apply any --choose to these players, but only once, since they may change it later."""
        for player in players:
            if self._from_option and player not in self._welcomed:
                self._remember(player, self._from_option)
            self._welcomed.add(player)

    def choose(self, meaning: Meaning) -> None:
        """Set the meaning for the player who has the keyboard, now and in later runs."""
        self._remember(self.player, meaning)

    def _remember(self, player: str, meaning: Meaning) -> None:
        name = player.casefold()
        if self._meaning_by_name.get(name) != meaning:
            self._meaning_by_name[name] = meaning
            self._store(name, meaning)

    def how_to_choose(self) -> str:
        """Return a sentence that tells this player how to choose cards."""
        if self.are_ranks:
            return "Choose cards by typing their ranks, such as 5 or k."
        return "Choose cards by typing the numbers above them."
