"""Sets out a position: the scores, the table, and the play so far."""

from collections.abc import Sequence

from cribbage.rules.cards import Card
from cribbage.rules.view import View
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import hand, house_rule_words, question_words
from cribbage.ui.words.names import OPPONENT, Names
from cribbage.user_text import YOU

_OTHERS = {2: [OPPONENT], 3: ["West", "East"], 4: ["West", "North", "East"]}
"""The other players' names run from your left round to your right."""


def names_for(view: View) -> Names:
    """Return names for a position that has none of its own, with its player as "You"."""
    from_you = [YOU, *_OTHERS[view.players]]
    by_seat = tuple(from_you[(seat - view.seat) % view.players] for seat in range(view.players))
    names = Names(by_seat, you=view.seat)
    # Whichever seat a puzzle was taken from, the scores start with yours and go round to your left.
    your_side = names.sides.index(names.side(view.seat))
    names.sides = names.sides[your_side:] + names.sides[:your_side]
    return names


def heading(screen: Display, names: Names, view: View) -> None:
    """Say whose crib it is and give the scores, above the ranking of `discard` or `peg`."""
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
    _match_and_house_rules(screen, names, view)


def set_out(
    screen: Display, names: Names, view: View, by_rank: bool, is_from_a_game: bool = False
) -> None:
    """Show the situation and then the hand, which is numbered unless it is chosen `by_rank`."""
    situation(screen, names, view, is_from_a_game)
    hand.draw(screen, view, by_rank)


def situation(screen: Display, names: Names, view: View, is_from_a_game: bool = False) -> None:
    """Say all that the player knew in this view, apart from the cards in their hand.

    A made-up position at 0-0 has no score worth giving, but one that `is_from_a_game` has.
    """
    if is_from_a_game or any(view.scores):
        screen.say(f"To {view.target}: {names.standing(view.scores)}.")
    if view.ask == "discard":
        screen.say(f"{names.does(view.dealer, 'deal')}.")
    _match_and_house_rules(screen, names, view)
    if view.ask != "discard":
        screen.say(_discard_and_starter(screen, names, view))
        start_of_pile = len(view.plays) - len(view.pile)
        _list_plays(screen, names, "Earlier", view.plays[:start_of_pile])
        _list_plays(screen, names, "On the pile", view.plays[start_of_pile:])


def _discard_and_starter(screen: Display, names: Names, view: View) -> str:
    """Return sentences on the seat's discard and the starter. A written game may lack either."""
    crib = question_words.crib(view, names)
    discard = f"It is {crib}, and the discard is not known."
    if view.discarded:
        discard = f"{names[view.seat]} threw {screen.cards(view.discarded)} to {crib}."
    starter = screen.cards([view.starter]) if view.starter else "not known"
    return f"{discard} The starter is {starter}."


def _list_plays(
    screen: Display, names: Names, label: str, plays: Sequence[tuple[int, Card]]
) -> None:
    """List who played each of these cards, if there are any."""
    if plays:
        listed = ", ".join(f"{names.whom(seat)} {screen.cards([card])}" for seat, card in plays)
        screen.say(f"{label}: {listed}.")


def _match_and_house_rules(screen: Display, names: Names, view: View) -> None:
    if view.match:
        screen.say(f"In a match to {view.match.length}: {names.standing(view.match.points)}.")
    for rule in house_rule_words.in_force(view):
        screen.say(f"With the {rule.title}.")
