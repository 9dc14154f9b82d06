"""Whether a game could reach a position."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, check_one_deck, without
from cribbage.rules.notation import Step, with_real_tens
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT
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
    """The two-player view after `steps`, from one that holds all four cards before the lead.

    The seat's own goes may be left out, since its cards are known.
    """
    view, me, them = start, start.seat, 1 - start.seat
    turn, last = 1 - start.dealer, start.dealer
    room_at_go, they_said_go, after_a_go = 0, False, False

    def can_play(seat: int) -> bool:
        if seat == me:
            return bool(view.playable)
        has_cards = len(view.played_by(them)) < HAND_SIZE
        return has_cards and not they_said_go and view.count < MAX_COUNT

    for step in steps:
        if isinstance(step, Card):
            if turn == them and step.value <= room_at_go:
                raise Illegal(f"They said go when their {step.label} would have fitted.")
            view, last = _after(view, turn, step), turn
        elif not view.pile:
            continue
        elif view.playable and (step == "|" or (turn == me and (last != me or can_play(them)))):
            raise Illegal(f"At a count of {view.count} you could still play, so there was no go.")
        elif can_play(them) and (
            step == "|" or not (last == them and view.hand and not after_a_go)
        ):
            if MAX_COUNT - view.count >= SUITLESS[-1].value:
                raise Illegal(f"At a count of {view.count} any card fits, so there was no go.")
            room_at_go, they_said_go = max(room_at_go, MAX_COUNT - view.count), True
        after_a_go = step == "go"
        turn = next((seat for seat in (1 - last, last) if can_play(seat)), -1)
        if turn < 0:
            view, they_said_go = replace(view, pile=()), False
            turn = next((seat for seat in (1 - last, last) if can_play(seat)), -1)
    check_one_deck(view.seen)
    if turn != me:
        raise Illegal(
            "It is their turn. If they said go, add that."
            if view.hand
            else "You have no card left."
        )
    return view


def _after(view: View, seat: int, card: Card) -> View:
    hand = view.hand
    if seat < 0:
        raise Illegal(f"{card.label} is one card too many: all eight have been played.")
    if seat == view.seat:
        alike = [
            held for held in hand if held.value == card.value and card in (SOME_TEN, held, held[0])
        ]
        if not (found := alike or [held for held in hand if held == card[0]]):
            raise Illegal(f"It was your turn, but you did not hold {card.label}.")
        card, hand = found[0], without(hand, found[:1])
    elif card.suit and card in view.kept:
        raise Illegal(f"{card.label} is yours, but it was their turn. If they said go, add that.")
    (card,) = with_real_tens((card,), view.seen)
    check_fits(card, view.pile)
    return replace(view, hand=hand, plays=(*view.plays, (seat, card)), pile=(*view.pile, card))
