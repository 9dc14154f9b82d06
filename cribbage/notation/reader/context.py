"""What the reader remembers from one clause to the next, and the move from one deal to another.

A clause is a few words that say one thing, such as "I threw 9 K". `notes` collects what is said of
the deal that is being read, and to settle that deal is to check the notes and make a `WrittenDeal`
of them. Closing scores follow a deal's cards and start the next deal, while passing scores are only
a moment within it. The writer is the text's "I". The standard form is the strict one that this
program writes.
"""

from enum import Enum, auto
from itertools import islice

from msgspec import Struct

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.notation.reader import settling
from cribbage.notation.reader.clauses import Clause
from cribbage.notation.reader.deal_notes import DealNotes
from cribbage.notation.reader.play_search import Reading
from cribbage.notation.reader.roster import Roster
from cribbage.notation.reader.settings import Settings
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.reading import read_cards
from cribbage.notation.written_game import Excerpt, PassingScore, WrittenDeal
from cribbage.rules.seats import side_count, side_of
from cribbage.rules.setup import TARGETS

_CLAUSES_LOOKED_AHEAD = 12


class Section(Enum):
    """How far through a deal the text has got."""

    HANDS = auto()
    PLAY = auto()
    SHOW = auto()


class ClosingScores(Struct):
    """Scores that come after some of a deal's cards, by seat.

    They are the next deal's, unless more of this deal's play or counting follows them. Then they
    were only passing scores.
    """

    line: int
    scores: dict[int, int] = {}
    is_final: bool = False
    """Whether the text says that they are those at the end of the deal."""
    dealer: int | None = None
    """Who is said, beside them, to deal next."""


class Context:
    """The deals that have been read, the deal in hand, and what the last clauses were about."""

    def __init__(self, roster: Roster, settings: Settings) -> None:
        self.roster = roster
        self.players = roster.players
        self.settings = settings
        self.deals: list[WrittenDeal] = []
        self.refusals: list[CribbageError] = []
        self.passed_over: list[Excerpt] = []
        self.titles: list[Excerpt] = []
        """Whatever was passed over before the first cards."""
        self.assumptions: list[str] = []
        self.is_first_deal = True
        self.clause: Clause | None = None
        """The clause that is being read."""
        self._begin_deal(line=0)

    def _begin_deal(self, line: int) -> None:
        self.notes = DealNotes(line, self.players)
        self.section = Section.HANDS
        self.closing: ClosingScores | None = None
        self.is_headed = False
        """Whether the deal began with words such as "Deal 2"."""
        self.heading: set[Kind] = set()
        """The key words of a clause with no list, such as "Discards:", for the lists after it."""
        self.subject: int | None = None
        """The seat, or `CRIB`, that a clause is about if it names nobody."""
        self.last_play_clause: Clause | None = None

    @property
    def target(self) -> int:
        return self.settings.target or TARGETS[0]

    @property
    def is_for_two(self) -> bool:
        return len(self.players.names) == 2

    @property
    def is_opening(self) -> bool:
        """Say whether the text has had no cards yet."""
        return self.is_first_deal and not self.notes.has_cards

    @property
    def is_closed(self) -> bool:
        """Say whether every side's score has been given after this deal's cards."""
        if not self.closing:
            return False
        players = len(self.players.names)
        return len({side_of(seat, players) for seat in self.closing.scores}) == side_count(players)

    def pass_over(self, excerpt: Excerpt) -> None:
        """List some words as having been given no meaning. In the standard form, refuse them."""
        # Only a title may stand above the scores that open a text in the standard form.
        is_in_standard_form = 0 < self.roster.standard_line < excerpt.line
        if is_in_standard_form:
            raise Unreadable(
                f'"{excerpt.words}" is not scores, a hand, the cut, the play or a count. '
                "If it is only a remark, put it on a line that starts with #."
            )
        self.passed_over.append(excerpt)
        if self.is_opening:
            self.titles.append(excerpt)

    # People.

    def seat_of(self, person: Token) -> int:
        """Return the seat that a name, a pronoun or a word such as "pone" means."""
        players = self.players
        if person.seat is not None:
            return person.seat
        if person.kind in (Kind.DEALER, Kind.PONE):
            return self._seat_in_role(person)
        if not self.roster.is_writer_known:
            raise Unreadable(
                f'"{person.text}" could be {" or ".join(players.names)}. Write the name, '
                f"or say who you are with a line such as Seat: {players.names[0]}."
            )
        if person.kind is Kind.WRITER:
            return players.writer
        if not self.is_for_two:
            raise Unreadable(f'"{person.text}" could be any of the others. Write the name.')
        return 1 - players.writer

    def _seat_in_role(self, role: Token) -> int:
        """Return the seat that the word "dealer" or "pone" means.

        If no dealer is known or about to be named, guess one and note it, or refuse the word at a
        table of more than two.
        """
        dealer = self.notes.likely_dealer
        if dealer is None:
            dealer = self._dealer_named_soon()
        if dealer is None:
            if not self.is_for_two:
                raise Unreadable(f'Say who dealt before writing "{role.text}".')
            # Someone who writes "I" uses these words for the opponent.
            seat = 1 - self.players.writer
            if not self.roster.has_people:
                seat = self.players.writer
                self.assumptions.append(f"You are taken to be the first {role.kind.name.lower()}.")
            dealer = seat if role.kind is Kind.DEALER else 1 - seat
            self.notes.dealer = dealer
        return dealer if role.kind is Kind.DEALER else (dealer + 1) % len(self.players.names)

    def _dealer_named_soon(self) -> int | None:
        """Return the dealer that the next few clauses name, if they name one."""
        for clause in islice(self.clause.onwards() if self.clause else (), _CLAUSES_LOOKED_AHEAD):
            if dealers := self.dealers_named_in(clause):
                return dealers[0]
        return None

    def dealers_named_in(self, clause: Clause) -> list[int]:
        """Return the dealer's seat for each phrase such as "Dave dealt" in a clause.

        "Dave was pone" names the dealer too, but only at a table of two. Only the tokens for these
        two kinds of phrase have a `person`.
        """
        dealers = []
        for token in clause.tokens:
            if token.person and token.kind is Kind.DEALS:
                dealers.append(self.seat_of(token.person))
            elif token.person and self.is_for_two:
                dealers.append(1 - self.seat_of(token.person))
        return dealers

    # From one deal to the next.

    def go_on_with_deal(self) -> None:
        """Take any closing scores to have been only passing ones, unless they are called final."""
        if self.closing and not self.closing.is_final:
            self.drop_closing()

    def drop_closing(self) -> None:
        """Keep any closing scores as passing ones."""
        if closing := self.closing:
            for seat, points in closing.scores.items():
                self.notes.passing_scores.append(PassingScore(closing.line, seat, points))
        self.closing = None

    def next_deal(self, line: int) -> None:
        """Settle the deal in hand, and begin another with any scores that closed it."""
        if not self.is_closed:
            self.drop_closing()
        closing = self.closing
        self.settle_deal()
        last_dealer = self.notes.likely_dealer
        self._begin_deal(closing.line if closing else line)
        self.is_first_deal = False
        if last_dealer is not None:
            self.notes.expected_dealer = (last_dealer + 1) % len(self.players.names)
        if closing:
            self.notes.scores = closing.scores
            if closing.dealer is not None:
                self.notes.expected_dealer = closing.dealer

    def start_headed_deal(self, line: int) -> None:
        """Begin a deal at words such as "Deal 2" or "next hand", unless it has just begun."""
        if self.notes.has_cards:
            self.next_deal(line)
        self.is_headed = True

    def settle_deal(self) -> None:
        """Add the deal in hand to those that have been read, or note why it cannot be.

        Then decide its doubts, which are words that were not understood. Each is passed over if the
        play is complete without it, and it cannot be a missing starter or hand. Otherwise it is
        refused.
        """
        notes = self.notes
        has_every_go = self.settings.has_every_go
        try:
            reading = settling.follow_play(notes, has_every_go)
            self.deals.append(settling.settle(notes, reading, has_every_go, self.passed_over))
        except (Illegal, Unreadable) as refusal:
            # This may be only an effect of a line with the play or the dealer that was refused.
            lacks_dealer = notes.has_refused_line and notes.likely_dealer is None
            is_already_reported = notes.lacks_some_play or lacks_dealer
            if not is_already_reported:
                self.refusals.append(refusal)
            reading = None
        is_play_complete = reading is not None and self._reaches_the_end(reading)
        own_hand = notes.hands[self.players.writer]
        has_whole_hand = len(own_hand.kept + own_hand.thrown) == notes.dealt_size
        for source, cause, may_be_starter, may_be_hand in notes.doubts:
            may_be_the_starter = may_be_starter and not notes.starter
            may_be_the_hand = may_be_hand and not has_whole_hand
            if is_play_complete and not (may_be_the_starter or may_be_the_hand):
                self.passed_over.append(source)
            else:
                self.refusals.append(Unreadable(f"Line {source.line}: {cause}"))

    def _reaches_the_end(self, reading: Reading) -> bool:
        """Say whether every card is played, or someone pegs out, in this reading of the play.

        If so, no unknown word can have been one of its cards.
        """
        pegged = reading.pegged()
        scores = self.notes.scores.items()
        return reading.is_whole or any(
            score + pegged[seat] >= self.target for seat, score in scores
        )


def not_understood(word: str) -> Unreadable:
    """Return the refusal of a word, with the most helpful guess at what was meant."""
    if any(char.isdigit() for char in word):
        try:
            read_cards(word)
        except Unreadable as refusal:
            return refusal
    return Unreadable(
        f'"{word}" is not a card, a player or a word that is known here. Leave it out, or write '
        'as in "I kept 4H 5S 6D QC and threw 9D KS", "Cut: 5D" or "Play: 4 8 Q 7".'
    )
