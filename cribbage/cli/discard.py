from typing import Any

import click

from cribbage.cli import options, position_options
from cribbage.rules.cards import check_one_deck
from cribbage.rules.notation import RANK_NAMES, with_real_tens
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size


@click.command(cls=position_options.TakesScores, short_help="Rank every discard.")
@options.cards
@position_options.add
def discard(cards: tuple[str, ...], why: bool, as_json: bool, **asked: Any) -> None:
    """Rank every discard by its chance of winning the game. Give the cards that you were dealt.

    For example: cribbage discard 5-6-9-Q-Q-K --pone --scores 95-103
    """
    position = position_options.Position.of(**asked)
    dealt = HAND_SIZE + discard_size(position.players)
    rule = f"Give the {RANK_NAMES[dealt - 1]} cards that were dealt"
    hand = position_options.exactly(dealt, " ".join(cards), rule)
    check_one_deck(hand)
    view = position.view("discard", with_real_tens(hand))
    position_options.report(view, why, as_json)
