import click

from cribbage.cli import options
from cribbage.errors import Illegal
from cribbage.notation import written_hands
from cribbage.notation.reading import PlayStep, read_plays
from cribbage.rules import scoring
from cribbage.rules.cards import Card, Cards, check_one_deck, count_of
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import counting


@click.command(short_help="Count a hand, or points in the play.")
@options.cards
@click.option(
    "--starter", metavar="CARD", help="The card that was cut. Without this, it is the fifth card."
)
@click.option("--crib", is_flag=True, help="Count a crib, where a flush needs all five cards.")
@click.option("--pile", is_flag=True, help="Count what the last card pegs in the play.")
@options.as_json
def score(
    cards: tuple[str, ...], starter: str | None, crib: bool, pile: bool, as_json: bool
) -> None:
    """Count a hand, such as 5S 5H 5D JC 5C. Suits may be left out.

    For example: cribbage score 4-5-6-6 cut K, or cribbage score --pile 4 6 5
    """
    text = " ".join(cards)
    screen = Screen()
    if pile:
        if crib or starter is not None:
            raise click.UsageError("--pile takes no --starter or --crib.")
        played = _last_pile(read_plays(text))
        parts = scoring.pile_parts(played)
        heading = f"{screen.cards(played[-1:])} makes the count {count_of(played)}"
    else:
        *hand, turned = _read_hand(text, starter)
        parts = scoring.show_parts(hand, turned, crib)
        heading = f"{'Crib' if crib else 'Hand'}: {counting.with_starter(screen, hand, turned)}"
        options.note_missing_suits((*hand, turned))
    total = scoring.total(parts)
    if as_json:
        options.print_json({"total": total, "parts": [vars(part) for part in parts]})
        return
    screen.line(heading)
    counting.show_count(screen, parts)
    screen.line(f"Total: {total}")


def _last_pile(steps: tuple[PlayStep, ...]) -> Cards:
    """Return the last card of a written play, and those before it since the count restarted."""
    cards = [step for step in steps if isinstance(step, Card)]
    if not cards:
        raise Illegal("Give the cards in the order played, such as 4S 6H 5D.")
    check_one_deck(cards)
    pile: list[Card] = []
    for step in reversed(steps):
        if isinstance(step, Card):
            pile.insert(0, step)
        elif step == "|" and pile:  # A restart after the last card is passed over.
            break
    return tuple(pile)


def _read_hand(text: str, starter_option: str | None) -> Cards:
    """Return four cards and then the starter, which is in `text` unless the option gives it."""
    if starter_option is None:
        written = written_hands.read_hand(text, scoring.HAND_SIZE + 1)
        cards = written.cards
        if len(cards) != scoring.HAND_SIZE + 1:
            raise Illegal("Give four cards and then the starter, such as 5S 5H 5D JC 5C.")
    else:
        written = written_hands.read_hand(text, scoring.HAND_SIZE)
        starters = written_hands.read_plain_cards(starter_option, 1).cards
        if len(starters) != 1:
            raise Illegal("The starter is one card.")
        if len(written.cards) != scoring.HAND_SIZE:
            raise Illegal(f"A hand has four cards, not {len(written.cards)}.")
        (starter,) = starters
        if starter.suit and starter in written.cards:
            raise Illegal(f"The starter {starter.label} is also in the hand.")
        cards = (*written.cards, starter)
    check_one_deck(cards + written.discard)
    return cards
