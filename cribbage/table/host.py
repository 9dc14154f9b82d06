"""Owns a game: checks each move, plays the computers' seats, counts hands and saves."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cribbage.engine.levels import choose
from cribbage.errors import Illegal
from cribbage.rules.cards import Cards
from cribbage.rules.events import Event
from cribbage.rules.moves import Move, Offer
from cribbage.rules.terms import LEVELS, Terms
from cribbage.rules.view import View
from cribbage.store.record import Record
from cribbage.table.questions import must_choose


class Host:
    """The one object that changes a game. Every move is saved before anyone can see it.

    People's moves come through `offer`. The others are automatic: a computer's cards, and the
    count of a hand that nobody claims. The host makes those only when it is told to, so that the
    caller decides the pace, and where the computer thinks.
    """

    def __init__(self, record: Record, save: Callable[[Record], None]) -> None:
        self.record = record
        self._save = save
        self.stand_ins: set[int] = set()
        """The seats of absent people, for whom a computer is playing."""

    def seats(self) -> list["LocalSeat"]:
        """Return a seat for each person in the game."""
        return [LocalSeat(self, seat) for seat in self.record.people]

    def offer(self, seat: int, offer: Offer) -> None:
        """Make a person's move and save it, or raise and change nothing."""
        view = self.record.game.view(seat)
        terms = self.record.terms
        is_person = bool(terms.seats[seat])
        if not (is_person and must_choose(view, terms)):
            raise Illegal("That move is out of turn.")
        is_show = view.ask == "show"
        has_claim = offer.claim is not None
        if has_claim != is_show:
            raise Illegal("Only the show takes a count, and it needs one.")
        if offer.first:  # These are the cards that the player chose before a warning.
            view.check_choice(offer.first)
        muggins = is_show and terms.counting == "muggins"
        move = Move(seat, view.ask, cards=offer.cards, claim=offer.claim, muggins=muggins)
        # Help that was saved earlier counts, even if the player has since left and come back.
        advised = self.record.advised
        self._apply_and_save(
            move,
            helped=offer.helped or seat in advised,
            first_choice=advised.get(seat, offer.first),
        )

    def note_help(self, seat: int, first_choice: Cards) -> None:
        """Save that a hint or a warning is being given, so that leaving the game cannot hide it.

        `first_choice` has the cards that drew a warning, and is empty for a hint. Only the first
        help with a move is noted.
        """
        if seat not in self.record.advised:
            # A copy is saved first, so that a failure leaves the record as it was.
            self._save(replace(self.record, advised=self.record.advised | {seat: first_choice}))
            self.record.advised[seat] = first_choice

    def automatic_turn(self) -> View | None:
        """Return the view of a seat whose move is automatic, or None if only people can move."""
        game = self.record.game
        terms = self.record.terms
        for seat in game.waiting:
            is_computer = not terms.seats[seat] or seat in self.stand_ins
            is_unclaimed_hand = game.ask == "show" and not terms.claims(seat)
            if is_computer or is_unclaimed_hand:
                return self.record.view(seat)
        return None

    def make_automatic_move(self, view: View, cards: Cards) -> None:
        """Make and save the move for a view from `automatic_turn`. In the show, give no cards."""
        record = self.record
        has_chosen_cards = bool(cards)
        is_computers_own_seat = record.seats[view.seat] is None
        if has_chosen_cards and is_computers_own_seat:
            # The level can be changed in mid-game, and a win counts against the weakest that moved.
            record.weakest = min(record.level, record.settings.level, key=LEVELS.index)
        # A stand-in's choice is marked as helped, so that the absent player is not judged by it.
        helped = has_chosen_cards and view.seat in self.stand_ins
        self._apply_and_save(Move(view.seat, view.ask, cards), helped)

    def _apply_and_save(self, move: Move, helped: bool, first_choice: Cards = ()) -> None:
        """Add a move to the record and save it. If the save fails, take the move back and raise."""
        record = self.record
        move_number = len(record.game.moves)
        advised_before = record.advised
        record.game.apply(move)
        # Any help that this seat has had was for this move, and does not carry over to its next.
        record.advised = {
            seat: cards for seat, cards in advised_before.items() if seat != move.seat
        }
        if helped:
            record.helped.add(move_number)
        if first_choice:
            record.first_choices[move_number] = first_choice
        try:
            self._save(record)
        except Exception:
            record.game = record.game.rewound(move_number)
            record.advised = advised_before
            record.helped.discard(move_number)
            record.first_choices.pop(move_number, None)
            raise


class LocalSeat:
    """One person's access to a host in this process. It is a `SeatBesideHost`."""

    def __init__(self, host: Host, seat: int) -> None:
        self._host = host
        self._seat = seat

    @property
    def terms(self) -> Terms:
        return self._host.record.terms

    def view(self) -> View:
        return self._host.record.view(self._seat)

    def events(self, since: int = 0) -> Sequence[Event]:
        return self._host.record.game.log(self._seat, since)

    def offer(self, offer: Offer) -> None:
        self._host.offer(self._seat, offer)

    def note_help(self, first: Cards) -> None:
        self._host.note_help(self._seat, first)

    def make_automatic_move(self) -> bool:
        """Have the host make one automatic move, and return whether there was one to make."""
        view = self._host.automatic_turn()
        if view is None:
            return False
        level = self._host.record.settings.level
        cards = () if view.ask == "show" else choose(level, view)
        self._host.make_automatic_move(view, cards)
        return True
