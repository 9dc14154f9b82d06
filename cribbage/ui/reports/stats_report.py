"""The statistics on the screen."""

from collections.abc import Callable
from itertools import groupby

from cribbage.coach.statistics import Figures
from cribbage.coach.tally import Tally
from cribbage.rules.cards import Card, in_order
from cribbage.ui.reports import career_report
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names

_SIZES = {2: "Two players", 3: "Three players", 4: "Four players"}
_CAREER = (career_report.rating, career_report.club, career_report.errors, career_report.practise)
_MEASURES = {"best": "Best hand", "fives": "Fives", "starter": "Starter"}


def _average(key: str) -> Callable[[Figures], str]:
    return lambda group: "-" if group[key] is None else f"{group[key]:.1f}"


def _streak(group: Figures) -> str:
    streak = group["streak"]
    return f"{'won' if streak > 0 else 'lost'} {abs(streak)}" if streak else "-"


_ROWS: dict[str, Callable[[Figures], object]] = {
    "Games finished": lambda group: group["games"],
    "Won": lambda group: group["won"],
    "Share won": lambda group: f"{group['won'] / group['games']:.0%}" if group["games"] else "-",
    "Skunks given": lambda group: group["skunks"],
    "Skunks taken": lambda group: group["skunked"],
    "Abandoned": lambda group: group["abandoned"],
    "Streak now": _streak,
    "Best streak": lambda group: group["best_streak"],
    "Best hand": lambda group: group["best_hand"]["points"] if group["best_hand"] else "-",
    "Average hand": _average("hand"),
    "Average crib": _average("crib"),
    "Pegging a deal": _average("pegging"),
}


def show(screen: Screen, figures: Figures) -> None:
    if figures["games"]:
        games = text.plural(figures["games"], "game")
        screen.say(f"You have won {figures['won']:,} of {games} against the computer.")
    else:
        screen.say("You have not finished a game against the computer yet.")
    if figures["club"] or figures["rating"]:
        career_report.rating(screen, figures)
    career_report.club(screen, figures)
    if others := figures["among_people"]:
        screen.gap()
        screen.say(f"Among friends, in {text.plural(others, 'game')}:")
        for pair in figures["friends"]:
            screen.say(f"{pair['player']} {pair['won']}, {pair['name']} {pair['lost']}", "  ")
    for players, groups in groupby(figures["tables"], key=lambda group: group["players"]):
        _record(screen, _SIZES[players], list(groups))
    if claims := figures["counting"]["claims"]:
        right = figures["counting"]["right"]
        screen.gap()
        screen.say(f"Counting accuracy: {right / claims:.0%}, or {right:,} of {claims:,} right.")
    career_report.errors(screen, figures)
    _drills(screen, figures["drills"])
    if figures["fairness"]:
        _fairness(screen, figures["fairness"])
    for career in figures["people"]:
        for section in _CAREER:
            section(screen, career, career["name"])
    if figures["club"] or not figures["people"]:
        career_report.practise(screen, figures)


def _drills(screen: Screen, drills: Figures) -> None:
    if not drills["kinds"]:
        return
    screen.gap()
    rows = [
        [kind, row["asked"], f"{row['right'] / row['asked']:.0%}", f"{row['lately']:.0%}"]
        for kind, row in drills["kinds"].items()
    ]
    columns.show(screen, ["Drill", "Asked", "Right", "Lately"], rows)
    if drills["streak"]:
        screen.say(f"Your daily streak is {text.plural(drills['streak'], 'day')}.")


def _record(screen: Screen, title: str, groups: list[Figures]) -> None:
    screen.gap()
    rows = [[label, *(cell(group) for group in groups)] for label, cell in _ROWS.items()]
    if not screen.draws:
        screen.say(f"{title}.")
    columns.show(
        screen, [title if screen.draws else "", *(group["level"] for group in groups)], rows
    )
    hands = [group["best_hand"] for group in groups if group["best_hand"]]
    best = max(hands, key=lambda hand: hand["points"], default=None)
    if best and best["cards"]:
        *cards, starter = map(Card, best["cards"])
        screen.say(f"The best was {screen.cards(in_order(cards))} with {screen.cards([starter])}.")


def _fairness(screen: Screen, fairness: Figures) -> None:
    screen.gap()
    screen.say(
        f"Are the cards fair? These are averages over {text.plural(fairness['deals'], 'deal')}."
    )
    unusual, rows = False, []
    for key, label in _MEASURES.items():
        row = fairness[key]
        low, high = row["range"]
        unusual |= not all(low <= row[who] <= high for who in ("you", "computer"))
        cells = (f"{row[who]:.2f}" for who in ("you", "computer", "fair"))
        rows.append([label, *cells, f"{low:.2f}{'-' if screen.draws else ' to '}{high:.2f}"])
    columns.show(screen, ["", "You", "Cpu" if screen.draws else "Computer", "Fair", "Range"], rows)
    screen.say(
        "Best hand is the points in the best four cards of the six, and starter is what the "
        "starter adds to them. A fair deck keeps each figure in its range 99 times in 100."
    )
    screen.say(
        "A figure is outside its range. `cribbage rules fairness` shows how to check any deal."
        if unusual
        else "Every figure is within its range."
    )


def show_games(screen: Screen, games: dict[int, Tally]) -> None:
    if not games:
        screen.say("No game has been finished yet.")
        return
    if screen.draws:
        screen.line(f"{'Game':>5} {'Date':10} {'Result':12} Level")
    for number, game in games.items():
        result = f"{'won' if game.won else 'lost'} {game.score}-{game.rival_score}"
        notes = []
        if game.people > 1:
            result = "{}-{}".format(*sorted((game.score, game.rival_score), reverse=True))
            notes.append(f"{Names(tuple(game.names), game.you).team(game.winner)} won")
        level = game.level if game.people < game.players else "-"
        if game.players > 2:
            notes.append(f"{game.players} players")
        if game.people > 1:
            notes.append(f"{game.people} people")
        if game.skunk:
            notes.append("double skunk" if game.skunk == 2 else "skunk")
        if game.known_cards:
            notes.append("known cards")
        row, remark = f"{number:5} {game.started} {result:12} {level:7}", ", ".join(notes)
        if not screen.draws:
            said = [f"Game {number}", game.started, result, level, *notes]
            screen.say(", ".join(part for part in said if part != "-") + ".")
        elif text.width(row + remark) <= screen.width:
            screen.line(row + remark)
        else:
            screen.line(row)
            screen.say(remark, " " * 6)
    screen.say("`cribbage review --game N` opens one.")
