"""Tracks where the cards of a deal lie, from the events that one seat has seen."""

from collections.abc import Iterable

from cribbage.rules import events
from cribbage.rules.cards import Card
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size


class Tabletop:
    """The cards on the table in the present deal, as an onlooker would see them."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._start_deal(number=0, dealer=0)

    def _start_deal(self, number: int, dealer: int) -> None:
        """Clear the table, and give each player a full hand."""
        discards_each = discard_size(self._players)
        self.deal_number = number
        self.dealer = dealer
        self.cards_held = [HAND_SIZE + discards_each] * self._players
        # With three players, the crib starts with one card from the deck.
        self.cards_in_crib = HAND_SIZE - self._players * discards_each
        self.starter: Card | None = None
        self.has_heels_scored = False
        self.plays: list[events.Play] = []
        self.finish_count()

    def finish_count(self) -> None:
        """Turn the cards that have been played face down, and start the count again from 0."""
        self.plays_turned_over = len(self.plays)
        self.count = 0
        self.said_go: set[int] = set()

    def follow(self, new_events: Iterable[events.Event]) -> None:
        """Move the cards as these events say."""
        for event in new_events:
            match event:
                case events.Deal():
                    self._start_deal(event.number, event.dealer)
                case events.Discard():
                    self.cards_held[event.seat] = HAND_SIZE
                    self.cards_in_crib += discard_size(self._players)
                case events.Starter():
                    self.starter = event.card
                case events.Score(source="heels"):
                    self.has_heels_scored = True
                case events.Play():
                    self._lay_card(event)
                case events.Go():
                    self.said_go.add(event.seat)

    def _lay_card(self, play: events.Play) -> None:
        is_lead = play.count == play.card.value
        if is_lead:
            self.finish_count()
        self.plays.append(play)
        self.cards_held[play.seat] -= 1
        self.count = play.count
