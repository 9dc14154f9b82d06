"""Whether a game could reach a position."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, check_one_deck, without
from cribbage.rules.notation import Step, with_real_tens
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT
from cribbage.rules.seats import discard_size, round_from
from cribbage.rules.setup import check_scores
from cribbage.rules.view import View

_NOBODY = -1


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
    follow = _between_two if start.players == 2 else _round_the_table
    view, turn = follow(start, steps)
    check_one_deck(view.seen)
    if not view.hand:
        raise Illegal("You have no card left.")
    if turn != view.seat:
        raise Illegal("It is their turn. If they said go, add that.")
    return view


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


def _between_two(start: View, steps: Sequence[Step]) -> tuple[View, int]:
    """With whose turn it is. The seat's own goes may be left out, since its cards are known."""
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
        turn = next((seat for seat in (1 - last, last) if can_play(seat)), _NOBODY)
        if turn == _NOBODY:
            view, they_said_go = replace(view, pile=()), False
            turn = next((seat for seat in (1 - last, last) if can_play(seat)), _NOBODY)
    return view, turn


def _round_the_table(start: View, steps: Sequence[Step]) -> tuple[View, int]:
    """With whose turn it is. Each go is the next player's, and `|` is everyone's."""
    view, last = start, start.dealer
    gone: set[int] = set()
    room_at_go = [0] * view.players

    def next_turn() -> int:
        seats = round_from(last, view.players)
        holders = (seat for seat in seats if len(view.played_by(seat)) < HAND_SIZE)
        return next((seat for seat in holders if seat not in gone), _NOBODY)

    def say_go(seat: int) -> None:
        room = MAX_COUNT - view.count
        if seat == view.seat and view.playable:
            raise Illegal(f"At a count of {view.count} you could still play, so there was no go.")
        if room >= SUITLESS[-1].value:
            raise Illegal(f"At a count of {view.count} any card fits, so there was no go.")
        gone.add(seat)
        room_at_go[seat] = max(room_at_go[seat], room)

    def restart_if_due() -> None:
        nonlocal view
        if view.count == MAX_COUNT or next_turn() == _NOBODY:
            view = replace(view, pile=())
            gone.clear()

    for step in steps:
        if isinstance(step, Card):
            if next_turn() == view.seat and not view.playable:
                say_go(view.seat)
                restart_if_due()
            turn = next_turn()
            if turn not in (_NOBODY, view.seat) and step.value <= room_at_go[turn]:
                raise Illegal(f"They said go when their {step.label} would have fitted.")
            view, last = _after(view, turn, step), turn
        elif view.pile and step == "go":
            say_go(next_turn())
        elif view.pile:
            while next_turn() != _NOBODY:
                say_go(next_turn())
        restart_if_due()
    if next_turn() == view.seat and not view.playable:
        say_go(view.seat)
        restart_if_due()
    return view, next_turn()


def _after(view: View, seat: int, card: Card) -> View:
    hand = view.hand
    if seat == _NOBODY:
        raise Illegal(f"{card.label} is one card too many: every card has been played.")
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
