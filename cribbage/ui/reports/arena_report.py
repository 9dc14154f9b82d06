"""An arena match's result, as JSON and on the screen."""

from typing import Any

from cribbage.bots.arena import ArenaMatch
from cribbage.bots.results import ROLES, Results
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import Display


def figures(match: ArenaMatch, results: Results) -> dict[str, Any]:
    """Return the result as `arena --json` prints it. The win rate is the first bot's."""
    wins_by_bot = (results.wins, results.games - results.wins)
    bots = [
        {"name": name, "wins": wins, **bot_figures.summary()}
        for name, wins, bot_figures in zip(match.bots, wins_by_bot, results.figures, strict=True)
    ]
    return {
        "games": results.games,
        "players": match.players,
        "target": match.target,
        "seed": match.seed,
        "win_rate": results.wins / results.games,
        "interval": [round(bound, 4) for bound in results.interval()],
        "bots": bots,
    }


def show(screen: Display, result: dict[str, Any]) -> None:
    """Show the result that `figures` returned: the wins, then the points, then the times."""
    bots = result["bots"]
    low, high = result["interval"]
    for letter, bot in zip("AB", bots, strict=True):
        screen.say(text.printable(bot["name"]), f"{letter}: ")
    screen.say(
        f"A won {bots[0]['wins']:,} of {text.plural(result['games'], 'game')}: "
        f"{result['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})."
    )
    screen.gap()
    columns.show(screen, ["Points a deal", "A", "B"], _rows_of_points(bots))
    screen.gap()
    rows_of_times = [
        ["mean", *(f"{bot['ms']['mean']:.2f}" for bot in bots)],
        ["99th percentile", *(f"{bot['ms']['p99']:.2f}" for bot in bots)],
    ]
    columns.show(screen, ["Time a move, in ms", "A", "B"], rows_of_times)
    screen.gap()
    screen.say(f"The seed was {text.printable(result['seed'])}")


def _rows_of_points(bots: list[dict[str, Any]]) -> list[list[str]]:
    """Return a row for each role and source of points, with each bot's mean."""
    rows = []
    for role in ROLES:
        for source in bots[0]["points"][role]:
            if role == "pone" and source in ("crib", "heels"):
                continue  # Only a dealer scores these.
            means = [f"{bot['points'][role][source]:.2f}" for bot in bots]
            rows.append([f"{role}, {source}", *means])
    return rows
