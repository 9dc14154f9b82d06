"""The statistics on the screen.

A screen that does not draw, such as a screen reader's, gets sentences in place of tables.
"""

from itertools import groupby

from cribbage.coach.stats.report import Fairness, LevelRecord, Report
from cribbage.coach.stats.summary import Summary
from cribbage.coach.stats.written_figures import WrittenSummary
from cribbage.notation.players import Players
from cribbage.rules.cards import Card, in_order
from cribbage.rules.setup import TARGETS
from cribbage.store.progress import Drills
from cribbage.ui.reports import career_report
from cribbage.ui.reports.career_report import average
from cribbage.ui.terminal import columns, text
from cribbage.ui.terminal.display import Display
from cribbage.ui.words.names import Names

_FRIENDS_ON_ONE_SCREEN = 2


def show(screen: Display, report: Report, details: bool) -> None:
    """Show the rating, the habit to practise and the results. That fits one screen.

    The `details` add averages, trends, drills, fairness, and each other player's figures.
    """
    only_others_have_played = report.people and not (report.club or report.written)
    if not only_others_have_played:
        career_report.rating(screen, report)
        career_report.practise(screen, report)
    screen.gap()
    _results_against_computer(screen, report.tables)
    _results_of_matches_and_friends(screen, report, None if details else _FRIENDS_ON_ONE_SCREEN)
    if details:
        _details(screen, report)
    else:
        others = ", and each other player's rating" if report.people else ""
        screen.say(f"`cribbage stats --details` has averages and trends{others}.")


def _details(screen: Display, report: Report) -> None:
    """Show all that `stats --details` adds."""
    career_report.details(screen, report)
    for players, records in groupby(report.tables, key=lambda record: record.players):
        _levels_side_by_side(screen, f"{players} players", list(records))
    if claims := report.counting.claims:
        right = report.counting.right
        screen.gap()
        screen.say(f"Counting accuracy: {right / claims:.0%}, or {right:,} of {claims:,} right.")
    _drills(screen, report.drills)
    if report.fairness:
        _fairness(screen, report.fairness)
    for person in report.people:
        career_report.rating(screen, person, person.name)
        career_report.practise(screen, person, person.name)
        career_report.details(screen, person, person.name)


def _results_against_computer(screen: Display, records: list[LevelRecord]) -> None:
    """Show the games and wins against each level, and how many were to 61 if any were."""
    played = [record for record in records if record.games]
    if not played:
        screen.say("You have not finished a game against the computer yet.")
        return
    heads = ["Against", "Players", "Games", "Won"]
    rows = [[each.level, each.players, f"{each.games:,}", f"{each.won:,}"] for each in played]
    if any(record.to_61 for record in played):
        heads.append("To 61")
        for row, record in zip(rows, played, strict=True):
            row.append(f"{record.to_61:,}")
    columns.show(screen, heads, rows)


def _results_of_matches_and_friends(
    screen: Display, report: Report, most_friends: int | None
) -> None:
    """Give the matches won, the score against each friend, and the written games, if any."""
    sentences = []
    if report.matches.played:
        sentences.append(f"Matches won: {report.matches.won:,} of {report.matches.played:,}.")
    if report.among_people:
        opening = f"Among friends, in {text.plural(report.among_people, 'game')}"
        scores = [
            f"{record.player} {record.won}, {record.name} {record.lost}"
            for record in report.friends[:most_friends]
        ]
        sentences.append(f"{opening}: {'; '.join(scores)}." if scores else f"{opening}.")
    if report.written:
        sentences.append(f"Kept from a real board: {text.plural(report.written, 'game')}.")
    if sentences:
        screen.say(" ".join(sentences))


def _drills(screen: Display, drills: Drills) -> None:
    """Show how often each kind of drill was answered right, and any daily streak."""
    if not drills.kinds:
        return
    screen.gap()
    rows = [
        [kind, record.asked, f"{record.right / record.asked:.0%}", f"{record.lately:.0%}"]
        for kind, record in drills.kinds.items()
    ]
    columns.show(screen, ["Drill", "Asked", "Right", "Lately"], rows)
    if drills.streak:
        screen.say(f"Your daily streak is {text.plural(drills.streak, 'day')}.")


def _levels_side_by_side(screen: Display, title: str, records: list[LevelRecord]) -> None:
    """Show the records at one size of table, with a column for each level, and the best hand."""
    screen.gap()
    cells_by_level = [_labelled_cells(record) for record in records]
    labels = list(cells_by_level[0])
    rows = [[label, *(cells[label] for cells in cells_by_level)] for label in labels]
    if not screen.draws:
        screen.say(f"{title}.")
    heads = [title if screen.draws else "", *(record.level for record in records)]
    columns.show(screen, heads, rows)
    hands = [record.best_hand for record in records if record.best_hand]
    best = max(hands, key=lambda hand: hand.points, default=None)
    if best and best.cards:
        *cards, starter = map(Card, best.cards)
        screen.say(f"The best was {screen.cards(in_order(cards))} with {screen.cards([starter])}.")


def _labelled_cells(record: LevelRecord) -> dict[str, object]:
    """Return the figures of the record against one level, each under the label of its row."""
    streak = f"{'won' if record.streak > 0 else 'lost'} {abs(record.streak)}"
    return {
        "Skunks given": record.skunks,
        "Skunks taken": record.skunked,
        "Abandoned": record.abandoned,
        "Streak now": streak if record.games else "-",
        "Best streak": record.best_streak,
        "Best hand": record.best_hand.points if record.best_hand else "-",
        "Average hand": average(record.hand),
        "Average crib": average(record.crib),
        "Pegging a deal": average(record.pegging),
    }


def _fairness(screen: Display, fairness: Fairness) -> None:
    """Show each side's cards beside a fair deck's range, and say whether any is outside it."""
    screen.gap()
    screen.say(
        f"Are the cards fair? These are averages over {text.plural(fairness.deals, 'deal')}."
    )
    measures = {"Best hand": fairness.best, "Fives": fairness.fives, "Starter": fairness.starter}
    to = "-" if screen.draws else " to "
    rows = []
    all_in_range = True
    for label, measure in measures.items():
        low, high = measure.range
        if not (low <= measure.you <= high and low <= measure.computer <= high):
            all_in_range = False
        figures = [f"{figure:.2f}" for figure in (measure.you, measure.computer, measure.fair)]
        rows.append([label, *figures, f"{low:.2f}{to}{high:.2f}"])
    columns.show(screen, ["", "You", "Cpu" if screen.draws else "Computer", "Fair", "Range"], rows)
    screen.say(
        "Best hand is the points in the best four cards of the six, and starter is what the "
        "starter adds to them. A fair deck keeps each figure in its range 99 times in 100."
    )
    if all_in_range:
        screen.say("Every figure is within its range.")
    else:
        screen.say(
            "A figure is outside its range. `cribbage rules fairness` shows how to check any deal."
        )


def show_games(screen: Display, games: dict[int, Summary | WrittenSummary]) -> None:
    """List the finished and kept games by their numbers in the history, for `stats --games`."""
    if not games:
        screen.say("No game has been finished yet.")
        return
    if screen.draws:
        screen.line(f"{'Game':>5} {'Date':10} {'Result':12} Level")
    for number, game in games.items():
        _show_game(screen, number, game)
    screen.say("`cribbage review --game N` opens one.")


def _show_game(screen: Display, number: int, game: Summary | WrittenSummary) -> None:
    """Show one game's row, with its notes beside it if they fit, and otherwise under it."""
    if isinstance(game, WrittenSummary):
        day = game.kept
        result = _written_result(game)
        notes = _notes_on_written(game)
        level = ""
    else:
        day = game.started
        result = _result_of(game)
        notes = _notes_on(game)
        level = game.level if game.people < game.players else ""
    if not screen.draws:
        screen.say(", ".join(filter(None, [f"Game {number}", day, result, level, *notes])) + ".")
        return
    row = f"{number:5} {day} {result:12} {level or '-':7}"
    remark = ", ".join(notes)
    if text.width(row + remark) <= screen.width:
        screen.line(row + remark)
    else:
        screen.line(row)
        screen.say(remark, first=" " * 6)  # It lines up with the date.


def _result_of(game: Summary) -> str:
    """Return `won 121-98` for one person's game, or only the scores for a game among people."""
    scorecard = game.own_scorecard
    scores = (scorecard.score, scorecard.rival_score)
    if game.people > 1:
        return f"{max(scores)}-{min(scores)}"
    return f"{'won' if scorecard.won else 'lost'} {scorecard.score}-{scorecard.rival_score}"


def _written_result(game: WrittenSummary) -> str:
    """Return `won 121-98`, or `at 61-66` for a text that stops before the end."""
    if game.scores is None:
        return "unfinished"
    outcome = {True: "won", False: "lost", None: "at"}[game.won]
    return f"{outcome} {game.scores[0]}-{game.scores[1]}"


def _notes_on_written(game: WrittenSummary) -> list[str]:
    """Return what tells one kept game from another: how much is written, and who else played."""
    players = Players(game.names, you=game.seat)
    others = [seat for seat in range(len(game.names)) if seat != game.seat]
    names = [text.printable(game.names[seat]) for seat in others if players.has_real_name(seat)]
    notes = ["written", text.plural(game.deals, "deal")]
    if names:
        notes.append(f"with {text.listed(names)}")
    if game.target != TARGETS[0]:
        notes.append(f"to {game.target}")
    return notes


def _notes_on(game: Summary) -> list[str]:
    """Return whatever sets a game apart from a plain one to 121 against the computer."""
    notes = []
    if game.target != TARGETS[0]:
        notes.append(f"to {game.target}")
    if game.people > 1:
        notes.append(f"{Names(tuple(game.names), game.you).team(game.winner)} won")
    if game.players > 2:
        notes.append(f"{game.players} players")
    if game.people > 1:
        notes.append(f"{game.people} people")
    if skunk := game.own_scorecard.skunk:
        notes.append("double skunk" if skunk == 2 else "skunk")
    if game.known_cards:
        notes.append("known cards")
    return notes
