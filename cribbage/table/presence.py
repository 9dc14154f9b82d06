"""How long each seat of a private table has been away, or has kept the others waiting."""

from collections.abc import Collection

from cribbage.table.limits import Limits


class Presence:
    """It keeps deadlines by seat: when the others need wait no longer."""

    def __init__(self, seats: int, limits: Limits, now: float) -> None:
        self._limits = limits
        self._away = dict.fromkeys(range(seats), now + limits.stand_in_seconds)
        self._idle: dict[int, float] = {}

    def stirred(self, seat: int) -> None:
        self._away.pop(seat, None)
        self._idle.pop(seat, None)

    def left(self, seat: int, now: float) -> None:
        """Someone who was already keeping the others waiting gains no time by going."""
        deadline = now + self._limits.stand_in_seconds
        self._away[seat] = min(deadline, self._idle.pop(seat, deadline))

    def wait_for(self, seats: Collection[int], now: float) -> None:
        """These connected seats, and no others, are holding the table up."""
        self._idle = {seat: self._idle.get(seat, now + self._limits.idle_seconds) for seat in seats}

    def swap(self, seat: int, other: int) -> None:
        moved = {seat: other, other: seat}
        self._away = {moved.get(at, at): time for at, time in self._away.items()}

    def is_overdue(self, seat: int, now: float) -> bool:
        deadlines = self._away | self._idle
        return seat in deadlines and deadlines[seat] <= now

    def next_change(self, now: float) -> float | None:
        deadlines = (self._away | self._idle).values()
        return min((time for time in deadlines if time > now), default=None)
