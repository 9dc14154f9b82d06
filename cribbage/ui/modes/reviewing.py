"""`review`: the report, the offer to study each error, and the keeping of a written game."""

import sys
from functools import partial
from pathlib import Path

import click

from cribbage.coach.review import written_review
from cribbage.coach.review.game_review import Review
from cribbage.notation.written_game import WrittenGame
from cribbage.store.saved_games import SavedGames
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.reports import deal_report, review_report, study
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen

_DEALS_WORTH_A_BAR = 3


def review_written(game: WrittenGame) -> Review:
    """Review a written game, with a bar on standard error unless it is too short to need one."""
    # A play that lacks its discard or its starter is averaged over them, which is far slower.
    has_slow_play = any(deal.play.plays and not (deal.crib and deal.starter) for deal in game.deals)
    is_quick = len(game.deals) < _DEALS_WORTH_A_BAR and not has_slow_play
    bar = partial(
        click.progressbar, label="Grading deals", file=sys.stderr, width=0, hidden=is_quick
    )
    return written_review.review_written(game, bar)


def keep(written: str, seat: str | None, game: WrittenGame, save: Path | None) -> str:
    """Add a text to the history, and return sentences that say what came of that."""
    from cribbage.store import keeping
    from cribbage.store.keeping import Outcome

    outcome, number = keeping.keep(written, seat, game, SavedGames(save).read_if_possible())
    if outcome is Outcome.PLAYED_HERE:
        where = f"It is game {number} in your history." if number else "It counts once it is over."
        return f"This game was played here, so it is not kept a second time. {where}"
    opening = f"It is kept as game {number}, and counts"
    if outcome is Outcome.REPLACED:
        opening = f"This replaces game {number}, which had the same first deal. It counts"
    if len(game.names) > 2:
        return f"{opening} towards your practice. Only games for two are rated."
    return f"{opening} towards your rating and your practice."


def show_review(
    review: Review, deal: int | None, everything: bool, last_word: str = "", file: str = ""
) -> None:
    """Show one deal, or the whole game with `everything` listed or only its worst choices.

    Any `last_word` is said even if the reader stops early. On a terminal, unless everything was
    listed, offer then to step through the errors. `file` is given if the command that is running
    is not `review`, so that the reader can be told that command in full.
    """
    screen = Screen()
    with screen.paged(rows_after=1):  # A gap may come before a question.
        if deal:
            deal_report.show(screen, review, deal)
        else:
            review_report.show(screen, review, everything)
            if file:
                screen.say(f"`cribbage review {file} --deal N` shows a deal whole.")
            else:
                screen.say("Add --deal N to see a deal whole.")
    if last_word:
        screen.gap()
        screen.say(last_word)
    errors = study.errors(review, deal)
    if errors and screen.is_terminal and not everything:
        screen.gap()
        prompter = new_prompter(screen)
        answer = prompter.confirm(f"Step through {text.plural(len(errors), 'error')}?")
        if answer is True:  # It may also be a NoAnswer.
            study.step_through(prompter, review, errors)
