"""Holds a guest's requests until the table answers them, so that none is lost with a connection."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from msgspec.structs import replace

from cribbage.table import codes, messages
from cribbage.table.limits import IDS_KEPT
from cribbage.table.messages import Error, Move, Ready, SeatRequest

T = TypeVar("T")
_ID_LENGTH = 12
"""An id has this many hex digits. It need only differ from the seat's last few."""


class _Status(Enum):
    UNSENT = auto()
    """The request has not been sent on the present connection."""
    SENT = auto()
    POSTPONED = auto()
    """The table could not save the request, so it is to be sent again after a pause."""


@dataclass
class _Entry:
    request: SeatRequest
    status: _Status = _Status.UNSENT
    times_postponed: int = 0


class Outbox:
    """The requests that have not been answered yet, oldest first."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    @property
    def requests(self) -> list[SeatRequest]:
        return [entry.request for entry in self._entries]

    def add(self, request: SeatRequest) -> None:
        """Queue a request, with an id by which the table can answer it and spot a repeat."""
        # These two need no id. Each names its own turn or game, and an update answers it.
        if not isinstance(request, Move | Ready):
            request = replace(request, id=codes.new_token()[:_ID_LENGTH])
        self._entries.append(_Entry(request))

    def remove(self, request: SeatRequest | None) -> None:
        """Forget a request that has been answered. None is allowed, and removes nothing."""
        self._entries = [entry for entry in self._entries if entry.request is not request]

    # Finding a request.

    def first_of_type(self, kind: type[T]) -> T | None:
        return next((request for request in self.requests if isinstance(request, kind)), None)

    def with_id(self, request_id: str | None) -> SeatRequest | None:
        if not request_id:
            return None
        return next((request for request in self.requests if request.id == request_id), None)

    def refused_by(self, error: Error) -> SeatRequest | None:
        """Return the request that an error is about. One that has no id is found by its type."""
        if error.id:
            return self.with_id(error.id)
        for request in self.requests:
            if messages.type_of(request) == error.about:
                return request
        return None

    # Sending.

    @property
    def has_unsent(self) -> bool:
        return bool(self._sendable_entries())

    def take_unsent(self) -> list[SeatRequest]:
        """Return the requests to send now, and mark them as sent. They stay until answered."""
        entries = self._sendable_entries()
        for entry in entries:
            entry.status = _Status.SENT
        return [entry.request for entry in entries]

    def _sendable_entries(self) -> list[_Entry]:
        """Return the unsent entries among the oldest `IDS_KEPT`. Later ones wait their turn."""
        # The table remembers only so many ids. With more unanswered, it could miss a repeat.
        return [entry for entry in self._entries[:IDS_KEPT] if entry.status is _Status.UNSENT]

    def resend_all(self) -> None:
        """Mark every request as unsent, because the last connection may have lost any of them."""
        for entry in self._entries:
            entry.status = _Status.UNSENT

    # Trying again later.

    def postpone(self, request: SeatRequest) -> int:
        """Hold a queued request until `resend_postponed`, and return how often it has been held."""
        (entry,) = [entry for entry in self._entries if entry.request is request]
        entry.status = _Status.POSTPONED
        entry.times_postponed += 1
        return entry.times_postponed

    @property
    def has_postponed(self) -> bool:
        return any(entry.status is _Status.POSTPONED for entry in self._entries)

    def resend_postponed(self) -> None:
        for entry in self._entries:
            if entry.status is _Status.POSTPONED:
                entry.status = _Status.UNSENT
