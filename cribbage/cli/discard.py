from typing import Any

import click

from cribbage.cli import options, position_options
from cribbage.notation import written_hands
from cribbage.notation.reading import RANK_NAMES, with_real_tens
from cribbage.rules.cards import check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size

_CARDS = {1: "one card", 2: "two cards"}


@click.command(cls=position_options.TakesScores, short_help="Rank every discard.")
@options.cards
@position_options.add
def discard(
    cards: tuple[str, ...], chose: str | None, why: bool, as_json: bool, **asked: Any
) -> None:
    """Rank every discard by its chance of winning the game. Give the cards that you were dealt.

    For example: cribbage discard 5-6-9-Q-Q-K --pone --scores 95-103

    Put your own discard in brackets, or after --chose, to ask about it.
    """
    position = position_options.Position.of(**asked)
    dealt = HAND_SIZE + discard_size(position.players)
    rule = f"Give the {RANK_NAMES[dealt - 1]} cards that were dealt"
    hand = position_options.exactly(dealt, " ".join(cards), rule)
    check_one_deck(hand)
    view = position.view("discard", with_real_tens(hand))
    size = discard_size(position.players)
    chosen = position_options.exactly(size, chose, f"A discard here is {_CARDS[size]}")
    bracketed = written_hands.in_brackets(" ".join(cards))
    position_options.report(view, chosen or bracketed * (len(bracketed) == size), why, as_json)
