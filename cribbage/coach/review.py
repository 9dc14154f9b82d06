"""Splits a finished game into luck and errors. docs/coach.md gives the method."""

from collections import Counter
from typing import Any, NamedTuple

from cribbage.coach.grading import Grade, grade
from cribbage.engine import odds
from cribbage.engine.expert.engine import expert
from cribbage.engine.ratings import WIN_DIGITS
from cribbage.errors import CribbageError
from cribbage.rules import events
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.view import View
from cribbage.store.record import Record


class Choice(NamedTuple):
    """A graded discard or play, or a miscount."""

    number: int
    """Its place among the game's moves."""
    deal: int
    view: View
    cards: Cards
    cost: float
    points: float
    helped: bool = False
    grade: Grade | None = None
    claim: events.Claim | None = None

    @property
    def best_cards(self) -> Cards:
        return self.grade.best.cards if self.grade and (self.cost or self.points) else self.cards

    @property
    def kind(self) -> str:
        return self.grade.kind if self.grade else "count"


class Review:
    """Follows one seat's chance of winning, and books each change to its cause."""

    def __init__(self, record: Record, seat: int | None = None) -> None:
        played, self.record = record.game, record
        if not played.end:
            raise CribbageError("This game is not finished, and a review would show hidden cards.")
        self.seat = seat = record.own_seat if seat is None else seat
        self._replay, self._expert = record.rewound(0), expert()
        players = played.setup.players
        self.stakes = [odds.stake(seat, other, players) for other in range(players)]
        """By seat: how much of what that seat gives up is this seat's loss."""
        self.start = self._expert.before_deal(self._view(seat))
        self.result = int(self.stakes[played.end.winner] > 0)
        self.luck = {"deal": 0.0, "starter": 0.0, "hidden": 0.0}
        self.errors = [0.0] * players
        self.choices: list[Choice] = []
        self.harmless_miscounts: list[Choice] = []
        """Those made without muggins."""
        self.track = [(1, self.start)]
        """The deal, and the seat's chance as it could judge it, at each step."""
        for move in played.moves:
            self._follow(move)

    @property
    def own_choices(self) -> list[Choice]:
        return [made for made in self.choices if made.view.seat == self.seat and made.grade]

    @property
    def unaided(self) -> list[Choice]:
        return [made for made in self.own_choices if not made.helped]

    def costs_by_kind(self) -> dict[str, float] | None:
        """What the seat's own play would cost over the whole game, going by its unaided choices.

        None if fewer than half were unaided.
        """
        if not self.unaided or 2 * len(self.unaided) < len(self.own_choices):
            return None
        costs: Counter[str] = Counter()
        for made in self.choices:
            if made.cost and made.view.seat == self.seat and not made.helped:
                scale = len(self.own_choices) / len(self.unaided) if made.grade else 1
                costs.update({made.kind: made.cost * scale})
        return {kind: round(cost, WIN_DIGITS) for kind, cost in costs.items()}

    def as_json(self) -> dict[str, Any]:
        moves = [
            {
                "deal": made.deal,
                "seat": made.view.seat,
                "ask": made.view.ask,
                "cards": made.cards,
                "best": made.best_cards,
                "cost": made.cost,
                "points": round(made.points, 2),
                "kind": made.kind if made.cost else None,
                "helped": made.helped,
            }
            for made in self.choices
        ]
        return {
            "seat": self.seat,
            "start": self.start,
            "result": self.result,
            "luck": sum(self.luck.values()),
            "luck_from": self.luck,
            "errors": self.errors,
            "stakes": self.stakes,
            "moves": moves,
        }

    def _view(self, seat: int) -> View:
        return self._replay.view(seat)

    def _follow(self, move: Move) -> None:
        game: Game = self._replay.game
        view, deal, seen = self._view(move.seat), game.deal_number, len(game.events)
        made = Choice(
            len(game.moves), deal, view, move.cards, 0.0, 0.0, len(game.moves) in self.record.helped
        )
        if move.kind == "discard" or (move.kind == "play" and view.has_choice):
            self._grade(made)
        game.apply(move)
        for event in game.events[seen:]:
            if isinstance(event, events.Claim) and event.claimed != event.actual:
                self._grade_miscount(made, event, move.muggins)
            elif isinstance(event, events.Starter):
                own = self._view(self.seat)
                self._reveal(
                    deal, "starter", self.result if game.end else self._expert.after_starter(own)
                )
            elif isinstance(event, events.Deal):
                self._reveal(deal, "hidden", self._expert.before_deal(self._view(self.seat)))
            elif isinstance(event, events.End):
                self._reveal(deal, "hidden", self.result)

    def _grade(self, made: Choice) -> None:
        view, graded = made.view, grade(made.view, made.cards)
        discarding, chance = view.ask == "discard", graded.best.chances.win
        if view.seat == self.seat:
            self._reveal(made.deal, "deal" if discarding else "hidden", chance)
        elif discarding:
            # Their cards are luck of the deal too, though the seat meets them only later.
            gift = self.stakes[view.seat] * (chance - self._expert.before_deal(view))
            self.luck["deal"] += gift
            self.luck["hidden"] -= gift
        self._book(
            made._replace(
                cards=graded.made.cards, cost=graded.cost, points=graded.points, grade=graded
            )
        )

    def _grade_miscount(self, made: Choice, claim: events.Claim, muggins: bool) -> None:
        view = made.view
        assert view.showing
        made = made._replace(cards=view.showing.cards, claim=claim)
        if not muggins:
            self.harmless_miscounts.append(made)
            return
        right = [
            min(score + claim.actual, view.target) if view.is_ally(seat) else score
            for seat, score in enumerate(view.scores)
        ]
        could, did = (
            self._expert.in_show(view, tuple(s)) for s in (right, self._replay.game.scores)
        )
        if view.seat == self.seat:
            self._reveal(made.deal, "hidden", could)
        missed = claim.actual - claim.claimed
        swing = 2 * missed if missed > 0 else -missed  # Points missed are lost, and given too.
        self._book(made._replace(cost=max(round(could - did, WIN_DIGITS), 0.0), points=swing))

    def _reveal(self, deal: int, source: str, chance: float) -> None:
        """Cards have come to light, and this is the seat's chance now."""
        self.luck[source] += chance - self.track[-1][1]
        self.track.append((deal, chance))

    def _book(self, made: Choice) -> None:
        self.choices.append(made)
        self.errors[made.view.seat] += made.cost
        if made.view.seat == self.seat:
            self.track.append((made.deal, self.track[-1][1] - made.cost))
        else:
            # The seat cannot see this error. It shows only as the hidden cards come to light,
            # and that much of what they bring is not luck.
            self.luck["hidden"] += self.stakes[made.view.seat] * made.cost
