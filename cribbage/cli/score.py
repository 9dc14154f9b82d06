from itertools import groupby

import click

from cribbage.cli import options
from cribbage.errors import Illegal
from cribbage.notation import written_hands
from cribbage.notation.reading import PlayStep, read_plays
from cribbage.rules import scoring
from cribbage.rules.cards import Card, Cards, check_one_deck, count_of
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import counting


@click.command(short_help="Count a hand or a pile.")
@options.cards
@click.option("--starter", metavar="CARD", help="The starter, unless it is the fifth card.")
@click.option("--crib", is_flag=True, help="Count a crib, where a flush needs five.")
@click.option("--pile", is_flag=True, help="Count what the last card pegs in the play.")
@options.as_json
def score(
    cards: tuple[str, ...], starter: str | None, crib: bool, pile: bool, as_json: bool
) -> None:
    """Count a hand, such as 5S 5H 5D JC 5C. Suits may be left out.

    For example: cribbage score 4-5-6-6 cut K, or cribbage score --pile 4 6 5
    """
    text, screen = " ".join(cards), Screen()
    if pile:
        if crib or starter is not None:
            raise click.UsageError("--pile takes no --starter or --crib.")
        given = _last_pile(read_plays(text))
        parts = scoring.pile_parts(given)
        heading = f"{screen.cards(given[-1:])} makes the count {count_of(given)}"
    else:
        *hand, last = _read_hand(text, starter)
        parts = scoring.show_parts(hand, last, crib)
        heading = f"{'Crib' if crib else 'Hand'}: {counting.with_starter(screen, hand, last)}"
        options.note_missing_suits((*hand, last))
    if as_json:
        options.print_json({"total": scoring.total(parts), "parts": [vars(p) for p in parts]})
        return
    screen.line(heading)
    counting.show_count(screen, parts)
    screen.line(f"Total: {scoring.total(parts)}")


def _last_pile(steps: tuple[PlayStep, ...]) -> Cards:
    """The last card, and those before it since the count restarted."""
    piles = [
        tuple(step for step in run if isinstance(step, Card))
        for _, run in groupby(steps, key=lambda step: step == "|")
    ]
    if not any(piles):
        raise Illegal("Give the cards in the order played, such as 4S 6H 5D.")
    check_one_deck(sum(piles, ()))
    return next(filter(None, reversed(piles)))


def _read_hand(text: str, starter: str | None) -> Cards:
    """The hand, and then its starter."""
    wanted = scoring.HAND_SIZE + 1 if starter is None else scoring.HAND_SIZE
    written = written_hands.read_hand(text, wanted)
    cards = written.cards
    if starter is not None:
        if len(turned := written_hands.read_plain_cards(starter, 1).cards) != 1:
            raise Illegal("The starter is one card.")
        if len(cards) != scoring.HAND_SIZE:
            raise Illegal(f"A hand has four cards, not {len(cards)}.")
        if turned[0].suit and turned[0] in cards:
            raise Illegal(f"The starter {turned[0].label} is also in the hand.")
        cards += turned
    elif len(cards) != scoring.HAND_SIZE + 1:
        raise Illegal("Give four cards and then the starter, such as 5S 5H 5D JC 5C.")
    check_one_deck(cards + written.discard)
    return cards
