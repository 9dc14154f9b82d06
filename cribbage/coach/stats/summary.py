"""The few figures that statistics need from one finished game, and from each of its seats.

The history stores these Structs as arrays. If their fields or their order change, give the note a
new name in `cached_figures`.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from cribbage.engine import deal_quality
from cribbage.rules import events
from cribbage.rules.cards import RANKS, SUITS, Card
from cribbage.rules.game import Game
from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS
from cribbage.rules.scoring import total
from cribbage.rules.seats import side_of
from cribbage.rules.setup import skunk
from cribbage.store.record import Record

_CardText = Annotated[str, Meta(pattern=f"^[{RANKS}][{SUITS}]$")]
_QualitySums = tuple[int, int, int]
"""The fields of `DealQuality`, each added up over one seat's deals."""


class Totals(Struct, array_like=True, gc=False):
    """What a seat scored in its deals as dealer, or in its deals as pone.

    Hands and cribs are counted apart from deals, since a game can end before they are shown.
    """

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
    """The highest score of another side."""
    skunk: int
    """1 for a skunk and 2 for a double skunk, given if this seat won and suffered if it lost."""
    dealer: Totals
    pone: Totals
    """The totals of every deal that another seat dealt."""
    best_points: int = 0
    best: Sequence[_CardText] = ()
    """The cards of the best hand or crib, then its starter."""
    claims: int = 0
    right_claims: int = 0

    @property
    def game_points(self) -> int:
        """Return what a club would award for this game."""
        if not self.won:
            return 0
        return SKUNK_POINTS if self.skunk else WIN_POINTS


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """One finished game, as the statistics read it without replaying it."""

    started: str
    target: int
    level: str
    known_cards: bool
    """Whether the player could have known the cards, from a seed or from the other seat."""
    names: Sequence[str | None]
    """A name for each seat, or None for a computer."""
    players: int
    people: int
    you: int | None
    """The seat that the screen called "you", if any."""
    winner: int
    """A seat on the side that won."""
    ends_a_match: bool
    scorecards: Annotated[list[Scorecard], Meta(min_length=1)]
    """One for each person whose record is kept on this machine."""
    quality: tuple[_QualitySums, _QualitySums]
    """At a table for two: the cards of the first of those people, and of their opponent."""

    @property
    def own_scorecard(self) -> Scorecard:
        """Return the scorecard of the seat from which the game is counted and listed."""
        return self.scorecards[0]

    @property
    def your_seat(self) -> int | None:
        """Return where the owner of this history sat, or None if only other people played."""
        if self.you is None and self.people == 1:
            return self.own_scorecard.seat  # A lone player is the owner, under any name.
        return self.you


def summary(record: Record) -> Summary:
    """Sum up a finished game."""
    game = record.game
    assert game.end
    quality = ((0, 0, 0), (0, 0, 0))
    if game.setup.players == 2:
        opponent = 1 - record.own_seat
        quality = (_quality_sums(game, record.own_seat), _quality_sums(game, opponent))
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
        quality=quality,
    )


def scorecard(game: Game, seat: int) -> Scorecard:
    """Add up what one seat scored and claimed in a finished game."""
    result = _scorecard_of_the_result(game, seat)
    # Each deal sets `totals` for this seat's role, and then `starter`, before anything is scored.
    for event in game.events:
        match event:
            case events.Deal():
                totals = result.dealer if event.dealer == seat else result.pone
                totals.deals += 1
            case events.Starter():
                starter = event.card
            case events.Claim() if event.seat == seat:
                result.claims += 1
                if event.claimed == event.actual:
                    result.right_claims += 1
            case events.Score(source="play" | "go") if event.seat == seat:
                totals.pegging += event.points
            case events.Score(source="hand" | "crib") if event.seat == seat:
                _add_show(result, totals, event, starter)
    return result


def _scorecard_of_the_result(game: Game, seat: int) -> Scorecard:
    """Return a scorecard with the final scores and any skunk, and with nothing yet added up."""
    players = game.setup.players
    score = game.scores[seat]
    won = score == game.setup.target
    rival_scores = [
        game.scores[other]
        for other in range(players)
        if side_of(other, players) != side_of(seat, players)
    ]
    # A winner has given a skunk if any rival was skunked. A loser goes by their own score.
    losing_score = min(rival_scores) if won else score
    return Scorecard(
        seat=seat,
        won=won,
        score=score,
        rival_score=max(rival_scores),
        skunk=skunk(losing_score, game.setup.target),
        dealer=Totals(),
        pone=Totals(),
    )


def _add_show(result: Scorecard, totals: Totals, show: events.Score, starter: Card) -> None:
    """Add a hand or crib to the totals of its deal's role, and keep it if it is the best so far."""
    points = total(show.parts)  # Under muggins, `show.points` may be less than the true count.
    if show.source == "crib":
        totals.cribs += 1
        totals.crib_points += points
    else:
        totals.hands += 1
        totals.hand_points += points
    if points > result.best_points or not result.best:
        result.best_points = points
        result.best = (*show.cards, starter)


def _quality_sums(game: Game, seat: int) -> _QualitySums:
    """Measure the cards that one seat was dealt in a two-player game, and add up its deals."""
    hands = [event.hands[seat] or () for event in game.events if isinstance(event, events.Deal)]
    starters = [event.card for event in game.events if isinstance(event, events.Starter)]
    qualities = [
        deal_quality.measure([card.rank for card in hand], starter.rank)
        for hand, starter in zip(hands, starters, strict=True)
    ]
    return (
        sum(quality.best for quality in qualities),
        sum(quality.fives for quality in qualities),
        sum(quality.starter for quality in qualities),
    )
