"""Who sits where, and with whom."""

from collections.abc import Sequence

PLAYER_COUNTS = (2, 3, 4)


def round_from(seat: int, players: int) -> list[int]:
    """Every seat, from the left of `seat` round to `seat` itself."""
    return [(seat + step) % players for step in range(1, players + 1)]


def side_count(players: int) -> int:
    return 3 if players == 3 else 2


def side_of(seat: int, players: int) -> int:
    """Sides are numbered by their lowest seat. Partners sit opposite."""
    return seat % side_count(players)


def with_score(scores: Sequence[int], seat: int, score: int) -> tuple[int, ...]:
    """Partners share it."""
    side = side_of(seat, len(scores))
    return tuple(
        score if side_of(at, len(scores)) == side else old for at, old in enumerate(scores)
    )


def discard_size(players: int) -> int:
    return 2 if players == 2 else 1
