import click

from cribbage.cli import game_options, options, position_options
from cribbage.errors import Illegal
from cribbage.rules.cards import check_one_deck
from cribbage.rules.notation import read_cards, with_real_tens
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View


@click.command(cls=position_options.TakesScores, short_help="Rank every discard.")
@options.cards
@position_options.dealer
@position_options.pone
@position_options.scores
@game_options.target(TARGETS[0])
@options.as_json
def discard(
    cards: tuple[str, ...],
    dealer: bool,
    pone: bool,
    scores: str | None,
    target: int,
    as_json: bool,
) -> None:
    """Rank the 15 discards from six cards by their chance of winning the game."""
    hand = read_cards(" ".join(cards))
    if len(hand) != 6:
        raise Illegal(f"Give the six cards that were dealt, not {len(hand)}.")
    check_one_deck(hand)
    points, dealing = position_options.position(scores, dealer, pone, target)
    hand = with_real_tens(hand)

    from cribbage.coach import grading

    view = View("discard", 0, dealing, points, target, hand)
    position_options.report(view, grading.rate(view, skunks=True), as_json)
