"""What each house rule is called, and what it does."""

from typing import NamedTuple

from cribbage.rules import house_rules


class Words(NamedTuple):
    """A house rule's name for use in a sentence, and the help for its option."""

    title: str
    effect: str


WORDS = {"stinkhole": Words("stinkhole rule", "Heels or a go cannot win from the last hole.")}
"""Each key is a field of `HouseRules`, and also the name of the rule's command-line option."""


def in_force(rules: house_rules.HouseRules) -> list[Words]:
    """Return the words for each rule that is switched on."""
    return [WORDS[name] for name in house_rules.in_force(rules)]
