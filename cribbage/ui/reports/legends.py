"""The sentences that explain a cost and a ranking's columns. Each is said only once in a run."""

from collections.abc import Sequence

from cribbage.coach.grading import COST_EXPLAINED
from cribbage.ui.terminal.display import Display

_MEANING_OF_COLUMN = {
    "Now": "Now is what the card pegs at once.",
    "Hand": "Hand and Crib are averages.",
    "Peg": "Peg is your pegging less theirs.",
    "Net": "Net is the sum in points.",
    "Win": "Win is your chance of winning the game.",
    "Skunk": "Skunk is your chance of giving one.",
    "Skunked": "Skunked is the chance that you will be.",
}


def with_cost_explained(screen: Display, words: str) -> str:
    """Return the words, and after them what a cost is, unless this display has been told that."""
    return " ".join([words, *_not_yet_said(screen, [COST_EXPLAINED])]).strip()


def for_ranking(screen: Display, heads: Sequence[str], own_crib: bool) -> str:
    """Return what is still to be explained of a ranking with these columns. It may be nothing."""
    sentences = ["* is the best." if screen.draws else "The first is the best."]
    for head in heads:
        if head == "Crib":
            sentences.append(f"The crib counts {'for' if own_crib else 'against'} you.")
        elif head == "Net" and "Peg" not in heads:
            sentences.append("Net is in points.")
        elif head in _MEANING_OF_COLUMN:
            sentences.append(_MEANING_OF_COLUMN[head])
    return " ".join(_not_yet_said(screen, sentences))


def say_once(screen: Display, explanation: str) -> None:
    if _not_yet_said(screen, [explanation]):
        screen.say(explanation)


def show_all(screen: Display) -> None:
    """Explain a cost and every column, however often that has been done before."""
    screen.gap()
    screen.say(f"A choice's cost is the chance of winning that it gives up. {COST_EXPLAINED}")
    screen.gap()
    screen.say(
        "In a hint's table, the best choice comes first. Least and Most are your hand with the "
        "worst starter and the best. "
        f"{' '.join(_MEANING_OF_COLUMN.values())} Your own crib counts for you, and theirs against."
    )


def _not_yet_said(screen: Display, sentences: Sequence[str]) -> list[str]:
    """Return the sentences that are new to this display, and take them to have been said."""
    new = [sentence for sentence in sentences if sentence not in screen.explained]
    screen.explained.update(new)
    return new
