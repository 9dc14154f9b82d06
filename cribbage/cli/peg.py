from typing import Any

import click
from msgspec.structs import replace

from cribbage.cli import options, position_options
from cribbage.cli.card_options import TakesCards
from cribbage.errors import Illegal
from cribbage.notation import positions, written_hands
from cribbage.notation.reading import read_plays, with_real_tens
from cribbage.rules.cards import Cards, check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size


@click.command(
    cls=TakesCards,
    read_hand=lambda text, players: _read_own_cards(text, None, None, players),
    short_help="See which card to play.",
)
@options.cards
@click.option(
    "--played", metavar="CARDS", default="", help="Every card played so far, in order, with any go."
)
@click.option("--starter", metavar="CARD", help="The card that was cut, if you remember it.")
@click.option(
    "--discarded",
    metavar="CARDS",
    help="The cards that you threw to the crib, if you remember them.",
)
@position_options.add
def peg(
    cards: tuple[str, ...],
    played: str,
    starter: str | None,
    discarded: str | None,
    chose: str | None,
    why: bool,
    as_json: bool,
    **table_options: Any,
) -> None:
    """List the cards that you can play, best first. Give all four cards that you kept.

    For example: cribbage peg 5-6-9-Q --dealer --played "4 Q 7"
    """
    position = position_options.Position.from_options(**table_options)
    kept, discard, turned = _read_own_cards(" ".join(cards), discarded, starter, position.players)
    # Any x in them becomes a real ten-card, chosen with all of these cards in mind.
    real_cards = with_real_tens(kept + discard + turned)
    check_one_deck(real_cards)
    steps = read_plays(played)
    before_the_lead = replace(
        position.view("play", real_cards[:HAND_SIZE], leads_unless_told=not steps),
        discarded=real_cards[HAND_SIZE : HAND_SIZE + len(discard)],
        starter=real_cards[-1] if turned else None,
    )
    view = positions.in_the_play(before_the_lead, steps)
    chosen = position_options.read_exactly(1, chose, "A play is one card")
    position_options.report(view, chosen, why, as_json)


def _read_own_cards(
    text: str, discarded_option: str | None, starter_option: str | None, players: int
) -> tuple[Cards, Cards, Cards]:
    """Return the four cards kept, the discard and the starter. The last two may be empty.

    Each of those may be written in `text` with the hand, or given by its option, but not both.
    """
    starters_in_text = 1 if written_hands.marks_a_starter(text) else 0
    written = written_hands.read_hand(text, HAND_SIZE + starters_in_text)
    cards_kept = len(written.cards) - starters_in_text
    if cards_kept != HAND_SIZE:
        raise Illegal(f"Give the four cards that you kept, not {max(cards_kept, 0)}.")
    kept = written.cards[:HAND_SIZE]
    starter = written.cards[HAND_SIZE:]
    discard = written.discard
    has_two_discards = discard and discarded_option is not None
    has_two_starters = starter and starter_option is not None
    if has_two_discards or has_two_starters:
        raise Illegal("Give the discard and the starter once each.")

    size = discard_size(players)
    rule = "A discard is two cards"
    if size == 1:
        rule = f"With {players} players a discard is one card"
    if not discard:
        discard = position_options.read_exactly(size, discarded_option, rule)
    elif len(discard) != size:
        raise Illegal(f"{rule}, not {len(discard)}.")
    if not starter:
        starter = position_options.read_exactly(1, starter_option, "The starter is one card")
    return kept, discard, starter
