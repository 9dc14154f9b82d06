"""What a review holds, and the review of a game that was played here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.coach.review.choices import Choice, Miscount
from cribbage.coach.review.ledger import Ledger, TrackPoint
from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import Skill
from cribbage.errors import CribbageError
from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.seats import with_score
from cribbage.rules.terms import Seats
from cribbage.store.record import Record


class Luck(NamedTuple):
    """What each source of luck added to the reviewed seat's chance of winning."""

    deal: float
    starter: float
    hidden: float


class ReviewedDeal(NamedTuple):
    """What is needed to show one deal of a review on its own."""

    start: events.Start
    """The game's start, but with the scores as they stood before this deal."""
    events: tuple[events.Event, ...]
    """What happened in the deal. There are none if a written game lacks its scores."""
    ended_game: Game | None
    """The game, if it ended in this deal with all cards known, so that the rest can be shown."""


@dataclass(frozen=True, kw_only=True)
class Review:
    """One game, graded and split into luck and errors, from one seat's side.

    `review_game` and `written_review.review_written` make one. Every figure is a chance of
    winning, from 0 to 1.
    """

    seat: int
    """The seat whose chance of winning is followed."""
    seats: Seats
    you: int | None
    """The seat that the screen calls "you", if any."""
    kept_seats: tuple[int, ...]
    """The seats of the people at this keyboard, who may step through their errors."""
    target: int
    is_in_match: bool
    deals: tuple[ReviewedDeal, ...]
    scores: tuple[int, ...] | None
    """The last scores, unless a written game does not give them."""

    choices: tuple[Choice, ...]
    miscounts: tuple[Miscount, ...]
    track: tuple[TrackPoint, ...]
    """The seat's chance at each step, from before the first deal."""
    result: float | None
    """1 for a win and 0 for a loss. Where a written game stops short, the chance there if known."""
    luck: Luck
    errors: tuple[float, ...]
    """By seat: what its choices and miscounts cost it in this game."""
    match_errors: tuple[float, ...]
    """The same, with a skunk counting for what it is worth in the match."""
    stakes: tuple[float, ...]
    """By seat: how much of that seat's loss is this seat's. For a rival it is negative."""

    is_written: bool = False
    corrections: float | None = 0.0
    """The change in the chance where a written game's scores differ from what its cards make.
    It is None if some deal lacks the cards to tell."""
    ungraded: frozenset[int] = frozenset()
    """The seats that made a choice which a written game lacks the cards to grade."""
    remarks: tuple[str, ...] = ()
    """Sentences about how a written game was read, and what it lacks or gets wrong."""
    graded_shares: Mapping[int, float] = field(default_factory=dict)
    """By deal, how much of the seat's choosing a written game lets be graded, if not all."""

    @property
    def start(self) -> float:
        """Return the seat's chance of winning before the first deal."""
        return self.track[0].chance

    @property
    def is_complete(self) -> bool:
        """Say whether enough is known for the start, luck and errors to add up to the result."""
        return self.result is not None and not self.ungraded and self.corrections is not None

    @cached_property
    def skill(self) -> Skill:
        """Return what the game shows of the seat's skill. It is slow, and JSON does not need it."""
        return skill.of_seat(self.seat, self.choices, self.miscounts, self.graded_shares)

    def choices_of(self, seat: int) -> list[Choice]:
        return [choice for choice in self.choices if choice.view.seat == seat]


def review_game(record: Record, seat: int | None = None) -> Review:
    """Review a finished game for one seat. Unless that is given, it is the player's own."""
    if not record.game.end:
        raise CribbageError("This game is not finished, and a review would show hidden cards.")
    if seat is None:
        seat = record.own_seat
    ledger = Ledger(first_view=record.rewound(0).view(seat))
    ledger.book_game(record)
    return from_ledger(ledger, record, _split_into_deals(record.game))


def from_ledger(ledger: Ledger, record: Record, deals: list[ReviewedDeal]) -> Review:
    """Return the review that a finished ledger amounts to, taking all of the game to be known."""
    return Review(
        seat=ledger.seat,
        seats=record.seats,
        you=record.you,
        kept_seats=tuple(record.kept_seats),
        target=record.game.setup.target,
        is_in_match=record.match is not None,
        deals=tuple(deals),
        scores=tuple(record.game.scores),
        choices=tuple(ledger.choices),
        miscounts=tuple(ledger.miscounts),
        track=tuple(ledger.track),
        result=ledger.chance,
        luck=Luck(
            deal=ledger.luck["deal"], starter=ledger.luck["starter"], hidden=ledger.luck["hidden"]
        ),
        errors=tuple(ledger.errors),
        match_errors=tuple(ledger.match_errors),
        stakes=tuple(ledger.stakes),
    )


def _split_into_deals(game: Game) -> list[ReviewedDeal]:
    """Return each deal of a finished game, with its events and the scores before it."""
    start = game.events[0]
    assert isinstance(start, events.Start)
    scores = start.scores or (0,) * start.players
    deals = []
    for deal_events in events.by_deal(game.events):
        is_last = isinstance(deal_events[-1], events.End)
        deal = ReviewedDeal(
            start=replace(start, scores=scores),
            events=tuple(deal_events),
            ended_game=game if is_last else None,
        )
        deals.append(deal)
        for event in deal_events:
            if isinstance(event, events.Score):
                scores = with_score(scores, event.seat, event.total)
    return deals
