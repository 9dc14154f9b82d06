"""Splits a finished game into luck and errors. docs/coach.md gives the method."""

from typing import Any

from cribbage.coach import choices, commands, skill
from cribbage.coach.choices import Choice, Miscount
from cribbage.engine import odds
from cribbage.engine.expert.engine import expert
from cribbage.errors import CribbageError
from cribbage.rules import events, json_form
from cribbage.store.record import Record


class Review:
    """Follows one seat's chance of winning, and books each change to its cause."""

    def __init__(self, record: Record, seat: int | None = None) -> None:
        played, self.record = record.game, record
        if not played.end:
            raise CribbageError("This game is not finished, and a review would show hidden cards.")
        self.seat = seat = record.own_seat if seat is None else seat
        players = played.setup.players
        found = list(choices.in_game(record, range(players)))
        self.choices = [each for each in found if isinstance(each, Choice)]
        self.miscounts = [each for each in found if isinstance(each, Miscount)]
        self.skill = skill.of_seat(seat, self.choices, self.miscounts)
        self.stakes = [odds.stake(seat, other, players) for other in range(players)]
        """By seat: how much of what that seat gives up is this seat's loss."""
        self.start = expert().before_deal(record.rewound(0).view(seat))
        self.result = int(self.stakes[played.end.winner] > 0)
        self.luck = {"deal": 0.0, "starter": 0.0, "hidden": 0.0}
        self.errors = [0.0] * players
        self.match_errors = [0.0] * players
        self.track = [(1, self.start)]
        """The deal, and the seat's chance as it could judge it, at each step."""
        self._follow({each.number: each for each in found})

    def as_json(self, deal: int | None = None) -> dict[str, Any]:
        """With a `deal`, only its moves are listed, and its events are added."""
        listed: list[Choice | Miscount] = [*self.choices, *(m for m in self.miscounts if m.muggins)]
        whole = {"events": json_form.plain(self.events_of(deal))} if deal else {}
        return whole | {
            "seat": self.seat,
            "start": self.start,
            "result": self.result,
            "luck": sum(self.luck.values()),
            "luck_from": self.luck,
            "errors": self.errors,
            "match_errors": self.match_errors,
            "stakes": self.stakes,
            "moves": [
                {"deal": each.deal, "seat": each.view.seat, "ask": each.view.ask}
                | (_choice_json(each) if isinstance(each, Choice) else _miscount_json(each))
                for each in sorted(listed, key=lambda each: each.number)
                if deal in (None, each.deal)
            ],
        }

    def events_of(self, deal: int) -> list[events.Event]:
        log = self.record.game.events
        starts = [at for at, event in enumerate(log) if isinstance(event, events.Deal)]
        return log[starts[deal - 1] : [*starts, len(log)][deal]]

    def _follow(self, found: dict[int, Choice | Miscount]) -> None:
        replay = self.record.rewound(0)
        game = replay.game
        for number, move in enumerate(self.record.game.moves):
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
                if isinstance(event, events.Starter):
                    chance = self.result if game.end else expert().after_starter(view)
                    self._reveal(deal, "starter", chance)
                elif isinstance(event, events.Deal):
                    self._reveal(deal, "hidden", expert().before_deal(view))
                elif isinstance(event, events.End):
                    self._reveal(deal, "hidden", self.result)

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


def _choice_json(made: Choice) -> dict[str, Any]:
    graded = made.grade
    return {
        "cards": graded.made.cards,
        "best": made.best_cards,
        "cost": graded.cost,
        "match_cost": graded.match_cost,
        "points": round(graded.points, 2),
        "kind": graded.kind,
        "helped": made.helped,
        "first_choice": made.first and made.first.made.cards,
        "command": commands.asking(made.view),
    }


def _miscount_json(wrong: Miscount) -> dict[str, Any]:
    assert wrong.view.showing
    return {
        "cards": wrong.view.showing.cards,
        "best": wrong.view.showing.cards,
        "cost": wrong.cost,
        "match_cost": wrong.cost,
        "points": wrong.points,
        "kind": "count" if wrong.cost else None,
        "helped": False,
    }
