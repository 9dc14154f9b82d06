"""An arena match's result, as JSON and on the screen."""

from typing import Any

from cribbage.bots.arena import Fixture
from cribbage.bots.results import ROLES, Results
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen


def figures(fixture: Fixture, results: Results) -> dict[str, Any]:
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


def show(screen: Screen, match: dict[str, Any]) -> None:
    bots, (low, high) = match["bots"], match["interval"]
    for letter, bot in zip("AB", bots, strict=True):
        screen.say(text.printable(bot["name"]), f"{letter}: ")
    screen.say(
        f"A won {bots[0]['wins']:,} of {text.plural(match['games'], 'game')}: "
        f"{match['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})."
    )
    screen.gap()
    screen.line(f"{'Points a deal':20}{'A':>8}{'B':>8}")
    for role in ROLES:
        for source in bots[0]["points"][role]:
            if role == "dealer" or source not in ("crib", "heels"):
                cells = "".join(f"{bot['points'][role][source]:8.2f}" for bot in bots)
                screen.line(f"{f'  {role}, {source}':20}{cells}")
    screen.line("Time a move, in ms")
    for key, label in (("mean", "mean"), ("p99", "99th percentile")):
        screen.line(f"  {label:18}" + "".join(f"{bot['ms'][key]:8.2f}" for bot in bots))
    screen.gap()
    screen.say(f"The seed was {text.printable(match['seed'])}")
