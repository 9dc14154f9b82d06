"""Shows the lessons of `cribbage rules`.

A lesson is a text file beside this one. Each line is a paragraph, unless it starts with a mark:
`#` a heading, `-` a list item, `$` a line of shell, and `@hand`, `@crib` or `@pile` an example
with its total. `@par` gives the par holes, and `@cribs` what some discards are worth. Cards in
braces are drawn as cards, and the name of a principle in angle brackets gives the coach's words.
"""

import json
import re
from pathlib import Path

from cribbage.engine.data_files import DATA
from cribbage.errors import Unreadable
from cribbage.notation.reading import read_cards
from cribbage.rules.scoring import Part, pile_parts, show_parts
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View
from cribbage.ui.terminal.display import GLUE, Display, with_cards_spelled
from cribbage.ui.words import counting

COURSE = (
    "basics",
    "deal",
    "play",
    "show",
    "winning",
    "strategy",
    "position",
    "players",
    "counting",
    "matches",
)
TOPICS = (*COURSE, "go", "flush", "nobs", "fairness", "writing", "summary")
_OTHER_NAMES = {
    "board": "winning",
    "crib": "deal",
    "discard": "deal",
    "fifteen": "show",
    "hand": "show",
    "heel": "nobs",
    "jack": "nobs",
    "nib": "nobs",
    "nob": "nobs",
    "pair": "show",
    "pone": "deal",
    "run": "show",
    "starter": "deal",
    "cut": "deal",
    "par": "position",
    "flushes": "flush",
    "match": "matches",
    "muggins": "counting",
    "pegging": "play",
    "scoring": "show",
    "shuffle": "fairness",
    "skunk": "winning",
    "stinkhole": "matches",
    "tip": "strategy",
}


def lesson(topic: str) -> list[str]:
    name = re.sub("^(the|his) ", "", topic.strip().lower())
    name = _OTHER_NAMES.get(name) or _OTHER_NAMES.get(name.removesuffix("s"), name)
    if name not in TOPICS:
        raise Unreadable(f"There is no such topic. The topics are: {', '.join(TOPICS)}.")
    return (Path(__file__).parent / f"{name}.txt").read_text("utf-8").splitlines()


def example_parts(kind: str, cards: str) -> tuple[Part, ...]:
    *before, last = read_cards(cards)
    return (
        pile_parts([*before, last]) if kind == "pile" else show_parts(before, last, kind == "crib")
    )


def teach(screen: Display, topic: str | None) -> None:
    """One topic, or the whole course."""
    for name in COURSE if topic is None else [topic]:
        for line in lesson(name):
            show_line(screen, line)
    if topic in (None, "summary"):
        screen.gap()
        if topic:
            screen.say("In a game, r and a topic tells more: try `r basics`.")
        screen.say(f"Topics: {', '.join(TOPICS)}.")


def show_line(screen: Display, line: str) -> None:
    line = with_cards_spelled(screen, re.sub("<([a-z0-9_]+)>", _principle, line))
    mark, _, rest = line.partition(" ")
    match mark:
        case "":
            screen.gap()
        case "#":
            screen.gap()
            screen.line(rest.upper())
        case "-":
            screen.say(rest, "- ")
        case "@par":
            _par_holes(screen)
        case "@cribs":
            _crib_averages(screen, *rest.split(" ", 1))
        case "$":
            screen.line(f"  {rest}")
        case "@hand" | "@crib" | "@pile":
            _example(screen, mark[1:], *rest.split(" = "))
        case _:
            screen.say(line)


def _principle(name: re.Match[str]) -> str:
    from cribbage.coach.reasons.explaining import PRINCIPLES  # It is not loaded at start-up.

    return PRINCIPLES[name[1]].rule


def _example(screen: Display, kind: str, cards: str, points: str) -> None:
    *before, last = read_cards(cards)
    first, second = screen.cards(before), screen.cards([last])
    if kind == "pile":
        screen.say(f"After {first}, the {second} pegs{GLUE}{points}.")
    else:
        screen.say(f"A {kind} of {first}, with starter{GLUE}{second}, scores{GLUE}{points}.")
    counting.show_count(screen, example_parts(kind, cards))


def _par_holes(screen: Display) -> None:
    par = json.loads((DATA / "par.json").read_bytes())
    holes = [str(hole) for hole in par["holes"]]
    screen.say(
        f"By our own table of chances, the dealer's par holes are {', '.join(holes[:-1])} and "
        f"{holes[-1]}. Dealing from {holes[-1]} against a player on {par['rival']}, you win "
        f"{par['from_par']:.0%} of games. From five holes short, you win {par['from_short']:.0%}."
    )


def _crib_averages(screen: Display, whose: str, discards: str) -> None:
    from cribbage.engine import odds

    view = View("discard", 0, 0 if whose == "own" else 1, (0, 0), TARGETS[0], ())
    for cards in map(read_cards, discards.split(",")):
        ranks = " and ".join(card.label[:-1] for card in cards)
        screen.say(f"{ranks}: {odds.crib_mean(view, cards):.1f} points", "  ")
