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
    """One game of cribbage, from the cut to the last peg, with every card in it.

    `apply` is the only way to change it. That checks a move, pegs what it scores, deals again when
    it is time, and adds what happened to `events`. The same setup and moves always give the same
    game, so a save holds only those.

    A game knows the hidden cards, so no player or screen is given one. Each gets `view` and `log`.
    """

    def __init__(
        self,
        setup: Setup,
        moves: Iterable[Move] = (),
        deck: Callable[[str, int], Cards] = shuffle.deck,
        first_deal: int = 1,
    ) -> None:
        """Start a game, and make any `moves` in it.

        `deck` gives the cards for a seed and a deal's number. A written game passes its own, and
        may begin at a later `first_deal`.
        """
        self.setup = setup
        self.moves: list[Move] = []
        self.events: list[events.Event] = []
        self.scores = list(setup.scores or [0] * setup.players)
        """The score of each seat. Partners have the same."""
        self.end: events.End | None = None
        self.deal_number = first_deal - 1
        self._first_deal = first_deal
        self._deck = deck
        self._house_rules = house_rules.in_force(setup)
        self._start()
        for move in moves:
            self.apply(move)

    @property
    def ask(self) -> Stage:
        """Return the kind of move that the game is waiting for, or "over"."""
        if self.end:
            return "over"
        if self._pegging is None:
            return "discard"
        return "show" if self._to_be_shown else "play"

    @property
    def waiting(self) -> list[int]:
        """Return the seats that may move now. Discards may come in any order."""
        if self.end:
            return []
        if self._pegging is None:
            return [seat for seat in self._from_dealers_left() if not self._discards[seat]]
        if self._pegging.turn is not None:
            return [self._pegging.turn]
        return [self._to_be_shown[0].seat]

    @property
    def crib(self) -> Cards:
        """Return this deal's crib so far. No seat may see it before the show."""
        return self._crib

    def rewound(self, move_count: int) -> "Game":
        """Return a copy of the game as it stood after so many moves."""
        return Game(self.setup, self.moves[:move_count], self._deck, self._first_deal)

    def moves_of(self, seat: int) -> list[Move]:
        return [move for move in self.moves if move.seat == seat]

    def turn_of(self, seat: int) -> int:
        """Return how many moves that seat has made, which is the number of its next turn."""
        return len(self.moves_of(seat))

    def view(self, seat: int) -> View:
        """Return all that one seat may know of the game as it stands."""
        pegging = self._pegging  # It is None until everyone has discarded.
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
            showing=self._to_be_shown[0] if self.ask == "show" else None,
            waiting=tuple(self.waiting),
            **self._house_rules,
        )

    def log(self, viewer: int | None, since: int = 0) -> list[events.Event]:
        """Return the events from number `since`, as a seat or an onlooker (None) may see them.

        Once the game is over, nothing is hidden.
        """
        log = self.events[since:]
        return log if self.end else events.seen_by(log, viewer)

    def apply(self, move: Move) -> list[events.Event]:
        """Make a move and return the events that it brings about, hidden cards and all.

        If the move is not allowed, raise Illegal and change nothing.
        """
        if move.kind != self.ask or move.seat not in self.waiting:
            raise Illegal("That move is out of turn.")
        size = {"discard": discard_size(self.setup.players), "play": 1, "show": 0}[move.kind]
        if len(move.cards) != size:
            raise Illegal(f"That move takes {size} {'card' if size == 1 else 'cards'}.")
        events_before = len(self.events)
        if move.kind == "discard":
            self._discard(move.seat, move.cards)
        elif move.kind == "play":
            self._play(move.seat, move.cards[0])
        else:
            self._show(move.claim, move.muggins)
        self.moves.append(move)
        return self.events[events_before:]

    def _from_dealers_left(self) -> list[int]:
        return round_from(self.dealer, self.setup.players)

    def _start(self) -> None:
        """Cut for the deal, unless the setup names a dealer, and deal the first hands."""
        setup = self.setup
        dealer = setup.dealer
        cuts = []
        if dealer is None:
            deck_for_cut = self._deck(setup.seed, 0)  # The deals' decks are numbered from 1.
            cuts = list(shuffle.cuts(deck_for_cut, setup.players))
            deciding_cut = cuts[-1]
            dealer = min(deciding_cut, key=lambda seat: deciding_cut[seat].rank)
        start = events.Start(
            players=setup.players,
            target=setup.target,
            dealer=dealer,
            fingerprint=shuffle.fingerprint(setup.seed),
            seed=setup.seed,
            scores=setup.scores or (),
        )
        self.events.append(start)
        self.events += [events.Cut(seats=tuple(cut), cards=tuple(cut.values())) for cut in cuts]
        self._deal(dealer)

    def _deal(self, dealer: int) -> None:
        """Begin the next deal: hand out a fresh deck, and forget the last deal's play and show."""
        players = self.setup.players
        self.dealer = dealer
        self.deal_number += 1
        deck = self._deck(self.setup.seed, self.deal_number)
        cards_dealt = players * (HAND_SIZE + discard_size(players))
        # Three players discard only three cards, so the deck gives the crib its fourth.
        dealt_to_crib = HAND_SIZE - players * discard_size(players)
        # The cards go round one at a time, from the dealer's left.
        order = self._from_dealers_left()
        self._hands = [deck[order.index(seat) : cards_dealt : players] for seat in range(players)]
        self._crib = deck[cards_dealt : cards_dealt + dealt_to_crib]
        self._starter = deck[cards_dealt + dealt_to_crib]
        self._discards: list[Cards] = [()] * players
        self._pegging: Pegging | None = None
        self._to_be_shown: list[Showing] = []
        self.events.append(events.Deal(self.deal_number, dealer, tuple(self._hands)))

    def _discard(self, seat: int, cards: Cards) -> None:
        """Move cards to the crib. After the last discard, turn the starter and begin the play."""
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

    def _play(self, seat: int, card: Card) -> None:
        """Play a card, and peg what it scores and any go. After the last card, begin the show."""
        assert self._pegging
        outcome = self._pegging.play(seat, card)
        self.events.append(events.Play(seat, card, count_of(outcome.pile)))
        if parts := pile_parts(outcome.pile):
            self._peg(seat, "play", total(parts), parts)
        if self.end:
            return
        self.events += [events.Go(other) for other in outcome.goes]
        if outcome.last_card:  # Nobody can follow it, and it did not make 31.
            self._peg(seat, "go", GO)
        is_every_card_played = self._pegging.turn is None
        if is_every_card_played:
            self._begin_the_show()

    def _begin_the_show(self) -> None:
        """Line up the hands to be counted, from the dealer's left, and then the crib."""
        for seat in self._from_dealers_left():
            self._to_be_shown.append(Showing(seat, self._hands[seat], self._starter, crib=False))
        crib = in_order(self._crib)  # Sorted, so that the order does not tell who threw which card.
        self._to_be_shown.append(Showing(self.dealer, crib, self._starter, crib=True))

    def _show(self, claim: int | None, muggins: bool) -> None:
        """Peg the next hand or crib, and deal again after the crib.

        `claim` is the player's own count, if they gave one. Only under muggins does it matter: the
        player pegs no more than they claimed, and the next seat pegs the size of any error.
        """
        if claim is not None and not 0 <= claim <= MAX_SHOW:
            raise Illegal(f"A hand scores from 0 to {MAX_SHOW}.")
        showing = self._to_be_shown.pop(0)
        parts = showing.parts
        actual = total(parts)
        points = actual
        muggins_points = 0
        if claim is not None:
            self.events.append(events.Claim(showing.seat, claimed=claim, actual=actual))
            if muggins:
                points = min(claim, actual)
                muggins_points = abs(claim - actual)
        self._peg(showing.seat, "crib" if showing.crib else "hand", points, parts, showing.cards)
        if muggins_points and not self.end:
            next_seat = (showing.seat + 1) % self.setup.players
            self._peg(next_seat, "muggins", muggins_points)
        if not self._to_be_shown and not self.end:
            self._deal(dealer=self._from_dealers_left()[0])

    def _peg(
        self,
        seat: int,
        source: events.Source,
        points: int,
        parts: tuple[Part, ...] = (),
        cards: Cards = (),
    ) -> None:
        """Add points to a seat's side, and end the game if they reach the target.

        Under the stinkhole rule, heels or a go that would win from the last hole are not pegged.
        """
        target = self.setup.target
        needs = target - self.scores[seat]
        if self.setup.stinkhole and stinkhole_withholds(source, needs):
            self.events.append(events.Stinkhole(seat, source))
            return
        score = min(self.scores[seat] + points, target)
        self.scores[:] = with_score(self.scores, seat, score)
        self.events.append(
            events.Score(seat, source, points, total=score, parts=parts, cards=cards)
        )
        if score == target:
            self.end = events.End(
                winner=seat,
                scores=tuple(self.scores),
                skunk=skunk(min(self.scores), target),
                seed=self.setup.seed,
            )
            self.events.append(self.end)
