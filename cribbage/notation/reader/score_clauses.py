"""Reads the scores on the board: "Me 45, Dave 52", "I was behind 52-45" or "I needed 9".

Scores before a deal's cards are those at its start. Later ones close it, unless the text says that
they were only passing, or goes on with the deal.

A clause is a few words with at most one list of numbers. Its `before` and `after` are the tokens
(words and marks) on either side of that list, and `earlier` and `later` are the other clauses of
its sentence. The context's `subject` is the seat, or `CRIB`, that was last spoken of, and the
writer is the text's "I". A star on a score marks the dealer. In a game for two, `1 - seat` is the
other seat.
"""

import re

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reader import dealer_clauses
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import ClosingScores, Context, Section
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.written_game import CRIB, PassingScore
from cribbage.rules.seats import round_from, side_count

_COMPARING = (Kind.AHEAD, Kind.BEHIND)
_WIDEST_MARGIN = 30
"""In "I was behind 45 to his 52" the number is a score, so a high one is not taken as a margin."""
_HOW_TO_WRITE_SCORES = "Give each score with its name, as in Ann 92, Dave 96."

Scores = dict[int, int]
"""The scores that one clause gives, by seat."""


def read(context: Context, clause: Clause) -> None:
    """Add the scores of a clause to the deal that they start, close or pass through."""
    if len(clause.numbers) == 2 and clause.values[0].word_before == "from":
        # In "Pat went from 72 to 78", only the last is a score that he stands on.
        clause.tokens.remove(clause.values[0])
    scores = (
        _scores_from_list(context, clause)
        if len(clause.numbers) > 1
        else _scores_from_one_number(context, clause)
    )
    if not scores:
        context.pass_over(clause.excerpt)
    elif _are_at_start(context, clause):
        _note_start(context, clause, scores)
    elif _put_a_peg_back(context, scores) and not (clause.is_standard or context.is_closed):
        raise Illegal(f'As scores, "{clause.text}" would put a peg back. {_HOW_TO_WRITE_SCORES}')
    elif _are_passing(context, clause, scores):
        for seat, points in scores.items():
            context.notes.passing_scores.append(PassingScore(clause.line, seat, points))
    else:
        _note_closing(context, clause, scores)
    if len(clause.numbers) > 1:
        for seat, value in zip(scores, clause.values, strict=False):
            if value.is_starred:
                dealer_clauses.note(context, seat)


def _put_a_peg_back(context: Context, scores: Scores) -> bool:
    """Say whether any of these scores is lower than it was at the start of the deal."""
    return any(score < context.notes.scores.get(seat, 0) for seat, score in scores.items())


def _subject(clause: Clause) -> Token | None:
    """Return the person whom a clause is about, and not one who is only being played against."""
    before = clause.before
    for index, token in enumerate(before):
        is_compared_with = has(before[:index], Kind.LED, *_COMPARING)
        if token.is_person and not (is_compared_with or _is_played_against(clause, token)):
            return token
    # In "Dave dealt and was ahead", the subject is in the clause before.
    if clause.earlier and Kind.AND in clause.marks_before:
        last = clause.earlier[-1]
        return None if last.values else _subject(last)
    return None


def _is_played_against(clause: Clause, person: Token) -> bool:
    """Say whether a person is named as in "vs Eric" or "playing Eric"."""
    earlier = clause.tokens[: clause.tokens.index(person)]
    return has(earlier[-1:], Kind.VERSUS, Kind.PLAYED)


# One number.


def _scores_from_one_number(context: Context, clause: Clause) -> Scores:
    """Return the score that a clause with one number gives, or nothing if it gives none.

    The number may be a score ("Dave 52"), the points still needed ("I needed 9"), everyone's score
    ("45 all") or a margin ("7 behind").
    """
    (number,) = clause.numbers
    if clause.has(Kind.NEED):
        number = context.target - number
    if clause.has(Kind.LEVEL):
        return dict.fromkeys(range(len(context.players.names)), number)
    seat = _owner_of_score(context, clause)
    if seat is None:
        return {}
    is_placed = has(clause.before, Kind.ON, Kind.WITH, Kind.TO)
    if clause.has(*_COMPARING) and not is_placed and number <= _WIDEST_MARGIN:
        return _from_margin(context, clause, seat)
    return {seat: number}


def _owner_of_score(context: Context, clause: Clause) -> int | None:
    """Return the seat whose score a clause gives, if that can be told."""
    people = [token for token in clause.before if token.is_person]
    if not people and not clause.has(*_COMPARING):  # In "7 behind Dave", Dave is not the subject.
        people = clause.people
    if people:
        return context.seat_of(people[-1])
    for later in clause.later[:1]:
        if has(later.tokens[:1], Kind.TO, Kind.VERSUS) and later.people and context.is_for_two:
            return 1 - context.seat_of(later.people[0])  # As in "72 to my 67".
    if not context.notes.has_cards or _are_at_start(context, clause):
        return _unnamed_at_start(context, clause)
    if context.subject == CRIB:
        return context.notes.likely_dealer
    return context.subject if clause.earlier else None


def _unnamed_at_start(context: Context, clause: Clause) -> int | None:
    """Return whose starting score a clause such as "on 67" or "needing 9" is, if anyone's."""
    scores = context.notes.scores
    if has(clause.tokens[:1], Kind.TO, Kind.VERSUS) and len(scores) == 1 and context.is_for_two:
        return 1 - next(iter(scores))  # As in "I had 45 to 52".
    if clause.has(Kind.STRANGE) or not clause.has(Kind.ON, Kind.NEED, *_COMPARING):
        return None
    for earlier in clause.earlier[-1:]:
        if earlier.people:
            return context.seat_of(earlier.people[0])
    return context.players.writer if len(clause.sentence) > 1 or clause.has(Kind.NEED) else None


def _from_margin(context: Context, clause: Clause, seat: int) -> Scores:
    """Return the score that follows from one that is known and a gap, as in "7 behind"."""
    scores = context.notes.scores
    if context.notes.has_cards or not context.is_for_two or not scores:
        return {}
    lead = clause.numbers[0] if clause.has(Kind.AHEAD) else -clause.numbers[0]
    if seat in scores:
        return {1 - seat: scores[seat] - lead}
    return {seat: scores[1 - seat] + lead}


# A list of numbers.


def _scores_from_list(context: Context, clause: Clause) -> Scores:
    """Return the scores from a list such as "45-52", in the order in which they are written."""
    numbers = clause.numbers
    seats = len(context.players.names)
    if len(numbers) != side_count(seats) or clause.has(Kind.STRANGE):
        if context.is_opening:
            return {}
        raise Unreadable(f'"{clause.text}" cannot be read as scores. {_HOW_TO_WRITE_SCORES}')
    first = _owner_of_first(context, clause)
    # `round_from` starts on the left of the seat that it is given.
    return dict(zip(round_from(first - 1, seats), numbers, strict=False))


def _owner_of_first(context: Context, clause: Clause) -> int:
    """Return whose the first number of a list is. Unless the text says, it is the writer's."""
    first, second, *_ = clause.numbers
    if context.is_for_two and (leader := _leader(context, clause)) is not None:
        return leader if first >= second else 1 - leader
    if subject := _subject(clause):
        return context.seat_of(subject)
    for later in clause.later[:1]:
        if later.is_bracketed and later.tokens[0].is_person and not later.values:
            return _first_by_brackets(context, clause, later)
    if len(clause.after) > 1 and all(token.is_person for token in clause.after):
        return context.seat_of(clause.after[0])  # As in "45-52 me-Dave".
    writer = context.players.writer
    if context.is_for_two and context.notes.has_cards:
        is_writer_first_impossible = _put_a_peg_back(context, {writer: first, 1 - writer: second})
        return 1 - writer if is_writer_first_impossible else writer
    return writer


def _first_by_brackets(context: Context, clause: Clause, brackets: Clause) -> int:
    """Return whose the first score is in "45-52 (me first)" or "52-45 (Dave)".

    It is that of the person in the brackets. Refuse "45-52 (Dave)", where a name alone could also
    mean the leader.
    """
    seat = context.seat_of(brackets.tokens[0])
    is_closed = brackets.source[brackets.tokens[-1].end :].startswith(")")
    first, second, *_ = clause.numbers
    if is_closed and len(brackets.tokens) == 1 and first < second:
        name = context.players.name(seat)
        raise Unreadable(
            f"{name} could be on {first}, or ahead on {second}. {_HOW_TO_WRITE_SCORES}"
        )
    return seat


def _leader(context: Context, clause: Clause) -> int | None:
    """Return who is ahead in a game for two, if a clause or its sentence says."""
    subject = _subject(clause)
    for token in clause.before:
        if token.kind is Kind.LED:
            return context.seat_of(subject) if subject else _one_compared(context, clause, token)
    for each in [clause, *clause.sentence]:
        for token in each.tokens:
            if token.kind in _COMPARING:
                seat = _one_compared(context, each, token)
                return seat if token.kind is Kind.AHEAD else 1 - seat
    # "52-45 to Dave" and "52-45 Dave" both name the leader.
    after = [token for token in clause.after if token.kind not in (Kind.TO, Kind.FOR)]
    if len(after) == 1 and after[0].is_person and not subject:
        return context.seat_of(after[0])
    is_against_writer = [token.kind for token in after] == [Kind.VERSUS, Kind.WRITER]
    return 1 - context.players.writer if is_against_writer else None


def _one_compared(context: Context, clause: Clause, comparing: Token) -> int:
    """Return who is said to be ahead or behind, by the `comparing` word of a clause.

    If nobody is named it is the writer, unless the clause before says that the opponent dealt. Then
    it is the opponent after "was dealing" or "dealt, and", and is refused after other wordings.
    """
    # The person may also stand after the list, as in "45-52 in Dave's favour".
    people = [
        person
        for person in clause.people
        if person.start < comparing.start and not _is_played_against(clause, person)
    ]
    person = people[0] if people else _subject(clause)
    if person:
        return context.seat_of(person)
    writer = context.players.writer
    for earlier in clause.earlier[-1:]:
        dealers = [token.person for token in earlier.tokens if token.person]
        if dealers and not dealers[0].is_possessive and context.seat_of(dealers[0]) != writer:
            # As in "Liz was dealing, 41-30 ahead" or "Liz dealt, and led by 41 to 30".
            if re.search(r"\b(?:is|was)\b", earlier.text) or Kind.AND in clause.marks_before:
                return 1 - writer
            raise Unreadable(
                f'"{clause.text}" could be about you or {context.players.whom(1 - writer)}. '
                + _HOW_TO_WRITE_SCORES
            )
    return writer


# Which moment they belong to.


def _kinds_leading_up_to(context: Context, clause: Clause) -> set[Kind]:
    """Return the kinds of token in a clause, earlier in its sentence, and in its heading."""
    return context.heading.union(*(each.kinds for each in [*clause.earlier, clause]))


def _are_at_start(context: Context, clause: Clause) -> bool:
    """Say whether scores are those before the deal, which may be written after its hands."""
    notes = context.notes
    if not notes.has_cards:
        return True
    cues = _kinds_leading_up_to(context, clause)
    lacks_scores = len(notes.scores) < side_count(len(notes.hands))
    # A later deal is headed if it began with words such as "Deal 2".
    has_clear_start = context.is_first_deal or context.is_headed
    if not (lacks_scores and has_clear_start) or cues & {Kind.AFTER, Kind.MIDWAY}:
        return False
    may_have_skipped_play = "play" in notes.forgotten or (
        notes.starter and not context.is_first_deal
    )
    is_before_play = context.section is Section.HANDS and not (
        context.closing or may_have_skipped_play
    )
    return is_before_play or Kind.BEFORE in cues


def _are_passing(context: Context, clause: Clause, scores: Scores) -> bool:
    """Say whether scores were only a moment in the deal, as those in the middle of the play are."""
    if max(scores.values()) >= context.target:
        return False
    cues = _kinds_leading_up_to(context, clause)
    last_play = context.last_play_clause
    is_in_play = context.section is Section.PLAY and last_play and last_play.line == clause.line
    return Kind.MIDWAY in cues or bool(is_in_play and Kind.AFTER not in cues)


def _note_start(context: Context, clause: Clause, scores: Scores) -> None:
    """Note scores at the start of a deal. They replace any that closed the deal before.

    The first deal has none before it, so there a different score for a seat is refused.
    """
    notes = context.notes
    for seat, score in scores.items():
        if context.is_first_deal and notes.scores.get(seat, score) != score:
            raise Illegal(
                f"This gives {context.players.whom(seat)} {score}, but the deal already starts "
                f"with {notes.scores[seat]}. {_HOW_TO_WRITE_SCORES}"
            )
    if not (notes.scores and context.is_first_deal):
        notes.line = clause.line
    notes.scores = notes.scores | scores


def _note_closing(context: Context, clause: Clause, scores: Scores) -> None:
    """Note scores that come after some of a deal's cards, and so may be those at its end.

    If they differ from any noted before, those were only scores in the middle of the deal. A word
    such as "final" or "afterwards" shows that no more will come.
    """
    noted_before = context.closing.scores if context.closing else {}
    if any(noted_before.get(seat, score) != score for seat, score in scores.items()):
        context.drop_closing()
    closing = context.closing or ClosingScores(clause.line)
    closing.scores |= scores
    closing.is_final = closing.is_final or Kind.AFTER in _kinds_leading_up_to(context, clause)
    context.closing = closing
