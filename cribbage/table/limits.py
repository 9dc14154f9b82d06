"""Sets the limits that a server holds its guests to. docs/protocol.md states the same figures."""

from typing import NamedTuple

CHAT_LIMIT = 200
"""The most characters in one line of chat."""
IDS_KEPT = 20
"""How many of a seat's request ids a table remembers. No more may be unanswered at once."""


class Limits(NamedTuple):
    """The limits of one server. Only tests and benchmarks change them."""

    message_bytes: int = 4096
    messages_a_second: float = 5
    """Faster messages are slowed rather than refused, so that scripts can play. A pong waits its
    turn behind them, so a client that runs far ahead fails the keepalive."""
    burst: int = 10
    """How many messages may come at once before they are slowed."""
    hello_seconds: float = 10
    """How long a new connection may take to send its first message."""
    wrong_codes_a_minute: int = 10
    """How many wrong codes, passes or keys one address may try."""
    connections: int = 5000
    tables: int = 10_000
    unsent_bytes: int = 256 * 1024
    """How much may pile up for a guest who has stopped reading, before they are cut off."""
    stand_in_seconds: float = 60
    """How long a player may be away before a computer may stand in."""
    idle_seconds: float = 180
    """How long a connected player may keep the others waiting before a computer may stand in."""
    keep_days: float = 30
    """How long a standing server keeps a table that nobody visits."""
