"""The optional rules.

To add one, give it a field here, its effect in `rules/game.py`, and its name and description in
`ui/words/house_rule_words.py`. Options, saves and messages then carry it by themselves.
"""

from typing import Any

from msgspec import Struct


class HouseRules(Struct, frozen=True, kw_only=True):
    """A switch for each house rule. A setup, a view, a request and terms all inherit them."""

    stinkhole: bool = False
    """Heels or a go cannot win from the last hole."""


NAMES: tuple[str, ...] = HouseRules.__struct_fields__


def in_force(rules: HouseRules) -> dict[str, Any]:
    """Return the rules that are switched on, as keyword arguments for another `HouseRules`."""
    return {name: True for name in NAMES if getattr(rules, name)}
