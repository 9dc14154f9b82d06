"""How closely the opponent is taken to follow the quick pegging policy."""

from typing import NamedTuple

from cribbage.rules.view import View


class OpponentModel(NamedTuple):
    slip: float = 0.04
    """How often a card is played at random."""
    temperature_far: float = 0.3
    """In points: a card that looks this much worse is played e times less often."""
    temperature_near: float = 0.3
    """The same, once the score starts to overrule the policy."""
    near: int = 16
    """Holes from home, for either player."""

    def temperature(self, view: View) -> float:
        is_near = view.target - max(view.scores) <= self.near
        return self.temperature_near if is_near else self.temperature_far
