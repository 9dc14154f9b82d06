"""A game is its setup and its moves. The rules turn those into a state and a list of events."""

from collections.abc import Callable, Iterable

from cribbage.errors import Illegal
from cribbage.rules import events, house_rules, shuffle
from cribbage.rules.cards import JACK, Card, Cards, count_of, holds, in_order, without
from cribbage.rules.moves import Move, Stage
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import (
    GO,
    HAND_SIZE,
    HEELS,
    MAX_SHOW,
    Part,
    pile_parts,
    stinkhole_withholds,
    total,
)
from cribbage.rules.seats import discard_size, round_from, with_score
from cribbage.rules.setup import Setup, skunk
from cribbage.rules.view import Showing, View


class Game:
    def __init__(
        self,
        setup: Setup,
        moves: Iterable[Move] = (),
        deck: Callable[[str, int], Cards] = shuffle.deck,
        first_deal: int = 1,
    ) -> None:
        self.setup = setup
        self.moves: list[Move] = []
        self.events: list[events.Event] = []
        self.scores = list(setup.scores or [0] * setup.players)
        self.end: events.End | None = None
        self._first_deal, self.deal_number = first_deal, first_deal - 1
        self._deck, self._house_rules = deck, house_rules.in_force(setup)
        self._start()
        for move in moves:
            self.apply(move)

    @property
    def ask(self) -> Stage:
        if self.end:
            return "over"
        if self._pegging is None:
            return "discard"
        return "show" if self._shows else "play"

    @property
    def waiting(self) -> list[int]:
        """The seats that may move now. Discards may come in any order."""
        if self.end:
            return []
        if self._pegging is None:
            return [seat for seat in self._round() if not self._discards[seat]]
        return [self._shows[0].seat if self._pegging.turn is None else self._pegging.turn]

    @property
    def crib(self) -> Cards:
        """Of this deal. No seat may see it before the show."""
        return self._crib

    def rewound(self, moves: int) -> "Game":
        """A copy as it stood after so many moves."""
        return Game(self.setup, self.moves[:moves], self._deck, self._first_deal)

    def moves_of(self, seat: int) -> list[Move]:
        return [move for move in self.moves if move.seat == seat]

    def turn_of(self, seat: int) -> int:
        """How many moves that seat has made."""
        return len(self.moves_of(seat))

    def view(self, seat: int) -> View:
        pegging = self._pegging
        return View(
            ask=self.ask,
            seat=seat,
            dealer=self.dealer,
            scores=tuple(self.scores),
            target=self.setup.target,
            hand=tuple(pegging.held[seat]) if pegging else self._hands[seat],
            discarded=self._discards[seat],
            starter=self._starter if pegging else None,
            plays=tuple(pegging.plays) if pegging else (),
            pile=pegging.pile if pegging else (),
            showing=self._shows[0] if self.ask == "show" else None,
            waiting=tuple(self.waiting),
            **self._house_rules,
        )

    def log(self, viewer: int | None, since: int = 0) -> list[events.Event]:
        """The events that a seat, or an onlooker, may see: all of them once the game is over."""
        return self.events[since:] if self.end else events.seen_by(self.events[since:], viewer)

    def apply(self, move: Move) -> list[events.Event]:
        """Make a move and return the events that it brings about, hidden cards and all.

        If the move is not allowed, raise Illegal and change nothing.
        """
        events_before = len(self.events)
        if move.kind != self.ask or move.seat not in self.waiting:
            raise Illegal("That move is out of turn.")
        wanted = {"discard": discard_size(self.setup.players), "play": 1, "show": 0}[move.kind]
        if len(move.cards) != wanted:
            raise Illegal(f"That move takes {wanted} {'card' if wanted == 1 else 'cards'}.")
        if self._pegging is None:
            self._discard(move.seat, move.cards)
        elif move.kind == "play":
            self._play(self._pegging, move.seat, move.cards[0])
        else:
            self._show(move.claim, move.muggins)
        self.moves.append(move)
        return self.events[events_before:]

    def _round(self) -> list[int]:
        return round_from(self.dealer, self.setup.players)

    def _start(self) -> None:
        setup = self.setup
        dealer, cuts = setup.dealer, []
        if dealer is None:
            cuts = list(shuffle.cuts(self._deck(setup.seed, 0), setup.players))
            dealer = min(cuts[-1], key=lambda seat: cuts[-1][seat].rank)
        fingerprint = shuffle.fingerprint(setup.seed)
        self.events.append(
            events.Start(
                setup.players, setup.target, dealer, fingerprint, setup.seed, setup.scores or ()
            )
        )
        self.events += [events.Cut(tuple(cut), tuple(cut.values())) for cut in cuts]
        self._deal(dealer)

    def _deal(self, dealer: int) -> None:
        players = self.setup.players
        self.dealer = dealer
        self.deal_number += 1
        deck = self._deck(self.setup.seed, self.deal_number)
        dealt = players * (HAND_SIZE + discard_size(players))
        to_crib = HAND_SIZE - players * discard_size(players)
        order = self._round()
        self._hands = [deck[order.index(seat) : dealt : players] for seat in range(players)]
        self._crib = deck[dealt : dealt + to_crib]
        self._starter = deck[dealt + to_crib]
        self._discards: list[Cards] = [()] * players
        self._pegging: Pegging | None = None
        self._shows: list[Showing] = []
        self.events.append(events.Deal(self.deal_number, dealer, tuple(self._hands)))

    def _discard(self, seat: int, cards: Cards) -> None:
        if not holds(self._hands[seat], cards):
            raise Illegal("A discard must be different cards from the hand.")
        self._hands[seat] = without(self._hands[seat], cards)
        self._discards[seat] = cards
        self._crib += cards
        self.events.append(events.Discard(seat, cards))
        if all(self._discards):
            self._pegging = Pegging(self._hands, self.dealer)
            self.events.append(events.Starter(self._starter))
            if self._starter.rank == JACK:
                self._peg(self.dealer, "heels", HEELS)

    def _play(self, pegging: Pegging, seat: int, card: Card) -> None:
        played = pegging.play(seat, card)
        self.events.append(events.Play(seat, card, count_of(played.pile)))
        if parts := pile_parts(played.pile):
            self._peg(seat, "play", total(parts), parts)
        if self.end:
            return
        self.events += [events.Go(other) for other in played.goes]
        if played.last_card:
            self._peg(seat, "go", GO)
        if pegging.turn is None:
            starter = self._starter
            self._shows = [Showing(s, self._hands[s], starter, False) for s in self._round()]
            # Sorted, so that the order does not tell who threw which card.
            self._shows.append(Showing(self.dealer, in_order(self._crib), starter, True))

    def _show(self, claim: int | None, muggins: bool) -> None:
        if claim is not None and not 0 <= claim <= MAX_SHOW:
            raise Illegal(f"A hand scores from 0 to {MAX_SHOW}.")
        showing = self._shows.pop(0)
        seat, cards, crib = showing.seat, showing.cards, showing.crib
        parts = showing.parts
        actual = total(parts)
        if claim is not None:
            self.events.append(events.Claim(seat, claim, actual))
        binding = claim if muggins and claim is not None else actual
        self._peg(seat, "crib" if crib else "hand", min(binding, actual), parts, cards)
        if binding != actual and not self.end:
            self._peg((seat + 1) % self.setup.players, "muggins", abs(binding - actual))
        if not self._shows and not self.end:
            self._deal(self._round()[0])

    def _peg(
        self,
        seat: int,
        source: events.Source,
        points: int,
        parts: tuple[Part, ...] = (),
        cards: Cards = (),
    ) -> None:
        target = self.setup.target
        if self.setup.stinkhole and stinkhole_withholds(source, target - self.scores[seat]):
            self.events.append(events.Stinkhole(seat, source))
            return
        score = min(self.scores[seat] + points, target)
        self.scores[:] = with_score(self.scores, seat, score)
        self.events.append(events.Score(seat, source, points, score, parts, cards))
        if score == target:
            margin = skunk(min(self.scores), target)
            self.end = events.End(seat, tuple(self.scores), margin, self.setup.seed)
            self.events.append(self.end)
