"""The optional rules. A new one takes a field here, its effect, and `house_rule_words`."""

from typing import Any

from msgspec import Struct


class HouseRules(Struct, frozen=True, kw_only=True):
    """Every setup, view, request and set of terms inherits these, as keys of its own."""

    stinkhole: bool = False


NAMES: tuple[str, ...] = HouseRules.__struct_fields__


def in_force(rules: HouseRules) -> dict[str, Any]:
    """As keyword arguments, to pass them on."""
    return {name: True for name in NAMES if getattr(rules, name)}
