"""The coach's hints and reviews for the guest's page. They are slow, so a worker makes them."""

from cribbage.coach import grading
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.store import save_format
from cribbage.ui.page.transcript import Json, Transcript
from cribbage.ui.reports import advice


def hint(view: View | None, turn: int) -> Json:
    """Return the page's message with the hint for this turn, and the cards that it advises."""
    screen = Transcript()
    advice.hint(screen, view)
    cards: Cards = ()
    if view and view.ask != "show":
        cards = grading.workings(view)[0].rating.cards
    return {"type": "hint", "turn": turn, "words": screen.take_as_text(), "cards": cards}


def review(number: int, saved: str | None) -> Json:
    """Return the page's message with the review of a finished game, given as its saved text."""
    from cribbage.coach.review.game_review import review_game  # It loads numpy.
    from cribbage.ui.reports import review_report

    screen = Transcript()
    if saved:
        review_report.brief(screen, review_game(save_format.decode(saved)))
    return {"type": "review", "game": number, "lines": screen.take()}
