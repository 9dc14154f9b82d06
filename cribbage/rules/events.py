"""What happens in a game. The screen, the log and the statistics all read these."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from cribbage.rules.cards import Card, Cards
from cribbage.rules.scoring import Part

Source = Literal["heels", "play", "go", "hand", "crib", "muggins"]


class _Event(Struct, frozen=True, tag_field="event", tag=str.lower):
    """In JSON, each event has its class's name, in lower case, under the key "event"."""


class Start(_Event, frozen=True, omit_defaults=True):
    """A game begins. `dealer` deals first."""

    players: int
    target: int
    dealer: int
    fingerprint: str
    """A hash of the seed, which shows later that the seed was not changed."""
    seed: str | None = None
    """No seat is told it until the game is over."""
    scores: tuple[int, ...] = ()
    """They are given only in a game that starts from a position."""


class Cut(_Event, frozen=True):
    """These seats cut these cards for the first deal. Any who tie for lowest cut again."""

    seats: tuple[int, ...]
    cards: Cards


class Deal(_Event, frozen=True):
    """The cards are dealt. Deals are numbered from 1."""

    number: int
    dealer: int
    hands: tuple[Cards | None, ...]
    """The hand of each seat, or None where the viewer may not see it."""


class Discard(_Event, frozen=True):
    """A seat puts cards in the crib. They are None if the viewer may not see them."""

    seat: int
    cards: Cards | None


class Starter(_Event, frozen=True):
    """The starter is turned up."""

    card: Card


class Play(_Event, frozen=True):
    """A seat plays a card, which brings the count to `count`."""

    seat: int
    card: Card
    count: int


class Go(_Event, frozen=True):
    """A seat holds cards but cannot play, and says go."""

    seat: int


class Claim(_Event, frozen=True):
    """A player gives their own count of a hand or crib. The true one is beside it."""

    seat: int
    claimed: int
    actual: int


class Score(_Event, frozen=True):
    """A seat pegs points. A hand or crib has this event even if it scores nothing."""

    seat: int
    source: Source = field(name="for")
    points: int
    total: int
    """The side's score afterwards, which is never past the target."""
    parts: tuple[Part, ...] = ()
    cards: Cards = ()
    """The four cards, if it is for a hand or crib."""


class Stinkhole(_Event, frozen=True):
    """The stinkhole rule withholds a seat's points for heels or a go."""

    seat: int
    source: Source = field(name="for")


class End(_Event, frozen=True):
    """The game is over. `winner` is the seat that pegged out."""

    winner: int
    scores: tuple[int, ...]
    skunk: int
    """It is 1 for a skunk, 2 for a double skunk, and otherwise 0."""
    seed: str


class Hidden(_Event, frozen=True):
    """Stands for an event that the viewer may not see, so that every event keeps its number."""


Event = (
    Start | Cut | Deal | Discard | Starter | Play | Go | Claim | Score | Stinkhole | End | Hidden
)
PUBLIC = (Cut, Starter, Play, Go, Claim, Score, Stinkhole, End)
"""Everyone sees these kinds whole. A kind that is not named here or in `seen_by` is hidden."""


def by_deal(log: Iterable[Event]) -> list[list[Event]]:
    """Split a game's events into a list for each deal. The start and the cuts are left out."""
    deals: list[list[Event]] = []
    for event in log:
        if isinstance(event, Deal):
            deals.append([])
        if deals:
            deals[-1].append(event)
    return deals


def seen_by(log: Iterable[Event], viewer: int | None) -> list[Event]:
    """Return the events as a seat may see them while the game goes on. None is an onlooker."""
    seen: list[Event] = []
    for event in log:
        match event:
            case Start():
                seen.append(replace(event, seed=None))
            case Deal():
                hands = (hand if seat == viewer else None for seat, hand in enumerate(event.hands))
                seen.append(Deal(event.number, event.dealer, tuple(hands)))
            case Discard():
                seen.append(Discard(event.seat, event.cards if event.seat == viewer else None))
            case _:
                # The exact type is tested, so that a new subclass is hidden until it is listed.
                seen.append(event if type(event) in PUBLIC else Hidden())
    return seen
