"""Splits a finished two-player game into luck and errors. docs/coach.md gives the method."""

from collections import Counter
from typing import Any, NamedTuple

from cribbage.coach.grading import Grade, grade
from cribbage.engine.expert import plays, winning
from cribbage.engine.ratings import WIN_DIGITS
from cribbage.errors import CribbageError
from cribbage.rules import events
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.view import View


class Choice(NamedTuple):
    """A graded discard or play, or a miscount."""

    deal: int
    view: View
    cards: Cards
    cost: float
    grade: Grade | None = None
    claim: events.Claim | None = None

    @property
    def best_cards(self) -> Cards:
        return self.grade.best.cards if self.grade and self.cost else self.cards

    @property
    def kind(self) -> str:
        return self.grade.kind if self.grade else "count"


class Review:
    """Follows one seat's chance of winning, and books each change to its cause."""

    def __init__(self, played: Game, seat: int) -> None:
        if played.setup.players > 2:
            raise CribbageError("A review needs two players: no larger table has rated chances.")
        if not played.end:
            raise CribbageError("This game is not finished, and a review would show hidden cards.")
        self.seat = seat
        self._game = game = Game(played.setup)
        self.start = winning.before_deal(game.view(seat))
        self.result = int(played.end.winner == seat)
        self.luck = {"deal": 0.0, "starter": 0.0, "hidden": 0.0}
        self.errors = [0.0, 0.0]
        self.choices: list[Choice] = []
        self.track = [(1, self.start)]
        """The deal, and the seat's chance as it could judge it, at each step."""
        for move in played.moves:
            self._follow(move)

    def costs_by_kind(self) -> dict[str, float]:
        costs: Counter[str] = Counter()
        for made in self.choices:
            if made.cost and made.view.seat == self.seat:
                costs.update({made.kind: made.cost})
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
                "kind": made.kind if made.cost else None,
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
            "moves": moves,
        }

    def _follow(self, move: Move) -> None:
        game = self._game
        view, deal, seen = game.view(move.seat), game.deal_number, len(game.events)
        if move.kind == "discard" or (move.kind == "play" and view.has_choice):
            self._grade(deal, view, move)
        game.apply(move)
        for event in game.events[seen:]:
            if isinstance(event, events.Claim) and move.muggins and event.claimed != event.actual:
                self._grade_miscount(deal, view, event)
            elif isinstance(event, events.Starter):
                known = (
                    self.result if game.end else plays.chance_after_starter(game.view(self.seat))
                )
                self._reveal(deal, "starter", known)
            elif isinstance(event, events.Deal):
                self._reveal(deal, "hidden", winning.before_deal(game.view(self.seat)))
            elif isinstance(event, events.End):
                self._reveal(deal, "hidden", self.result)

    def _grade(self, deal: int, view: View, move: Move) -> None:
        discarding = move.kind == "discard"
        graded = grade(view, move.cards)
        best = graded.best
        assert best.win is not None
        if move.seat == self.seat:
            self._reveal(deal, "deal" if discarding else "hidden", best.win)
        elif discarding:
            # Their six cards are luck of the deal too, though the seat meets them only later.
            gift = best.win - winning.before_deal(view)
            self.luck["deal"] -= gift
            self.luck["hidden"] += gift
        self._book(Choice(deal, view, graded.made.cards, graded.cost, graded))

    def _grade_miscount(self, deal: int, view: View, claim: events.Claim) -> None:
        assert view.showing
        right = list(view.scores)
        right[view.seat] = min(right[view.seat] + claim.actual, view.target)
        could, did = (plays.chance_in_show(view, tuple(s)) for s in (right, self._game.scores))
        if view.seat == self.seat:
            self._reveal(deal, "hidden", could)
        cost = max(round(could - did, WIN_DIGITS), 0)
        self._book(Choice(deal, view, view.showing.cards, cost, claim=claim))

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
            self.luck["hidden"] -= made.cost
