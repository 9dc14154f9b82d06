import click

from cribbage.cli import game_options, options, position_options
from cribbage.errors import Illegal
from cribbage.rules import positions
from cribbage.rules.cards import Cards, check_one_deck
from cribbage.rules.notation import read_cards, read_plays, with_real_tens
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View


@click.command(cls=position_options.TakesScores, short_help="Rank every play.")
@options.cards
@click.option("--played", metavar="CARDS", default="", help="Every card so far, with any go.")
@click.option("--starter", metavar="CARD", help="Averaged over unless given.")
@click.option("--discarded", metavar="CARDS", help="Your two. Averaged over unless given.")
@position_options.dealer
@position_options.pone
@position_options.scores
@game_options.target(TARGETS[0])
@options.as_json
def peg(
    cards: tuple[str, ...],
    played: str,
    starter: str | None,
    discarded: str | None,
    dealer: bool,
    pone: bool,
    scores: str | None,
    target: int,
    as_json: bool,
) -> None:
    """Rank your plays by their chance of winning the game. Give the four cards that you kept."""
    kept = _exactly(HAND_SIZE, " ".join(cards), "Give the four cards that you kept")
    turned = _exactly(1, starter, "The starter is one card")
    thrown = _exactly(2, discarded, "A discard is two cards")
    real = with_real_tens((*kept, *thrown, *turned))
    check_one_deck(real)
    steps = read_plays(played)
    pone = pone or not (dealer or steps or "*" in (scores or ""))  # Only pone can lead.
    points, dealing = position_options.position(scores, dealer, pone, target)
    hand, thrown = real[:HAND_SIZE], real[HAND_SIZE:][: len(thrown)]
    start = View("play", 0, dealing, points, target, hand, thrown, real[-1] if turned else None)
    view = positions.in_the_play(start, steps)

    from cribbage.engine.expert.engine import expert
    from cribbage.engine.expert.two_players import averaging

    position_options.report(view, averaging.rate_plays(expert(), view), as_json)


def _exactly(wanted: int, text: str | None, rule: str) -> Cards:
    cards = read_cards(text or "")
    if text is not None and len(cards) != wanted:
        raise Illegal(f"{rule}, not {len(cards)}.")
    return cards
