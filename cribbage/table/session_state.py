"""Names the states of a guest's session, and works out which one a final error leads to.

    CONNECTING ---a lobby comes---> ONLINE ---the connection drops---> RECONNECTING
                                      ^-----------a lobby comes------------'

From any of those three, a final error leads to one of the other states, and the session is closed.
"""

from enum import Enum, auto

from cribbage.table.messages import Error


class SessionState(Enum):
    """Whether a guest is connected to the table and, if the session has closed, why."""

    CONNECTING = auto()
    ONLINE = auto()
    RECONNECTING = auto()

    HOST_LEFT = auto()
    """The host has stopped serving the table. The seat is held."""
    TABLE_GONE = auto()
    """The server has no table with that code."""
    WITHDRAWN = auto()
    """The player has given up the seat."""
    REMOVED = auto()
    """The host has sent the player away."""
    SEAT_MOVED = auto()
    """The seat has gone to another device by a pass, or the pass that was offered is spent."""
    NO_SEAT = auto()
    """The table is there, but knows nothing of this token."""
    REPLACED = auto()
    """The same token has connected from somewhere else, such as a second terminal."""
    TABLE_FULL = auto()
    """No seat is open or, after a hello with `if_away`, the token's seat is in use."""
    NAME_TAKEN = auto()
    """A newcomer gave the name of someone who is seated, and may be that same person."""
    FAILED = auto()
    """The server is out of reach, makes no sense, or has refused for any other reason."""

    @classmethod
    def after(cls, error: Error) -> "SessionState":
        """Return the closed state that a final error puts a session in."""
        # `about` names the request that cost the seat, so it says more than the reason does.
        by_request = {"withdraw": cls.WITHDRAWN, "pass": cls.SEAT_MOVED, "hello": cls.NO_SEAT}
        by_reason = {
            "closed": cls.HOST_LEFT,
            "code": cls.TABLE_GONE,
            "removed": cls.REMOVED,
            "replaced": cls.REPLACED,
            "full": cls.TABLE_FULL,
            "taken": cls.NAME_TAKEN,
        }
        if error.about in by_request:
            return by_request[error.about]
        return by_reason.get(error.refusal, cls.FAILED)

    @property
    def is_closed(self) -> bool:
        """Return whether the session has ended, so that nothing more will come from the server."""
        return self not in (SessionState.CONNECTING, SessionState.ONLINE, SessionState.RECONNECTING)

    @property
    def is_seat_elsewhere(self) -> bool:
        """Return whether the table is there, but another device has the seat that was meant."""
        return self in (SessionState.SEAT_MOVED, SessionState.NO_SEAT)

    @property
    def has_left_for_good(self) -> bool:
        """Return whether the player is no longer one of the table, on any device."""
        return self in (SessionState.WITHDRAWN, SessionState.REMOVED)

    @property
    def has_lost_seat(self) -> bool:
        """Return whether the session closed because it no longer has the seat."""
        return self.is_seat_elsewhere or self.has_left_for_good or self is SessionState.REPLACED
