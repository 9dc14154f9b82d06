import click

from cribbage.cli import game_options, options
from cribbage.errors import Illegal
from cribbage.rules import positions
from cribbage.rules.cards import check_one_deck, read_cards
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View


@click.command(short_help="Rank every discard.")
@options.cards
@click.option("--dealer", is_flag=True, help="It is your crib.")
@click.option("--pone", is_flag=True, help="It is your opponent's crib.")
@click.option(
    "--scores", type=(int, int), default=(0, 0), metavar="MINE THEIRS", help="0 0 unless given."
)
@game_options.target(TARGETS[0])
@options.as_json
def discard(
    cards: tuple[str, ...],
    dealer: bool,
    pone: bool,
    scores: tuple[int, int],
    target: int,
    as_json: bool,
) -> None:
    """Rank the 15 discards from six cards by their chance of winning the game."""
    hand = read_cards(" ".join(cards))
    if len(hand) != 6:
        raise Illegal(f"Give the six cards that were dealt, not {len(hand)}.")
    check_one_deck(hand)
    if dealer == pone:
        raise click.UsageError("Say whose crib it is: --dealer for yours, or --pone for theirs.")
    positions.check_scores(scores, target)

    from cribbage.coach import hints
    from cribbage.ui.reports import advice
    from cribbage.ui.terminal.screen import Screen

    view = View("discard", 0, int(pone), scores, target, hand)
    advised = hints.advise_discard(view)
    options.note_missing_suits(hand)
    if as_json:
        options.print_json({"options": [rating._asdict() for rating in advised.ratings]})
        return
    screen = Screen()
    screen.say(
        f"{'Your' if dealer else 'Their'} crib, at {scores[0]}-{scores[1]} in a game to {target}."
    )
    advice.discard_table(screen, view, advised, rows=None)
