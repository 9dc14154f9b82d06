from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from cribbage import user_text
from cribbage.cli import BARE, game_options, options, position_options
from cribbage.notation.reading import read_scores

_AT_RANDOM = "Cards that are not written are dealt at random."


@click.command(cls=position_options.TakesScores, short_help="Carry on, or start a game.")
@game_options.target()
@game_options.level()
@game_options.speed
@game_options.counting
@game_options.tutor
@game_options.players()
@click.option("--seats", metavar="NAMES", help="Who sits where: Ann,computer,Bob,computer.")
@game_options.match
@game_options.house_rules
@game_options.seed
@click.option("--new", is_flag=True, help="Start a new game, and keep the old one aside.")
@click.option("--swap", is_flag=True, help="Play the last game's cards from the other seat.")
@click.option("--scores", metavar="MINE-THEIRS", help="Practise from here. A star deals: 95-103*.")
@click.option(
    "--from", "text", type=click.File("rb"), help="Practise from the end of a written game."
)
@options.seat
@options.save
def play(
    save: Path | None,
    seats: str | None,
    seed: str | None,
    scores: str | None,
    text: BinaryIO | None,
    seat: str | None,
    **asked: Any,
) -> None:
    """Carry on the unfinished game, or start one.

    Choose cards by the numbers above them, or by name, as in k or 10h. At any prompt, h gives a
    hint, r the rules, ? the other keys, and q saves and leaves.

    Length, level, speed, counting and the tutor carry over from your last game.
    """
    from cribbage.store.saved_games import SavedGames
    from cribbage.table.game_request import GameRequest
    from cribbage.ui.modes.local_game import LocalGames

    request = GameRequest(
        seats=None if seats is None else user_text.read_seats(seats),
        seed=None if seed is None else user_text.checked_seed(seed),
        **asked,
    )
    saves = SavedGames(save)
    if (text and scores is not None) or (seat is not None and not text):
        raise click.UsageError("--seat goes with --from, and --scores without it.")
    if text or scores is not None:
        from cribbage.ui.modes.practice import by_seat, practise

        if text:
            written = options.written_game(text, seat)
            start = partial(request.from_text, saves.look(), written)
            remark = f"You play as {written.names[written.seat]}. {_AT_RANDOM}"
        else:
            position = by_seat(request.seats, *read_scores(scores or ""))
            start, remark = partial(request.practice, saves.look(), *position), ""
        practise(start, request.seed, remark)
        return
    if click.get_current_context().meta[BARE]:
        from cribbage.ui.friends import where_to
        from cribbage.ui.modes import learning

        if where_to.offer_tables(saves) or (saves.is_untouched() and learning.offer()):
            return
    LocalGames(saves, request).play()
