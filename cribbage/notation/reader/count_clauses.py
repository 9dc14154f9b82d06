"""Reads a clause that gives points: for his heels, for a hand or the crib, or for all the pegging.

The owner of a count is the seat whose hand it is, or `CRIB`. A breakdown is the working of a count,
as in "fifteen two, fifteen four and a pair is six". Only its total is kept.

A clause is a few words with at most one list of numbers. Its `before` and `after` are the tokens
(words and marks) on either side of that list, and `earlier` and `later` are the other clauses of
its sentence. The context has the key words of any `heading` such as "Show:", and the `subject`: the
owner that was last spoken of. A claim is a count as the text gives it. One that `is_sure` stands
even if the cards disagree, and any other is then dropped. The standard form is the strict one that
this program writes.
"""

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import Context, Section
from cribbage.notation.reader.deal_notes import NotedClaim
from cribbage.notation.reader.vocabulary import PEOPLE, Kind
from cribbage.notation.written_game import CRIB, WrittenClaim
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import HEELS, MAX_SHOW, claim_meant

_FIFTEEN = 15
_CLAIM_LABELS = (Kind.CLAIM, Kind.MUGGINS)
_COUNTING_WORDS = (
    *_CLAIM_LABELS, Kind.HAND, Kind.CRIB, Kind.HAVE, Kind.SCORED, Kind.POINTS, Kind.FOR, Kind.GIVE,
    Kind.TOTAL, Kind.SHOW, Kind.COUNT, Kind.PEGGED,
)  # fmt: skip
_NAMES_THE_SCORE = (Kind.SCORE, Kind.BEFORE, Kind.MIDWAY, Kind.AFTER)
_PLACES_A_PEG = (Kind.NEED, Kind.AHEAD, Kind.BEHIND, Kind.LEVEL)
_IN_A_PLAIN_COUNT = {
    *_COUNTING_WORDS, *PEOPLE, Kind.VALUE, Kind.DEALS, Kind.TO, Kind.WITH, Kind.COLON, Kind.DASH,
    Kind.BAR,
}  # fmt: skip
"""A clause with any other word, such as "her 4 lead", may be about something else."""
_BEFORE_A_TOTAL = ("is", "are", "makes", "make", "making", "thats")


def is_about_counts(context: Context, clause: Clause) -> bool:
    """Say whether a clause's numbers are points, and not scores on the board.

    The clause must have a number. The plainest signs are tried first.
    """
    if clause.has(*_CLAIM_LABELS) or _is_heels(context, clause):
        return True
    if not context.notes.has_cards:
        return False
    if _is_in_breakdown(clause) or _is_hand_and_crib(clause):
        return True
    if len(clause.numbers) > 1 or clause.numbers[0] > MAX_SHOW:
        return False
    if clause.has(Kind.HAND, Kind.CRIB) and not clause.has(Kind.NEED, Kind.AFTER):
        return True
    # As in "I was on 20" or "I needed 9".
    if has(clause.before[-1:], Kind.TO, Kind.ON) or clause.has(*_PLACES_A_PEG):
        return False
    if _must_be_counts(context, clause):
        return True
    is_under_score_heading = bool(context.heading & {*_NAMES_THE_SCORE})
    names_the_score = clause.sentence_has(*_NAMES_THE_SCORE) or is_under_score_heading
    if names_the_score and not clause.has(Kind.SCORED):
        return False
    return clause.has(*_COUNTING_WORDS) or not clause.people or _is_bare_count(context, clause)


def is_nothing(context: Context, clause: Clause) -> bool:
    """Say whether a clause with no number gives a count of 0, as "the crib was a bust" does."""
    follows_cards = any(earlier.card_count > 2 for earlier in clause.earlier[-1:])
    has_owner = bool(clause.people) or clause.has(Kind.CRIB, Kind.HAND) or follows_cards
    is_plain = not clause.has(Kind.STRANGE, Kind.CUT, Kind.PLAYED, Kind.PLAY)
    is_after_play = context.section is not Section.HANDS
    return clause.has(Kind.NOTHING) and has_owner and is_plain and is_after_play


def read(context: Context, clause: Clause) -> None:
    """Add the points of a clause to the notes of their deal."""
    if context.section is Section.PLAY and not clause.has(Kind.HEELS):
        context.section = Section.SHOW
    if _is_heels(context, clause):
        context.notes.has_heels = True
    elif _is_in_breakdown(clause):
        _read_breakdown(context, clause)
    elif _is_hand_and_crib(clause):
        _read_hand_and_crib(context, clause)
    elif len(clause.numbers) > 1:
        raise Unreadable("Give each count with its name, as in Claim: Ann 8, Crib 4.")
    elif _is_pegging_total(context, clause):
        _read_pegging_total(context, clause)
    else:
        _read_claim(context, clause)


def _is_heels(context: Context, clause: Clause) -> bool:
    """Say whether a clause gives the dealer's two points for a jack."""
    if clause.numbers != [HEELS] or clause.has(Kind.HAND, Kind.CRIB, *_CLAIM_LABELS):
        return False
    if clause.has(Kind.HEELS):
        return True
    starter = context.notes.starter
    follows_jack = starter is not None and starter.rank == JACK and context.subject is None
    return context.section is Section.HANDS and (follows_jack or clause.sentence_has(Kind.HEELS))


def _must_be_counts(context: Context, clause: Clause) -> bool:
    """Say whether a sentence such as "Me 16, Dave 8" must be counts.

    It must if it counts the crib too, or if as scores it would put someone's peg back.
    """
    notes = context.notes
    one_number_clauses = [
        each for each in clause.sentence if len(each.values) == len(each.numbers) == 1
    ]
    if any(each.has(Kind.CRIB) and not each.people for each in one_number_clauses):
        return True
    marks_the_dealer = clause.is_standard and clause.sentence_has(Kind.DEALS)
    are_all_low = all(each.numbers[0] <= MAX_SHOW for each in one_number_clauses)
    is_after_cut = bool(notes.steps or notes.starter)
    may_be_counts = are_all_low and is_after_cut
    if marks_the_dealer or context.is_closed or not may_be_counts:
        return False
    known_scores = [dict(enumerate(deal.scores)) for deal in context.deals if deal.scores]
    starting_scores = notes.scores or (known_scores[-1] if known_scores else {})
    return any(
        each.numbers[0] < starting_scores.get(context.seat_of(each.people[0]), 0)
        for each in one_number_clauses
        if each.people
    )


def _is_bare_count(context: Context, clause: Clause) -> bool:
    """Say whether a name and a number alone are a count, by what stands before or after them."""
    if context.seat_of(clause.people[0]) in context.notes.claims:
        return False
    is_under_heading = context.heading & {Kind.SHOW, Kind.HAND, Kind.PEGGED, Kind.PLAY}
    follows_count = any(
        each.has(*_COUNTING_WORDS) or each.card_count > 2 for each in clause.earlier
    )
    # In "Ann 8, Dave 6, crib 4", the first clause with no name is the crib's.
    after_names = next((each for each in clause.onwards() if not each.people), clause)
    precedes_crib = after_names.has(Kind.CRIB) and bool(after_names.values)
    return bool(is_under_heading) or follows_count or (precedes_crib and not clause.is_standard)


def _owner(context: Context, clause: Clause) -> int:
    """Return whose count a clause gives: a seat's, or the crib's.

    If the clause and its heading name none, it is the subject's, or else the writer's.
    """
    subject = context.subject
    is_given_by_crib = subject == CRIB and has(clause.tokens[:1], Kind.GIVE, Kind.SCORED)
    if clause.has(Kind.CRIB) or is_given_by_crib:
        return CRIB
    if clause.people:
        return context.seat_of(clause.people[0])
    if Kind.CRIB in context.heading:
        return CRIB
    if subject == CRIB and clause.has(Kind.HAND):
        # "Hand" after the crib is the hand of the crib's owner.
        subject = context.notes.likely_dealer
    # A new sentence on a hand is not about one that has been counted already.
    if not clause.earlier and clause.has(Kind.HAND) and subject in context.notes.claims:
        subject = None
    return context.players.writer if subject is None else subject


# Breakdowns.


def _counts_a_combination(clause: Clause) -> bool:
    """Say whether a clause is like "15-2", "fifteen for two" or "a run of 3"."""
    numbers = clause.numbers
    if numbers == [_FIFTEEN]:
        return any(has(later.before, Kind.FOR) for later in clause.later[:1])
    if len(numbers) == 2 and numbers[0] == _FIFTEEN and numbers[1] % 2 == 0:
        return not clause.has(*_NAMES_THE_SCORE, *_PLACES_A_PEG)
    # In "16 with a double run", the number is the whole count.
    return clause.has(Kind.COMBINATION) and not has(clause.after[:2], Kind.WITH)


def _is_in_breakdown(clause: Clause) -> bool:
    """Say whether a clause is part of a breakdown, which runs until another hand is named."""
    if _counts_a_combination(clause):
        return True
    if max(clause.numbers) > MAX_SHOW or clause.has(*_NAMES_THE_SCORE, *_PLACES_A_PEG, Kind.TO):
        return False
    for each in [clause, *reversed(clause.earlier)]:
        if _counts_a_combination(each):
            return True
        if each.people or each.has(Kind.CRIB):
            break
    return False


def _read_breakdown(context: Context, clause: Clause) -> None:
    """Note the number as a claim if it ends a breakdown as its total, as in "... is six".

    Any other clause of a breakdown only makes its owner the subject.
    """
    owner = _owner(context, clause)
    context.subject = owner
    is_total = clause.has(Kind.TOTAL) or clause.values[-1].word_before in _BEFORE_A_TOTAL
    is_last = not any(
        later.values and _is_in_breakdown(later) for later in clause.later[:1] if later.numbers
    )
    if is_total and is_last and len(clause.numbers) == 1:
        _note_claim(context, clause, owner, clause.numbers[0], is_sure=False)


# Counts.


def _is_hand_and_crib(clause: Clause) -> bool:
    """Say whether a clause gives two counts, as "Dave had 8 and 4 in the crib" does."""
    if len(clause.numbers) != 2 or max(clause.numbers) > MAX_SHOW:
        return False
    is_sum = clause.has(Kind.PLUS, Kind.AND) and not clause.has(*_NAMES_THE_SCORE, *_PLACES_A_PEG)
    return is_sum or has(clause.after, Kind.CRIB)


def _read_hand_and_crib(context: Context, clause: Clause) -> None:
    """Read two counts as the dealer's hand and the crib.

    Unless the crib is named, or the seat is the dealer's, pass the clause over.
    """
    hand_points, crib_points = clause.numbers
    seat = context.seat_of(clause.people[0]) if clause.people else context.subject
    if seat is None or seat == CRIB:
        seat = context.players.writer
    is_sure = clause.has(Kind.CRIB)
    if not is_sure and seat != context.notes.likely_dealer:
        context.pass_over(clause.excerpt)
        return
    _note_claim(context, clause, seat, hand_points, is_sure)
    _note_claim(context, clause, CRIB, crib_points, is_sure)


def _is_pegging_total(context: Context, clause: Clause) -> bool:
    """Say whether a clause gives all that a seat pegged, as "I pegged 5" does."""
    if clause.has(Kind.HAND, Kind.CRIB, *_CLAIM_LABELS):
        return False
    if clause.has(Kind.PEGGED, Kind.PLAY):
        return True
    follows_pegging = any(earlier.has(Kind.PEGGED) for earlier in clause.earlier[-1:])
    is_under_heading = bool(context.heading & {Kind.PEGGED, Kind.PLAY})
    is_first = _owner(context, clause) not in context.notes.pegged
    return (
        (follows_pegging or is_under_heading)
        and is_first
        and not clause.has(Kind.SCORED, Kind.HAVE)
    )


def _read_pegging_total(context: Context, clause: Clause) -> None:
    """Note all that a seat pegged, which ends the play. Pass over a second total for a seat."""
    seat = _owner(context, clause)
    if seat == CRIB or seat in context.notes.pegged:
        context.pass_over(clause.excerpt)
        return
    claim = WrittenClaim(clause.numbers[0])
    context.notes.pegged[seat] = NotedClaim(claim, clause.excerpt, is_sure=False)
    if Kind.PLAY in context.heading:
        context.heading = {Kind.PEGGED}
    context.subject = seat
    context.section = Section.SHOW
    context.go_on_with_deal()


def _read_claim(context: Context, clause: Clause) -> None:
    """Read what one hand or the crib was counted as."""
    if clause.has(Kind.GO, Kind.LAST_CARD) and not context.notes.steps:
        raise Unreadable('This is part of the play, so put "Play:" before its first card.')
    if clause.sentence_has(Kind.MUGGINS) and not clause.is_standard:
        raise Unreadable("Write a count under muggins as in Muggins: Ann 8, Crib 4.")
    if clause.is_standard and clause.has(*_CLAIM_LABELS) and context.is_closed:
        context.next_deal(clause.line)
    if _is_sum_or_stray_number(context, clause):
        context.pass_over(clause.excerpt)
        return
    owner = _owner(context, clause)
    is_added = Kind.PLUS in clause.marks_before and not (clause.people or clause.has(Kind.HAND))
    if is_added and owner == context.notes.likely_dealer and owner in context.notes.claims:
        owner = CRIB  # As in "Dave 12 + 4".
    _note_claim(
        context, clause, owner, clause.numbers[0], is_sure=_is_surely_count(context, clause)
    )


def _is_sum_or_stray_number(context: Context, clause: Clause) -> bool:
    """Say whether a number is a sum of several counts, or is about no hand at all."""
    is_named = bool(clause.people) or clause.has(Kind.CRIB, Kind.HAND)
    follows_points = any(
        len(each.values) == len(each.numbers) <= 2 for each in clause.earlier[-1:] if each.values
    )
    # As in "8 and 4, 12 in all".
    is_sum = clause.has(Kind.TOTAL) and follows_points and not is_named
    is_of_hand_and_crib = clause.has(Kind.HAND) and clause.has(Kind.CRIB)
    has_sign_of_a_count = (
        is_named or clause.has(*_COUNTING_WORDS) or clause.earlier or context.heading
    )
    return (
        is_sum
        or is_of_hand_and_crib
        or clause.has(Kind.GO, Kind.LAST_CARD)
        or not has_sign_of_a_count
    )


def _is_surely_count(context: Context, clause: Clause) -> bool:
    """Say whether a number is so plainly a hand's count that, if it is wrong, it was a miscount."""
    if clause.has(*_CLAIM_LABELS):
        return True
    is_named = bool(clause.people) or clause.has(Kind.CRIB)
    has_owner = is_named or (bool(clause.earlier) and context.subject is not None)
    # Before the cut, a number may be what the four cards are worth alone.
    is_early = not context.notes.starter or (context.section is Section.HANDS and not is_named)
    last_play = context.last_play_clause
    is_beside_play = last_play is not None and last_play.sentence is clause.sentence
    may_be_pegging = is_beside_play and not clause.has(Kind.HAVE, Kind.HAND, Kind.CRIB)
    return has_owner and clause.kinds <= _IN_A_PLAIN_COUNT and not (is_early or may_be_pegging)


def _note_claim(context: Context, clause: Clause, owner: int, points: int, is_sure: bool) -> None:
    """Note a number that may be the count of a hand or the crib."""
    if points > MAX_SHOW:
        raise Illegal(f"No hand counts over {MAX_SHOW}. Write counts as in Claim: Ann 8, Crib 4.")
    is_muggins_game = context.settings.is_muggins and not clause.has(Kind.CLAIM)
    claim = WrittenClaim(claim_meant(points), clause.has(Kind.MUGGINS) or is_muggins_game)
    noted = NotedClaim(claim, clause.excerpt, is_sure)
    if clause.is_standard and clause.has(*_CLAIM_LABELS):
        # A line such as "Claim: Ann 8" outranks every other candidate.
        context.notes.claims[owner] = [noted]
    else:
        context.notes.claims.setdefault(owner, []).append(noted)
    context.subject = owner
    if is_sure:
        context.go_on_with_deal()
