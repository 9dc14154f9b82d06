"""Options that describe a position: the table, the scores and whose crib it is. And its report."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import click

from cribbage.cli import game_options, options
from cribbage.errors import Illegal, Unreadable
from cribbage.notation import written_hands
from cribbage.notation.reading import read_scores
from cribbage.rules import house_rules
from cribbage.rules.cards import Cards, could_mean
from cribbage.rules.match import Match, check_two_sides
from cribbage.rules.moves import Stage
from cribbage.rules.seats import PLAYER_COUNTS, side_count, side_of
from cribbage.rules.setup import TARGETS, check_scores
from cribbage.rules.view import View

_OPTIONS = (
    click.option("--dealer", is_flag=True, help="It is your crib."),
    click.option("--pone", is_flag=True, help="You lead, and it is an opponent's crib."),
    click.option(
        "--scores", metavar="MINE-THEIRS", help="Such as 95-103. A star marks the dealer: 95-103*."
    ),
    game_options.target(TARGETS[0]),
    game_options.players(PLAYER_COUNTS[0]),
    click.option(
        "--place",
        type=click.IntRange(1, max(PLAYER_COUNTS)),
        metavar="N",
        help="Your turn in the play: 1 leads, and the last deals.",
    ),
    game_options.match,
    click.option("--match-points", metavar="MINE-THEIRS", help="In the match so far, such as 2-3."),
    game_options.house_rules,
    click.option("--chose", metavar="CARDS", help="Your own choice, to set beside the best."),
    click.option("--why", is_flag=True, help="Show the working behind the best choices."),
    options.as_json,
)


def add(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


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


class Position(NamedTuple):
    """What those options said, for a player in seat 0."""

    dealer: bool
    pone: bool
    scores: str | None
    target: int
    players: int
    place: int | None
    match: int | None
    match_points: str | None
    rules: dict[str, Any]

    @classmethod
    def of(cls, **asked: Any) -> "Position":
        rules = {name: asked.pop(name) for name in house_rules.NAMES}
        return cls(rules=rules, **asked)

    def view(self, ask: Stage, hand: Cards, leads_unless_told: bool = False) -> View:
        sides = side_count(self.players)
        points, starred = ((0,) * sides, None) if self.scores is None else read_scores(self.scores)
        if len(points) != sides:
            raise Illegal(
                "Give two scores, yours first."
                if sides == 2
                else "Give three scores: yours first, and then round to your left."
            )
        by_seat = points * (self.players // sides)
        check_scores(by_seat, self.target)
        dealer = self._dealer(starred, leads_unless_told)
        return View(ask, 0, dealer, by_seat, self.target, hand, match=self._match(), **self.rules)

    def _dealer(self, starred: int | None, leads_unless_told: bool) -> int:
        players = self.players
        if self.place and self.place > players:
            raise Illegal(f"With {players} players, --place is from 1 to {players}.")
        said = {}
        if self.dealer:
            said["--dealer"] = 0
        if self.pone:
            said["--pone"] = players - 1
        if self.place:
            said["--place"] = players - self.place
        if not said and leads_unless_told and starred in (None, side_of(players - 1, players)):
            return players - 1
        if len(set(said.values())) > 1 or (not said and starred is None):
            more = "" if players == 2 else " For any other seat, give --place."
            raise click.UsageError(
                f"Say whose crib it is: --dealer for yours, or --pone for theirs.{more}"
            )
        if not said:
            assert starred is not None
            if players == 4 and starred:
                raise Illegal("Either opponent could be dealing. Add --place 1 or --place 3.")
            return starred
        flag, dealer = said.popitem()
        if starred not in (None, side_of(dealer, players)):
            who = "you deal" if starred == 0 else "they deal"
            raise Illegal(f"The star says that {who}, but {flag} says otherwise.")
        return dealer

    def _match(self) -> Match | None:
        if not self.match:
            if self.match_points is not None:
                raise click.UsageError("--match-points needs --match, for the match's length.")
            return None
        check_two_sides(self.players)
        try:
            points, _ = read_scores(self.match_points or "0-0")
        except Unreadable:
            raise Unreadable("Write the match points as 2-3, yours first.") from None
        match = Match(self.match, points=points)
        if not match.is_open(self.players):
            raise Illegal(f"Give two sides' match points, each from 0 to {self.match - 1}.")
        return match


def exactly(wanted: int, text: str | None, rule: str) -> Cards:
    """The cards of an argument, or none if it was left out."""
    if text is None:
        return ()
    written = written_hands.read_plain_cards(text, wanted)
    if len(written.cards) != wanted:
        raise Illegal(f"{rule}, not {len(written.cards)}.")
    return written.cards


def report(view: View, chose: Cards, why: bool, as_json: bool) -> None:
    from cribbage.coach import grading
    from cribbage.ui.reports import advice, position_words
    from cribbage.ui.terminal.screen import Screen

    ratings = grading.rate(view, skunks=True)
    meant = [rating for rating in ratings if not chose or could_mean(chose, rating.cards)]
    if not meant:
        labels = " ".join(card.label for card in chose)
        raise Illegal(f"You could not have chosen {labels} from those cards.")
    options.note_missing_suits(view.seen)
    screen, chosen = Screen(), grading.Grade(view, meant[0], ratings)
    if as_json:
        screen.has_symbols = False
        options.print_json({"options": advice.as_json(screen, chosen, bool(chose))})
    else:
        advice.analysis(screen, position_words.names_for(view), chosen, bool(chose), why)
