"""What happens in a game. The screen, the log and the statistics all read these."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from cribbage.rules.cards import Card, Cards
from cribbage.rules.scoring import Part

Source = Literal["heels", "play", "go", "hand", "crib", "muggins"]


class _Event(Struct, frozen=True, tag_field="event", tag=str.lower):
    pass


class Start(_Event, frozen=True, omit_defaults=True):
    players: int
    target: int
    dealer: int
    fingerprint: str
    seed: str | None = None
    scores: tuple[int, ...] = ()
    """Only in a game that starts from a position."""


class Cut(_Event, frozen=True):
    seats: tuple[int, ...]
    cards: Cards


class Deal(_Event, frozen=True):
    number: int
    dealer: int
    hands: tuple[Cards | None, ...]


class Discard(_Event, frozen=True):
    seat: int
    cards: Cards | None


class Starter(_Event, frozen=True):
    card: Card


class Play(_Event, frozen=True):
    seat: int
    card: Card
    count: int


class Go(_Event, frozen=True):
    seat: int


class Claim(_Event, frozen=True):
    """A player's own count of a hand or crib, beside the true one."""

    seat: int
    claimed: int
    actual: int


class Score(_Event, frozen=True):
    seat: int
    source: Source = field(name="for")
    points: int
    total: int
    parts: tuple[Part, ...] = ()
    cards: Cards = ()
    """The four cards of a hand or crib."""


class Stinkhole(_Event, frozen=True):
    """Heels or a go that the stinkhole rule withheld."""

    seat: int
    source: Source = field(name="for")


class End(_Event, frozen=True):
    winner: int
    scores: tuple[int, ...]
    skunk: int
    seed: str


class Hidden(_Event, frozen=True):
    """Stands for an event that the viewer may not see, so that every event keeps its number."""


Event = (
    Start | Cut | Deal | Discard | Starter | Play | Go | Claim | Score | Stinkhole | End | Hidden
)
PUBLIC = (Cut, Starter, Play, Go, Claim, Score, Stinkhole, End)
"""The kinds that everyone sees whole. A kind that is not named here or below is hidden."""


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
    """What a seat, or an onlooker, may see of these events while the game goes on."""
    seen: list[Event] = []
    for event in log:
        match event:
            case Start():
                seen.append(replace(event, seed=None))
            case Deal(hands=hands):
                shown = (hand if seat == viewer else None for seat, hand in enumerate(hands))
                seen.append(Deal(event.number, event.dealer, tuple(shown)))
            case Discard(seat=seat):
                seen.append(Discard(seat, event.cards if seat == viewer else None))
            case _:
                seen.append(event if type(event) in PUBLIC else Hidden())
    return seen
