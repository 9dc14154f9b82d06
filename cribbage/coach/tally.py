"""The few figures that statistics need from one finished game."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from cribbage.engine import deal_quality
from cribbage.rules import events
from cribbage.rules.cards import RANKS, SUITS
from cribbage.rules.scoring import total
from cribbage.rules.seats import side_of
from cribbage.rules.setup import skunk
from cribbage.store.record import Record

_Spelling = Annotated[str, Meta(pattern=f"^[{RANKS}][{SUITS}]$")]
_Sums = tuple[int, int, int]


class Tally(Struct, frozen=True, array_like=True, gc=False):
    """From the side of the first person at the table."""

    started: str
    players: int
    people: int
    level: str
    known_cards: bool
    won: bool
    score: int
    rival_score: int
    skunk: int
    """Given by the winner, or suffered by this player."""
    deals: int
    pegging: int
    hands: Sequence[int]
    cribs: Sequence[int]
    best: Sequence[_Spelling]
    """The cards of the best hand or crib, then its starter."""
    claims: int
    right_claims: int
    quality: tuple[_Sums, _Sums]
    """At a table for two: the sums of `DealQuality` for this player, and for the other."""
    names: Sequence[str | None]
    you: int | None
    winner: int
    """A seat on the side that won."""

    @property
    def your_seat(self) -> int | None:
        """Where the keeper of this history sat, unless the game was among other people."""
        if self.you is None and self.people == 1:
            return next((seat for seat, name in enumerate(self.names) if name), None)
        return self.you

    def listing(self, number: int) -> dict[str, object]:
        """The game as `stats --games --json` lists it."""
        keys = ("started", "players", "people", "level", "known_cards", "won", "skunk")
        scores = [self.score, self.rival_score]
        listed = {"game": number, **{key: getattr(self, key) for key in keys}, "scores": scores}
        return listed | {"seats": self.names, "winner": self.winner}


def tally(record: Record) -> Tally:
    game, me, players = record.game, record.own_seat, len(record.seats)
    assert game.end
    shown: dict[str, list[int]] = {"hand": [], "crib": []}
    best: tuple[int, Sequence[str]] = (-1, ())
    measures: list[list[deal_quality.DealQuality]] = [[], []]
    pegging, claims = 0, []
    for event in game.events:
        match event:
            case events.Deal():
                hands = event.hands
            case events.Starter(card=starter):
                for row, seat in zip(measures, (me, 1 - me) if players == 2 else (), strict=False):
                    row.append(
                        deal_quality.measure([c.rank for c in hands[seat] or ()], starter.rank)
                    )
            case events.Claim(seat=seat) if seat == me:
                claims.append(event.claimed == event.actual)
            case events.Score(seat=seat, source="play" | "go") if seat == me:
                pegging += event.points
            case events.Score(seat=seat, source="hand" | "crib") if seat == me:
                shown[event.source].append(total(event.parts))
                best = max(best, (total(event.parts), (*event.cards, starter)))
    rivals = [game.scores[s] for s in range(players) if side_of(s, players) != side_of(me, players)]
    won = game.scores[me] == game.setup.target
    return Tally(
        started=record.started,
        players=players,
        people=len(record.people),
        level=record.level,
        known_cards=record.known_cards,
        won=won,
        score=game.scores[me],
        rival_score=max(rivals),
        skunk=game.end.skunk if won else skunk(game.scores[me], game.setup.target),
        deals=game.deal_number,
        pegging=pegging,
        hands=shown["hand"],
        cribs=shown["crib"],
        best=best[1],
        claims=len(claims),
        right_claims=sum(claims),
        quality=(_sums(measures[0]), _sums(measures[1])),
        names=record.seats,
        you=record.you,
        winner=game.end.winner,
    )


def _sums(deals: list[deal_quality.DealQuality]) -> _Sums:
    return sum(d.best for d in deals), sum(d.fives for d in deals), sum(d.starter for d in deals)
