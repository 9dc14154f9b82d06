"""One deal of a game, whole: every hand, the play in order, and each choice graded."""

from cribbage.coach.grading import COST_EXPLAINED
from cribbage.coach.review.choices import Choice
from cribbage.coach.review.game_review import Review
from cribbage.rules import events
from cribbage.rules.cards import in_order
from cribbage.rules.game import Game
from cribbage.rules.moves import Stage
from cribbage.rules.seats import round_from
from cribbage.ui.reports import choice_words, reason_words
from cribbage.ui.terminal.display import Display
from cribbage.ui.words.names import Names
from cribbage.ui.words.narration import Narrator


def show(screen: Display, review: Review, deal: int) -> None:
    names = Names(review.seats, review.you)
    _tell(screen, names, review, deal)
    screen.gap()
    screen.say(" ".join([*review.remarks, COST_EXPLAINED]))
    for made in review.choices:
        if made.deal == deal and made.grade.is_error:
            choice_words.explain(screen, names, made)
            if screen.draws:
                choice_words.command(screen, made.grade)


def _tell(screen: Display, names: Names, review: Review, deal: int) -> None:
    narrator = Narrator(screen, names, as_log=True)
    start, deal_events, game = review.deals[deal - 1]
    told = list(deal_events)
    narrator.follow(start)
    if not told:
        screen.say(f"The scores before deal {deal} are not known, so it cannot be shown.")
    graded = {
        (made.view.ask, made.view.seat, len(made.view.plays)): made
        for made in review.choices
        if made.deal == deal
    }
    played = 0
    for event in told:
        narrator.tell(event)
        if isinstance(event, events.Discard | events.Play):
            ask: Stage = "play" if isinstance(event, events.Play) else "discard"
            if made := graded.get((ask, event.seat, played)):
                _mark(screen, made)
            played += ask == "play"
    if game:
        _never_counted(screen, names, game, told)


def _mark(screen: Display, made: Choice) -> None:
    graded, best = made.grade, screen.cards(made.best_cards)
    helped = choice_words.help_given(screen, made)
    if graded.is_error:
        words = f"{best} was better: cost {reason_words.cost(graded)}{helped}"
    elif made.best_cards == graded.made.cards:
        words = f"the best{helped}"
    else:
        words = f"as good as {best}{helped}"
    screen.say(f"({words})", "  ", "   ")


def _never_counted(screen: Display, names: Names, game: Game, told: list[events.Event]) -> None:
    """The win can come before some hands, or the crib, are shown."""
    shown = {(event.seat, event.source) for event in told if isinstance(event, events.Score)}
    left = [
        f"{names.whose(seat)} hand, {screen.cards(in_order(game.view(seat).kept))}"
        for seat in round_from(game.dealer, names.players)
        if (seat, "hand") not in shown
    ]
    if (game.dealer, "crib") not in shown:
        left.append(f"{names.whose(game.dealer)} crib, {screen.cards(in_order(game.crib))}")
    if left:
        screen.say(f"Never counted: {'; '.join(left)}.")
