"""Plays a written game through the rules, deal by deal, as far as its cards allow.

A written game is one that a player typed in, as a text. Each card that the text lacks is replaced
by a made-up one, called a stand-in. `ReplayedDeal` says what is really known, and nothing else may
be shown or graded.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.notation import counting_on
from cribbage.notation.counting_on import Tally
from cribbage.notation.stand_ins import WholeDeal
from cribbage.notation.written_game import CRIB, WrittenDeal, WrittenGame, at_line
from cribbage.rules import events, shuffle
from cribbage.rules.cards import Card, Cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size, round_from
from cribbage.rules.setup import Setup
from cribbage.rules.view import View


class ReplayedDeal(NamedTuple):
    """One written deal as a game, with what tells its real cards from the stand-ins."""

    written: WrittenDeal
    number: int
    game: Game
    """This deal alone, played as far as its cards are known."""
    has_scores: bool
    """Whether the scores at its start, and its dealer, are known."""
    tally: Tally
    """The scores from where `game` stops, carried on by any counts that the text gives."""

    @property
    def is_played_out(self) -> bool:
        """Say whether the cards alone take the deal to its end."""
        return bool(self.game.end) or self.game.deal_number > self.number

    @property
    def scores_after(self) -> tuple[int, ...] | None:
        """Return the scores at the end of the deal, if all that was scored in it is known."""
        return self.tally.scores if self.has_scores and not self.tally.unknown_seats else None

    @property
    def ends_the_game(self) -> bool:
        return self.game.setup.target in (self.scores_after or ())

    def is_counted(self, seat: int) -> bool:
        """Say whether all that a seat's side scored in this deal is known."""
        return self.has_scores and seat not in self.tally.unknown_seats

    def knows_the_hand(self, seat: int) -> bool:
        """Say whether the text gives all of a seat's cards, and any discard that it has made."""
        hand = self.written.hands[seat]
        is_whole = len(hand.cards) == HAND_SIZE + discard_size(len(self.written.hands))
        has_discarded = bool(self.game.moves_of(seat))
        if has_discarded and hand.undecided:
            return False  # The text does not say which of the cards were thrown.
        return is_whole

    def known_part_of(self, view: View) -> View | None:
        """Return a view of this deal without its stand-ins, or None if too little would be left.

        A play can be graded without the starter or the discard, which are then averaged over.
        """
        knows_the_hand = self.knows_the_hand(view.seat)
        if not self.has_scores:
            return None
        if view.ask == "discard":
            return view if knows_the_hand else None
        if view.showing:
            # Under muggins a miscount's cost depends on what its player knew of the crib.
            claim = self.written.claims.get(view.seat)
            needs_discard = claim and claim.is_muggins and not view.showing.crib
            if needs_discard and not knows_the_hand:
                return None
            return view if self.written.starter else None
        if not self.written.hands[view.seat].has_whole_keep:
            return None
        return replace(
            view,
            starter=view.starter if self.written.starter else None,
            discarded=view.discarded if knows_the_hand else (),
        )

    def events(self) -> Iterator[events.Event]:
        """Yield the events from the start of this deal, without any stand-in."""
        for event in self.game.events:
            match event:
                case events.Deal(number=self.number):
                    hands = [
                        hand if self.knows_the_hand(seat) else None
                        for seat, hand in enumerate(event.hands)
                    ]
                    yield replace(event, hands=tuple(hands))
                case events.Deal():
                    pass  # The game has dealt again, but the text's next deal is another game.
                case events.Discard() if not self.knows_the_hand(event.seat):
                    yield replace(event, cards=None)
                case events.Starter() if not self.written.starter:
                    pass
                case _:
                    yield event


def replayed(written_game: WrittenGame) -> list[ReplayedDeal]:
    """Replay each deal. A last line of scores that ends the game is no deal, and is left out.

    A deal whose scores are not written starts from those that the deal before it leads to.
    """
    deals: list[ReplayedDeal] = []
    for number, deal in enumerate(written_game.deals, 1):
        scores = deal.scores
        if scores and max(scores) >= written_game.target:
            break
        if not scores and deals:
            if deals[-1].ends_the_game:
                with at_line(deal.line):
                    raise Illegal("The game was over before this deal. If not, give its scores.")
            scores = deals[-1].scores_after
        deals.append(_replay_deal(written_game, deal, number, scores, seed=""))
    return deals


def is_over(written_game: WrittenGame, deals: list[ReplayedDeal]) -> bool:
    """Say whether a game has been won, by its cards or by its last line of scores."""
    if not deals:
        return False
    # `replayed` leaves out a last line of scores if it ends the game.
    has_final_scores = len(deals) < len(written_game.deals)
    return deals[-1].ends_the_game or has_final_scores


def played_on(written_game: WrittenGame, seed: str) -> Game:
    """Return the game where the text ends, with any missing cards and suits drawn by a seed."""
    deals = replayed(written_game)
    last = deals[-1]
    if is_over(written_game, deals):
        raise Illegal("That game is over. Cut the text short where you want to take it up.")
    if not last.has_scores:
        raise Illegal("The scores are not known. Start the last deal with its scores and dealer.")
    setup = last.game.setup
    if last.scores_after:  # The last deal is complete, so play goes on with the next.
        next_dealer = (last.written.dealer + 1) % setup.players
        setup = replace(setup, seed=seed, dealer=next_dealer, scores=last.scores_after)
        return Game(setup, first_deal=last.number + 1)
    return _replay_deal(written_game, last.written, last.number, setup.scores or None, seed).game


def _replay_deal(
    written_game: WrittenGame,
    deal: WrittenDeal,
    number: int,
    scores: tuple[int, ...] | None,
    seed: str,
) -> ReplayedDeal:
    """Deal the written cards and make the written moves, starting from any `scores`.

    A `seed` draws the stand-ins and any missing suits. If it is empty, suits stay missing.
    """
    players = len(written_game.names)
    with at_line(deal.line):
        whole = WholeDeal(deal, shuffle.deck(seed, number) if seed else None)
    stacked = _stacked_deck(whole, deal.dealer)

    def deck(_seed: str, deal_number: int) -> Cards:
        return stacked if deal_number == number else shuffle.deck(seed, deal_number)

    setup = Setup(
        seed=seed,
        players=players,
        target=written_game.target,
        dealer=deal.dealer,
        scores=scores or (0,) * players,
        **dict.fromkeys(written_game.rules, True),
    )
    game = Game(setup, deck=deck, first_deal=number)
    for seat in _seats_that_have_discarded(deal):
        game.apply(Move(seat, "discard", tuple(whole.discards[seat])))
    for seat, card in deal.play.plays:
        if not game.end:  # People often play the deal out after someone has pegged out.
            game.apply(Move(seat, "play", (_card_in_hand(game, seat, card, deal, whole),)))
    _count_known_hands(game, deal)
    has_scores = scores is not None and deal.is_dealer_known
    tally = counting_on.tally(game, deal, number)
    return ReplayedDeal(written=deal, number=number, game=game, has_scores=has_scores, tally=tally)


def _stacked_deck(whole: WholeDeal, dealer: int) -> Cards:
    """Return the top of a deck that deals these cards, one at a time from the dealer's left."""
    hands = [
        whole.keeps[seat] + whole.discards[seat] for seat in round_from(dealer, len(whole.keeps))
    ]
    dealt = [card for one_each in zip(*hands, strict=True) for card in one_each]
    return (*dealt, *whole.dealt_to_crib, *whole.starter)


def _seats_that_have_discarded(deal: WrittenDeal) -> list[int]:
    """Return the seats whose keep is given and, once the deal has gone further, the others too."""
    has_a_choice_left = any(hand.undecided for hand in deal.hands)
    is_past_the_discards = (
        deal.play.plays or deal.pegged or (deal.starter and not has_a_choice_left)
    )
    return [
        seat for seat, hand in enumerate(deal.hands) if is_past_the_discards or hand.has_whole_keep
    ]


def _card_in_hand(game: Game, seat: int, card: Card, deal: WrittenDeal, whole: WholeDeal) -> Card:
    """Return the card that a seat holds for a written one, which may have been given a suit."""
    held = game.view(seat).hand
    # The whole keep begins with the written cards, in the same order, and then has any stand-ins.
    pairs = zip(deal.hands[seat].kept, whole.keeps[seat], strict=False)
    return next(real for written, real in pairs if written == card and real in held)


def _count_known_hands(game: Game, deal: WrittenDeal) -> None:
    """Count the hands and the crib in turn, and stop at the first that its cards do not settle."""
    while showing := game.view(0).showing:  # Every seat sees the same cards laid out.
        owner = CRIB if showing.crib else showing.seat
        if owner in deal.uncounted or counting_on.points_by_the_cards(deal, owner) is None:
            return
        claim = deal.claims.get(owner)
        if claim:
            game.apply(Move(showing.seat, "show", claim=claim.points, muggins=claim.is_muggins))
        else:
            game.apply(Move(showing.seat, "show"))
