from datetime import date, datetime, timezone

import click

from cribbage.cli import game_options, options
from cribbage.cli.number_range import NumberRange
from cribbage.user_text import checked_seed

_KINDS = ("count", "discard", "peg", "pile", "endgame", "mistakes")
_ROUNDS = 10


@click.command(short_help="Practise with short questions.")
@click.argument(
    "kind", type=click.Choice(_KINDS, case_sensitive=False), required=False, metavar="[KIND]"
)
@click.option(
    "--rounds",
    type=NumberRange(1, 1000),
    metavar="N",
    help=f"How many questions to ask. The usual number is {_ROUNDS}.",
)
@game_options.seed
@click.option(
    "--daily", is_flag=True, help="Answer today's five questions, which are the same for everyone."
)
@game_options.choose
def drill(kind: str | None, rounds: int | None, seed: str | None, daily: bool) -> None:
    """Practise with questions from real deals, as in `cribbage drill discard`.

    KIND is what to practise: `count` for counting hands, `discard` for what to throw, or `peg` for
    what to play. With no KIND, you get a mix of those three.

    There are three more. In `pile` you call your own points in the play, as at a real board.
    `endgame` asks about the last holes of a game, and `mistakes` brings back your own mistakes.
    """
    from cribbage.store import progress
    from cribbage.ui.modes.drilling import DAILY_ROUNDS, Drill

    is_personal = rounds or seed is not None or kind == "mistakes"
    if daily and is_personal:
        raise click.UsageError("--daily is the same for all: no mistakes, --rounds or --seed.")
    practice = progress.PracticeHistory()
    damaged_entries = practice.damaged
    if kind == "mistakes":
        from cribbage.coach.drills import own_mistakes

        damaged_entries += own_mistakes.count_damaged(datetime.now(timezone.utc))
    options.note_damaged_practice(damaged_entries)
    if daily:
        Drill(DAILY_ROUNDS).daily(kind, date.today())
    elif kind == "mistakes":
        Drill(rounds or _ROUNDS).mistakes(options.progress_bar)
    else:
        seed = None if seed is None else checked_seed(seed)
        Drill(rounds or _ROUNDS).fresh(kind, seed, practice)
