"""The one owner of a game: it checks moves, plays the computers' seats, counts and saves."""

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
    def __init__(self, record: Record, save: Callable[[Record], None]) -> None:
        self.record, self._save = record, save
        self.stand_ins: set[int] = set()
        """The seats of absent people, which a computer plays for now."""

    def seats(self) -> list["LocalSeat"]:
        """A seat for each person."""
        return [LocalSeat(self, seat) for seat in self.record.people]

    def offer(self, seat: int, offer: Offer) -> None:
        """Make a person's move and save it, or raise and change nothing."""
        view, terms = self.record.game.view(seat), self.record.terms
        if not (terms.seats[seat] and must_choose(view, terms)):
            raise Illegal("That move is out of turn.")
        if (offer.claim is not None) != (view.ask == "show"):
            raise Illegal("Only the show takes a count, and it needs one.")
        if offer.first:
            view.check_choice(offer.first)
        muggins = view.ask == "show" and terms.counting == "muggins"
        move, advised = Move(seat, view.ask, offer.cards, offer.claim, muggins), self.record.advised
        self._make(move, offer.helped or seat in advised, advised.get(seat, offer.first))

    def note_help(self, seat: int, first: Cards) -> None:
        """Save that a hint or a warning is being given, so that leaving the game cannot hide it."""
        if seat not in self.record.advised:
            self._save(replace(self.record, advised=self.record.advised | {seat: first}))
            self.record.advised[seat] = first

    def due(self) -> View | None:
        """The view for the host's own next move: a computer's, or a hand that nobody claims."""
        game, terms = self.record.game, self.record.terms
        for seat in game.waiting:
            counts_itself = game.ask == "show" and not terms.claims(seat)
            if seat in self.stand_ins or not terms.seats[seat] or counts_itself:
                return self.record.view(seat)
        return None

    def make_due(self, view: View, cards: Cards) -> None:
        record, move = self.record, Move(view.seat, view.ask, cards)
        if move.cards and not record.seats[move.seat]:
            record.weakest = min(record.level, record.settings.level, key=LEVELS.index)
        self._make(move, helped=bool(move.cards) and move.seat in self.stand_ins)

    def _make(self, move: Move, helped: bool, first: Cards = ()) -> None:
        record, game = self.record, self.record.game
        number, advised = len(game.moves), record.advised
        game.apply(move)
        record.advised = {seat: cards for seat, cards in advised.items() if seat != move.seat}
        if helped:
            record.helped.add(number)
        if first:
            record.first_choices[number] = first
        try:
            self._save(record)
        except Exception:
            record.game = game.rewound(number)  # Not saved, so never made.
            record.advised = advised
            record.helped.discard(number)
            record.first_choices.pop(number, None)
            raise


class LocalSeat:
    """A seat at a host in this process. The host moves only when the screen lets it."""

    def __init__(self, host: Host, seat: int) -> None:
        self._host, self._seat = host, seat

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

    def go_on(self) -> bool:
        if view := self._host.due():
            level = self._host.record.settings.level
            self._host.make_due(view, () if view.ask == "show" else choose(level, view))
        return view is not None
