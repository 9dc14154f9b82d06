"""Splits a finished game into luck and errors. docs/coach.md gives the method."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from cribbage.coach.review import choices, position_commands
from cribbage.coach.review.choices import Choice, Miscount
from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import Skill
from cribbage.engine import odds
from cribbage.engine.expert.engine import expert
from cribbage.errors import CribbageError
from cribbage.rules import events, json_form
from cribbage.rules.cards import in_order
from cribbage.rules.game import Game
from cribbage.rules.view import View
from cribbage.store.record import Record


class Review:
    """Follows one seat's chance of winning, and books each change to its cause."""

    def __init__(self, record: Record, seat: int | None = None) -> None:
        self.seat, players = record.own_seat if seat is None else seat, len(record.seats)
        self.record = record
        """The last that was followed."""
        self.you, self.kept_seats = record.you, record.kept_seats
        self.choices: list[Choice] = []
        self.miscounts: list[Miscount] = []
        self.stakes = [odds.stake(self.seat, other, players) for other in range(players)]
        """By seat: how much of what that seat gives up is this seat's loss."""
        self.start = expert().before_deal(record.rewound(0).view(self.seat))
        self.luck = {"deal": 0.0, "starter": 0.0, "hidden": 0.0}
        self.errors = [0.0] * players
        self.match_errors = [0.0] * players
        self.track = [(1, self.start)]
        """The deal, and the seat's chance as it could judge it, at each step."""
        self.scores: tuple[int, ...] | None = tuple(record.game.scores)
        self.corrections: float | None = 0.0
        self.ungraded: set[int] = set()
        """The seats that made a choice which cannot be graded."""
        self.has_result = True
        self.remarks: list[str] = []
        self._scores_before = [tuple(record.rewound(0).game.scores)]
        """Each deal."""
        self._follow_all()

    def _follow_all(self) -> None:
        if not self.record.game.end:
            raise CribbageError("This game is not finished, and a review would show hidden cards.")
        self._follow(self.record, lambda _: True)

    @property
    def result(self) -> float | None:
        return self.track[-1][1] if self.has_result else None

    @property
    def is_whole(self) -> bool:
        """Whether every change of the chance can be booked."""
        return self.has_result and not self.ungraded and self.corrections is not None

    @cached_property
    def skill(self) -> Skill:
        return skill.of_seat(self.seat, self.choices, self.miscounts)

    @property
    def last_deal(self) -> int:
        return self.record.game.deal_number

    def as_json(self, deal: int | None = None) -> dict[str, Any]:
        """With a `deal`, only its moves are listed, and its events are added."""
        listed: list[Choice | Miscount] = [*self.choices, *(m for m in self.miscounts if m.muggins)]
        whole = {"events": json_form.plain(self.events_of(deal)[1:])} if deal else {}

        def known(by_seat: list[float]) -> list[float | None]:
            return [None if seat in self.ungraded else cost for seat, cost in enumerate(by_seat)]

        return whole | {
            "seat": self.seat,
            "start": self.start,
            "result": self.result,
            "scores": self.scores,
            "luck": sum(self.luck.values()) if self.is_whole else None,
            "luck_from": self.luck if self.is_whole else dict.fromkeys(self.luck),
            "corrections": self.corrections,
            "errors": known(self.errors),
            "match_errors": known(self.match_errors),
            "stakes": self.stakes,
            "moves": [
                {"deal": each.deal, "seat": each.view.seat, "ask": each.view.ask}
                | (_choice_json(each) if isinstance(each, Choice) else _miscount_json(each))
                for each in sorted(listed, key=_in_order)
                if deal in (None, each.deal)
            ],
        }

    def events_of(self, deal: int) -> list[events.Event]:
        """After a start that has the scores before it."""
        log = self.record.game.events
        starts = [at for at, event in enumerate(log) if isinstance(event, events.Deal)]
        assert isinstance(log[0], events.Start)
        start = replace(log[0], scores=self._scores_before[deal - 1])
        return [start, *log[starts[deal - 1] : [*starts, None][deal]]]

    def never_counted(self, deal: int) -> Game | None:
        """The game, if it ended in that deal and all of its cards are known."""
        return self.record.game if deal == self.last_deal else None

    def _follow(self, record: Record, knows: Callable[[View], bool]) -> None:
        self.record, found = record, {each.number: each for each in choices.in_game(record, knows)}
        self.choices += [each for each in found.values() if isinstance(each, Choice)]
        self.miscounts += [each for each in found.values() if isinstance(each, Miscount)]
        replay = record.rewound(0)
        game = replay.game
        for number, move in enumerate(record.game.moves):
            deal, seen = game.deal_number, len(game.events)
            if isinstance(made := found.get(number), Choice):
                self._book_choice(made)
            elif made and made.muggins:
                if move.seat == self.seat:
                    self._reveal(deal, "hidden", made.chance)
                self._book(deal, move.seat, made.cost, made.cost)
            game.apply(move)
            for event in game.events[seen:]:
                view = replay.view(self.seat)
                if game.end and isinstance(event, events.Starter | events.End):
                    source = "starter" if isinstance(event, events.Starter) else "hidden"
                    self._reveal(deal, source, int(view.is_ally(game.end.winner)))
                elif isinstance(event, events.Starter) and knows(view):
                    self._reveal(deal, "starter", expert().after_starter(view))
                elif isinstance(event, events.Deal):
                    self._scores_before.append(view.scores)
                    self._reveal(deal, "hidden", expert().before_deal(view))

    def _book_choice(self, made: Choice) -> None:
        view, graded = made.view, made.grade
        discarding, chance = view.ask == "discard", graded.best.chances.win
        if view.seat == self.seat:
            self._reveal(made.deal, "deal" if discarding else "hidden", chance)
        elif discarding:
            # Their cards are luck of the deal too, though the seat meets them only later.
            gift = self.stakes[view.seat] * (chance - expert().before_deal(view))
            self.luck["deal"] += gift
            self.luck["hidden"] -= gift
        self._book(made.deal, view.seat, graded.cost, graded.match_cost)

    def _reveal(self, deal: int, source: str, chance: float) -> None:
        """Cards have come to light, and this is the seat's chance now."""
        self.luck[source] += chance - self.track[-1][1]
        self.track.append((deal, chance))

    def _book(self, deal: int, seat: int, cost: float, match_cost: float) -> None:
        self.errors[seat] += cost
        self.match_errors[seat] += match_cost
        if seat == self.seat:
            self.track.append((deal, self.track[-1][1] - cost))
        else:
            # The seat cannot see this error. It shows only as the hidden cards come to light,
            # and that much of what they bring is not luck.
            self.luck["hidden"] += self.stakes[seat] * cost


def _in_order(made: Choice | Miscount) -> tuple[int, int, int]:
    """Discards are made at once, so they go by seat."""
    return made.deal, *((0, made.view.seat) if made.view.ask == "discard" else (1, made.number))


def _choice_json(made: Choice) -> dict[str, Any]:
    graded = made.grade
    return {
        "cards": graded.made.cards,
        "best": made.best_cards,
        "cost": graded.cost,
        "match_cost": graded.match_cost,
        "error": graded.is_error,
        "points": round(graded.points, 2),
        "kind": graded.kind,
        "helped": made.helped,
        "first_choice": made.first and made.first.made.cards,
        "command": position_commands.asking(made.view, graded.made.cards),
    }


def _miscount_json(wrong: Miscount) -> dict[str, Any]:
    assert wrong.view.showing
    return {
        "cards": in_order(wrong.view.showing.cards),
        "best": in_order(wrong.view.showing.cards),
        "cost": wrong.cost,
        "match_cost": wrong.cost,
        "error": True,
        "points": wrong.points,
        "kind": "count" if wrong.cost else None,
        "helped": wrong.helped,
    }
