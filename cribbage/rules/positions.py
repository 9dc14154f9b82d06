"""Whether a game could reach a position."""

from cribbage.errors import Illegal
from cribbage.rules.cards import check_one_deck
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size, side_of
from cribbage.rules.setup import check_table
from cribbage.rules.view import View


def check_scores(scores: tuple[int, ...], target: int) -> None:
    """Refuse scores that no unfinished game has."""
    players = len(scores)
    check_table(players, target)
    if not all(0 <= points < target for points in scores):
        raise Illegal(f"In a game to {target}, a score is from 0 to {target - 1}.")
    if any(scores[seat] != scores[side_of(seat, players)] for seat in range(players)):
        raise Illegal("Partners share one score.")


def check(view: View) -> None:
    """Refuse a view that is not of a seat about to discard or play."""
    check_scores(view.scores, view.target)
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
