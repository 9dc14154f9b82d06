"""Decides which clauses belong to the play, and adds their steps to the deal's notes.

A turn is a clause with one person and one card, such as "Dave 8" or "I played the queen".

A clause is a few words with at most one list of values, which are cards or numbers. Its `before`
has the words before that list, and `card_count` says how many cards the list could be. A sure card,
such as K or 5H, cannot be a number. A step is one event of the play, and a call is a word such as
"go" or "last card". The context's `heading` has the key words of a label such as "Play:". A deal is
closed once every side's score has followed its cards. The standard form is the strict one that this
program writes.
"""

from itertools import islice, takewhile

from cribbage.errors import Unreadable
from cribbage.notation.reader import settling
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import Context, Section
from cribbage.notation.reader.play_wording import CALLS, steps_of
from cribbage.notation.reader.vocabulary import Kind
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT

_MOST_STEPS = 200
"""A play for four, with a count and points after every card, takes far fewer."""
_CLAUSES_LOOKED_AHEAD = 12
_PLAYING = (Kind.PLAY, Kind.PLAYED, Kind.LED)
_OTHER_TOPICS = (
    Kind.HAND, Kind.CRIB, Kind.KEEP, Kind.CUT, Kind.SHOW, Kind.CLAIM, Kind.MUGGINS, Kind.DEAL,
    Kind.HEELS,
)  # fmt: skip
_LATER_TOPICS = {Kind.GAME, Kind.SCORE, Kind.MIDWAY, Kind.NEED, Kind.SHOW, Kind.HAND, Kind.CRIB}
"""One of these words, in a clause or its heading, takes the text away from the play."""


def is_of_play(context: Context, clause: Clause) -> bool:
    """Say whether a clause starts the play or goes on with it."""
    if context.section is Section.PLAY:
        return _goes_on_with_play(context, clause)
    return _starts_play(context, clause)


def read(context: Context, clause: Clause) -> None:
    """Add the steps of a clause to the play of its deal."""
    if context.is_closed and (clause.has(Kind.PLAY) or Kind.PLAY in context.heading):
        context.next_deal(clause.line)
    if len(context.notes.steps) > _MOST_STEPS:
        raise Unreadable("The play of this deal is too long. Start each deal with its scores.")
    if clause.card_count:
        context.go_on_with_deal()
    context.section = Section.PLAY
    context.subject = None
    context.heading = set()
    context.last_play_clause = clause
    context.notes.steps += steps_of(context, clause)


# The first clause of the play.


def _starts_play(context: Context, clause: Clause) -> bool:
    """Say whether a clause has the first card of the play."""
    notes = context.notes
    is_labelled = has(clause.before, Kind.PLAY) or Kind.PLAY in context.heading
    has_cards = clause.card_count or (is_labelled and any(value.cards for value in clause.values))
    if not has_cards or clause.has(*_OTHER_TOPICS):
        return False
    if notes.steps and not context.is_closed:  # Something has interrupted the play.
        is_playing = is_labelled or has(clause.before, *_PLAYING)
        return is_playing and not settling.is_play_whole(notes)
    if has(clause.before, Kind.PLAY):
        # "In the play I pegged 5" gives a total, and no card.
        return clause.has_sure_card or not clause.has(Kind.PEGGED, Kind.SCORED, Kind.HAVE)
    if is_labelled and (notes.has_cards or context.roster.standard_line):
        return not _are_pegging_totals(context, clause)
    if not notes.has_cards or notes.steps:
        return False
    if clause.has(Kind.LED, Kind.PLAYED):
        # Before the cut, "Dave led 8-4" gives the scores, and "I went with 9-K" the discard.
        is_one_lead = clause.has(Kind.LED) and clause.card_count == 1
        ahead = islice(clause.onwards(), _CLAUSES_LOOKED_AHEAD)
        is_before_cut = not notes.starter and any(each.has(Kind.CUT) for each in ahead)
        return is_one_lead or not is_before_cut
    return _can_only_be_play(context, clause)


def _play_ahead(clause: Clause) -> list[Clause]:
    """Return this clause and the next few, up to the first that is about something else."""
    ahead = islice(clause.onwards(), _CLAUSES_LOOKED_AHEAD)
    return list(takewhile(lambda each: not each.has(*_OTHER_TOPICS, *_LATER_TOPICS), ahead))


def _are_pegging_totals(context: Context, clause: Clause) -> bool:
    """Say whether "Pegging: me 3, Dave 2" gives totals, since the show comes straight after."""
    players = len(context.players.names)
    ahead = list(islice(clause.onwards(), players + 1))
    if len(ahead) <= players:
        return False
    *totals, following = ahead
    are_bare = all(each.people and each.numbers and not each.has(*_PLAYING) for each in totals)
    is_show_next = following.has(Kind.HAND, Kind.CRIB, Kind.SHOW, Kind.SCORED, Kind.HAVE)
    return are_bare and is_show_next and all(len(each.values) == 1 for each in totals)


def _can_only_be_play(context: Context, clause: Clause) -> bool:
    """Say whether a list with no word to say what it is must start the play.

    With a name, it must look like a turn: a sure card after the cut, or one of many turns. With
    none, it must follow the writer's hand and the cut, and have too many cards, or calls, to be a
    hand.
    """
    notes = context.notes
    other_words = {Kind.HAVE, Kind.THROW, Kind.GIVE, Kind.STRANGE, Kind.POINTS, Kind.SCORED}
    if clause.kinds & other_words or context.heading & {Kind.THROW, Kind.CUT, *_LATER_TOPICS}:
        return False
    ahead = _play_ahead(clause)
    starts_a_sentence_or_list = not clause.earlier or Kind.COLON in clause.marks_before
    if clause.people:
        turns = [each for each in ahead if each.people and each.card_count]
        has_calls = any(each.has(*CALLS, *_PLAYING) for each in ahead)
        is_card = clause.has_sure_card and bool(notes.starter) and context.is_for_two
        is_one_of_many = len(turns) > len(notes.hands) or (len(turns) > 1 and has_calls)
        return (
            clause.card_count < HAND_SIZE
            and (is_card or is_one_of_many)
            and starts_a_sentence_or_list
        )
    if (
        not notes.starter
        or not starts_a_sentence_or_list
        or not notes.hands[context.players.writer].cards
    ):
        return False
    if clause.card_count in (HAND_SIZE, notes.dealt_size):
        is_own_hand = notes.fits_hand(context.players.writer, clause.cards)
        has_more = clause.has(*CALLS) or any(
            each.has(*CALLS) or each.values for each in clause.later
        )
        return has_more and not is_own_hand
    cards_ahead = sum(each.card_count for each in ahead if not each.has(Kind.STRANGE))
    has_calls = any(each.has(*CALLS, Kind.COMBINATION) for each in clause.sentence)
    return cards_ahead > HAND_SIZE or (cards_ahead > 1 and has_calls)


# The later clauses.


def _goes_on_with_play(context: Context, clause: Clause) -> bool:
    """Say whether a clause that follows part of the play is more of it.

    A card after a verb such as "played" is, and so is a call. Scores, a discard and words about the
    show are not. Other lists are, until every card has been played.
    """
    notes = context.notes
    plays_a_card = has(clause.before, *_PLAYING) and clause.card_count > 0
    if plays_a_card and not clause.has(Kind.SCORED, Kind.PEGGED):
        return True
    is_score = max(clause.numbers, default=0) > MAX_COUNT and not clause.has_sure_card
    if clause.has(*_OTHER_TOPICS) or (is_score and not clause.source.lower().startswith("play:")):
        return False
    # On a "Play:" line a high number may be cards run together, as 48 is, but 41 is not.
    if is_score and not all(value.cards for value in clause.values):
        return False
    if clause.has(*CALLS):
        return True
    if any(value.word_before == "by" for value in clause.values) and not clause.has_sure_card:
        return False  # As in "I lost by 6".
    is_discard = clause.has(Kind.THROW) and clause.card_count == notes.discard_size > 1
    is_under_totals = bool(context.heading & {Kind.PEGGED, Kind.PLAY})
    if is_discard or is_under_totals or (clause.kinds | context.heading) & _LATER_TOPICS:
        return False
    if clause.people and clause.card_count >= HAND_SIZE:
        return _lists_another_seats_play(context, clause)
    if not clause.values:
        is_heading = clause.has(Kind.PLAY, Kind.PEGGED, Kind.NOTHING)
        return not (is_heading and settling.is_play_whole(notes))
    if clause.is_standard:  # It has each name and a number, just as a line of scores does.
        if clause.sentence_has(Kind.DEALS) or not notes.has_named_turns:
            return False
    elif _says_more_of_last_card(context, clause):
        return True
    # What looks like one more turn is one, unless every card has surely been played.
    has_count = any(later.numbers and not later.people for later in clause.later[:1])
    is_turn = clause.card_count == 1 and (clause.has_sure_card or has_count)
    return not settling.is_play_whole(notes, in_every_reading=is_turn)


def _lists_another_seats_play(context: Context, clause: Clause) -> bool:
    """Say whether a seat's four cards follow another's, in a play that is listed seat by seat."""
    last = context.last_play_clause
    is_by_seat = last is not None and bool(last.people) and last.card_count == HAND_SIZE
    return is_by_seat and len(context.notes.steps) < HAND_SIZE * len(context.players.names)


def _says_more_of_last_card(context: Context, clause: Clause) -> bool:
    """Say whether a clause with values is part of the play even if every card has been played.

    It is if it may give the last card's count or points, as "for 2" does in "I played the 7, for
    2". So is a bare list of cards.
    """
    if clause.has(Kind.HAVE) and not clause.sentence_has(*CALLS):
        return False
    if clause.numbers == [GO] or (clause.card_count > 1 and not clause.people):
        return True
    if any(later.has(*CALLS) for later in clause.later) and not clause.has(Kind.PEGGED):
        return True
    last = context.last_play_clause
    is_same_sentence = last is not None and last.sentence is clause.sentence
    gives_a_score = bool(clause.people) and has(clause.before[-1:], Kind.ON, Kind.TO)
    return is_same_sentence and not gives_a_score
