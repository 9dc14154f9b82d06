"""The coach's hints and reviews for the guest's page. They are slow, so a worker makes them."""

from cribbage.coach import grading
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.store import save_format
from cribbage.ui.page.transcript import Json, Transcript
from cribbage.ui.reports import advice


def hint(view: View | None, turn: int) -> Json:
    """Return the page's message with the hint for this turn, and the cards that it advises.

    `view` is None if it is not the guest's move, and the message then advises no cards.
    """
    screen = Transcript()
    advice.hint(screen, view)
    cards: Cards = ()
    if view and view.ask != "show":
        best_choice = grading.workings(view)[0]
        cards = best_choice.rating.cards
    return {"type": "hint", "turn": turn, "words": screen.take_as_text(), "cards": cards}


def review(game_number: int, saved: str | None) -> Json:
    """Return the page's message with the review of a finished game, given as its saved text.

    With no text, because no game has finished, the review has no lines.
    """
    from cribbage.coach.review.game_review import review_game  # It loads numpy.
    from cribbage.ui.reports import review_report

    screen = Transcript()
    if saved:
        review_report.brief(screen, review_game(save_format.decode(saved)))
    return {"type": "review", "game": game_number, "lines": screen.take()}
