import os
import sys

import click

from cribbage.cli import game_options, options
from cribbage.cli.number_range import NumberRange
from cribbage.rules.setup import TARGETS
from cribbage.user_text import checked_seed


@click.command(short_help="Play two computer players against each other.")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option(
    "--games",
    type=NumberRange(1, 10**7),
    default=1000,
    metavar="N",
    show_default=True,
    help="How many games.",
)
@game_options.seed
@click.option(
    "--jobs",
    type=NumberRange(1, 256),
    metavar="N",
    help="How many games to play at once. The usual number is one for each processor core.",
)
@game_options.players(2)
@game_options.target(TARGETS[0])
@click.option(
    "--timeout",
    type=NumberRange(1, 3600),
    default=10,
    metavar="SECONDS",
    show_default=True,
    help="The longest wait for a bot's answer.",
)
@options.as_json
def arena(
    first: str,
    second: str,
    games: int,
    seed: str | None,
    jobs: int | None,
    players: int,
    target: int,
    timeout: int,
    as_json: bool,
) -> None:
    """Play two computer players, or bots, against each other, and show how often each wins.

    For example: cribbage arena normal easy

    A and B are each a level: easy, normal or expert. Programmers can also give expert:FOLDER or
    exec:COMMAND, as docs/scripting.md describes. The same cards are played from every side. With
    three players, B has two seats.
    """
    from cribbage.bots.arena import ArenaMatch, check_bot, run
    from cribbage.store.record import random_text
    from cribbage.ui.reports import arena_report
    from cribbage.ui.terminal.screen import Screen

    check_bot(first)
    check_bot(second)
    match = ArenaMatch(
        bots=(first, second),
        games=games,
        seed=random_text() if seed is None else checked_seed(seed),
        players=players,
        target=target,
        timeout=timeout,
    )
    with click.progressbar(
        length=games, label="Playing", file=sys.stderr, width=0, hidden=not sys.stderr.isatty()
    ) as bar:
        results = run(match, jobs=jobs or os.cpu_count() or 1, on_progress=bar.update)
    figures = arena_report.figures(match, results)
    if as_json:
        options.print_json(figures)
    else:
        arena_report.show(Screen(), figures)
