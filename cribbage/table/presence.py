"""Times how long each seat of a private table has been away, or has kept the others waiting."""

from collections.abc import Collection

from cribbage.table.limits import Limits


class Presence:
    """The deadline for each absent or idle seat, after which a computer may stand in for it.

    Times are in seconds, on the caller's clock. At first, every seat counts as having just left.
    """

    def __init__(self, seats: int, limits: Limits, now: float) -> None:
        self._limits = limits
        self._away_deadlines = dict.fromkeys(range(seats), now + limits.stand_in_seconds)
        self._idle_deadlines: dict[int, float] = {}

    def note_activity(self, seat: int) -> None:
        """Cancel a seat's deadline, because its player has connected or sent something."""
        self._away_deadlines.pop(seat, None)
        self._idle_deadlines.pop(seat, None)

    def note_departure(self, seat: int, now: float) -> None:
        """Start timing a seat whose player has disconnected."""
        deadline = now + self._limits.stand_in_seconds
        if seat in self._idle_deadlines:
            # Someone who was already keeping the others waiting gains no time by going.
            deadline = min(deadline, self._idle_deadlines.pop(seat))
        self._away_deadlines[seat] = deadline

    def set_awaited(self, seats: Collection[int], now: float) -> None:
        """Start an idle deadline for each of these seats that has none, and cancel all others."""
        new_deadline = now + self._limits.idle_seconds
        self._idle_deadlines = {
            seat: self._idle_deadlines.get(seat, new_deadline) for seat in seats
        }

    def swap(self, seat: int, other: int) -> None:
        """Make the deadlines follow two players who have changed seats in the lobby."""
        new_seats = {seat: other, other: seat}
        self._away_deadlines = {
            new_seats.get(old, old): deadline for old, deadline in self._away_deadlines.items()
        }

    def is_overdue(self, seat: int, now: float) -> bool:
        deadline = self._deadlines.get(seat)
        return deadline is not None and deadline <= now

    def next_deadline(self, now: float) -> float | None:
        """Return the time at which the next seat becomes overdue, if any is being timed."""
        return min((time for time in self._deadlines.values() if time > now), default=None)

    @property
    def _deadlines(self) -> dict[int, float]:
        return self._away_deadlines | self._idle_deadlines
