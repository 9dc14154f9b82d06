"""Decides what a clause is about, and hands it to the module that reads that.

A clause is a few tokens (words and marks) with at most one list of values, which are cards or
numbers. One with no list may set the context's `heading`, as "Discards:" does, or its `subject`, as
"Dave:" does, for the lists after it. A `STRANGE` token is an unknown word. Words that are passed
over are listed for the user as unread. A doubt is a refusal that is put off, and is dropped if the
deal turns out to be whole without those words. A deal is closed once every side's score has
followed its cards. The standard form is the strict one that this program writes, and
`standard_line` is 0 unless the whole text is in it.
"""

import re

from msgspec.structs import replace

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reader import (
    card_clauses,
    count_clauses,
    dealer_clauses,
    play_clauses,
    score_clauses,
)
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import Context, Section, not_understood
from cribbage.notation.reader.deal_notes import Doubt
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.reading import APOSTROPHE
from cribbage.notation.written_game import CRIB, Excerpt
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT

_HEADINGS = {
    *card_clauses.TOPICS, Kind.PLAY, Kind.SHOW, Kind.SCORE, Kind.BEFORE, Kind.MIDWAY, Kind.AFTER,
    Kind.PEGGED,
}  # fmt: skip
_FORGETTABLE = {
    Kind.SCORE: "scores", Kind.DEALER: "dealer", Kind.THROW: "discard", Kind.CUT: "cut",
    Kind.PLAY: "play", Kind.CRIB: "crib",
}  # fmt: skip
"""The part of a deal that is not known, by the key word in a clause such as "Cut: ?"."""
_WORDS_IN_A_LABEL = 3


def read(context: Context, clause: Clause) -> None:
    """Add what a clause says to the notes of its deal, which may be a new one."""
    context.clause = clause
    if _says_new_deal(context, clause):
        context.start_headed_deal(clause.line)
    if dealer_clauses.starts_next_deal(context, clause):
        context.next_deal(clause.line)
    context.notes.line = context.notes.line or clause.line
    # After closing scores, the rest of the clause must first show which deal it is about.
    if context.is_closed:
        _read_content(context, clause)
        dealer_clauses.read(context, clause)
    else:
        dealer_clauses.read(context, clause)
        _read_content(context, clause)


def is_label(clause: Clause) -> bool:
    """Say whether a clause is on a line that is only a heading, such as "Discards:"."""
    return clause.source.endswith(":") or len(clause.source.split()) <= _WORDS_IN_A_LABEL


def _says_new_deal(context: Context, clause: Clause) -> bool:
    """Say whether words such as "next hand" start a deal, unlike those of "my last hand was 4"."""
    for index, token in enumerate(clause.tokens):
        if token.kind is Kind.NEW_DEAL:
            words = token.text.lower()
            before = clause.tokens[:index]
            looks_back = words.startswith(("first", "opening")) and context.notes.has_cards
            # As in "final hand 4 5 6 Q".
            is_keep = words == "final hand" and clause.card_count == HAND_SIZE
            is_owned = any(each.is_person and each.is_possessive for each in before)
            # As in "before the next hand".
            is_only_named = has(before, Kind.AFTER, Kind.BEFORE, Kind.TO, Kind.FOR)
            return not (looks_back or is_keep or is_owned or is_only_named)
    return False


def _read_content(context: Context, clause: Clause) -> None:
    """Read all of a clause but what it says of the dealer."""
    if clause.has(Kind.HEELS):
        context.notes.has_heels = True
    if clause.has(Kind.UNCOUNTED) and clause.is_standard:
        owner = CRIB if clause.has(Kind.CRIB) else context.seat_of(clause.people[0])
        context.notes.uncounted.add(owner)
    elif parts := _forgotten_parts(context, clause):
        _read_forgetting(context, clause, parts)
    elif play_clauses.is_of_play(context, clause):
        play_clauses.read(context, clause)
        _note_unknown_words(context, clause)
    elif clause.values:
        _read_list(context, clause)
    elif count_clauses.is_nothing(context, clause):
        clause.tokens = [_as_zero(token) for token in clause.tokens]
        count_clauses.read(context, clause)
    else:
        _read_heading(context, clause)


def _as_zero(token: Token) -> Token:
    return replace(token, kind=Kind.VALUE, number=0) if token.kind is Kind.NOTHING else token


def _read_list(context: Context, clause: Clause) -> None:
    """Read a clause that has cards or numbers, and is no part of the play.

    If it is passed over, yet names one card while the deal has no starter or play, note a doubt.
    """
    if context.section is Section.PLAY and not _may_interrupt_play(context, clause):
        context.section = Section.SHOW
    _refuse_mistyped_words(context, clause)
    passed_before = len(context.passed_over)
    if card_clauses.is_about_cards(context, clause):
        card_clauses.read(context, clause)
    else:
        _read_numbers(context, clause)
    notes = context.notes
    was_understood = len(context.passed_over) == passed_before
    if was_understood:
        _note_unknown_words(context, clause)
    elif clause.card_count == 1 and notes.has_cards and not (notes.starter or notes.steps):
        cause = f'"{clause.text}" is not understood. If it is the starter, write as in Cut: 5.'
        notes.doubts.append(Doubt(clause.excerpt, cause, may_be_starter=True))


def _read_numbers(context: Context, clause: Clause) -> None:
    """Read counts or scores. In prose, numbers that can be neither are only a doubt."""
    try:
        if count_clauses.is_about_counts(context, clause):
            count_clauses.read(context, clause)
        else:
            score_clauses.read(context, clause)
    except (Illegal, Unreadable) as refusal:
        # The play cannot bear out the scores at the start, or a count under muggins.
        is_vital = not context.notes.has_cards or clause.sentence_has(Kind.MUGGINS, Kind.CLAIM)
        if context.roster.standard_line or is_vital or not context.notes.scores:
            raise
        context.notes.doubts.append(Doubt(clause.excerpt, str(refusal)))


def _may_interrupt_play(context: Context, clause: Clause) -> bool:
    """Say whether a clause that is no part of the play may yet have more of the play after it."""
    if clause.has(Kind.HAND, Kind.CRIB, Kind.HAVE, Kind.SHOW):
        return False
    is_of_scores = Kind.SCORE in context.heading or max(clause.numbers, default=0) > MAX_COUNT
    return is_of_scores or clause.has(Kind.SCORE, Kind.ON, Kind.NEED, Kind.TO, Kind.HEELS, Kind.CUT)


# Unknown words.


def _refuse_mistyped_words(context: Context, clause: Clause) -> None:
    """Refuse any unknown word of a clause that may be a card or a suit with a slip in it.

    In a bare list, or in the standard form, every unknown word may be.
    """
    if context.is_opening and not clause.has_sure_card and clause.card_count < HAND_SIZE:
        return  # A title may hold anything.
    # A bare list has one word and a colon before its cards, as in "Dvae: 4 5 6 Q".
    is_bare_list = has(clause.before[1:2], Kind.COLON) and clause.card_count > 1
    if is_bare_list and [token.kind for token in clause.before] == [Kind.STRANGE, Kind.COLON]:
        context.players.seat_of(clause.tokens[0].text)  # This raises, and lists the players.
    for token in clause.tokens:
        if token.kind is Kind.STRANGE:
            is_word = re.fullmatch(rf"[^\W\d]+(?:{APOSTROPHE}\w+)?", token.text)
            # As in "5 of harts".
            is_in_place_of_suit = token.word_before == "of" and token in clause.after[:1]
            is_strict = bool(context.roster.standard_line and clause.values)
            if is_strict or is_bare_list or is_in_place_of_suit or not is_word:
                raise not_understood(token.text)


def _note_unknown_words(context: Context, clause: Clause) -> None:
    """Note the unknown words of a clause that has been read, to be judged with its deal.

    Refuse any that may be a mistyped card. Otherwise each is a doubt or, if the clause has no list,
    the whole clause is passed over.
    """
    _refuse_mistyped_words(context, clause)
    strange = [token for token in clause.tokens if token.kind is Kind.STRANGE]
    if strange and not clause.values:
        context.pass_over(clause.excerpt)
        return
    for token in strange:
        doubt = Doubt(Excerpt(clause.line, token.text), str(not_understood(token.text)))
        context.notes.doubts.append(doubt)


# Clauses with no list.


def _forgotten_parts(context: Context, clause: Clause) -> set[str]:
    """Return the parts of the deal that a clause such as "Cut: ?" says are not known."""
    is_question_mark = [token.kind for token in clause.values] == [Kind.UNKNOWN_CARD]
    if not (is_question_mark or (clause.has(Kind.FORGOT) and not clause.values)):
        return set()
    kinds = clause.kinds | (set() if clause.values else context.heading)
    parts = {part for kind, part in _FORGETTABLE.items() if kind in kinds}
    # In "Dealer's hand: ?", it is not the dealer who is unknown.
    is_one_word_and_unknown = len(clause.kinds - {Kind.COLON}) <= 2
    return parts if is_one_word_and_unknown else parts - {"dealer"}


def _read_forgetting(context: Context, clause: Clause, parts: set[str]) -> None:
    """Note that parts of a deal are not known. Some of them can only be the next deal's.

    "Scores: ?" after a deal's cards, for one, begins another deal. Only the writer's discard is
    noted as forgotten.
    """
    notes = context.notes
    if "discard" in parts and clause.people:
        is_own = context.seat_of(clause.people[0]) == context.players.writer
        parts = parts if is_own else parts - {"discard"}
    if "scores" in parts:
        is_next_deal = notes.has_cards
    elif "dealer" in parts:
        is_next_deal = context.is_closed or bool(notes.steps)
    else:
        is_next_deal = context.is_closed and "cut" in parts
    if is_next_deal:
        context.next_deal(clause.line)
    context.notes.forgotten |= parts
    context.heading = set()


def _read_heading(context: Context, clause: Clause) -> None:
    """Read a clause with no list, which may say whose the next list is, or what it is."""
    kinds = clause.kinds & _HEADINGS
    if clause.has(Kind.STRANGE):
        _refuse_label_with_no_list(clause)
        _note_unknown_words(context, clause)
    is_after_play = context.section is Section.PLAY and kinds & {Kind.HAND, Kind.CRIB}
    if is_after_play or (Kind.SHOW in kinds and context.notes.has_cards):
        context.section = Section.SHOW
    if clause.has(Kind.DEALS) and context.section is not Section.SHOW:
        kinds -= {Kind.CRIB}  # "Dave's crib" says only who dealt.
    if Kind.PLAY in kinds and context.is_opening and not is_label(clause):
        # Before any cards, "pegging" in a sentence is only talk, and heads no list.
        kinds -= {Kind.PLAY}
    if kinds:
        context.heading = kinds
    if Kind.CRIB in kinds and context.section is Section.SHOW:
        context.subject = CRIB
    elif _names_subject(context, clause):
        context.subject = context.seat_of(clause.people[0])


def _refuse_label_with_no_list(clause: Clause) -> None:
    """Refuse a line such as "Cut: fiev", in which unknown words stand where cards should."""
    follows_label = Kind.COLON in clause.marks_before and any(
        label.has(Kind.CUT, Kind.THROW, Kind.CRIB, Kind.HAND) for label in clause.earlier[-1:]
    )
    if follows_label and not any(each.values for each in clause.sentence):
        word = next(token for token in clause.tokens if token.kind is Kind.STRANGE)
        raise not_understood(word.text)


def _names_subject(context: Context, clause: Clause) -> bool:
    """Say whether a clause with no list names the person whom the lists after it are about."""
    if not clause.people or clause.has(Kind.CUT, Kind.VERSUS, Kind.STRANGE):
        return False
    try:
        # A word such as "pone" is not asked about, since that could settle who dealt.
        person = clause.people[0]
        if person.kind in (Kind.DEALER, Kind.PONE) and context.notes.likely_dealer is None:
            return False
        context.seat_of(person)
    except Unreadable:
        return False
    names_an_opponent = clause.has(Kind.PLAYED, Kind.WITH)  # As in "played with Dave".
    introduces_a_list = any(later.values for later in clause.later) and not names_an_opponent
    return introduces_a_list or (is_label(clause) and len(clause.sentence) == 1)
