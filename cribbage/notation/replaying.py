"""Plays a written game through the rules, deal by deal, as far as its cards allow.

The rules need a whole deal, so cards that the text lacks are drawn from the rest of the deck.
`ReplayedDeal` says what is really known, and nothing else may be shown or graded.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.notation.following import FollowedPlay
from cribbage.notation.written_game import Holding, WrittenDeal, WrittenGame, at_line
from cribbage.rules import events, shuffle
from cribbage.rules.cards import DECK, JACK, Card, Cards, unseen_cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size, round_from, side_of
from cribbage.rules.setup import Setup
from cribbage.rules.view import View


class ReplayedDeal(NamedTuple):
    """One written deal as a game, with what tells its real cards from those that were drawn."""

    written: WrittenDeal
    number: int
    game: Game
    """Of this deal alone."""
    has_scores: bool
    """Whether those at its start are known."""
    kept: list[Cards | None]
    """By seat, where the text gives them all."""

    def knows_the_hand(self, seat: int) -> bool:
        hand = self.written.hands.get(seat)
        return hand is not None and len(hand.cards + hand.thrown) > HAND_SIZE

    def knows(self, view: View) -> bool:
        """Whether the text gives all that is in it."""
        has_starter = view.starter is None or self.written.starter is not None
        return self.has_scores and has_starter and self.knows_the_hand(view.seat)

    @property
    def crib(self) -> Cards | None:
        thrown = [card for hand in self.written.hands.values() for card in hand.thrown]
        cards = (*thrown, *filter(None, [self.written.crib]))
        return cards if len(cards) == HAND_SIZE else None

    @property
    def is_finished(self) -> bool:
        return bool(self.game.end) or self.game.deal_number > self.number

    def is_counted(self, seat: int) -> bool:
        """Whether all that the seat's side scored in this deal is known."""
        players, dealer = len(self.kept), self.game.setup.dealer or 0
        showing = self.game.view(seat).showing
        lacks_the_crib = bool(showing and showing.crib)
        is_dealers = side_of(seat, players) == side_of(dealer, players)
        return self.has_scores and (self.is_finished or (lacks_the_crib and not is_dealers))

    def events(self) -> Iterator[events.Event]:
        """From the start of this deal, without any card that was drawn."""
        drawn = (events.Deal,) if self.written.starter else (events.Deal, events.Starter)
        for event in self.game.events:
            if isinstance(event, events.Deal) and event.number == self.number:
                hands = (h if self.knows_the_hand(s) else None for s, h in enumerate(event.hands))
                yield replace(event, hands=tuple(hands))
            elif isinstance(event, events.Discard) and not self.knows_the_hand(event.seat):
                yield replace(event, cards=None)
            elif not isinstance(event, drawn):
                yield event


def replayed(text: WrittenGame) -> list[ReplayedDeal]:
    """A last line of scores that ends the game is no deal, and is left out."""
    deals: list[ReplayedDeal] = []
    for number, deal in enumerate(text.deals, 1):
        scores = deal.scores
        if scores and max(scores) >= text.target:
            break
        if not scores and deals[-1].is_finished and deals[-1].has_scores:
            if deals[-1].game.end:
                with at_line(deal.line):
                    raise Illegal("The game was over before this deal. Give its scores.")
            scores = tuple(deals[-1].game.scores)
        deals.append(_replayed(text, deal, number, scores, seed=""))
    return deals


def played_on(text: WrittenGame, seed: str) -> Game:
    """The game where the text ends, with the cards and suits that it lacks drawn by the seed."""
    last = (deals := replayed(text))[-1]
    if last.game.end or len(deals) < len(text.deals):
        raise Illegal("That game is over. Cut the text short where you want to take it up.")
    if not last.has_scores:
        raise Illegal("The scores are not known. Start the last deal with a line of scores.")
    game = last.game
    if last.is_finished:
        setup = replace(game.setup, seed=seed, dealer=game.dealer, scores=tuple(game.scores))
        return Game(setup, first_deal=game.deal_number)
    return _replayed(text, last.written, last.number, game.setup.scores or None, seed).game


def _replayed(
    text: WrittenGame,
    deal: WrittenDeal,
    number: int,
    scores: tuple[int, ...] | None,
    seed: str,
) -> ReplayedDeal:
    """With no seed, no suit is drawn, and the cards drawn are the lowest, which bring on no go."""
    players, reading = len(text.names), text.followed(deal)
    with at_line(deal.line):
        hands, rest = _whole_deal(deal, reading, shuffle.deck(seed, number) if seed else None)
    order = round_from(deal.dealer, players)
    top = (*(c for cards in zip(*(hands[s] for s in order), strict=True) for c in cards), *rest)
    rules = dict.fromkeys(text.rules, True)
    setup = Setup(seed, players, text.target, deal.dealer, scores or (0,) * players, **rules)
    game = Game(setup, (), lambda _, n: top if n == number else shuffle.deck(seed, n), number)
    kept = [own or reading.played_by(seat) for seat, own in enumerate(reading.known.kept)]
    known = [cards if len(cards) == HAND_SIZE else None for cards in kept]
    found = ReplayedDeal(deal, number, game, scores is not None, known)
    is_cut = (deal.starter or deal.steps) and all(len(cards) <= HAND_SIZE for cards in kept)
    for seat in range(players):
        if is_cut or known[seat]:
            game.apply(Move(seat, "discard", hands[seat][HAND_SIZE:]))
    for seat, card in reading.plays:
        if not game.end:
            held = [each for each in game.view(seat).hand if each.rank == card.rank]
            game.apply(Move(seat, "play", (card if card in held else held[0],)))
    while (showing := game.view(0).showing) and deal.starter and (found.crib or not showing.crib):
        points, is_muggins = deal.claims.get(None if showing.crib else showing.seat, (None, False))
        game.apply(Move(showing.seat, "show", claim=points, muggins=is_muggins))
    return found


def _whole_deal(
    deal: WrittenDeal, reading: FollowedPlay, shuffled: Cards | None
) -> tuple[list[Cards], Cards]:
    """Each seat's cards, with those kept first. Then any card for the crib, and the starter."""
    players = len(reading.lowest_values)
    holdings = [deal.hands.get(s, Holding(reading.played_by(s), ())) for s in range(players)]
    *hands, crib, starter = groups = [
        *([*holding.cards, *holding.thrown] for holding in holdings),
        *([card] if card else [] for card in (deal.crib, deal.starter)),
    ]
    for cards in groups if shuffled else ():
        for at, card in enumerate(cards):
            free = (each for each in shuffled or () if not any(each in some for some in groups))
            cards[at] = card if card.suit else next(each for each in free if each.rank == card.rank)
    left = unseen_cards(card for cards in groups for card in cards)
    spare = [card for card in shuffled or DECK if card in left]

    def fill(cards: list[Card], size: int, among: Sequence[Card] = DECK) -> None:
        drawn = [card for card in spare if card in among][: max(size - len(cards), 0)]
        if len(cards) + len(drawn) < size:
            raise Illegal("The deck has too few high cards for every go in this deal.")
        cards += drawn
        spare[:] = [card for card in spare if card not in drawn]

    for seat in sorted(range(players), key=lambda seat: -reading.lowest_values[seat]):
        fill(
            hands[seat],
            HAND_SIZE,
            [card for card in DECK if card.value >= reading.lowest_values[seat]],
        )
    # Once the play has begun, a jack would have brought the dealer points that the text lacks.
    fill(starter, 1, [card for card in DECK if card.rank != JACK or not deal.steps])
    for hand in hands:
        fill(hand, HAND_SIZE + discard_size(players))
    fill(crib, HAND_SIZE - players * discard_size(players))
    return [tuple(hand) for hand in hands], (*crib, *starter)
