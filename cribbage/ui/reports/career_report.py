"""One player's rating, habit, club figures and errors on the screen.

A `name` is None for the owner of the history, who is called "you".
A screen that does not draw, such as a screen reader's, gets sentences in place of tables.
"""

from cribbage.coach.grading import HABITS
from cribbage.coach.stats import strength
from cribbage.coach.stats.careers import Career, ClubFigures, StageCosts
from cribbage.coach.stats.standards import RoleAverages
from cribbage.ui.reports import charts, legends
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import GLUE, Display

_NAME_WIDTH = 12
_WHY_A_REVIEW_DIFFERS = (
    "A game's review may give another total. Here, choices made after a hint are scaled to cost "
    "as much as the others, a choice that the tutor stopped still counts, and so do a "
    "match's skunks."
)


def rating(screen: Display, career: Career, name: str | None = None) -> None:
    """Give the player's rating beside the computer's levels, or say when it will appear."""
    who = name or "You"
    whose = f"{name}'s" if name else "Your"
    rated = career.rating
    screen.gap()
    if not rated:
        screen.say(
            f"{whose} rating will appear after {strength.LEAST_GAMES} two-player games, "
            "played mostly without hints."
        )
        return
    low, high = rated.elo_interval
    levels = ", ".join(f"{level}{GLUE}{elo}" for level, elo in rated.levels.items())
    screen.say(
        f"{whose} rating is {rated.elo}, and very likely between {low} and {high}. The computer's "
        f"levels are {levels}. {who} would beat the expert about {100 * rated.win:.0f} times in "
        f"100. That goes by the choices in {text.plural(rated.games, 'game')}, and not by luck."
    )


def practise(screen: Display, career: Career, name: str | None = None) -> None:
    """Name the habit that has cost the player most lately, and the drill for it."""
    screen.gap()
    command = ["cribbage", "drill"]
    if habit := career.practise:
        whose = f"{name}'s" if name else "Your"
        advice = (
            f"{whose} costliest bad habit is {HABITS[habit.kind].name}. "
            f"Lately it costs {habit.cost:.1%} a game."
        )
        screen.say(legends.with_cost_explained(screen, advice))
        command = ["cribbage", *habit.command]
    else:
        screen.say("No costly habit shows yet.")
    screen.say(f"To practise: {GLUE.join(command)}")


def details(screen: Display, career: Career, name: str | None = None) -> None:
    """Show the rating's trend, the averages at each size of table, and the trend of the errors."""
    if career.rating:
        screen.gap()
        screen.say("The rating, game by game")
        trend = [(point.games, point.elo) for point in career.rating.trend]
        charts.ratings(screen, trend, career.rating.levels)
    for figures in career.club:
        _club_figures(screen, figures, name)
    if career.club and not name:  # The owner's figures come first, so this is said once.
        screen.say(
            "A win is 2 game points, and a skunk 3. Spread is points won by, less points lost by. "
            "Pone is whoever is not dealing, and the expert's figures are against itself."
        )
    if career.errors:
        _error_trend(screen, career.errors.trend)


def _club_figures(screen: Display, figures: ClubFigures, name: str | None) -> None:
    """Show the results at one size of table, and the player's averages beside the expert's."""
    screen.gap()
    screen.say(
        f"With {figures.players} players: {text.plural(figures.game_points, 'game point')}, "
        f"{figures.won:,} won of {figures.games:,}, and a spread of {figures.spread:+,}."
    )
    own = _labelled_averages(figures)
    experts = _labelled_averages(figures.expert)
    rows = [[label, average(own[label]), average(experts[label])] for label in own]
    who = name or "You"
    heads = ["Average", text.clip(who, _NAME_WIDTH)] if screen.draws else ["", who]
    columns.show(screen, [*heads, "Expert"], rows)


def _labelled_averages(averages: RoleAverages) -> dict[str, float | None]:
    """Return each average under the label of its row."""
    return {
        "Dealer's hand": averages.dealer.hand,
        "Dealer's crib": averages.dealer.crib,
        "Dealer's pegging": averages.dealer.pegging,
        "Pone's hand": averages.pone.hand,
        "Pone's pegging": averages.pone.pegging,
    }


def _error_trend(screen: Display, spans: list[StageCosts]) -> None:
    """Show what discards and pegging cost a game, in each span of games from the first."""
    screen.gap()
    screen.say("What the choices cost in each game")
    rows = []
    last_game = 0
    for span in spans:
        first_game = last_game + 1
        last_game += span.games
        games = f"{first_game} to {last_game}" if span.games > 1 else str(first_game)
        rows.append([games, f"{span.discard:.1%}", f"{span.play:.1%}"])
    columns.show(screen, ["Games", "Discards", "Pegging"], rows)
    legends.say_once(screen, _WHY_A_REVIEW_DIFFERS)


def average(points: float | None) -> str:
    return "-" if points is None else f"{points:.1f}"
