"""How closely the opponent is taken to follow the quick pegging policy."""

from typing import NamedTuple


class OpponentModel(NamedTuple):
    """A temperature is in points: a card that looks so much worse is played e times less often."""

    slip: float = 0.04
    """How often a card that it has played was picked at random."""
    reading_temperature: float = 0.3
    """For the cards that it has played. This is loose, since its reasons are not all known."""
    temperature: float = 0.1
    """For the cards to come. A looser opponent gives points away, and makes us too hopeful."""
