"""One player's rating, club figures and errors on the screen."""

from cribbage.coach import strength
from cribbage.coach.careers import Figures
from cribbage.coach.grading import KINDS
from cribbage.ui.reports import charts
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.screen import Screen

_TABLES = {2: "two players", 3: "three players", 4: "four players"}
_AVERAGES = {
    "Dealer's hand": ("dealer", "hand"),
    "Dealer's crib": ("dealer", "crib"),
    "Dealer's pegging": ("dealer", "pegging"),
    "Pone's hand": ("pone", "hand"),
    "Pone's pegging": ("pone", "pegging"),
}
_NAME_WIDTH = 12


def rating(screen: Screen, career: Figures, name: str | None = None) -> None:
    """`name` is None for the keeper of the history."""
    whose, who = (f"{name}'s", name) if name else ("Your", "You")
    screen.gap()
    if not (rated := career["rating"]):
        screen.say(
            f"{whose} rating will appear after {strength.LEAST_GAMES} two-player games, "
            "played mostly without hints."
        )
        return
    (low, high), (low_elo, high_elo) = rated["interval"], rated["elo_interval"]
    screen.say(
        f"{whose} rating is {rated['elo']} ({low_elo} to {high_elo}), from the errors in "
        f"{text.plural(rated['games'], 'game')}. {who} would beat the expert about "
        f"{100 * rated['win']:.0f} times in 100 ({100 * low:.0f} to {100 * high:.0f})."
    )
    charts.ratings(
        screen, [(step["games"], step["elo"]) for step in rated["trend"]], rated["levels"]
    )
    if not name:
        screen.say("Luck plays no part, and recent games count most. Brackets are 95% intervals.")


def club(screen: Screen, career: Figures, name: str | None = None) -> None:
    for table in career["club"]:
        screen.gap()
        screen.say(
            f"With {_TABLES[table['players']]}: {text.plural(table['game_points'], 'game point')}, "
            f"{table['won']:,} won of {table['games']:,}, and a spread of {table['spread']:+,}."
        )
        rows = [
            [label, _average(table[role][what]), _average(table["expert"][role][what])]
            for label, (role, what) in _AVERAGES.items()
        ]
        who = text.clip(name, _NAME_WIDTH) if name and screen.draws else name
        columns.show(screen, ["Average" if screen.draws else "", who or "You", "Expert"], rows)
    if career["club"] and not name:
        screen.say(
            "A win is 2 game points, and a skunk 3. Spread is points won by, less points lost by. "
            "Pone is whoever is not dealing, and the expert's figures are against itself."
        )


def _average(points: float | None) -> str:
    return "-" if points is None else f"{points:.1f}"


def errors(screen: Screen, career: Figures, name: str | None = None) -> None:
    if not (figures := career["errors"]):
        return
    screen.gap()
    whose = f"{name}'s" if name else "Your"
    screen.say(f"{whose} choices gave up this much of a win in each game.")
    stages, room = ("discard", "play"), min((screen.width - 26) // 2, 16)
    most = max(span[stage] for span in figures["trend"] for stage in stages)
    if screen.draws:
        screen.line(f"{'Games':10} {'Discards':{room + 8}}Pegging")
    played = 0
    for span in figures["trend"]:
        first, played = played + 1, played + span["games"]
        bars = (f"{span[s]:<6.1%} {charts.bar(span[s], most, room)}" for s in stages)
        if screen.draws:
            screen.line(f"{f'{first}-{played}' if played > first else first:<10} {' '.join(bars)}")
        else:
            games = f"Games {first} to {played}" if played > first else f"Game {first}"
            screen.say(f"{games}: discards {span['discard']:.1%}; pegging {span['play']:.1%}.")


def practise(screen: Screen, career: Figures, name: str | None = None) -> None:
    habit = career["practise"]
    if name and not habit:
        return
    screen.gap()
    words, command = "No costly habit shows yet. For practice of every kind:", ["drill"]
    if habit:
        command = habit["command"]
        words = (
            f"{name or 'You'} should work first on this habit: "
            f"{KINDS[habit['kind']].name}. Lately it costs {habit['cost']:.1%} of a win a game. "
            "To practise:"
        )
    screen.say(words)
    screen.line(f"  cribbage {' '.join(command)}")
