"""The few figures that statistics need from one finished game."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.engine import deal_quality
from cribbage.rules import events
from cribbage.rules.scoring import total
from cribbage.rules.seats import side_of
from cribbage.rules.setup import skunk
from cribbage.store.record import Record


class Tally(NamedTuple):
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
    best: Sequence[str]
    """The cards of the best hand or crib, then its starter."""
    claims: int
    right_claims: int
    quality: Sequence[Sequence[int]]
    """At a table for two: the sums of `DealQuality` for this player, and for the other."""

    def listing(self, number: int) -> dict[str, object]:
        """The game as `stats --games --json` lists it."""
        keys = ("started", "players", "people", "level", "known_cards", "won", "skunk")
        scores = [self.score, self.rival_score]
        return {"game": number, **{key: getattr(self, key) for key in keys}, "scores": scores}


def tally(record: Record) -> Tally:
    game, me, players = record.game, record.people[0], len(record.seats)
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
            case events.Score(seat=seat, reason="play" | "go") if seat == me:
                pegging += event.points
            case events.Score(seat=seat, reason="hand" | "crib") if seat == me:
                shown[event.reason].append(total(event.parts))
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
        quality=[[sum(column) for column in zip(*row, strict=True)] for row in measures],
    )
