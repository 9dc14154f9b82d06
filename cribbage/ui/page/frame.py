"""Defines a frame, which is one whole picture of the table as the guest's page draws it.

The page's `types.d.ts` declares the same fields for its scripts.

A frame's sentences have blanks, which the page fills in. `{2}` is the name of whoever has seat 2
by then, cut to the room on that screen, and `{tap}` is "tap" or "click". Only a game's result has
the names themselves.
"""

from typing import Literal

from msgspec import Struct

from cribbage.notation.reading import in_words
from cribbage.rules.cards import Card, Cards
from cribbage.rules.setup import SKUNK_LINES


class Face(Struct, omit_defaults=True):
    """A card that the guest can see, with its name for a screen reader."""

    card: Card
    spoken: str
    refusal: str | None = None
    """Why a card in the guest's hand cannot be played now."""
    turned: bool | None = None
    """Whether a played card has been turned face down, because its count is finished."""

    @classmethod
    def of(cls, card: Card, refusal: str | None = None, turned: bool | None = None) -> "Face":
        return cls(card, spoken=in_words(card), refusal=refusal, turned=turned)


class Pegs(Struct):
    """The holes that one side's two pegs are in."""

    front: int
    rear: int


class BoardPicture(Struct):
    """The peg board, with one lane for each side."""

    target: int
    skunk: int
    """The lowest score that escapes a skunk."""
    lanes: list[Pegs]

    @classmethod
    def of(cls, target: int, lanes: list[Pegs]) -> "BoardPicture":
        return cls(target, skunk=SKUNK_LINES[target][0], lanes=lanes)


class SeatPicture(Struct):
    """One seat's name plate, and the cards that lie in front of it."""

    partner: bool
    """Whether this is the guest's partner."""
    score: int
    lane: int
    held: int
    """How many cards are drawn face down, as still in the player's hand."""
    crib: int | None
    """How many cards are in the crib, if this is the dealer."""
    moves: bool
    """Whether it is this seat's turn."""
    go: bool
    """Whether this seat has said go in the present count."""
    played: list[Face]


class CountedPart(Struct):
    """One fifteen, pair, run or the like, as it is counted out in the show."""

    cards: Cards
    calls: list[str]
    """All that has been called so far, ending with this part: "fifteen two", "fifteen four"."""


class ShowPicture(Struct):
    """A hand or a crib, laid out beside the starter."""

    title: str
    cards: list[Face]
    starter: Face
    parts: list[CountedPart]
    total: str
    counts: bool
    """Whether the page is to count the parts out one by one."""


class EndPicture(Struct):
    """The result of a game."""

    title: str
    lines: list[str]


class PageChoice(Struct, omit_defaults=True):
    """What the page lets the guest do."""

    kind: Literal["card", "cards", "number", "continue", "again"]
    """The guest plays a card, discards cards, claims a number, reads on, or plays again."""
    label: str
    """The words on the main button, or none for no button."""
    most: int | None = None
    """How many cards are to be picked, or the highest number that may be claimed."""


class Tip(Struct):
    """A word of help for a first-timer."""

    name: str
    """The page shows each tip once, and remembers it by this name."""
    words: str


class Frame(Struct, kw_only=True):
    """One picture of the table, with what is asked of the guest and how long it stays."""

    you: int
    seats: list[SeatPicture]
    board: BoardPicture
    count: int | None
    """The count, during the play."""
    starter: Face | None
    show: ShowPicture | None = None
    end: EndPicture | None = None
    hand: list[Face | None] = []
    """The guest's own cards, with None for the gap that a played card has left."""
    call: str = ""
    """What has just been pegged in the play, such as "{0}: fifteen two"."""
    status: str = ""
    """The line that says what is happening, or what is wanted."""
    choice: PageChoice | None = None
    forced: Card | None = None
    """The card that plays itself once the frame has had its time."""
    tip: Tip | None = None
    seconds: float = 0
    """The least time for which the frame stays before the next one."""
