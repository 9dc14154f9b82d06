"""Whether a game could reach a position."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.notation import following
from cribbage.notation.reading import Step
from cribbage.rules.cards import check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import check_scores
from cribbage.rules.view import View


def check(view: View) -> None:
    """Refuse a view that is not of a seat about to discard or play."""
    check_scores(view.scores, view.target)
    if view.match and not view.match.is_open(view.players):
        raise Illegal("No match at this table could stand so.")
    seats = {view.seat, view.dealer, *(seat for seat, _ in view.plays)}
    if not seats <= set(range(view.players)):
        raise Illegal("There is no such seat at this table.")
    check_one_deck(view.seen)
    thrown = discard_size(view.players)
    if view.ask == "discard":
        if len(view.hand) != HAND_SIZE + thrown:
            raise Illegal(f"A hand is dealt {HAND_SIZE + thrown} cards, not {len(view.hand)}.")
        return
    if len(view.kept) != HAND_SIZE or len(view.discarded) != thrown or not view.starter:
        raise Illegal("The cards held, played and discarded do not make up a dealt hand.")
    pegging = view.pegging()
    if pegging.pile != view.pile:
        raise Illegal("The pile does not follow from the cards played.")
    if pegging.turn != view.seat or not view.playable:
        raise Illegal("It is not this seat's turn.")


def in_the_play(start: View, steps: Sequence[Step]) -> View:
    """The view after `steps`, from one that holds all four cards before the lead."""
    kept = [start.hand if seat == start.seat else None for seat in range(start.players)]
    reading = following.follow(following.Table(kept, start.dealer, start.seen[HAND_SIZE:]), steps)
    pegging, _ = reading.pegging()
    if not (hand := tuple(pegging.held[start.seat])):
        raise Illegal("You have no card left.")
    if pegging.turn != start.seat:
        raise Illegal("It is their turn. If they said go, add that.")
    return replace(start, hand=hand, plays=reading.plays, pile=pegging.pile)


def steps_to(view: View) -> list[Step]:
    """The play so far, as `in_the_play` reads it."""
    pegging, steps = view.pegging(0), list[Step]()
    for seat, card in view.plays:
        played = pegging.play(seat, card)
        steps.append(card)
        if not pegging.pile:
            steps.append("|")
        else:
            steps += ["go" for _ in played.goes]
    return steps
