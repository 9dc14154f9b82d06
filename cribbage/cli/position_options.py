"""Options that describe a position: the scores, and whose crib it is. And its report."""

import re
from collections.abc import Sequence

import click

from cribbage.cli import options
from cribbage.engine.ratings import Rating
from cribbage.errors import Illegal
from cribbage.rules.notation import read_scores
from cribbage.rules.setup import check_scores
from cribbage.rules.view import View

dealer = click.option("--dealer", is_flag=True, help="It is your crib.")
pone = click.option("--pone", is_flag=True, help="It is your opponent's crib.")
scores = click.option(
    "--scores", metavar="MINE-THEIRS", help="Such as 95-103. A star marks the dealer: 95-103*."
)


class TakesScores(click.Command):
    """`--scores` takes one word or two, which click cannot say by itself."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        joined: list[str] = []
        for word in args:
            if re.fullmatch(r"(.* )?--scores[= ]\*?-?\d+\*?,?( -| to)?", " ".join(joined[-2:])):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


def position(
    text: str | None, dealer: bool, pone: bool, target: int
) -> tuple[tuple[int, ...], int]:
    """The scores and the dealer's seat, for a player in seat 0 of two."""
    points, starred = ((0, 0), None) if text is None else read_scores(text)
    if len(points) != 2:
        raise Illegal("Give two scores, yours first.")
    check_scores(points, target)
    said = [seat for seat, flag in enumerate((dealer, pone)) if flag]
    if len(said) > 1 or (not said and starred is None):
        raise click.UsageError("Say whose crib it is: --dealer for yours, or --pone for theirs.")
    if starred is not None and said not in ([], [starred]):
        who, flag = ("you deal", "--pone") if pone else ("they deal", "--dealer")
        raise Illegal(f"The star says that {who}, but {flag} says otherwise.")
    return points, said[0] if starred is None else starred


def report(view: View, ratings: Sequence[Rating], as_json: bool) -> None:
    from cribbage.ui.reports import advice
    from cribbage.ui.terminal.screen import Screen
    from cribbage.ui.words.names import OPPONENT, Names

    options.note_missing_suits(view.seen)
    screen, names = Screen(), Names(("You", OPPONENT), you=0)
    if as_json:
        screen.has_symbols = False
        options.print_json({"options": advice.as_json(screen, names, view, ratings)})
    else:
        advice.analysis(screen, names, view, ratings)
