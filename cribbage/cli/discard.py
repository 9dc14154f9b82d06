from typing import Any

import click

from cribbage.cli import options, position_options
from cribbage.cli.card_options import TakesCards
from cribbage.notation import written_hands
from cribbage.notation.reading import with_real_tens
from cribbage.rules.cards import Cards, check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size

_IN_WORDS = {1: "one card", 2: "two cards", 5: "five cards", 6: "six cards"}


def _read_dealt_hand(text: str, players: int) -> Cards:
    dealt = HAND_SIZE + discard_size(players)
    rule = f"Give the {_IN_WORDS[dealt]} that were dealt"
    return position_options.read_exactly(dealt, text, rule)


@click.command(
    cls=TakesCards, read_hand=_read_dealt_hand, short_help="See what to throw to the crib."
)
@options.cards
@position_options.add
def discard(
    cards: tuple[str, ...], chose: str | None, why: bool, as_json: bool, **table_options: Any
) -> None:
    """List the ways to discard, best first. Give the cards that you were dealt.

    For example: cribbage discard 5-6-9-Q-Q-K --pone --scores 95-103

    To ask about the discard that you made, give it after --chose.
    """
    position = position_options.Position.from_options(**table_options)
    text = " ".join(cards)
    size = discard_size(position.players)
    hand = _read_dealt_hand(text, position.players)
    check_one_deck(hand)
    view = position.view("discard", with_real_tens(hand))
    chosen = position_options.read_exactly(size, chose, f"A discard here is {_IN_WORDS[size]}")
    in_brackets = written_hands.in_brackets(text)
    if not chosen and len(in_brackets) == size:
        chosen = in_brackets
    position_options.report(view, chosen, why, as_json)
