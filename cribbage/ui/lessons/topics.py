"""Shows the topics of `cribbage rules`.

A topic is a text file beside this one. Each line is a paragraph, unless it starts with a mark:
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


def lines_of(topic: str) -> list[str]:
    """Return a topic's lines. It may be asked for by another name, such as "his heels"."""
    name = re.sub("^(the|his) ", "", topic.strip().lower())
    singular = name.removesuffix("s")
    name = _OTHER_NAMES.get(name) or _OTHER_NAMES.get(singular) or name
    if name not in TOPICS:
        raise Unreadable(f"There is no such topic. The topics are: {', '.join(TOPICS)}.")
    return (Path(__file__).parent / f"{name}.txt").read_text("utf-8").splitlines()


def example_parts(kind: str, written_cards: str) -> tuple[Part, ...]:
    """Return what an example scores: a pile, or a hand or crib with its starter last."""
    cards = read_cards(written_cards)
    if kind == "pile":
        return pile_parts(cards)
    return show_parts(cards[:-1], starter=cards[-1], crib=kind == "crib")


def teach(screen: Display, topic: str | None) -> None:
    """Show one topic or, given None, all of the main ones in order."""
    names = COURSE if topic is None else (topic,)
    for name in names:
        for line in lines_of(name):
            show_line(screen, line)
    if topic in (None, "summary"):
        screen.gap()
        if topic == "summary":
            screen.say("In a game, r and a topic tells more: try `r basics`.")
        screen.say(f"Topics: {', '.join(TOPICS)}.")


def show_line(screen: Display, line: str) -> None:
    """Show one line of a topic or a lesson, as the mark that it starts with asks."""
    line = re.sub("<([a-z0-9_]+)>", _rule_of_principle, line)
    line = with_cards_spelled(screen, line)
    mark, _, rest = line.partition(" ")
    match mark:
        case "":
            screen.gap()
        case "#":
            screen.gap()
            screen.line(rest.upper())
        case "-":
            screen.say(rest, first="- ")
        case "$":
            screen.line(f"  {rest}")
        case "@par":
            _show_par_holes(screen)
        case "@cribs":
            whose, discards = rest.split(" ", maxsplit=1)
            _show_crib_averages(screen, discards, is_own_crib=whose == "own")
        case "@hand" | "@crib" | "@pile":
            cards, points = rest.split(" = ")
            _show_example(screen, mark.removeprefix("@"), cards, points)
        case _:
            screen.say(line)


def _rule_of_principle(name: re.Match[str]) -> str:
    from cribbage.coach.reasons.explaining import LESSONS  # It is not loaded at start-up.

    return LESSONS[name[1]].rule


def _show_example(screen: Display, kind: str, written_cards: str, points: str) -> None:
    """Say what a pile, a hand or a crib scores, and show how that is made up."""
    cards = read_cards(written_cards)
    before = screen.cards(cards[:-1])
    last = screen.cards(cards[-1:])
    if kind == "pile":
        screen.say(f"After {before}, the {last} pegs{GLUE}{points}.")
    else:
        screen.say(f"A {kind} of {before}, with starter{GLUE}{last}, scores{GLUE}{points}.")
    counting.show_count(screen, example_parts(kind, written_cards))


def _show_par_holes(screen: Display) -> None:
    """Give the dealer's par holes, and what reaching the last is worth, from the engine's data."""
    par = json.loads((DATA / "par.json").read_bytes())
    holes = [str(hole) for hole in par["holes"]]
    screen.say(
        f"By our own table of chances, the dealer's par holes are {', '.join(holes[:-1])} and "
        f"{holes[-1]}. Dealing from {holes[-1]} against a player on {par['rival']}, you win "
        f"{par['from_par']:.0%} of games. From five holes short, you win {par['from_short']:.0%}."
    )


def _show_crib_averages(screen: Display, discards: str, is_own_crib: bool) -> None:
    """List what a crib averages with each of some discards, which have commas between them."""
    from cribbage.engine import odds

    # The average depends only on the number of players and on who deals.
    dealer = 0 if is_own_crib else 1
    view = View("discard", seat=0, dealer=dealer, scores=(0, 0), target=TARGETS[0], hand=())
    for written in discards.split(","):
        cards = read_cards(written)
        ranks = " and ".join(card.label.removesuffix(card.suit) for card in cards)
        screen.say(f"{ranks}: {odds.crib_mean(view, cards):.1f} points", first="  ")
