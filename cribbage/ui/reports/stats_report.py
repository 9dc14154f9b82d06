"""The statistics on the screen."""

from collections.abc import Callable
from itertools import groupby

from cribbage.coach.stats.report import Fairness, LevelRecord, Report
from cribbage.coach.stats.summary import Summary
from cribbage.rules.cards import Card, in_order
from cribbage.rules.setup import TARGETS
from cribbage.store.progress import Drills
from cribbage.ui.reports import career_report
from cribbage.ui.reports.career_report import average
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import Display
from cribbage.ui.words.names import Names

_FEW_FRIENDS = 2
_ROWS: dict[str, Callable[[LevelRecord], object]] = {
    "Skunks given": lambda table: table.skunks,
    "Skunks taken": lambda table: table.skunked,
    "Abandoned": lambda table: table.abandoned,
    "Streak now": lambda t: (
        f"{'won' if t.streak > 0 else 'lost'} {abs(t.streak)}" if t.games else "-"
    ),
    "Best streak": lambda table: table.best_streak,
    "Best hand": lambda table: table.best_hand.points if table.best_hand else "-",
    "Average hand": lambda table: average(table.hand),
    "Average crib": lambda table: average(table.crib),
    "Pegging a deal": lambda table: average(table.pegging),
}


def show(screen: Display, report: Report, details: bool) -> None:
    """Without the details, it fits one screen."""
    if report.club or not report.people:
        career_report.rating(screen, report)
        career_report.practise(screen, report)
    screen.gap()
    _results(screen, report, None if details else _FEW_FRIENDS)
    if not details:
        others = ", and each other player's rating" if report.people else ""
        screen.say(f"`cribbage stats --details` has averages and trends{others}.")
        return
    career_report.details(screen, report)
    for players, tables in groupby(report.tables, key=lambda table: table.players):
        _record(screen, f"{players} players", list(tables))
    if claims := report.counting.claims:
        right = report.counting.right
        screen.gap()
        screen.say(f"Counting accuracy: {right / claims:.0%}, or {right:,} of {claims:,} right.")
    _drills(screen, report.drills)
    if report.fairness:
        _fairness(screen, report.fairness)
    for person in report.people:
        for section in (career_report.rating, career_report.practise, career_report.details):
            section(screen, person, person.name)


def _results(screen: Display, report: Report, friends: int | None) -> None:
    rows = [
        [table.level, table.players, f"{table.games:,}", f"{table.won:,}", f"{table.to_61:,}"]
        for table in report.tables
        if table.games
    ]
    if rows:
        shown = None if any(table.to_61 for table in report.tables) else -1
        heads = ["Against", "Players", "Games", "Won", "To 61"][:shown]
        columns.show(screen, heads, [row[:shown] for row in rows])
    else:
        screen.say("You have not finished a game against the computer yet.")
    words = []
    if report.matches.played:
        words.append(f"Matches won: {report.matches.won:,} of {report.matches.played:,}.")
    if report.among_people:
        pairs = [f"{f.player} {f.won}, {f.name} {f.lost}" for f in report.friends[:friends]]
        games = f"Among friends, in {text.plural(report.among_people, 'game')}"
        words.append(f"{games}: {'; '.join(pairs)}." if pairs else f"{games}.")
    if words:
        screen.say(" ".join(words))


def _drills(screen: Display, drills: Drills) -> None:
    if not drills.kinds:
        return
    screen.gap()
    rows = [
        [kind, row.asked, f"{row.right / row.asked:.0%}", f"{row.lately:.0%}"]
        for kind, row in drills.kinds.items()
    ]
    columns.show(screen, ["Drill", "Asked", "Right", "Lately"], rows)
    if drills.streak:
        screen.say(f"Your daily streak is {text.plural(drills.streak, 'day')}.")


def _record(screen: Display, title: str, groups: list[LevelRecord]) -> None:
    screen.gap()
    rows = [[label, *(cell(group) for group in groups)] for label, cell in _ROWS.items()]
    if not screen.draws:
        screen.say(f"{title}.")
    columns.show(screen, [title if screen.draws else "", *(group.level for group in groups)], rows)
    hands = [group.best_hand for group in groups if group.best_hand]
    best = max(hands, key=lambda hand: hand.points, default=None)
    if best and best.cards:
        *cards, starter = map(Card, best.cards)
        screen.say(f"The best was {screen.cards(in_order(cards))} with {screen.cards([starter])}.")


def _fairness(screen: Display, fairness: Fairness) -> None:
    screen.gap()
    screen.say(
        f"Are the cards fair? These are averages over {text.plural(fairness.deals, 'deal')}."
    )
    unusual, rows = False, []
    measures = {"Best hand": fairness.best, "Fives": fairness.fives, "Starter": fairness.starter}
    for label, row in measures.items():
        low, high = row.range
        unusual |= not all(low <= figure <= high for figure in (row.you, row.computer))
        cells = (f"{figure:.2f}" for figure in (row.you, row.computer, row.fair))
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


def show_games(screen: Display, games: dict[int, Summary]) -> None:
    if not games:
        screen.say("No game has been finished yet.")
        return
    if screen.draws:
        screen.line(f"{'Game':>5} {'Date':10} {'Result':12} Level")
    for number, game in games.items():
        card = game.own_scorecard
        result = f"{'won' if card.won else 'lost'} {card.score}-{card.rival_score}"
        notes = [] if game.target == TARGETS[0] else [f"to {game.target}"]
        if game.people > 1:
            result = "{}-{}".format(*sorted((card.score, card.rival_score), reverse=True))
            notes.append(f"{Names(tuple(game.names), game.you).team(game.winner)} won")
        level = game.level if game.people < game.players else "-"
        if game.players > 2:
            notes.append(f"{game.players} players")
        if game.people > 1:
            notes.append(f"{game.people} people")
        if card.skunk:
            notes.append("double skunk" if card.skunk == 2 else "skunk")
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
