"""A seat at one game on a server. It holds what has arrived until the screen is ready for it."""

from collections import deque
from collections.abc import Callable, Sequence

from cribbage.net.messages import Move, Update
from cribbage.rules.events import Event
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Terms
from cribbage.rules.view import View


class RemoteSeat:
    def __init__(self, first: Update, deliver: Callable[[Move], None]) -> None:
        """`deliver` returns once the server has made the move, or refused it."""
        self.game, self._deliver = first.game, deliver
        self.received = list(first.events)
        self.unread: deque[Update] = deque()
        self._now = first

    @property
    def terms(self) -> Terms:
        return self._now.terms

    @property
    def latest(self) -> Update:
        return self.unread[-1] if self.unread else self._now

    def view(self) -> View:
        return self._now.view

    def events(self, since: int = 0) -> Sequence[Event]:
        return self.received[since : self._now.since + len(self._now.events)]

    def offer(self, offer: Offer) -> None:
        turn = self._now.turn
        self._deliver(Move(self.game, turn, offer))
        while self._now.turn == turn and self.go_on():
            pass

    def go_on(self) -> bool:
        if not self.unread:
            return False
        self._now = self.unread.popleft()
        return True

    def receive(self, update: Update) -> None:
        """After a reconnection, an update may repeat what had already come."""
        if new := update.events[len(self.received) - update.since :]:
            self.received += new
            self.unread.append(update)
