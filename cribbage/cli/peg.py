from typing import Any

import click
from msgspec.structs import replace

from cribbage.cli import options, position_options
from cribbage.errors import Illegal
from cribbage.notation import positions, written_hands
from cribbage.notation.reading import read_plays, with_real_tens
from cribbage.rules.cards import Cards, check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size


@click.command(cls=position_options.TakesScores, short_help="Rank every play.")
@options.cards
@click.option("--played", metavar="CARDS", default="", help="Everyone's cards so far, with any go.")
@click.option("--starter", metavar="CARD", help="Averaged over unless given.")
@click.option("--discarded", metavar="CARDS", help="Your discard. Averaged over unless given.")
@position_options.add
def peg(
    cards: tuple[str, ...],
    played: str,
    starter: str | None,
    discarded: str | None,
    chose: str | None,
    why: bool,
    as_json: bool,
    **asked: Any,
) -> None:
    """Rank your plays by their chance of winning the game. Give the four cards that you kept.

    For example: cribbage peg 5-6-9-Q --dealer --played "4 Q 7"
    """
    position = position_options.Position.of(**asked)
    kept, thrown, turned = _read(" ".join(cards), discarded, starter, position.players)
    real = with_real_tens((*kept, *thrown, *turned))
    check_one_deck(real)
    steps = read_plays(played)
    start = replace(
        position.view("play", real[:HAND_SIZE], leads_unless_told=not steps),
        discarded=real[HAND_SIZE:][: len(thrown)],
        starter=real[-1] if turned else None,
    )
    view = positions.in_the_play(start, steps)
    chosen = position_options.exactly(1, chose, "A play is one card")
    position_options.report(view, chosen, why, as_json)


def _read(
    text: str, discarded: str | None, starter: str | None, players: int
) -> tuple[Cards, Cards, Cards]:
    """The cards kept, the discard and the starter. The last two may be written with the first."""
    starters = 1 if written_hands.marks_a_starter(text) else 0
    written = written_hands.read_hand(text, HAND_SIZE + starters)
    if (given := len(written.cards) - starters) != HAND_SIZE:
        raise Illegal(f"Give the four cards that you kept, not {max(given, 0)}.")
    if (written.discard and discarded is not None) or (starters and starter is not None):
        raise Illegal("Give the discard and the starter once each.")
    size = discard_size(players)
    rule = (
        "A discard is two cards" if size == 2 else f"With {players} players a discard is one card"
    )
    if len(written.discard) not in (0, size):
        raise Illegal(f"{rule}, not {len(written.discard)}.")
    return (
        written.cards[:HAND_SIZE],
        written.discard or position_options.exactly(size, discarded, rule),
        written.cards[HAND_SIZE:]
        or position_options.exactly(1, starter, "The starter is one card"),
    )
