"""Follows one seat's chance of winning through a game, and books each change to its cause.

The chance moves for two reasons. Cards come to light, which is luck, or someone makes an error:

    start + luck - this side's errors + the other side's errors = result

To book a change is to add it to the total for its cause. Luck is "hidden" if it comes from the
other players' cards. A match cost is a cost in which a skunk counts for what it is worth in the
match. docs/coach.md gives the method.
"""

from typing import Literal, NamedTuple

from cribbage.coach.review import choices
from cribbage.coach.review.choices import Choice, KnownView, Miscount
from cribbage.engine import odds
from cribbage.engine.expert.engine import expert
from cribbage.rules import events
from cribbage.rules.view import View
from cribbage.store.record import Record

LuckSource = Literal["deal", "starter", "hidden"]
"""The hands that were dealt, the starter, or the other players' cards as they come to light."""


class TrackPoint(NamedTuple):
    """The seat's chance of winning at one moment, as far as the seat itself could judge it."""

    deal: int
    chance: float


class Ledger:
    """The running account of one seat's luck and everyone's errors, from which a review is made."""

    def __init__(self, first_view: View) -> None:
        """Open the account for the seat with this view, before it has looked at a card."""
        self.seat = first_view.seat
        players = first_view.players
        self.stakes = [odds.stake(self.seat, other, players) for other in range(players)]
        """By seat: how much of that seat's loss is this seat's. For a rival it is negative."""
        self.track = [TrackPoint(deal=1, chance=expert().before_deal(first_view))]
        self.luck: dict[LuckSource, float] = {"deal": 0.0, "starter": 0.0, "hidden": 0.0}
        self.errors = [0.0] * players
        self.match_errors = [0.0] * players
        self.choices: list[Choice] = []
        self.miscounts: list[Miscount] = []

    @property
    def chance(self) -> float:
        """Return the seat's chance of winning after all that has been booked."""
        return self.track[-1].chance

    def book_game(self, record: Record, known_part_of: KnownView = choices.whole_view) -> None:
        """Replay a record, and book each of its errors and each card that comes to light.

        A written game may lack cards, so only the `known_part_of` each view is judged.
        """
        all_graded = choices.grade_moves(record, lambda _view: True, known_part_of)
        graded_by_move_number = {graded.number: graded for graded in all_graded}
        replay = record.rewound(0)
        for move_number, move in enumerate(record.game.moves):
            deal_number = replay.game.deal_number
            graded = graded_by_move_number.get(move_number)
            if isinstance(graded, Choice):
                self._book_choice(graded)
            elif isinstance(graded, Miscount):
                self._book_miscount(graded)
            for event in replay.game.apply(move):
                self._book_event(event, deal_number, replay, known_part_of)

    def book_luck(self, deal_number: int, source: LuckSource, new_chance: float) -> None:
        """Move the seat's chance because cards have come to light, and book the change as luck."""
        self.luck[source] += new_chance - self.chance
        self.track.append(TrackPoint(deal_number, new_chance))

    def _book_event(
        self, event: events.Event, deal_number: int, replay: Record, known_part_of: KnownView
    ) -> None:
        """Book the luck in a starter, the end of a deal or the end of the game.

        `replay` stands just after the move that brought the event about.
        """
        if not isinstance(event, events.Starter | events.Deal | events.End):
            return
        view = replay.view(self.seat)
        source: LuckSource = "starter" if isinstance(event, events.Starter) else "hidden"
        if end := replay.game.end:
            # This takes in a starter that wins the game by his heels.
            self.book_luck(deal_number, source, new_chance=1 if view.is_ally(end.winner) else 0)
        elif isinstance(event, events.Deal):
            self.book_luck(deal_number, source, expert().before_deal(view))
        elif known_part_of(view) == view:  # A starter is judged only if no card in view is made up.
            self.book_luck(deal_number, source, expert().after_starter(view))

    def _book_choice(self, choice: Choice) -> None:
        """Book the luck that led up to a discard or play, and then what the choice cost."""
        self.choices.append(choice)
        view = choice.view
        chance_with_best_play = choice.grade.best.chances.win
        if view.seat == self.seat:
            source: LuckSource = "deal" if view.ask == "discard" else "hidden"
            self.book_luck(choice.deal, source, chance_with_best_play)
        elif view.ask == "discard":
            # Another player's hand is luck of the deal too. This seat meets it only later, as
            # hidden cards, so its worth is moved from that heading to this one.
            worth_of_their_hand = chance_with_best_play - expert().before_deal(view)
            worth_to_this_seat = self.stakes[view.seat] * worth_of_their_hand
            self.luck["deal"] += worth_to_this_seat
            self.luck["hidden"] -= worth_to_this_seat
        self._book_error(choice.deal, view.seat, choice.grade.cost, choice.grade.match_cost)

    def _book_miscount(self, miscount: Miscount) -> None:
        """Note a wrong count. Under muggins, book the luck up to it and then what it cost."""
        self.miscounts.append(miscount)
        if not miscount.muggins:
            return
        counting_seat = miscount.view.seat
        if counting_seat == self.seat:
            self.book_luck(miscount.deal, "hidden", miscount.chance)
        self._book_error(miscount.deal, counting_seat, miscount.cost, match_cost=miscount.cost)

    def _book_error(self, deal_number: int, seat: int, cost: float, match_cost: float) -> None:
        """Charge a cost to the seat that made the move."""
        self.errors[seat] += cost
        self.match_errors[seat] += match_cost
        if seat == self.seat:
            self.track.append(TrackPoint(deal_number, self.chance - cost))
        else:
            # This seat cannot see another's error. Its effect shows only as the hidden cards
            # come to light, and is then booked as luck, so it is taken out of that luck here.
            self.luck["hidden"] += self.stakes[seat] * cost
