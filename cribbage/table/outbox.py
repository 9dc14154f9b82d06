"""What a guest has asked of the table. Each request stays here until it is answered."""

from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from cribbage.table import codes, messages
from cribbage.table.limits import IDS_KEPT
from cribbage.table.messages import Error, FromSeat, Move, Ready, Withdraw

T = TypeVar("T")
_ID_LENGTH = 12
"""In hex digits. It need only differ from the seat's last few."""


@dataclass
class _Entry:
    request: FromSeat
    is_sent: bool = False
    """On the line that is up now."""


class Outbox:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    @property
    def requests(self) -> list[FromSeat]:
        return [entry.request for entry in self._entries]

    def first(self, *kinds: type[T]) -> T | None:
        return next((request for request in self.requests if isinstance(request, kinds)), None)

    def add(self, request: FromSeat) -> None:
        """A move or a `ready` names its own turn, and is answered by the game's going on."""
        if not isinstance(request, Move | Ready):
            request = replace(request, id=codes.new_token()[:_ID_LENGTH])
        self._entries.append(_Entry(request))

    @property
    def has_unsent(self) -> bool:
        return not all(entry.is_sent for entry in self._entries[:IDS_KEPT])

    def take(self, is_answered: bool) -> list[FromSeat]:
        """What is to be sent now. A server that answers no ids could do a repeat twice."""
        unsent = [entry for entry in self._entries[:IDS_KEPT] if not entry.is_sent]
        for entry in unsent:
            entry.is_sent = True
            if not (is_answered or isinstance(entry.request, Move | Ready | Withdraw)):
                self.settle(entry.request)
        return [entry.request for entry in unsent]

    def send_again(self, *kinds: type) -> None:
        for entry in self._entries:
            if isinstance(entry.request, kinds):
                entry.is_sent = False

    def with_id(self, request_id: str | None) -> FromSeat | None:
        return next((one for one in self.requests if request_id and one.id == request_id), None)

    def refused_by(self, error: Error) -> FromSeat | None:
        if error.id:
            return self.with_id(error.id)
        return next((one for one in self.requests if messages.type_of(one) == error.about), None)

    def settle(self, request: FromSeat | None) -> None:
        self._entries = [entry for entry in self._entries if entry.request is not request]
