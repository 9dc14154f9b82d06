"""What `discard` and `peg` share: the options that describe a position, and the report on it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import click

from cribbage.cli import game_options, options
from cribbage.cli.number_range import NumberRange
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
        "--scores",
        metavar="MINE-THEIRS",
        help="The scores, with yours first, such as 95-103. A star marks the dealer: 95-103*.",
    ),
    game_options.target(TARGETS[0]),
    game_options.players(PLAYER_COUNTS[0]),
    click.option(
        "--place",
        type=NumberRange(1, max(PLAYER_COUNTS)),
        metavar="N",
        help="With three or four players, where you sit: 1 is on the dealer's left.",
    ),
    game_options.match,
    click.option(
        "--match-points",
        metavar="MINE-THEIRS",
        help="The match points so far, with yours first, such as 2-3.",
    ),
    game_options.house_rules,
    click.option(
        "--chose", metavar="CARDS", help="What you chose, to compare with the best choice."
    ),
    click.option("--why", is_flag=True, help="Show the figures behind the advice."),
    options.as_json,
)


_UNFINISHED_SCORES = r"(.* )?--scores[= ]\*?-?\d+\*?,?( -| to)?"
"""This is `--scores` with only one score after it so far, such as `95`, `95*,` or `95 to`."""


def add(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all of the options that describe a position."""
    for option in reversed(_OPTIONS):  # Decorators apply from the last to the first.
        command = option(command)
    return command


class TakesScores(click.Command):
    """A command whose `--scores` may take several words, which click cannot allow by itself."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, self.with_values_joined(ctx, args))

    def with_values_joined(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Return the arguments with the words of `--scores 95 103` or `95 to 103` made into one."""
        joined: list[str] = []
        for word in args:
            last_two_words = " ".join(joined[-2:])
            if re.fullmatch(_UNFINISHED_SCORES, last_two_words):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return joined


class Position(NamedTuple):
    """The options that describe a position, as they were typed. The player is in seat 0."""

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
    def from_options(cls, **given: Any) -> "Position":
        rules = {name: given.pop(name) for name in house_rules.NAMES}
        return cls(rules=rules, **given)

    def view(self, ask: Stage, hand: Cards, leads_unless_told: bool = False) -> View:
        """Return the player's view with this hand, or refuse options that make no position.

        Whose crib it is must be said, unless the player `leads_unless_told`.
        """
        scores, starred = self._scores_by_seat()
        return View(
            ask=ask,
            seat=0,
            dealer=self._dealers_seat(starred, leads_unless_told),
            scores=scores,
            target=self.target,
            hand=hand,
            match=self._match(),
            **self.rules,
        )

    def _scores_by_seat(self) -> tuple[tuple[int, ...], int | None]:
        """Return each seat's score, and the side that a star marks as dealing, if one does."""
        if self.scores is None:
            return (0,) * self.players, None
        by_side, starred = read_scores(self.scores)
        sides = side_count(self.players)
        if len(by_side) != sides:
            raise Illegal(
                "Give two scores, yours first."
                if sides == 2
                else "Give three scores: yours first, and then round to your left."
            )
        by_seat = tuple(by_side[side_of(seat, self.players)] for seat in range(self.players))
        check_scores(by_seat, self.target)
        return by_seat, starred

    def _dealers_seat(self, starred: int | None, leads_unless_told: bool) -> int:
        """Return who deals, by the flags or else by the side that is `starred`. They must agree."""
        dealer_by_flag = self._dealer_by_flag()
        if len(set(dealer_by_flag.values())) > 1:
            raise self._whose_crib()
        if dealer_by_flag:
            flag, dealer = dealer_by_flag.popitem()
            if starred is not None and starred != side_of(dealer, self.players):
                who = "you deal" if starred == 0 else "they deal"
                raise Illegal(f"The star says that {who}, but {flag} says otherwise.")
            return dealer

        on_your_right = self.players - 1  # You lead when this seat deals.
        if leads_unless_told and starred in (None, side_of(on_your_right, self.players)):
            return on_your_right
        if starred is None:
            raise self._whose_crib()
        if self.players == 4 and starred != 0:
            raise Illegal("Either opponent could be dealing. Add --place 1 or --place 3.")
        return starred

    def _dealer_by_flag(self) -> dict[str, int]:
        """Return each flag that was given about the crib, with the dealer that it implies."""
        players = self.players
        dealers = {}
        if self.dealer:
            dealers["--dealer"] = 0
        if self.pone:
            dealers["--pone"] = players - 1  # You lead, so the dealer is on your right.
        if self.place:
            if self.place > players:
                raise Illegal(f"With {players} players, --place is from 1 to {players}.")
            # The dealer plays last, so sits as many seats to your left as play after you.
            dealers["--place"] = players - self.place
        return dealers

    def _whose_crib(self) -> click.UsageError:
        more = "" if self.players == 2 else " For any other seat, give --place."
        return click.UsageError(
            f"Say whose crib it is: --dealer for yours, or --pone for theirs.{more}"
        )

    def _match(self) -> Match | None:
        """Return the match that `--match` and `--match-points` describe, if there is one."""
        if not self.match:
            if self.match_points is not None:
                raise click.UsageError("--match-points needs --match, for the match's length.")
            return None
        check_two_sides(self.players)
        try:
            points, _ = read_scores(self.match_points or "0-0")
        except Unreadable:
            raise Unreadable("Write the match points as 2-3, yours first.") from None
        match = Match(length=self.match, points=points)
        if not match.is_open(self.players):
            raise Illegal(f"Give two sides' match points, each from 0 to {self.match - 1}.")
        return match


def read_exactly(wanted: int, text: str | None, rule: str) -> Cards:
    """Return the cards of an argument, or none if it was left out.

    Any other number than `wanted` is refused, in a sentence that starts with `rule`.
    """
    if text is None:
        return ()
    cards = written_hands.read_plain_cards(text, wanted).cards
    if len(cards) != wanted:
        advice = " Join them, as in A-9." if (wanted, len(cards)) == (2, 1) else ""
        raise Illegal(f"{rule}, not {len(cards)}.{advice}")
    return cards


def report(view: View, chosen: Cards, why: bool, as_json: bool) -> None:
    """Rate every choice in a view and print the ranking, with a verdict on any cards `chosen`."""
    from cribbage.coach import grading
    from cribbage.ui.reports import advice, position_words
    from cribbage.ui.terminal.screen import Screen

    ratings = grading.rate(view, skunks=True)
    # Cards without suits may fit several choices, and then the best of them is meant.
    candidates = [rating for rating in ratings if not chosen or could_mean(chosen, rating.cards)]
    if not candidates:
        labels = " ".join(card.label for card in chosen)
        raise Illegal(f"You could not have chosen {labels} from those cards.")
    graded = grading.Grade(view, candidates[0], ratings)
    was_chosen = bool(chosen)
    options.note_missing_suits(view.seen)
    screen = Screen()
    if as_json:
        screen.has_symbols = False  # JSON has suits as letters, even on a terminal.
        options.print_json({"options": advice.as_json(screen, graded, was_chosen)})
    else:
        advice.analysis(screen, position_words.names_for(view), graded, was_chosen, why)
