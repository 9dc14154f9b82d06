"""Turns a clause of the play into steps.

The trouble is that a number from 2 to 10 may be a card, the count, or the points that a card
pegged. The words beside it usually settle that. Where they do not, `play_search` tries each.

A clause is a few tokens (words, marks and values) with at most one list of values, which are cards
or numbers. Its `before` and `after` are the tokens on either side of that list, and `earlier` and
`later` are the other clauses of its sentence. A step is one event of the play. An `Either` step
holds several readings of the same words, with the likeliest first. A call is a word such as "go".
"""

from cribbage.notation.reader import play_steps
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import Context
from cribbage.notation.reader.play_steps import Either, Meaning, Number, Played, Recalled, Step
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT, OF_A_KIND

CALLS = (Kind.GO, Kind.SAID_GO, Kind.LAST_CARD, Kind.RESTART, Kind.PAIRED)
"""These words are used only in the play."""
_BEFORE_A_CARD = (Kind.PLAYED, Kind.LED, Kind.PUT, Kind.THROW, Kind.WITH)
_BEFORE_A_NUMBER = (
    Kind.FOR, Kind.PEGGED, Kind.SCORED, Kind.TOTAL, Kind.COUNT, Kind.COMBINATION, Kind.TO,
    Kind.PLUS,
)  # fmt: skip
_MOST_POINTS = max(OF_A_KIND)
_POINTS = (Meaning.POINTS, Meaning.PART)


def steps_of(context: Context, clause: Clause) -> list[Step]:
    """Return the steps of a clause. In "I made 15 with a 7", the card is put before its count.

    So "I made 15" gives no steps by itself, and its steps follow those of "with a 7".
    """
    if _card_that_follows(clause):
        return []
    steps = _ClauseOfPlay(context, clause).steps()
    for earlier in _waiting_for(clause):
        steps += _ClauseOfPlay(context, earlier).steps()
    return steps


def _card_that_follows(clause: Clause) -> Clause | None:
    """Return the clause such as "with a 7" that gives the card for one that has none of its own."""
    for each in [clause, *clause.later[:2]]:
        is_with_card = has(each.before[-2:], Kind.WITH) and each.card_count > 0
        if is_with_card and each is not clause:
            return None if each.tokens[0].is_person else each
        has_own_card = each.has_sure_card or (each.card_count and each.has(*_BEFORE_A_CARD))
        # Only "and" may come between, as in "I got 31 and a run with a 7".
        is_parted = any(set(later.marks_before) - {Kind.AND} for later in each.later[:1])
        is_other_subject = each is not clause and bool(each.people)
        if has_own_card or is_parted or is_other_subject or is_with_card:
            break
    return None


def _waiting_for(clause: Clause) -> list[Clause]:
    """Return the earlier clauses whose card is given by this one."""
    return [earlier for earlier in clause.earlier[-2:] if _card_that_follows(earlier) is clause]


class _ClauseOfPlay:
    """The words of one clause of the play, with what they show of each of its values."""

    def __init__(self, context: Context, clause: Clause) -> None:
        self._context = context
        self._clause = clause
        self._line = clause.line
        self._seat = self._subject()

    def steps(self) -> list[Step]:
        """Return the clause's steps, in the order of its words."""
        clause = self._clause
        steps: list[Step] = []
        if Kind.BAR in clause.marks_before and self._bars_are_restarts():
            steps.append(play_steps.Restart(self._line))
        if self._pairs_with_unnamed_card():
            steps.append(play_steps.Paired(self._line, self._seat))
        recalled = self._recalled_list()
        for token in clause.tokens:
            if token.kind is not Kind.VALUE:
                steps += self._steps_of_call(token)
            elif not recalled:
                steps += self._steps_of_value(token)
            elif token is clause.values[0]:
                steps.append(recalled)
        if not clause.later and clause.source.endswith("|") and self._bars_are_restarts():
            steps.append(play_steps.Restart(self._line))
        return steps

    def _bars_are_restarts(self) -> bool:
        """Say whether | ends a count here, and does not only part the cells of a table."""
        return not self._sentence_names_players() and not self._clause.source.startswith("|")

    def _sentence_names_players(self) -> bool:
        """Say whether any card or number of the clause's sentence has a player beside it."""
        return any(each.people and each.values for each in self._clause.sentence)

    # People and calls.

    def _subject(self) -> int | None:
        """Return the seat that the clause is about, if the text names one."""
        clause = self._clause
        people = [person for person in clause.people if not self._only_owns_earlier_card(person)]
        for earlier in _waiting_for(clause)[:1]:
            people = earlier.people or people
        is_about_play = clause.values or clause.has(*CALLS)
        return self._context.seat_of(people[0]) if people and is_about_play else None

    def _only_owns_earlier_card(self, person: Token) -> bool:
        """Say whether a person is named only as in "on my 8"."""
        before = self._clause.tokens[: self._clause.tokens.index(person)]
        return person.is_possessive and has(before[-1:], Kind.ON, Kind.TO)

    def _pairs_with_unnamed_card(self) -> bool:
        """Say whether the clause is like "he paired it", with no card that is his."""
        clause = self._clause
        if not (clause.has(Kind.PAIRED) and clause.tokens[0].is_person):
            return False
        if _card_that_follows(clause):
            return False
        names_a_card = clause.card_count and not self._is_marked_as_number(clause.values[0])
        return not names_a_card or self._is_earlier_card()

    def _steps_of_call(self, token: Token) -> list[Step]:
        """Return the step for a word such as "go". Most words stand for none."""
        clause = self._clause
        if token.kind in (Kind.UNKNOWN_CARD, Kind.FORGOT):
            return [play_steps.Forgotten(self._line)]
        if token.kind is Kind.RESTART:
            return [play_steps.Restart(self._line)]
        if token.kind not in (Kind.GO, Kind.SAID_GO):
            return []
        before = clause.tokens[: clause.tokens.index(token)]
        # "1 for the go" is a point that is pegged, and nobody is saying go.
        is_pegged = has(before, Kind.FOR, Kind.SCORED, Kind.PEGGED, Kind.HAVE, Kind.TO)
        if token.kind is Kind.GO and (is_pegged or token.word_before == "the"):
            return []
        if self._seat is not None:
            is_said = not clause.card_count and not has(clause.tokens, Kind.TO, Kind.FOR)
            return [play_steps.Go(self._line, self._seat)] if is_said else []
        # Where cards have their players' names, a bare go adds nothing, and is often written early.
        is_bare = token.text.lower() in ("go", "pass")
        has_names = self._context.notes.has_named_turns
        return [play_steps.Go(self._line)] if is_bare and not has_names else []

    # Cards that are named again.

    def _is_earlier_card(self) -> bool:
        """Say whether the list was played before, as in "on my 8" or "he paired my 8"."""
        clause = self._clause
        last_words = clause.before[-1:]
        if not (last_words and last_words[0].is_person and last_words[0].is_possessive):
            return has(last_words, Kind.ON) and clause.has_sure_card and bool(clause.earlier)
        (owner,) = last_words
        is_anothers = self._seat is not None and self._context.seat_of(owner) != self._seat
        return is_anothers or self._only_owns_earlier_card(owner)

    def _recalled_list(self) -> Step | None:
        """Return one step for a list that is, or may be, of earlier cards: "a run of 4-5-6".

        Return None if its values are to be read one at a time, as new cards or as numbers.
        """
        clause = self._clause
        cards = clause.cards
        if not cards or not all(token.could_be_card for token in clause.values):
            return None
        recalled = Recalled(self._line, cards)
        if self._is_earlier_card() and has(clause.before, Kind.TO):
            # "He led into my 8" names a card that is yet to come.
            return Either(self._line, ((recalled,), (Played(self._line, cards[0]),)))
        if self._is_earlier_card():
            return recalled
        is_plural = any(token.is_plural for token in clause.values)
        may_explain = clause.has(Kind.COMBINATION) or clause.is_bracketed or is_plural
        if not may_explain or len(cards) < 2:
            return None
        if len(cards) == len(clause.numbers) == 2:
            # Two numbers are a count and its points, or else a sum such as (7 + 8).
            numbers = tuple(self._number(token, token.number or 0) for token in clause.values)
            is_sum = clause.has(Kind.PLUS) and clause.is_bracketed
            return Either(self._line, (numbers, (recalled,))) if is_sum else None
        if has(clause.before, Kind.COMBINATION):
            return recalled
        played = tuple(Played(self._line, card) for card in cards)
        return Either(self._line, (played, (recalled,)))

    # Cards and numbers.

    def _steps_of_value(self, token: Token) -> list[Step]:
        """Return the steps for a card, a number, or a value that could be either."""
        clause = self._clause
        # In "I led 4, 8, Q", only the first card is the named player's.
        first = clause.values[0]
        only_leads = clause.has(Kind.LED) or clause.source[: first.start].endswith(
            ("first ", "first: ")
        )
        lists_several_seats = only_leads or clause.card_count > HAND_SIZE
        is_own = token is first or not lists_several_seats
        seat = self._seat if is_own else None
        played = tuple(Played(self._line, card, seat) for card in token.cards)
        if token.number is None:
            return [*played]
        number = self._number(token, token.number)
        if not played or self._is_marked_as_number(token):
            return [number]
        if self._is_among_counts():
            is_lone_card = token.could_be_card and len(clause.tokens) == 1
            may_be_card = is_lone_card and not self._sentence_names_players()
            return [Either(self._line, ((number,), played)) if may_be_card else number]
        if not token.could_be_card:
            # A number such as 58 is two cards only where other cards are run together.
            return [Either(self._line, ((number,), played)) if self._runs_together() else number]
        if self._may_be_number(token):
            return [Either(self._line, (played, (number,)))]
        return [*played]

    def _is_among_counts(self) -> bool:
        """Say whether the clause is in brackets, in a play whose brackets mostly hold counts.

        Forums put the opponent's cards in brackets, but then they give no names and no counts.
        """
        clause = self._clause
        if not clause.is_bracketed:
            return False
        if self._context.notes.has_named_turns or any(each.people for each in clause.earlier):
            return True
        brackets = [each for each in clause.sentence if each.is_bracketed]
        return any(
            len(each.tokens) == len(each.numbers) == 1 and not each.cards for each in brackets
        )

    def _runs_together(self) -> bool:
        """Say whether the sentence has cards with no space between them, as in "48Q7 58"."""
        values = [value for each in self._clause.sentence for value in each.values]
        return not self._clause.is_bracketed and any(
            len(value.cards) > 1 and not value.is_plural
            for value in values
            if value.number is None or value.number > MAX_COUNT
        )

    def _is_marked_as_number(self, token: Token) -> bool:
        """Say whether what stands before a value makes it a number, as "for" does in "for 2".

        A later value of the list is one if it follows a number in brackets, a plus sign, or a count
        and a hyphen, as in "15-2".
        """
        clause = self._clause
        before = clause.tokens[: clause.tokens.index(token)]
        if token is clause.values[0]:
            words = [each for each in before if not each.is_person and each.kind is not Kind.COLON]
            is_added = Kind.PLUS in clause.marks_before and not before
            return is_added or has(words[-1:], *_BEFORE_A_NUMBER)
        previous_value = clause.values[clause.values.index(token) - 1]
        if clause.is_bracketed:
            return not previous_value.is_surely_card
        follows_count = not previous_value.could_be_card and not previous_value.is_surely_card
        return has(before[-1:], Kind.PLUS) or (follows_count and token.is_hyphenated)

    def _may_be_number(self, token: Token) -> bool:
        """Say whether a value such as 8, which no word marks as a number, could be one."""
        clause = self._clause
        if token is clause.values[0] and has(clause.before, *_BEFORE_A_CARD):
            return False
        # "Dave 4 8 Q 7" lists the four cards that he played.
        if clause.people and clause.card_count == HAND_SIZE and not clause.has(Kind.LED):
            return False
        if clause.is_bracketed or has(clause.after, Kind.FOR):
            return True
        # A plain list of cards has no names, and has its counts in brackets if it has any.
        for each in clause.sentence:
            has_count = any(not value.could_be_card for value in each.values if value.number)
            if not each.is_bracketed and (each.people or has_count or each.has(*_BEFORE_A_NUMBER)):
                return True
        return False

    def _number(self, token: Token, value: int) -> Number:
        """Return a value as a number, with the meanings that its place allows."""
        clause = self._clause
        is_first = token is clause.values[0]
        if clause.is_bracketed and len(clause.tokens) == len(clause.values) == 2:
            # (15-2) gives the count and all that was pegged, unless more points follow.
            says_more = any(later.has(Kind.COMBINATION, *CALLS) for later in clause.later[:1])
            points = _POINTS if says_more else (Meaning.POINTS,)
            return Number(self._line, value, (Meaning.COUNT,) if is_first else points)
        is_bare = not clause.has(*_BEFORE_A_NUMBER, Kind.HAVE, Kind.POINTS, Kind.ON)
        is_turn = is_first and is_bare and token.could_be_card and not clause.is_bracketed
        if self._seat is not None and is_turn:  # "Dave 2" is a card, or else what he pegged.
            return Number(self._line, value, _POINTS, self._seat)
        # A count is never a remark, since a wrong one may be the only sign of a wrong card.
        is_among_words = len(clause.tokens) > 1 and not self._context.roster.standard_line
        may_be_remark = value <= _MOST_POINTS and is_among_words
        follows_own_card = not is_first and clause.values[0].could_be_card
        # In "(4, 2 to me)", only the last number is the named player's.
        has_name_after = any(each.is_person for each in clause.after)
        is_named_later = has_name_after and token is not clause.values[-1]
        if self._seat is None or follows_own_card or is_named_later:
            tally = (Meaning.TALLY,) if clause.has(Kind.TOTAL) else ()
            return Number(
                self._line, value, (Meaning.COUNT, *_POINTS, *tally), may_be_remark=may_be_remark
            )
        return Number(
            self._line, value, tuple(Meaning), seat=self._seat, may_be_remark=may_be_remark
        )
