"""Positions that are given from outside a game: checks them, and turns plays to and from steps."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.notation import following
from cribbage.notation.reading import PlayStep
from cribbage.rules.cards import check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import check_scores
from cribbage.rules.view import View


def check(view: View) -> None:
    """Raise Illegal unless a real game could ask this seat for a discard or a play in this view."""
    check_scores(view.scores, view.target)
    if view.match and not view.match.is_open(view.players):
        raise Illegal("No match at this table could stand so.")
    seats = {view.seat, view.dealer, *(seat for seat, _ in view.plays)}
    if not seats <= set(range(view.players)):
        raise Illegal("There is no such seat at this table.")
    check_one_deck(view.seen)
    if view.ask == "discard":
        dealt = HAND_SIZE + discard_size(view.players)
        if len(view.hand) != dealt:
            raise Illegal(f"A hand is dealt {dealt} cards, not {len(view.hand)}.")
    else:
        _check_the_play(view)


def _check_the_play(view: View) -> None:
    """Raise Illegal unless the cards played so far lead to this pile, and to this seat's turn."""
    has_discarded = len(view.discarded) == discard_size(view.players)
    if len(view.kept) != HAND_SIZE or not has_discarded or not view.starter:
        raise Illegal("The cards held, played and discarded do not make up a dealt hand.")
    pegging = view.pegging()
    if pegging.pile != view.pile:
        raise Illegal("The pile does not follow from the cards played.")
    if pegging.turn != view.seat or not view.playable:
        raise Illegal("It is not this seat's turn.")


def in_the_play(start: View, steps: Sequence[PlayStep]) -> View:
    """Return the view after a written play, or raise Illegal unless it is then this seat's turn.

    `start` is the view before the first lead, with all four cards in hand.
    """
    kept = [start.hand if seat == start.seat else None for seat in range(start.players)]
    discard_and_starter = start.seen[HAND_SIZE:]  # `seen` begins with the four cards in hand.
    known = following.KnownCards(kept, dealer=start.dealer, others=discard_and_starter)
    play = following.follow(known, steps)
    pegging = play.pegging()
    hand = tuple(pegging.held[start.seat])
    if not hand:
        raise Illegal("You have no card left.")
    if pegging.turn != start.seat:
        raise Illegal("It is their turn. If they said go, add that.")
    return replace(start, hand=hand, plays=play.plays, pile=pegging.pile)


def steps_to(view: View) -> list[PlayStep]:
    """Return the play so far as cards, goes and restarts, which `in_the_play` can read back."""
    pegging = view.pegging(plays=0)
    steps: list[PlayStep] = []
    for seat, card in view.plays:
        outcome = pegging.play(seat, card)
        steps.append(card)
        if not pegging.pile:
            steps.append("|")  # The count restarts, which implies any goes.
        else:
            steps += ["go" for _ in outcome.goes]
    return steps
