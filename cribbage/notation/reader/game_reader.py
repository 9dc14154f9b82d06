"""Reads a whole text, line by line, and reports together every line that cannot be read.

A line is cut into clauses, each a few words with at most one list of cards or numbers. A refusal is
an error for the user, and words that are passed over are only listed as unread. The context's
`heading` (as in "Discards:") and `subject` (as in "Dave:") govern the lists after them. The
standard form is the strict one that this program writes. In it a star marks the dealer, as in
"North 92, South 96*", and `standard_line` is 0 unless the whole text is in that form.
"""

import re

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.notation.reader import (
    clause_reader,
    lines,
    roster,
    standard_form,
    whole_game,
)
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import Context, Section, not_understood
from cribbage.notation.reader.deal_notes import Doubt
from cribbage.notation.reader.lines import Line
from cribbage.notation.reader.settings import Settings
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.written_game import Excerpt, WrittenGame, at_line
from cribbage.rules.scoring import HAND_SIZE

_MOST_REFUSALS = 20
_MOST_PASSED_OVER = 1000
"""A file that is no game at all is refused after so many remarks, and not read to its end."""
_QUESTION = re.compile(
    r"(?:^|[.!?] )\W*(?:and )?(?:was|were|is|did|do|what|why|how|which|could|can|any)\b[^.!?]*\?",
    re.I,
)
_SMALL_TALK = (
    Kind.NAME, Kind.WRITER, Kind.OPPONENT, Kind.YOU, Kind.STRANGE, Kind.GAME, Kind.VERSUS, Kind.ON,
    Kind.TO, Kind.FOR, Kind.WITH, Kind.AND, Kind.COMMA, Kind.COLON, Kind.DASH, Kind.LEVEL,
    Kind.DENYING, Kind.SUPPOSING, Kind.AHEAD, Kind.BEHIND,
)  # fmt: skip
"""A line with only these kinds of token says nothing of a deal."""


def read(text: str, seat_name: str | None = None, may_lack_dealer: bool = False) -> WrittenGame:
    """Return the game that a text describes, as that of the player called `seat_name` if given.

    If any line cannot be read, raise Unreadable with a sentence for each. A text that is still
    being entered `may_lack_dealer`, or have no deal at all.
    """
    excerpts = list(lines.numbered(text))
    short_enough = [
        each for each in excerpts if len(each.words) <= lines.LONGEST_LINE and each.words[0] != "#"
    ]
    context = Context(roster.find(short_enough, seat_name), Settings())
    for line in lines.cut_up(excerpts, context.roster, context.settings):
        _try_line(context, line)
        if len(context.refusals) > _MOST_REFUSALS:
            break
        if len(context.passed_over) > _MOST_PASSED_OVER:
            raise Unreadable(f"By line {line.number}, too much of this is not about a game.")
    game = whole_game.finish(context, may_lack_dealer)
    if context.refusals:
        raise _all_in_one(context.refusals)
    return game


def _all_in_one(refusals: list[CribbageError]) -> Unreadable:
    """Return one error with each refusal in it, in the order of their lines."""

    def line_of(message: str) -> int:
        return int(found[1]) if (found := re.match(r"Line (\d+)", message)) else 0

    messages = sorted(dict.fromkeys(map(str, refusals)), key=line_of)
    if len(messages) > _MOST_REFUSALS:
        messages[_MOST_REFUSALS:] = ["The lines after that have not been checked."]
    return Unreadable(*messages)


def _try_line(context: Context, line: Line) -> None:
    """Read a line or, if it cannot be read, note its refusal and get ready for the next."""
    refusal = line.refusal
    try:
        with at_line(line.number):
            _read_line(context, line)
    except (Illegal, Unreadable) as error:
        refusal = error
    if not refusal:
        return
    notes = context.notes
    # A contradiction may be only an effect of an earlier line that could not be read.
    if line.refusal or isinstance(refusal, Unreadable) or not notes.has_refused_line:
        context.refusals.append(refusal)
    notes.has_refused_line = True
    is_of_play = re.search(r"\b(?:play|peg|led|lead)", line.words, re.IGNORECASE)
    if is_of_play or context.section is Section.PLAY:
        notes.lacks_some_play = True


def _read_line(context: Context, line: Line) -> None:
    """Read the clauses of one line. If they say nothing of a deal, pass the line over whole."""
    if line.starts_deal:
        context.start_headed_deal(line.number)
    if line.refusal:
        return
    if line.is_title or _is_small_talk(line):
        if re.search(r"[^\W_]", line.words):
            context.pass_over(Excerpt(line.number, line.words.strip(" ,")))
        return
    if line.clauses[0].is_standard:
        _start_deal_at_scores(context, line)
    for clause in line.clauses:
        if not clause.earlier:
            _read_sentence(context, clause.sentence)


def _is_small_talk(line: Line) -> bool:
    """Say whether a line is like "Dear Jim," and refuse one like "Ann: fiev"."""
    tokens = [token for clause in line.clauses for token in clause.tokens]
    if not all(token.kind in _SMALL_TALK for token in tokens):
        return False
    if tokens and tokens[0].is_person and tokens[0].start == 0:
        if has(tokens[1:2], Kind.COLON) and has(tokens[2:3], Kind.STRANGE):
            raise not_understood(tokens[2].text)
        # A name alone, as in "Dave:", says whose the next cards are.
        is_label = line.words.rstrip(": ") == tokens[0].text
        return not is_label
    return True


def _start_deal_at_scores(context: Context, line: Line) -> None:
    """Begin a deal at a line of scores in the standard form, where it can mean nothing else."""
    entries = standard_form.scores(line.words, context.players)
    if not entries:
        return
    scores = {context.players.seat_of(entry.name): entry.points for entry in entries}
    stars = sum(1 for entry in entries if entry.is_starred)
    if stars > 1:
        raise Unreadable("One star marks the dealer.")
    is_strict = bool(context.roster.standard_line)
    names_each_once = len(scores) == len(entries) == len(context.players.names)
    if is_strict and not names_each_once and context.section is not Section.PLAY:
        raise Unreadable("A line of scores names each player once.")
    if is_strict and context.is_closed:
        context.next_deal(line.number)
    notes = context.notes
    if notes.has_cards:
        # The first deal's scores may come after its hands.
        is_late_start = context.is_first_deal and not notes.scores and not notes.steps
        is_new_deal = stars > 0 and not is_late_start
    else:
        # Scores may be all that is written of a deal.
        has_other_scores = bool(notes.scores) and notes.scores != scores
        is_new_deal = is_strict and has_other_scores and not context.is_headed
    if is_new_deal:
        context.drop_closing()
        context.next_deal(line.number)


def _read_sentence(context: Context, sentence: list[Clause]) -> None:
    """Read each clause of a sentence, and pass over those that tell of what did not happen.

    A question, or a word such as "if", covers the rest of the sentence up to any "but". A word such
    as "not" covers only its own clause. Afterwards, forget any heading or subject that should not
    reach the next sentence.
    """
    is_supposing = _is_question(sentence[0]) or _is_a_last_doubt(context, sentence)
    for clause in sentence:
        if Kind.BUT in clause.marks_before:
            is_supposing = False
        is_supposing = is_supposing or has(clause.before, Kind.SUPPOSING)
        # In the play, the cards of a reason such as "since he had a 5" are not being played.
        is_reason = Kind.BECAUSE in clause.marks_before and context.section is Section.PLAY
        is_denied = has(clause.before, Kind.DENYING) or (is_reason and bool(clause.earlier))
        if not (is_supposing or is_denied):
            _read_clause(context, clause)
            continue
        context.pass_over(clause.excerpt)
        if context.section is Section.PLAY and clause.earlier and not clause.values:
            is_supposing = False  # It was an aside, as in "I led the 5, which I shouldn't have".
        if clause.has(Kind.CUT) and not clause.values and not clause.has(Kind.SUPPOSING):
            context.heading = {Kind.CUT}  # As in "What was the cut? A 2".
    last = sentence[-1]
    if not last.values and not clause_reader.is_label(last):
        # A remark such as "Nice crib." says nothing of what the next sentence lists.
        context.heading &= {Kind.PLAY, Kind.SHOW, Kind.CUT, Kind.HAND}
    if len(sentence) > 1 and not any(clause.card_count >= HAND_SIZE for clause in sentence):
        context.subject = None  # Only a hand or a label makes someone the subject of later lines.


def _read_clause(context: Context, clause: Clause) -> None:
    """Read a clause. In prose, a few cards that make no sense may be only a remark.

    They are passed over if the deal turns out to be whole without them.
    """
    notes = context.notes
    try:
        clause_reader.read(context, clause)
    except (Illegal, Unreadable) as refusal:
        has_begun_next_deal = context.notes is not notes
        if has_begun_next_deal or not _may_be_remark(context, clause, refusal):
            raise
        doubt = Doubt(clause.excerpt, str(refusal), may_be_starter=True, may_be_hand=True)
        notes.doubts.append(doubt)


def _may_be_remark(context: Context, clause: Clause, refusal: CribbageError) -> bool:
    """Say whether a clause that was refused may be no part of its deal's facts."""
    is_strict = context.roster.standard_line or clause.is_standard or clause.has(Kind.COLON)
    is_vital = clause.card_count >= HAND_SIZE or clause.sentence_has(Kind.MUGGINS, Kind.CLAIM)
    if is_strict or is_vital or not (context.notes.scores and clause.card_count):
        return False
    if isinstance(refusal, Unreadable):
        return True
    # Cards that contradict the deal are likelier to be a slip, unless they come among the counts.
    return context.section is Section.SHOW and not clause.has(Kind.THROW, Kind.DEALS, Kind.CUT)


def _is_a_last_doubt(context: Context, sentence: list[Clause]) -> bool:
    """Say whether a sentence after the show ends in a question mark, as "Keep 2-2-3-4?" does."""
    last = sentence[-1]
    rest_of_line = last.source[last.tokens[-1].end :]
    return context.section is Section.SHOW and bool(re.match(r"[\w ]*\w\?|\?", rest_of_line))


def _is_question(clause: Clause) -> bool:
    """Say whether a clause is in a sentence such as "Was 9 K the right throw?"."""
    start = clause.tokens[0].start
    return any(found.start() <= start < found.end() for found in _QUESTION.finditer(clause.source))
