"""The few figures that statistics need from one finished game, and from each of its seats."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from cribbage.engine import deal_quality
from cribbage.rules import events
from cribbage.rules.cards import RANKS, SUITS
from cribbage.rules.game import Game
from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS
from cribbage.rules.scoring import total
from cribbage.rules.seats import side_of
from cribbage.rules.setup import skunk
from cribbage.store.record import Record

_Spelling = Annotated[str, Meta(pattern=f"^[{RANKS}][{SUITS}]$")]
_Sums = tuple[int, int, int]


class Totals(Struct, array_like=True, gc=False):
    """Of the deals in one role. The last deal may end before a hand or the crib is shown."""

    deals: int = 0
    pegging: int = 0
    hands: int = 0
    hand_points: int = 0
    cribs: int = 0
    crib_points: int = 0


class Scorecard(Struct, array_like=True, gc=False):
    """One seat's game. Hands and cribs are at their true worth, whatever was claimed."""

    seat: int
    won: bool
    score: int
    rival_score: int
    skunk: int
    """Given by the winner, or suffered by this seat."""
    dealer: Totals
    pone: Totals
    """Every deal that another seat dealt."""
    best_points: int = 0
    best: Sequence[_Spelling] = ()
    """The cards of the best hand or crib, then its starter."""
    claims: int = 0
    right_claims: int = 0

    @property
    def game_points(self) -> int:
        return self.won * (SKUNK_POINTS if self.skunk else WIN_POINTS)


class Summary(Struct, frozen=True, array_like=True, gc=False):
    started: str
    target: int
    level: str
    known_cards: bool
    names: Sequence[str | None]
    players: int
    people: int
    you: int | None
    winner: int
    """A seat on the side that won."""
    ends_a_match: bool
    scorecards: Annotated[list[Scorecard], Meta(min_length=1)]
    """Of the people whose record is kept here."""
    quality: tuple[_Sums, _Sums]
    """At a table for two: the sums of `DealQuality` for the first of those, and for the other."""

    @property
    def first(self) -> Scorecard:
        return self.scorecards[0]

    @property
    def your_seat(self) -> int | None:
        """Where the keeper of this history sat, unless the game was among other people."""
        return self.first.seat if self.you is None and self.people == 1 else self.you


def summary(record: Record) -> Summary:
    game, me = record.game, record.own_seat
    assert game.end
    return Summary(
        started=record.started,
        target=game.setup.target,
        level=record.level,
        known_cards=record.known_cards,
        names=record.seats,
        players=len(record.seats),
        people=len(record.people),
        you=record.you,
        winner=game.end.winner,
        ends_a_match=bool(record.match) and record.finished,
        scorecards=[scorecard(game, seat) for seat in record.kept_seats],
        quality=(_quality(game, me), _quality(game, 1 - me)),
    )


def scorecard(game: Game, seat: int) -> Scorecard:
    players, target, score = game.setup.players, game.setup.target, game.scores[seat]
    rivals = [
        game.scores[s] for s in range(players) if side_of(s, players) != side_of(seat, players)
    ]
    margin = skunk(min(rivals) if score == target else score, target)
    card = Scorecard(seat, score == target, score, max(rivals), margin, Totals(), Totals())
    for event in game.events:
        match event:
            case events.Deal():
                role = card.dealer if event.dealer == seat else card.pone
                role.deals += 1
            case events.Starter(card=starter):
                pass
            case events.Claim() if event.seat == seat:
                card.claims += 1
                card.right_claims += event.claimed == event.actual
            case events.Score(source="play" | "go") if event.seat == seat:
                role.pegging += event.points
            case events.Score(source="hand" | "crib") if event.seat == seat:
                points, is_crib = total(event.parts), event.source == "crib"
                role.hands, role.cribs = role.hands + (not is_crib), role.cribs + is_crib
                role.hand_points += 0 if is_crib else points
                role.crib_points += points if is_crib else 0
                if points > card.best_points or not card.best:
                    card.best_points, card.best = points, (*event.cards, starter)
    return card


def _quality(game: Game, seat: int) -> _Sums:
    if game.setup.players > 2:
        return 0, 0, 0
    hands = (e.hands[seat] or () for e in game.events if isinstance(e, events.Deal))
    starters = (e.card for e in game.events if isinstance(e, events.Starter))
    deals = [
        deal_quality.measure([card.rank for card in hand], starter.rank)
        for hand, starter in zip(hands, starters, strict=True)
    ]
    return sum(d.best for d in deals), sum(d.fives for d in deals), sum(d.starter for d in deals)
