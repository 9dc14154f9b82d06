"""One deal of a game, whole: every hand, the play in order, and each choice graded."""

from collections.abc import Sequence

from cribbage.coach.review.choices import Choice
from cribbage.coach.review.game_review import Review, ReviewedDeal
from cribbage.rules import events
from cribbage.rules.cards import in_order
from cribbage.rules.game import Game
from cribbage.rules.seats import round_from
from cribbage.ui.reports import choice_words, legends, reason_words
from cribbage.ui.terminal.display import Display
from cribbage.ui.words.names import Names
from cribbage.ui.words.narration import Narrator


def show(screen: Display, review: Review, deal_number: int) -> None:
    """Tell one deal with a mark after each choice, and then explain each of its errors."""
    names = Names(review.seats, review.you)
    deal = review.deals[deal_number - 1]
    choices = [choice for choice in review.choices if choice.deal == deal_number]
    if not deal.events:
        screen.say(f"The scores before deal {deal_number} are not known, so it cannot be shown.")
    _tell_with_marks(screen, names, deal, choices)
    if deal.ended_game:
        _never_counted(screen, names, deal.ended_game, deal.events)
    screen.gap()
    remarks = " ".join(review.remarks)
    if any(choice.grade.is_error for choice in choices):
        remarks = legends.with_cost_explained(screen, remarks)
    if remarks:
        screen.say(remarks)
    for choice in choices:
        if choice.grade.is_error:
            choice_words.explain(screen, names, choice)
            if screen.draws:
                choice_words.command(screen, choice.grade)


def _tell_with_marks(
    screen: Display, names: Names, deal: ReviewedDeal, choices: list[Choice]
) -> None:
    """Tell the deal's events, and follow each discard or play that was graded with its mark."""
    discards = {choice.view.seat: choice for choice in choices if choice.view.ask == "discard"}
    # A play is known by how many cards had been played before it.
    plays = {len(choice.view.plays): choice for choice in choices if choice.view.ask == "play"}
    narrator = Narrator(screen, names, as_log=True)
    narrator.follow(deal.start)
    cards_played = 0
    for event in deal.events:
        narrator.tell(event)
        choice = None
        if isinstance(event, events.Discard):
            choice = discards.get(event.seat)
        elif isinstance(event, events.Play):
            choice = plays.get(cards_played)
            cards_played += 1
        if choice:
            _mark(screen, choice)


def _mark(screen: Display, choice: Choice) -> None:
    """Say in brackets whether a choice was the best, as good, or an error."""
    graded = choice.grade
    best = screen.cards(choice.best_cards)
    if graded.is_error:
        mark = f"{best} was better: cost {reason_words.cost(graded)}"
    elif choice.best_cards == graded.made.cards:
        mark = "the best"
    else:
        mark = f"as good as {best}"
    screen.say(f"({mark}{choice_words.help_given(screen, choice)})", first="  ", rest="   ")


def _never_counted(
    screen: Display, names: Names, game: Game, last_deal: Sequence[events.Event]
) -> None:
    """Show any hands, and the crib, that the win came too soon for."""
    scored = {(event.seat, event.source) for event in last_deal if isinstance(event, events.Score)}
    uncounted = []
    for seat in round_from(game.dealer, names.players):
        if (seat, "hand") not in scored:
            hand = screen.cards(in_order(game.view(seat).kept))
            uncounted.append(f"{names.whose(seat)} hand, {hand}")
    if (game.dealer, "crib") not in scored:
        uncounted.append(f"{names.whose(game.dealer)} crib, {screen.cards(in_order(game.crib))}")
    if uncounted:
        screen.say(f"Never counted: {'; '.join(uncounted)}.")
