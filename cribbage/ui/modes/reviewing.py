"""`review`: the report, and then on a terminal the offer to study each error."""

from cribbage.coach.review.game_review import Review
from cribbage.ui.game import commands
from cribbage.ui.reports import deal_report, review_report, study
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen


def review(graded: Review, deal: int | None, everything: bool) -> None:
    screen = Screen()
    with screen.paged(rows_after=1):
        if deal:
            deal_report.show(screen, graded, deal)
        else:
            review_report.show(screen, graded, everything)
            screen.say("Add --deal N to see a deal whole.")
    if screen.is_terminal and not everything and (errors := study.errors(graded, deal)):
        screen.gap()
        prompter = commands.new_prompter(screen)
        if prompter.confirm(f"Step through {text.plural(len(errors), 'error')}?") is True:
            study.step_through(prompter, graded, errors)
