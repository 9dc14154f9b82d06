from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from cribbage import user_text
from cribbage.cli import BARE, game_options, options, position_options
from cribbage.notation.reading import read_scores

if TYPE_CHECKING:
    from cribbage.store.saved_games import SavedGames
    from cribbage.table.game_request import GameRequest


@click.command(cls=position_options.TakesScores, short_help="Carry on, or start a game.")
@game_options.level()
@click.option(
    "--new", is_flag=True, help="Start a new game. `resume --previous` brings the old one back."
)
@game_options.players()
@game_options.target()
@game_options.tutor
@game_options.choose
@game_options.speed
@game_options.counting
@click.option(
    "--seats",
    metavar="NAMES",
    help="Share the keyboard. Name each seat in order, as in Ann,computer,Bob,computer.",
)
@game_options.match
@game_options.house_rules
@game_options.seed
@click.option("--swap", is_flag=True, help="Play your last game again, with your opponent's cards.")
@click.option(
    "--scores",
    metavar="MINE-THEIRS",
    help="Practise from these scores, such as 95-103*. The star marks the dealer.",
)
@click.option(
    "--from",
    "file",
    type=click.File("rb"),
    help="Play on from where a game that you wrote down stops.",
)
@options.seat
@options.save
def play(
    save: Path | None,
    seats: str | None,
    seed: str | None,
    scores: str | None,
    file: BinaryIO | None,
    seat: str | None,
    **other_options: Any,
) -> None:
    """Carry on the unfinished game, or start one.

    To choose a card, type the number above it, or its name, such as k or 10h. Whenever it is your
    turn, you can type h for a hint, r for the rules, ? for help, or quit to save and leave.

    A new game has the same length, level, speed, way of counting and tutor as your last one, unless
    you change them.
    """
    from cribbage.store.saved_games import SavedGames
    from cribbage.table.game_request import GameRequest
    from cribbage.ui.modes.local_game import LocalGames

    request = GameRequest(
        seats=None if seats is None else user_text.read_seats(seats),
        seed=None if seed is None else user_text.checked_seed(seed),
        **other_options,
    )
    saves = SavedGames(save)
    has_two_positions = file and scores is not None
    has_seat_without_file = seat is not None and not file
    if has_two_positions or has_seat_without_file:
        raise click.UsageError("--seat goes with --from, and --scores without it.")
    is_plain_cribbage = click.get_current_context().meta[BARE]  # Not even `play` was typed.
    if file:
        _practise_from_text(request, saves, file, seat)
    elif scores is not None:
        _practise_from_scores(request, saves, scores)
    elif is_plain_cribbage and _takes_another_offer(saves):
        return
    else:
        LocalGames(saves, request).play()


def _practise_from_text(
    request: "GameRequest", saves: "SavedGames", file: BinaryIO, seat: str | None
) -> None:
    """Play on from where a written game stops. The save gives only the usual settings."""
    from cribbage.coach.review import written_remarks
    from cribbage.ui.modes import practice

    written = options.written_game(options.read_text(file), seat)
    remark = "Cards that are not written are dealt at random."
    if written.players.has_real_name(written.seat):
        remark = f"You play as {written.names[written.seat]}. {remark}"
    remark = " ".join([remark, *written_remarks.on_the_reading(written)])
    game_for_seed = partial(request.from_text, saves.read_if_possible(), written)
    practice.practise(game_for_seed, request.seed, remark)


def _practise_from_scores(request: "GameRequest", saves: "SavedGames", text: str) -> None:
    """Play from the scores given. The save gives only the usual settings."""
    from cribbage.ui.modes import practice

    scores, dealer = practice.scores_by_seat(request.seats, *read_scores(text))
    game_for_seed = partial(request.practice, saves.read_if_possible(), scores, dealer)
    practice.practise(game_for_seed, request.seed)


def _takes_another_offer(saves: "SavedGames") -> bool:
    """Offer any private table that is waiting, and then the lessons if this is a new player.

    Return whether the player took one of those, or left, so that no game should start.
    """
    from cribbage.ui.friends import where_to
    from cribbage.ui.modes import learning

    return where_to.offer_tables(saves) or (saves.is_untouched() and learning.offer())
