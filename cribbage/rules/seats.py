"""Who sits where, and with whom.

Seats are numbered from 0, round to the left. A side is the seats that share a score: two partners
at a table of four, and otherwise one seat.
"""

from collections.abc import Sequence

PLAYER_COUNTS = (2, 3, 4)


def round_from(seat: int, players: int) -> list[int]:
    """Return every seat, from the left of `seat` round to `seat` itself."""
    return [(seat + step) % players for step in range(1, players + 1)]


def side_count(players: int) -> int:
    return 3 if players == 3 else 2


def side_of(seat: int, players: int) -> int:
    """Return a seat's side. A side has the number of its lowest seat, and partners sit opposite."""
    return seat % side_count(players)


def with_score(scores: Sequence[int], seat: int, score: int) -> tuple[int, ...]:
    """Return every seat's score, with a new one for `seat` and for any partner."""
    players = len(scores)
    side = side_of(seat, players)
    return tuple(
        score if side_of(other, players) == side else scores[other] for other in range(players)
    )


def discard_size(players: int) -> int:
    return 2 if players == 2 else 1
