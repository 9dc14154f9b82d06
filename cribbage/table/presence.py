"""How long each seat of a private table has been away."""

from cribbage.table.limits import Limits


class Presence:
    def __init__(self, seats: int, limits: Limits, now: float) -> None:
        self._limits = limits
        self._deadlines = dict.fromkeys(range(seats), now + limits.stand_in_seconds)
        """By seat: when the others need wait for it no longer."""

    def arrived(self, seat: int) -> None:
        self._deadlines.pop(seat, None)

    def left(self, seat: int, now: float) -> None:
        self._deadlines[seat] = now + self._limits.stand_in_seconds

    def swap(self, seat: int, other: int) -> None:
        moved = {seat: other, other: seat}
        self._deadlines = {moved.get(at, at): time for at, time in self._deadlines.items()}

    def is_overdue(self, seat: int, now: float) -> bool:
        return seat in self._deadlines and self._deadlines[seat] <= now

    def next_change(self, now: float) -> float | None:
        return min((time for time in self._deadlines.values() if time > now), default=None)
