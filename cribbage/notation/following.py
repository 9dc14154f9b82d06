"""Follows a written play through the rules' own pegging, though some hands may be unknown.

Each hidden card has a stand-in: the lowest rank that its seat's goes still allow. So the rules give
that seat every turn that it might have taken.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cribbage.errors import Illegal
from cribbage.notation.reading import Step, with_real_tens
from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, Cards, check_one_deck, could_be, count_of
from cribbage.rules.pegging import Pegging, check_fits
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT


class Table(NamedTuple):
    kept: Sequence[Cards | None]
    """By seat, where it is known."""
    dealer: int
    others: Cards
    """The other cards in sight."""
    names: Sequence[str] = ()
    """With none, refusals speak to the one seat that is known."""


class Reading(NamedTuple):
    table: Table
    plays: tuple[tuple[int, Card], ...]
    lowest: tuple[int, ...]
    """By seat: the least value of a hidden card."""
    goes: int = 0
    """How many have been written since the last card."""

    def played_by(self, seat: int) -> Cards:
        return tuple(card for player, card in self.plays if player == seat)

    @property
    def seen(self) -> Cards:
        hands = (kept or self.played_by(seat) for seat, kept in enumerate(self.table.kept))
        return sum(hands, self.table.others)

    def pegging(self) -> tuple[Pegging, int]:
        """With how many goes the rules have passed since the last card."""
        hands = [
            kept or (self.played_by(seat) + (SUITLESS[lowest - 1],) * HAND_SIZE)[:HAND_SIZE]
            for seat, (kept, lowest) in enumerate(zip(self.table.kept, self.lowest, strict=True))
        ]
        pegging, goes = Pegging(hands, self.table.dealer), 0
        for seat, card in self.plays:
            goes = len(pegging.play(seat, card).goes)
            if len(hands) == 2 and pegging.turn == seat and pegging.held[1 - seat]:
                goes = 1  # Between two, players write the same go again after each card.
        return pegging, goes


def follow(table: Table, steps: Sequence[Step]) -> Reading:
    """Every go of an unknown hand must be written."""
    reading = Reading(table, (), (1,) * len(table.kept))
    for step in steps:
        reading = _after(reading, step)
    return reading


def only_reading(table: Table, steps: Sequence[Step], has_every_go: bool) -> Reading:
    """An unknown hand's go may be left out, where the other cards settle it."""
    with suppress(Illegal):
        if has_every_go or "go" in steps:
            return follow(table, steps)
    readings = [follow(table, ())]
    for step in steps:
        refusals, following = [], dict[object, Reading]()
        for reading in (each for before in readings for each in _with_silent_goes(before, step)):
            try:
                after = _after(reading, step)
            except Illegal as refusal:
                refusals.append(refusal)
            else:
                following.setdefault(after.plays, after)
        if not (readings := list(following.values())):
            raise refusals[0]
    if len(readings) > 1:
        pairs = zip(readings[0].plays, readings[1].plays, strict=True)
        (one, card), (other, _) = next((a, b) for a, b in pairs if a[0] != b[0])
        whose = f"{table.names[one]}'s or {table.names[other]}'s"
        raise Illegal(
            f"The {card.label} could be {whose}. Write the go, or Goes: all if there was none."
        )
    return readings[0]


def _with_silent_goes(reading: Reading, step: Step) -> Iterator[Reading]:
    yield reading
    while isinstance(step, Card) and (pegging := reading.pegging()[0]).pile:
        try:
            reading = _go(reading, pegging)
        except Illegal:
            return
        if reading.pegging()[0].pile:
            yield reading


def _after(reading: Reading, step: Step) -> Reading:
    pegging, passed = reading.pegging()
    if isinstance(step, Card):
        return _play(reading, pegging, step)
    if step == "|":
        return _after(_go(reading, pegging), step) if pegging.pile else reading
    reading = reading._replace(goes=reading.goes + 1)
    if not pegging.pile or reading.goes <= passed:
        return reading
    last, _ = reading.plays[-1]
    return reading if pegging.turn == last and reading.table.kept[last] else _go(reading, pegging)


def _go(reading: Reading, pegging: Pegging) -> Reading:
    table, seat, count = reading.table, pegging.turn, count_of(pegging.pile)
    assert seat is not None
    if table.kept[seat]:
        who = table.names[seat] if table.names else "you"
        raise Illegal(f"At a count of {count} {who} could still play, so there was no go.")
    if (lowest := MAX_COUNT - count + 1) > SOME_TEN.value:
        raise Illegal(f"At a count of {count} any card fits, so there was no go.")
    return reading._replace(lowest=(*reading.lowest[:seat], lowest, *reading.lowest[seat + 1 :]))


def _play(reading: Reading, pegging: Pegging, written: Card) -> Reading:
    table, seat, label = reading.table, pegging.turn, written.label
    if seat is None:
        raise Illegal(f"{label} is one card too many: every card has been played.")
    name = table.names[seat] if table.names else None
    if table.kept[seat]:
        alike = [held for held in pegging.held[seat] if could_be(written, held)]
        if not alike and name:
            held = " ".join(card.label for card in pegging.held[seat])
            raise Illegal(f"The {label} comes on the turn of {name}, who has only {held} left.")
        if not alike:
            raise Illegal(f"It was your turn, but you did not hold {label}.")
        card = written if written in alike else alike[0]
    else:
        if written.value < reading.lowest[seat]:
            raise Illegal(f"{name or 'They'} said go when their {label} would have fitted.")
        if not name and written.suit and any(written in (kept or ()) for kept in table.kept):
            raise Illegal(f"{label} is yours, but it was their turn. If they said go, add that.")
        (card,) = with_real_tens((written,), reading.seen)
        check_one_deck((*reading.seen, card))
    check_fits(card, pegging.pile)
    return reading._replace(plays=(*reading.plays, (seat, card)), goes=0)
