"""An arena match's result, as JSON and on the screen."""

from typing import Any

from cribbage.bots.arena import ArenaMatch
from cribbage.bots.results import ROLES, Results
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import Display


def figures(fixture: ArenaMatch, results: Results) -> dict[str, Any]:
    wins = results.wins, results.games - results.wins
    bots = zip(fixture.bots, wins, results.figures, strict=True)
    return {
        "games": results.games,
        "players": fixture.players,
        "target": fixture.target,
        "seed": fixture.seed,
        "win_rate": results.wins / results.games,
        "interval": [round(bound, 4) for bound in results.interval()],
        "bots": [{"name": name, "wins": won, **own.summary()} for name, won, own in bots],
    }


def show(screen: Display, match: dict[str, Any]) -> None:
    bots, (low, high) = match["bots"], match["interval"]
    for letter, bot in zip("AB", bots, strict=True):
        screen.say(text.printable(bot["name"]), f"{letter}: ")
    screen.say(
        f"A won {bots[0]['wins']:,} of {text.plural(match['games'], 'game')}: "
        f"{match['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})."
    )
    screen.gap()
    rows = [
        [f"{role}, {source}", *(f"{bot['points'][role][source]:.2f}" for bot in bots)]
        for role in ROLES
        for source in bots[0]["points"][role]
        if role == "dealer" or source not in ("crib", "heels")
    ]
    columns.show(screen, ["Points a deal", "A", "B"], rows)
    screen.gap()
    times = {"mean": "mean", "p99": "99th percentile"}
    rows = [[label, *(f"{bot['ms'][key]:.2f}" for bot in bots)] for key, label in times.items()]
    columns.show(screen, ["Time a move, in ms", "A", "B"], rows)
    screen.gap()
    screen.say(f"The seed was {text.printable(match['seed'])}")
