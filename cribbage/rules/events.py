"""What happens in a game. The screen, the log and the statistics all read these."""

from dataclasses import dataclass, replace

from cribbage.rules.cards import Card, Cards
from cribbage.rules.scoring import Part


@dataclass(frozen=True)
class Start:
    players: int
    target: int
    dealer: int
    fingerprint: str
    seed: str | None


@dataclass(frozen=True)
class Cut:
    seats: tuple[int, ...]
    cards: Cards


@dataclass(frozen=True)
class Deal:
    number: int
    dealer: int
    hands: tuple[Cards | None, ...]


@dataclass(frozen=True)
class Discard:
    seat: int
    cards: Cards | None


@dataclass(frozen=True)
class Starter:
    card: Card


@dataclass(frozen=True)
class Play:
    seat: int
    card: Card
    count: int


@dataclass(frozen=True)
class Go:
    seat: int


@dataclass(frozen=True)
class Claim:
    """A player's own count of a hand or crib, beside the true one."""

    seat: int
    claimed: int
    actual: int


@dataclass(frozen=True)
class Score:
    seat: int
    reason: str
    """heels, play, go, hand, crib or muggins."""
    points: int
    total: int
    parts: tuple[Part, ...] = ()
    cards: Cards = ()
    """The four cards of a hand or crib."""


@dataclass(frozen=True)
class Stinkhole:
    """Heels or a go that the stinkhole rule withheld."""

    seat: int
    reason: str


@dataclass(frozen=True)
class End:
    winner: int
    scores: tuple[int, ...]
    skunk: int
    seed: str


Event = Start | Cut | Deal | Discard | Starter | Play | Go | Claim | Score | Stinkhole | End


def seen_by(event: Event, viewer: int | None) -> Event:
    """`event` without what is hidden from a seat, or from an onlooker, during the game."""
    match event:
        case Start():
            return replace(event, seed=None)
        case Deal(hands=hands):
            shown = (hand if seat == viewer else None for seat, hand in enumerate(hands))
            return replace(event, hands=tuple(shown))
        case Discard(seat=seat) if seat != viewer:
            return replace(event, cards=None)
    return event
