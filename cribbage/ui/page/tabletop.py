"""Where the cards of a deal lie, going by the events that one seat has seen."""

from cribbage.rules import events
from cribbage.rules.cards import Card
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size


class Tabletop:
    def __init__(self, players: int) -> None:
        self._players = players
        self._clear(events.Deal(0, 0, ()))

    def _clear(self, deal: events.Deal) -> None:
        self.deal, self.dealer = deal.number, deal.dealer
        self.held = [HAND_SIZE + discard_size(self._players)] * self._players
        self.in_crib = HAND_SIZE - self._players * discard_size(self._players)
        self.starter: Card | None = None
        self.plays: list[events.Play] = []
        self.turn_over()

    def turn_over(self) -> None:
        """The count is finished."""
        self.turned = len(self.plays)
        self.count = 0
        self.said_go: set[int] = set()

    def follow(self, event: events.Event) -> None:
        match event:
            case events.Deal():
                self._clear(event)
            case events.Discard():
                self.held[event.seat] = HAND_SIZE
                self.in_crib += discard_size(self._players)
            case events.Starter():
                self.starter = event.card
            case events.Play():
                if event.count == event.card.value:
                    self.turn_over()
                self.plays.append(event)
                self.held[event.seat] -= 1
                self.count = event.count
            case events.Go():
                self.said_go.add(event.seat)
