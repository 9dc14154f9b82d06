"""Sets out a position: the scores, the table, and the play so far."""

from cribbage.rules.view import View
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import hand, house_rule_words, question_words
from cribbage.ui.words.names import OPPONENT, Names
from cribbage.user_text import YOU

_OTHERS = {2: [OPPONENT], 3: ["West", "East"], 4: ["West", "North", "East"]}
"""From your left round to your right."""


def names_for(view: View) -> Names:
    """For a position that has no names of its own."""
    from_you = [YOU, *_OTHERS[view.players]]
    return Names(tuple(from_you[at - view.seat] for at in range(view.players)), view.seat)


def heading(screen: Display, names: Names, view: View) -> None:
    """Above the ranking of `discard` or `peg`."""
    if view.players == 2:
        whose = "Your" if view.own_crib else "Their"
        screen.say(
            f"{whose} crib, at {view.scores[0]}-{view.scores[1]} in a game to {view.target}."
        )
    else:
        partner = ", and North is your partner" if view.players == 4 else ""
        screen.say(
            f"{names.whose(view.dealer, opening=True)} crib, in a game to {view.target}: "
            f"{names.standing(view.scores)}. West plays after you{partner}."
        )
    _terms(screen, names, view)


def set_out(screen: Display, names: Names, view: View) -> None:
    situation(screen, names, view)
    hand.draw(screen, view)


def situation(screen: Display, names: Names, view: View) -> None:
    """All that its player knew, but for the cards in the hand."""
    if any(view.scores):
        screen.say(f"To {view.target}: {names.standing(view.scores)}.")
    if not view.starter:
        screen.say(f"{names.does(view.dealer, 'deal')}.")
    _terms(screen, names, view)
    if view.starter:
        thrown, starter = screen.cards(view.discarded), screen.cards([view.starter])
        screen.say(
            f"{names[view.seat]} threw {thrown} to {question_words.crib(view, names)}. "
            f"The starter is {starter}."
        )
        earlier = view.plays[: len(view.plays) - len(view.pile)]
        for label, plays in (("Earlier", earlier), ("On the pile", view.plays[len(earlier) :])):
            if said := [f"{names.whom(seat)} {screen.cards([card])}" for seat, card in plays]:
                screen.say(f"{label}: {', '.join(said)}.")


def _terms(screen: Display, names: Names, view: View) -> None:
    if view.match:
        screen.say(f"In a match to {view.match.length}: {names.standing(view.match.points)}.")
    for rule in house_rule_words.in_force(view):
        screen.say(f"With the {rule.title}.")
