"""The optional rules.

To add one, follow the steps under "Common changes" in docs/development.md. A field here is only the
first: the expert has scoring of its own, and would ignore the rule.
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
