"""Follows the steps of a written play through the rules, to find who played each card.

A play may have several readings: an unknown hand may have said go without that being written, and
"(4)" may be a card or the count. All are followed side by side, and those that break a rule or
contradict the text drop out. The play is read if exactly one is left.

`following` keeps the turn, and is given ranks alone. The suits are checked here.

A step is one thing that the text says of the play: a card, a go or a number. `plays` are the cards
so far, each as a seat and a card. A reading's `followed` is its state under the rules, in which
`lowest_values` has, for each seat, the lowest card that it may still hold, given its goes. With
`has_every_go`, the text promises that no go is left out.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import following
from cribbage.notation.following import FollowedPlay, KnownCards
from cribbage.notation.partial_cards import combined, includes, labels, remainder
from cribbage.notation.reader import play_steps
from cribbage.notation.reader.deal_notes import DealNotes
from cribbage.notation.reader.play_steps import Meaning, Number, Played, Step
from cribbage.notation.written_game import at_line
from cribbage.rules.cards import JACK, SUITLESS, Card, Cards, count_of
from cribbage.rules.scoring import (
    GO,
    HAND_SIZE,
    HEELS,
    MAX_COUNT,
    OF_A_KIND,
    fits,
    pile_parts,
    total,
)
from cribbage.rules.seats import side_of


class Reading(NamedTuple):
    """One way to read a play so far."""

    followed: FollowedPlay
    plays: tuple[tuple[int, Card], ...] = ()
    """Each card as it is written, with its seat."""
    last_pile: Cards = ()
    """The pile with the last card on it, even if the count has started again since."""
    passed_over: tuple[Number, ...] = ()
    """Any numbers that were true in none of their meanings."""

    @property
    def is_whole(self) -> bool:
        return len(self.plays) == HAND_SIZE * len(self.followed.lowest_values)

    @property
    def dealer(self) -> int:
        return self.followed.known.dealer

    def pegged(self) -> list[int]:
        """Return what each seat has pegged in the play, counting the go for each finished count."""
        points = [0] * len(self.followed.lowest_values)
        pegging = self.followed.pegging_at_start()
        for seat, card in self.followed.plays:
            outcome = pegging.play(seat, card)
            points[seat] += total(pile_parts(outcome.pile)) + (GO if outcome.last_card else 0)
        return points


class PlaySearch:
    """Finds the readings of one deal's play, given what its notes say of the hands."""

    def __init__(self, notes: DealNotes, dealers: Sequence[int], is_lenient: bool = False) -> None:
        """Get ready to follow the play, with each of `dealers` as one who may have dealt.

        A search that `is_lenient` passes over a low number in prose that it cannot account for.
        """
        self._is_lenient = is_lenient
        self._notes = notes
        self._players = notes.players
        self._dealers = dealers
        self._supposes_goes = False
        """Whether an unknown hand may have said go without that being written."""

    def readings(self, has_every_go: bool) -> list[Reading]:
        """Return every reading of the play, or raise an error that names the line at fault."""
        steps = followable(self._notes.steps)
        if has_every_go or any(isinstance(step, play_steps.Go) for step in steps):
            # Someone who writes one go probably writes them all, so try that first.
            self._supposes_goes = False
            with suppress(Illegal):
                return self._follow(steps)
        self._supposes_goes = True
        return self._follow(steps)

    def only_reading(self, has_every_go: bool) -> Reading:
        """Return the one reading of the play. If there are two, raise an error that shows both."""
        readings = self.readings(has_every_go)
        # A number that completes the play is a card, whatever else it could be.
        readings = [reading for reading in readings if reading.is_whole] or readings
        fewest = min(len(reading.passed_over) for reading in readings)
        first, *others = [reading for reading in readings if len(reading.passed_over) == fewest]
        if others and first.plays:  # With no card played, the readings differ only in who dealt.
            with at_line(self._notes.steps[0].line):
                raise self._ambiguity(first, others[0])
        return first

    def _follow(self, steps: Sequence[Step]) -> list[Reading]:
        """Return every reading that survives all the steps, starting with one for each dealer."""
        seats = range(len(self._notes.hands))
        keeps = [
            _ranks(hand.kept) if len(hand.kept) == HAND_SIZE else None for hand in self._notes.hands
        ]
        names = [self._players.whom(seat) for seat in seats]
        readings = [
            Reading(following.follow(KnownCards(keeps, dealer, (), names), ()))
            for dealer in self._dealers
        ]
        for step in steps:
            with at_line(step.line):
                readings = self._all_after(readings, step)
        return readings

    def _all_after(self, readings: list[Reading], step: Step) -> list[Reading]:
        """Return each way in which a step can follow one of these readings, or raise Illegal."""
        next_readings: list[Reading] = []
        refusals = []
        if isinstance(step, play_steps.Either):
            for steps in step.readings:
                try:
                    next_readings += reduce(self._all_after, steps, readings)
                except Illegal as refusal:
                    refusals.append(refusal)
        else:
            for reading in self._with_unwritten_goes(readings, step):
                try:
                    next_readings.append(self._after(reading, step))
                except Illegal as refusal:
                    refusals.append(refusal)
        if not next_readings:
            raise refusals[0]
        # Readings that give every card to the same seat are one. The first supposes least.
        distinct: dict[object, Reading] = {}
        for after in sorted(next_readings, key=lambda after: len(after.passed_over)):
            distinct.setdefault((after.dealer, after.plays), after)
        return list(distinct.values())

    def _with_unwritten_goes(self, readings: list[Reading], step: Step) -> Iterator[Reading]:
        """Yield each reading, and then its variants in which someone has silently said go.

        There are variants only before a card, and only if the search may suppose goes.
        """
        for reading in readings:
            yield reading
            if not (self._supposes_goes and isinstance(step, Played | play_steps.Paired)):
                continue
            followed = reading.followed
            with suppress(Illegal):
                while followed.pegging().pile:
                    followed = following.after_go(followed)
                    # A go that ends the count needs no supposing: the next card will not fit.
                    if followed.pegging().pile:
                        yield reading._replace(followed=followed)

    def _after(self, reading: Reading, step: Step) -> Reading:
        """Return a reading after one plain step, or raise Illegal if the step cannot come next."""
        match step:
            case Played():
                return self._after_card(reading, step.card, step.seat)
            case play_steps.Paired() if reading.plays:
                _, last_card = reading.plays[-1]
                return self._after_card(reading, SUITLESS[last_card.rank], step.seat)
            case play_steps.Recalled():
                if not includes(tuple(card for _, card in reading.plays), step.cards):
                    raise Illegal(f"{labels(step.cards)} has not been played by then.")
            case play_steps.Go():
                return _after_go(reading, step.seat)
            case play_steps.Restart():
                return _restarted(reading)
            case Number():
                return self._after_number(reading, step)
        return reading

    def _after_card(self, reading: Reading, card: Card, named_seat: int | None) -> Reading:
        """Give a card to the seat whose turn it is. One that passes 31 starts a new count."""
        if not fits(card, reading.followed.pegging().pile):
            try:
                reading = _restarted(reading)
            except Illegal as refusal:
                raise Illegal(f"The {card.label} would pass 31. {refusal}") from None
        pegging = reading.followed.pegging()
        seat = pegging.turn
        if seat is None:
            raise Illegal(f"{card.label} is one card too many: every card has been played.")
        whose = self._players.whose
        if named_seat is not None and named_seat != seat:
            raise Illegal(
                f"The {card.label} is given as {whose(named_seat)} card, but it was "
                f"{whose(seat)} turn. Is a card missing, or did someone else deal?"
            )
        if card.value < reading.followed.lowest_values[seat]:
            name = self._players.name(seat)
            raise Illegal(f"{name} said go when the {card.label} would have fitted.")
        plays = (*reading.plays, (seat, card))
        self._check_held(seat, plays)
        followed = following.after_step(reading.followed, SUITLESS[card.rank])
        last_pile = (*pegging.pile, SUITLESS[card.rank])
        return reading._replace(followed=followed, plays=plays, last_pile=last_pile)

    def _check_held(self, seat: int, plays: tuple[tuple[int, Card], ...]) -> None:
        """Raise Illegal unless a seat could have held the last of these plays, which is theirs."""
        notes = self._notes
        *earlier, card = (played for player, played in plays if player == seat)
        if notes.fits_hand(seat, (*earlier, card)):
            notes.check_deck(plays)
            return
        hand = notes.hands[seat]
        held = hand.kept if len(hand.kept) == HAND_SIZE else remainder(hand.cards, hand.thrown)
        left = labels(remainder(combined(held, tuple(earlier)), tuple(earlier)))
        raise Illegal(
            f"The {card.label} comes on {self._players.whose(seat)} turn, "
            f"with only {left} left to play."
        )

    def _after_number(self, reading: Reading, number: Number) -> Reading:
        """Check a number against the play so far. Points that include the go end the count.

        It may be the count, all or part of what the last card pegged, or a tally, which is a seat's
        pegging so far or its score. Raise Illegal if it is none that its `meanings` allow, unless a
        lenient search can pass it over.
        """
        pile = reading.last_pile
        count = count_of(pile)
        part_points = [part.points for part in pile_parts(pile)] if pile else []
        points = sum(part_points)
        last_seat = reading.plays[-1][0] if reading.plays else None
        meanings = set(number.meanings)
        if number.seat not in (None, last_seat):
            meanings -= {Meaning.POINTS, Meaning.PART}
        sums_of_one_or_two_parts = {
            sum(some) for size in (1, 2) for some in combinations(part_points, size)
        }
        is_true = (
            (Meaning.COUNT in meanings and number.value == count)
            or (Meaning.POINTS in meanings and number.value == points)
            or (Meaning.PART in meanings and number.value in sums_of_one_or_two_parts)
        )
        if is_true:
            return reading
        points_with_go = (
            {points + GO, GO} if Meaning.PART in meanings or not points else {points + GO}
        )
        may_include_go = Meaning.POINTS in meanings and number.value in points_with_go
        is_tally = Meaning.TALLY in meanings and number.value in self._tallies(reading, number.seat)
        if may_include_go and 0 < count < MAX_COUNT:
            with suppress(Illegal):
                return _restarted(reading)
        if is_tally or (Meaning.COUNT in meanings and number.value == 0):
            return reading
        if self._is_lenient and number.may_be_remark:
            return reading._replace(passed_over=(*reading.passed_over, number))
        raise self._wrong_number(number, count, points, last_seat)

    def _tallies(self, reading: Reading, named_seat: int | None) -> set[int]:
        """Return what a seat, or any seat, has pegged in this deal, and its score with that."""
        notes = self._notes
        pegged = reading.pegged()
        seats = range(len(pegged))
        with_heels = list(pegged)
        if notes.starter and notes.starter.rank == JACK:
            with_heels[reading.dealer] += HEELS
        tallies = set()
        for seat in seats if named_seat is None else [named_seat]:
            side = [
                each for each in seats if side_of(each, len(seats)) == side_of(seat, len(seats))
            ]
            score = notes.scores.get(seat, 0) + sum(with_heels[each] for each in side)
            tallies |= {pegged[seat], with_heels[seat], score}
        return tallies

    def _wrong_number(
        self, number: Number, count: int, points: int, last_seat: int | None
    ) -> Illegal:
        """Return the refusal of a number that is true in none of its meanings."""
        # A number above the points for four of a kind is seldom what one card pegged.
        is_likelier_count = Meaning.POINTS not in number.meanings or number.value > max(OF_A_KIND)
        if Meaning.COUNT in number.meanings and is_likelier_count:
            return Illegal(f"The count there is {count}, not {number.value}.")
        if number.seat is not None and number.seat != last_seat:
            return Illegal(f"{self._players.name(number.seat)} did not peg {number.value} there.")
        return Illegal(f"The card that makes {count} pegs {points}, not {number.value}.")

    def _ambiguity(self, one: Reading, other: Reading) -> Unreadable:
        """Return a refusal that shows where two readings first differ."""
        cards, other_cards = (
            labels(tuple(card for _, card in each.plays)) for each in (one, other)
        )
        if cards != other_cards:
            return Unreadable(
                f"The play could be {cards}, or {other_cards}. "
                "Leave out the running counts, or give each card its suit."
            )
        whose = self._players.whose
        seat, other_seat, card = next(
            (seat, other_seat, card)
            for (seat, card), (other_seat, _) in zip(one.plays, other.plays, strict=True)
            if seat != other_seat
        )
        return Unreadable(
            f"The {card.label} could be {whose(seat)} card or {whose(other_seat)} card. "
            "Put the player's name before it, or write the go."
        )


def followable(steps: Sequence[Step]) -> Sequence[Step]:
    """Return the steps that come before any card that is not known."""
    for index, step in enumerate(steps):
        if isinstance(step, play_steps.Forgotten):
            return steps[:index]
    return steps


def _ranks(cards: Cards) -> Cards:
    return tuple(SUITLESS[card.rank] for card in cards)


def _restarted(reading: Reading) -> Reading:
    """Return a reading with the count started again, or raise Illegal if someone could play."""
    return reading._replace(followed=following.after_step(reading.followed, "|"))


def _after_go(reading: Reading, seat: int | None) -> Reading:
    """Take in a go. One that names a seat tells something new only on that seat's turn."""
    if seat is None:
        return reading._replace(followed=following.after_step(reading.followed, "go"))
    pegging = reading.followed.pegging()
    if pegging.pile and pegging.turn == seat:
        return reading._replace(followed=following.after_go(reading.followed))
    return reading
