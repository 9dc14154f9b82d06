"""What a server puts up with. docs/protocol.md states the same figures."""

from typing import NamedTuple

CHAT_LIMIT = 200
IDS_KEPT = 20
"""A table remembers so many of a seat's requests, so no more may be unanswered at once."""


class Limits(NamedTuple):
    message_bytes: int = 4096
    messages_a_second: float = 5
    """Faster ones are slowed, and not refused, so that scripts can play. A pong waits its turn
    behind them, so a client that runs far ahead fails the keepalive."""
    burst: int = 10
    hello_seconds: float = 10
    wrong_codes_a_minute: int = 10
    connections: int = 5000
    tables: int = 10_000
    unsent_bytes: int = 256 * 1024
    stand_in_seconds: float = 60
    idle_seconds: float = 180
    """How long a connected player may keep the others waiting, before a computer may stand in."""
    keep_days: float = 30
    """How long a standing server keeps a table that nobody visits."""
