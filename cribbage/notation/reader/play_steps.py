"""The steps of a written play. `play_clauses` makes them, and `play_search` follows them."""

from enum import Enum, auto

from msgspec import Struct

from cribbage.rules.cards import Card, Cards


class _Step(Struct, frozen=True):
    line: int


class Played(_Step, frozen=True):
    """A card is played, by this seat if the text says whose it is."""

    card: Card
    seat: int | None = None


class Paired(_Step, frozen=True):
    """A seat plays a card of the same rank as the last, as in "he paired it"."""

    seat: int | None


class Recalled(_Step, frozen=True):
    """Cards that were played before are named again, as in "on my 8" or "a run of 4-5-6"."""

    cards: Cards


class Go(_Step, frozen=True):
    """Somebody cannot play: this seat, if the text names one."""

    seat: int | None = None


class Restart(_Step, frozen=True):
    """Nobody can play, so the count starts again."""


class Forgotten(_Step, frozen=True):
    """A card is not known, so the play cannot be followed any further."""


class Meaning(Enum):
    """What a number beside a card may be."""

    COUNT = auto()
    POINTS = auto()
    """What the last card pegged, with or without the go."""
    PART = auto()
    """Some of those points, such as the 2 of "15-2 and a run of three"."""
    TALLY = auto()
    """All that a seat has pegged in this deal, or its score on the board."""


class Number(_Step, frozen=True):
    """A number that is no card. It must be true in one of its `meanings`."""

    value: int
    meanings: tuple[Meaning, ...]
    seat: int | None = None
    """The seat that is said to peg it."""
    may_be_remark: bool = False
    """Whether it is a low number among words, which may mean something else again."""


class Either(_Step, frozen=True):
    """Some words that can be read in several ways, each a few steps, with the likeliest first."""

    readings: tuple[tuple["Step", ...], ...]


Step = Played | Paired | Recalled | Go | Restart | Forgotten | Number | Either


def likeliest(step: Step) -> Step:
    """Return a step itself or, if it can be read in several ways, how the likeliest one starts."""
    return step.readings[0][0] if isinstance(step, Either) else step
