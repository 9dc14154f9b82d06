"""One deal of a finished game, whole: every hand, the play in order, and each choice graded."""

from cribbage.coach.choices import Choice
from cribbage.coach.review import Review
from cribbage.rules import events
from cribbage.rules.cards import in_order
from cribbage.rules.game import Game
from cribbage.rules.seats import round_from
from cribbage.ui.reports import choice_words
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names
from cribbage.ui.words.narration import Narrator

_CHOSEN = (events.Discard, events.Play)
"""Each move with cards makes one of these."""


def show(screen: Screen, review: Review, deal: int) -> None:
    names = Names(review.record.seats, review.record.you)
    _tell(screen, names, review, deal)
    for made in review.choices:
        if made.deal == deal and not made.grade.is_toss_up:
            choice_words.explain(screen, names, made)
            if screen.draws:
                choice_words.command(screen, made.view)


def _tell(screen: Screen, names: Names, review: Review, deal: int) -> None:
    game, told = review.record.game, review.events_of(deal)
    narrator = Narrator(screen, names, as_log=True)
    earlier = game.events[: game.events.index(told[0])]
    for event in earlier:
        narrator.follow(event)
    with_cards = [number for number, move in enumerate(game.moves) if move.cards]
    numbers = iter(with_cards[sum(isinstance(event, _CHOSEN) for event in earlier) :])
    graded = {made.number: made for made in review.choices}
    for event in told:
        narrator.tell(event)
        if isinstance(event, _CHOSEN) and (made := graded.get(next(numbers))):
            _mark(screen, made)
    if deal == game.deal_number:
        _never_counted(screen, names, game, told)


def _mark(screen: Screen, made: Choice) -> None:
    graded, best = made.grade, screen.cards(made.best_cards)
    helped = choice_words.help_given(screen, made)
    if not graded.is_toss_up:
        words = f"{best} was better: {choice_words.price(graded)}{helped}"
    elif made.best_cards == graded.made.cards:
        words = f"the best{helped}"
    else:
        words = f"as good as {best}{helped}"
    screen.say(f"({words})", "  ", "   ")


def _never_counted(screen: Screen, names: Names, game: Game, told: list[events.Event]) -> None:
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
