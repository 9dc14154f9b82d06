"""Carries a written deal's scores on past the point where its cards give out.

A text may say "the crib was 4" without the crib's cards, or "I pegged 5" without the play. The
rules cannot replay those points, so they are added up here. An `owner` is a seat, for its hand, or
`CRIB`. A claim is the count that the text says a player gave.
"""

from itertools import product

from msgspec import Struct

from cribbage.notation.written_game import CRIB, WrittenDeal
from cribbage.rules import events
from cribbage.rules.cards import SUITS, Card, Cards
from cribbage.rules.game import Game
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from, side_of, with_score


class Tally(Struct):
    """The scores at the end of a deal, as far as they can be told."""

    target: int
    steps: list[tuple[int, ...]]
    """The scores where the cards give out, and again after each later count that is known."""
    unknown_seats: set[int] = set()
    """The seats whose side scored something that is not known."""

    @property
    def scores(self) -> tuple[int, ...]:
        return self.steps[-1]

    def add(self, seat: int, points: int | None) -> None:
        """Peg points for a seat, unless the game is over. None stands for points not known."""
        players = len(self.scores)
        if self.target in self.scores:
            return
        if points is None:
            side = side_of(seat, players)
            self.unknown_seats |= {
                other for other in range(players) if side_of(other, players) == side
            }
        else:
            score = min(self.scores[seat] + points, self.target)
            self.steps.append(with_score(self.scores, seat, score))


def tally(game: Game, deal: WrittenDeal, deal_number: int) -> Tally:
    """Return the scores after the deal with this number, which `game` has replayed or begun."""
    players = len(deal.hands)
    result = Tally(game.setup.target, [tuple(game.scores)])
    if game.end or game.deal_number > deal_number:
        return result  # The cards took the deal to its end, so there is nothing to add.
    order = round_from(deal.dealer, players)
    if game.ask != "show":  # The cards gave out before the end of the play.
        # Totals do not tell who pegged out first, so they are no use if anyone did.
        has_totals = len(deal.pegged) == players and not deal.play.plays
        if not has_totals or _could_peg_out(game, deal):
            result.unknown_seats = set(order)
            return result
        for seat in order:
            result.add(seat, deal.pegged[seat])
    score_events = [event for event in game.events if isinstance(event, events.Score)]
    hands_counted = sum(1 for event in score_events if event.source in ("hand", "crib"))
    for owner in [*order, CRIB][hands_counted:]:
        _add_count(result, deal, owner)
    return result


def _could_peg_out(game: Game, deal: WrittenDeal) -> bool:
    return any(
        game.scores[seat] + points >= game.setup.target for seat, points in deal.pegged.items()
    )


def _add_count(result: Tally, deal: WrittenDeal, owner: int) -> None:
    """Add one hand or the crib: by its cards if they are known, or else by its player's count."""
    seat = deal.dealer if owner == CRIB else owner
    claim = deal.claims.get(owner)
    points = points_by_the_cards(deal, owner)
    if owner in deal.uncounted:
        result.add(seat, None)
    elif claim and points is not None and claim.is_muggins:
        # Under muggins, a player pegs no more than they claim, and the next seat pegs any error.
        next_seat = (seat + 1) % len(deal.hands)
        result.add(seat, min(claim.points, points))
        result.add(next_seat, abs(claim.points - points))
    elif claim and points is None:
        result.add(seat, claim.points)
    else:
        result.add(seat, points)


def points_by_the_cards(deal: WrittenDeal, owner: int) -> int | None:
    """Return what a seat's hand or the `CRIB` counts, or None if its cards do not settle that."""
    cards = deal.cards_shown_by(owner)
    if not (cards and deal.starter) or needs_unwritten_suits(deal, owner):
        return None
    return show_points(cards, deal.starter, crib=owner == CRIB)


def needs_unwritten_suits(deal: WrittenDeal, owner: int) -> bool:
    """Say whether a player's count is right only with a flush or nobs that the text cannot show."""
    cards = deal.cards_shown_by(owner)
    claim = deal.claims.get(owner)
    if not (cards and deal.starter and claim):
        return False
    is_crib = owner == CRIB
    if claim.points <= show_points(cards, deal.starter, is_crib):
        return False
    return claim.points in _counts_with_any_suits(cards, deal.starter, is_crib)


def _counts_with_any_suits(cards: Cards, starter: Card, is_crib: bool) -> set[int]:
    """Return all that some cards could count, whatever the suits that are not written."""
    choices = [
        [card] if card.suit else [Card(card + suit) for suit in SUITS] for card in (starter, *cards)
    ]
    return {
        show_points(hand, some_starter, is_crib)
        for some_starter, *hand in product(*choices)
        if len({some_starter, *hand}) == len(choices)  # No card may be there twice.
    }
