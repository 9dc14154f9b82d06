"""Works out who played each card of a written play, though some hands may be unknown.

The play is run through the rules' own `Pegging`, which needs four cards in every hand. So each
hidden card has a stand-in: the lowest rank that its seat's goes still allow. The rules then give
that seat every turn that it might have taken, and a written go raises its stand-ins.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.errors import Illegal
from cribbage.notation.reading import PlayStep, with_real_tens
from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, Cards, check_one_deck, could_be, count_of
from cribbage.rules.pegging import Pegging, check_fits
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT


class KnownCards(NamedTuple):
    """What is known of a deal before its play is read."""

    kept: Sequence[Cards | None]
    """The four cards of each seat, or None where they are not known."""
    dealer: int
    others: Cards
    """The other cards in sight, such as discards and the starter."""
    names: Sequence[str] = ()
    """What a refusal calls each seat. Without names, the one seat that is known is "you"."""


class FollowedPlay(NamedTuple):
    """One way to read a written play so far, with each card given to a seat."""

    known: KnownCards
    plays: tuple[tuple[int, Card], ...]
    lowest_values: tuple[int, ...]
    """For each seat, the least value that a hidden card of theirs can have."""
    goes_written: int = 0
    """How many goes the text has had since its last card."""

    def played_by(self, seat: int) -> Cards:
        return tuple(card for player, card in self.plays if player == seat)

    @property
    def seen(self) -> Cards:
        """Return every card that is known to be out of the deck."""
        cards = self.known.others
        for seat, kept in enumerate(self.known.kept):
            cards += kept or self.played_by(seat)
        return cards

    def pegging(self) -> Pegging:
        """Return the state of the play after these cards, with stand-ins for the hidden ones."""
        pegging, _ = self.replay()
        return pegging

    def pegging_at_start(self) -> Pegging:
        """Return the play before its first card, with stand-ins for the cards still hidden."""
        hands = [self._hand_with_stand_ins(seat) for seat in range(len(self.known.kept))]
        return Pegging(hands, self.known.dealer)

    def replay(self) -> tuple[Pegging, int]:
        """Return the state of the play, and how many goes the rules imply since the last card."""
        pegging = self.pegging_at_start()
        goes_implied = 0
        for seat, card in self.plays:
            goes_implied = len(pegging.play(seat, card).goes)
            is_for_two = len(pegging.held) == 2
            opponent = 1 - seat
            plays_on_alone = is_for_two and pegging.turn == seat and pegging.held[opponent]
            if plays_on_alone:
                goes_implied = 1  # Two players often write the same go again after each card.
        return pegging, goes_implied

    def _hand_with_stand_ins(self, seat: int) -> Cards:
        if kept := self.known.kept[seat]:
            return kept
        played = self.played_by(seat)
        lowest_rank = self.lowest_values[seat] - 1  # An ace has the value 1 and the rank 0.
        stand_in = SUITLESS[lowest_rank]
        return played + (stand_in,) * (HAND_SIZE - len(played))


def follow(known: KnownCards, steps: Sequence[PlayStep]) -> FollowedPlay:
    """Follow a play in which every go of an unknown hand is written, or raise Illegal."""
    play = FollowedPlay(known, plays=(), lowest_values=(1,) * len(known.kept))
    for step in steps:
        play = after_step(play, step)
    return play


def after_step(play: FollowedPlay, step: PlayStep) -> FollowedPlay:
    """Return the play after a card, a go or a restart of the count, or raise Illegal."""
    if isinstance(step, Card):
        return _after_card(play, step)
    if step == "go":
        return _after_written_go(play)
    # The count starts again, so each seat in turn must have been unable to play.
    while play.pegging().pile:
        play = after_go(play)
    return play


def _after_written_go(play: FollowedPlay) -> FollowedPlay:
    """Take in the word "go", which tells something new only if the rules did not expect it."""
    pegging, goes_implied = play.replay()
    play = play._replace(goes_written=play.goes_written + 1)
    if not pegging.pile or play.goes_written <= goes_implied:
        return play
    last_player, _ = play.plays[-1]
    if pegging.turn == last_player and play.known.kept[last_player]:
        return play  # The others have all gone already, and this repeats one of their goes.
    return after_go(play)


def after_go(play: FollowedPlay) -> FollowedPlay:
    """Record that the seat whose turn it is cannot play, so its hidden cards are too high to fit.

    Raise Illegal if the count is so low that any card fits, or if that seat's hand is known. The
    rules give a known hand the turn only when it can play.
    """
    pegging = play.pegging()
    seat = pegging.turn
    assert seat is not None
    count = count_of(pegging.pile)
    if play.known.kept[seat]:
        who = play.known.names[seat] if play.known.names else "you"
        raise Illegal(f"At a count of {count} {who} could still play, so there was no go.")
    too_high_to_fit = MAX_COUNT - count + 1
    if too_high_to_fit > SOME_TEN.value:
        raise Illegal(f"At a count of {count} any card fits, so there was no go.")
    lowest_values = list(play.lowest_values)
    lowest_values[seat] = too_high_to_fit
    return play._replace(lowest_values=tuple(lowest_values))


def _after_card(play: FollowedPlay, written: Card) -> FollowedPlay:
    """Give a written card to the seat whose turn it is, or raise Illegal if it cannot be theirs."""
    pegging = play.pegging()
    seat = pegging.turn
    if seat is None:
        raise Illegal(f"{written.label} is one card too many: every card has been played.")
    if play.known.kept[seat]:
        card = _card_from_known_hand(written, pegging.held[seat])
    else:
        card = _card_from_hidden_hand(written, play, seat)
    check_fits(card, pegging.pile)
    return play._replace(plays=(*play.plays, (seat, card)), goes_written=0)


def _card_from_known_hand(written: Card, held: list[Card]) -> Card:
    """Return the card in hand that was meant, though it may be written without its suit."""
    candidates = [card for card in held if could_be(written, card)]
    if candidates:
        return written if written in candidates else candidates[0]
    raise Illegal(f"It was your turn, but you did not hold {written.label}.")


def _card_from_hidden_hand(written: Card, play: FollowedPlay, seat: int) -> Card:
    """Return the card written, with a real rank for an x, if an unknown hand could have held it."""
    if written.value < play.lowest_values[seat]:
        raise Illegal(f"They said go when their {written.label} would have fitted.")
    is_in_a_known_hand = written.suit and any(written in kept for kept in play.known.kept if kept)
    if is_in_a_known_hand:
        raise Illegal(
            f"{written.label} is yours, but it was their turn. If they said go, add that."
        )
    (card,) = with_real_tens((written,), play.seen)
    check_one_deck((*play.seen, card))
    return card
