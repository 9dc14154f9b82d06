"""What each house rule is called, and what it does."""

from typing import NamedTuple

from cribbage.rules import house_rules


class Words(NamedTuple):
    title: str
    effect: str


WORDS = {"stinkhole": Words("stinkhole rule", "Heels or a go cannot win from the last hole.")}


def in_force(rules: house_rules.HouseRules) -> list[Words]:
    return [WORDS[name] for name in house_rules.in_force(rules)]
