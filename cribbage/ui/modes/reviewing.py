"""`review`: the report, and then on a terminal the offer to study each error."""

from cribbage.coach.review.game_review import Review
from cribbage.ui.playing import commands
from cribbage.ui.reports import deal_report, review_report, study
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen


def show_review(review: Review, deal: int | None, everything: bool) -> None:
    """Show one deal, or the whole game with `everything` listed or only its worst choices.

    On a terminal, unless everything was listed, offer then to step through the errors.
    """
    screen = Screen()
    with screen.paged(rows_after=1):  # A gap may come before a question.
        if deal:
            deal_report.show(screen, review, deal)
        else:
            review_report.show(screen, review, everything)
            screen.say("Add --deal N to see a deal whole.")
    errors = study.errors(review, deal)
    if errors and screen.is_terminal and not everything:
        screen.gap()
        prompter = commands.new_prompter(screen)
        answer = prompter.confirm(f"Step through {text.plural(len(errors), 'error')}?")
        if answer is True:  # It may also be a NoAnswer.
            study.step_through(prompter, review, errors)
