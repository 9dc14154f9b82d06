"""A principle is a rule that players teach, with the facts that make it apply to one choice.

Each is a dataclass whose fields are those facts, and it keeps three things apart:

- `find` says when it applies, and counts the facts from the cards.
- `explains` says how much of the gap in winning chances it accounts for, by the engine's figures.
- `words` says it to the player.

To add one, write its class, put it in a list in `explaining`, and give it a recount in
`tests/support/recounts.py`. A fact may name only what differs between the two choices.
"""

import re
from abc import ABC, abstractmethod
from typing import ClassVar

from cribbage.coach.reasons.comparison import Comparison


class Lesson:
    """What a principle and an aim share: a rule that the lessons can quote by its name."""

    rule: ClassVar[str]
    example: ClassVar[str]
    """The arguments of a command whose reason it is. A test holds it to that."""
    attacks: ClassVar[bool] = False
    """Whether it is about gaining points, rather than about giving none away."""

    @classmethod
    def name(cls) -> str:
        """Return the class's name in lower case, such as `take_points`."""
        return re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


class Principle(Lesson, ABC):
    """One fact in the cards that makes the best choice better than another."""

    says_the_score: ClassVar[bool] = False
    """Whether its words say what is needed to win, so that no aim is put before them."""
    says_the_points: ClassVar[bool] = False
    """Whether its words give what the two cards peg at once, so that this is not added."""

    @classmethod
    @abstractmethod
    def find(cls, pair: Comparison) -> "Principle | None":
        """Return the principle with its facts, or None if it does not apply to these choices."""

    @abstractmethod
    def explains(self, pair: Comparison) -> float:
        """Return the chance of winning that these facts gain."""

    @abstractmethod
    def words(self, pair: Comparison) -> str:
        """Return the facts in a sentence or two, with the player's own cards in braces."""
