"""What each seat and side is called, and the grammar that goes with it."""

from collections.abc import Sequence
from copy import copy
from itertools import chain, count

from cribbage.rules.seats import side_count, side_of
from cribbage.rules.terms import Seats
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import GLUE
from cribbage.user_text import YOU

OPPONENT = "Your opponent"
_COMPUTER = "Computer"
_COMPASS = {3: ("South", "West", "East"), 4: ("South", "West", "North", "East")}
_TAG_WIDTH = 4


class Names:
    def __init__(self, seats: Seats, you: int | None) -> None:
        self._you, self.players = you, len(seats)
        self.rename(seats)
        self.sides = [
            [seat for seat in range(self.players) if side_of(seat, self.players) == side]
            for side in range(side_count(self.players))
        ]
        for side in self.sides:
            side.sort(key=lambda seat: (seat != you, not seats[seat]))
        self.sides.sort(key=lambda side: not seats[side[0]])
        """The seats of each side, people first."""

    def rename(self, seats: Seats) -> None:
        """At a private table, a seat can change hands in the middle of a game."""
        self.seats, self._names = seats, [name or "" for name in seats]
        for seat, name in enumerate(seats):
            self._names[seat] = name or self._free_name(seat)
        if self._you is not None:
            self._names[self._you] = YOU

    def shortened(self, width: int) -> "Names":
        """A name that is too wide is cut to its first word, and that to fit. All stay distinct."""
        short = copy(self)
        cut = [_cut(name, width) for name in self._names]
        short._names = [
            name if cut.count(name) == 1 else f"{text.clip(name, width - 1)}{seat}"
            for seat, name in enumerate(cut, 1)
        ]
        return short

    def _free_name(self, seat: int) -> str:
        """At a private table each player looks on from another side, so a compass would mislead.
        Only there does "you" have a name."""
        taken = {name.casefold() for name in self._names}
        if self.players == 2:
            usual = _COMPUTER
        elif self._you is None or self._names[self._you].casefold() in ("", YOU.casefold()):
            usual = _COMPASS[self.players][seat]
        else:
            usual = f"{_COMPUTER} {seat + 1}"
        spares = (f"{_COMPUTER} {number}" for number in count(1))
        return next(name for name in chain([usual], spares) if name.casefold() not in taken)

    def __getitem__(self, seat: int) -> str:
        return self._names[seat]

    def _is_you(self, seat: int) -> bool:
        return seat == self._you

    def does(self, seat: int, verb: str) -> str:
        """`You play`, or `South plays`."""
        return f"{self[seat]} {verb}{'' if self._is_you(seat) else 's'}"

    def whose(self, seat: int, opening: bool = False) -> str:
        if self._is_you(seat):
            return "Your" if opening else "your"
        return f"{self[seat] if opening else self.whom(seat)}'s"

    def whom(self, seat: int) -> str:
        """The name in the middle of a sentence."""
        return self[seat].lower() if self._is_you(seat) or self[seat] == OPPONENT else self[seat]

    def side(self, seat: int) -> list[int]:
        return next(side for side in self.sides if seat in side)

    def team(self, seat: int) -> str:
        return " & ".join(self[member] for member in self.side(seat))

    def team_verb(self, seat: int, verb: str) -> str:
        return verb if self._is_you(seat) or len(self.side(seat)) > 1 else f"{verb}s"

    def team_does(self, seat: int, verb: str) -> str:
        return f"{self.team(seat)} {self.team_verb(seat, verb)}"

    def standing(self, points: Sequence[int]) -> str:
        """`You 34, Computer 41`, from points by seat or by side."""
        teams = (
            f"{self.team(side[0]).replace(OPPONENT, 'Opponent')} {points[min(side)]}"
            for side in self.sides
        )
        return ", ".join(
            team.replace(" ", GLUE) if text.width(team) < 20 else team for team in teams
        )

    def tags(self) -> list[str]:
        """A short label for each side's lane on the board."""
        if self.players == 4 and not self.seats[self.sides[1][0]]:
            return ["Us", "Them"]
        names = (self[side[0]] for side in self.sides)
        tags = [text.clip(name.replace(_COMPUTER, "Cpu"), _TAG_WIDTH) for name in names]
        if len({tag.casefold() for tag in tags}) < len(tags):
            return [f"{text.clip(tag, _TAG_WIDTH - 1)}{lane}" for lane, tag in enumerate(tags, 1)]
        return tags


def _cut(name: str, width: int) -> str:
    return name if text.width(name) <= width else text.clip(name.split()[0], width)
