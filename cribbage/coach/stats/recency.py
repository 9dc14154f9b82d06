"""How much less an older game counts, in the rating and in the habit to practise."""

_HALF_LIFE = 10
"""A game's weight halves with every ten that are played after it."""
_DECAY = 0.5 ** (1 / _HALF_LIFE)
MOST_GAMES = 400
"""A game with this many after it weighs a million millionth, which changes no figure."""


def weights(games: int) -> list[float]:
    """Return the weight of each of so many games, oldest first. The newest weighs 1."""
    return [_DECAY**age for age in reversed(range(games))]
