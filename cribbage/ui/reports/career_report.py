"""One player's rating, habit, club figures and errors on the screen.

A `name` is None for whoever keeps the history.
"""

from cribbage.coach.grading import COST_EXPLAINED, HABITS
from cribbage.coach.stats import strength
from cribbage.coach.stats.careers import Career
from cribbage.coach.stats.standards import RoleAverages
from cribbage.ui.reports import charts
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import GLUE, Display

_AVERAGES = ("Dealer's hand", "Dealer's crib", "Dealer's pegging", "Pone's hand", "Pone's pegging")
_NAME_WIDTH = 12


def rating(screen: Display, career: Career, name: str | None = None) -> None:
    whose, who = (f"{name}'s", name) if name else ("Your", "You")
    screen.gap()
    if not (rated := career.rating):
        screen.say(
            f"{whose} rating will appear after {strength.LEAST_GAMES} two-player games, "
            "played mostly without hints."
        )
        return
    low, high = rated.elo_interval
    scale = ", ".join(f"{level}{GLUE}{elo}" for level, elo in rated.levels.items())
    screen.say(
        f"{whose} rating is {rated.elo}, and very likely between {low} and {high}. The computer's "
        f"levels are {scale}. {who} would beat the expert about {100 * rated.win:.0f} times in "
        f"100. That goes by the choices in {text.plural(rated.games, 'game')}, and not by luck."
    )


def practise(screen: Display, career: Career, name: str | None = None) -> None:
    screen.gap()
    if habit := career.practise:
        screen.say(
            f"{f'{name} should work' if name else 'Work'} first on this habit: "
            f"{HABITS[habit.kind].name}. Lately it costs {habit.cost:.1%} a game. {COST_EXPLAINED}"
        )
    else:
        screen.say("No costly habit shows yet.")
    screen.say(f"To practise: cribbage{GLUE}{GLUE.join(habit.command if habit else ['drill'])}")


def details(screen: Display, career: Career, name: str | None = None) -> None:
    if career.rating:
        screen.gap()
        screen.say("The rating, game by game")
        charts.ratings(
            screen, [(s.games, s.elo) for s in career.rating.trend], career.rating.levels
        )
    for table in career.club:
        screen.gap()
        screen.say(
            f"With {table.players} players: {text.plural(table.game_points, 'game point')}, "
            f"{table.won:,} won of {table.games:,}, and a spread of {table.spread:+,}."
        )
        rows = list(zip(_AVERAGES, _averages(table), _averages(table.expert), strict=True))
        who = text.clip(name, _NAME_WIDTH) if name and screen.draws else name
        columns.show(screen, ["Average" if screen.draws else "", who or "You", "Expert"], rows)
    if career.club and not name:
        screen.say(
            "A win is 2 game points, and a skunk 3. Spread is points won by, less points lost by. "
            "Pone is whoever is not dealing, and the expert's figures are against itself."
        )
    if career.errors:
        screen.gap()
        screen.say("What the choices cost in each game")
        rows_by_span, played = [], 0
        for span in career.errors.trend:
            first, played = played + 1, played + span.games
            games = f"{first} to {played}" if played > first else first
            rows_by_span.append([games, f"{span.discard:.1%}", f"{span.play:.1%}"])
        columns.show(screen, ["Games", "Discards", "Pegging"], rows_by_span)


def average(points: float | None) -> str:
    return "-" if points is None else f"{points:.1f}"


def _averages(roles: RoleAverages) -> list[str]:
    dealer, pone = roles.dealer, roles.pone
    return list(map(average, (dealer.hand, dealer.crib, dealer.pegging, pone.hand, pone.pegging)))
