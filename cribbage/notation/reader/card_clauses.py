"""Reads a clause that has cards and is no part of the play: a hand, a discard, the cut or the crib.

How many cards there are says most of what they are. Its topics, which are key words such as "kept"
or "cut" in the clause or in its heading, say the rest.

A clause is a few words with at most one list of values, which are cards or numbers, as in "I threw
9 K". Its `before` and `after` are the tokens (words and marks) on either side of that list, and
`earlier` has the clauses before it in its sentence. The context has the `notes` of the deal so far,
the key words of any `heading` such as "Discards:", and the `subject`: the seat, or `CRIB`, that was
last spoken of. The writer is the text's "I". The standard form is the strict one that this program
writes, and `standard_line` is 0 unless the whole text is in it.
"""

from cribbage.errors import Unreadable
from cribbage.notation.partial_cards import includes, labels, remainder
from cribbage.notation.reader import settling
from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.context import Context, Section
from cribbage.notation.reader.deal_notes import Doubt
from cribbage.notation.reader.vocabulary import LIST_MARKS, Kind
from cribbage.notation.written_game import CRIB
from cribbage.rules.cards import SUITLESS, Card, Cards, could_be
from cribbage.rules.scoring import HAND_SIZE

_THROWING = {Kind.THROW, Kind.GIVE, Kind.PUT}
TOPICS = {*_THROWING, Kind.DEAL, Kind.HAND, Kind.HAVE, Kind.KEEP, Kind.CRIB, Kind.CUT}
_ACE = SUITLESS[0]

CardList = list[Card | None]
"""Cards as they are listed, with None for each that is written as a question mark."""


def is_about_cards(context: Context, clause: Clause) -> bool:
    """Say whether a clause's list is of cards, and not of numbers."""
    if clause.has_sure_card:
        return True
    values = clause.values
    topics = _topics(context, clause)
    is_thrown = bool(topics & {Kind.THROW, Kind.PUT}) or _is_bracketed_discard(context, clause)
    if not all(token.could_be_card for token in values):
        is_run_together = len(values) == 1 and len(values[0].cards) == 2  # As in "threw 78".
        return is_thrown and is_run_together and context.is_for_two
    # Three numbers before any cards may be the scores at a table of three.
    if len(values) > 2:
        return len(values) >= HAND_SIZE or context.notes.has_cards
    if len(values) == 2:
        # In "he had 8 and 4 in the crib", they are points.
        is_in_crib = Kind.CRIB in topics and (
            Kind.GIVE in topics or not has(clause.after, Kind.CRIB)
        )
        is_before_play = context.section is Section.HANDS and context.notes.has_cards
        return is_thrown or is_in_crib or (is_before_play and bool(topics - {Kind.HAVE}))
    return _is_one_card(context, clause, topics, is_thrown)


def _is_one_card(context: Context, clause: Clause, topics: set[Kind], is_thrown: bool) -> bool:
    """Say whether a lone value such as 7 is a card: the starter, a discard or the crib's own."""
    if Kind.CUT in topics:
        # Once the starter is known, the 2 of "the cut gave me 2" is points.
        gives_points = clause.has(Kind.FOR, Kind.GIVE, Kind.SCORED, Kind.PEGGED)
        return not (context.notes.starter and gives_points)
    is_before_play = context.section is Section.HANDS
    if Kind.CRIB in topics and len(context.players.names) == 3:
        # In the standard form this line is the crib's own card, wherever it stands.
        is_labelled = context.roster.standard_line and clause.source.lower().startswith("crib:")
        return is_before_play or bool(is_labelled)
    return is_thrown and is_before_play


def read(context: Context, clause: Clause) -> None:
    """Add the cards of a clause to the notes of their deal."""
    topics = _topics(context, clause)
    cards = _without_starter(context, _best_reading(context, clause, topics))
    is_only_cut = topics - {Kind.HAVE, Kind.GIVE} == {Kind.CUT} and not clause.people
    if Kind.CUT in topics and len(cards) == 1:
        _read_starter(context, clause, cards[0])
    elif is_only_cut:
        _pass_over_or_refuse(context, clause, cards, f"The cut is one card, not {len(cards)}.")
    elif len(cards) == HAND_SIZE and Kind.CRIB in topics and not topics & {Kind.KEEP, Kind.HAND}:
        context.notes.add_crib(_known(cards))
        context.subject = CRIB
    elif len(cards) >= HAND_SIZE:
        _read_hand(context, clause, cards, topics)
    elif topics & {*_THROWING, Kind.CRIB} or _is_bracketed_discard(context, clause):
        _read_discard(context, clause, cards, topics)
    elif _can_only_be_discard(context, clause, cards):
        _read_discard(context, clause, cards, {Kind.THROW})
    elif cards == [None] and clause.people and clause.has(Kind.COLON):  # As in "Dave: ?".
        _read_hand(context, clause, [None] * HAND_SIZE, topics)
    else:
        _pass_over_or_refuse(context, clause, cards, _how_to_write_a_hand(context, cards))
    # A heading such as "Discards:" goes on to govern each player's list, but others are used up.
    is_one_of_several = bool(clause.people) and not clause.kinds & TOPICS
    context.heading -= {Kind.CUT} if is_one_of_several else TOPICS
    if clause.has(Kind.COLON) and any(token.is_person for token in clause.after):
        context.heading = topics  # As in "Discards: 9 K (mine); 2 10 (his)".


def _topics(context: Context, clause: Clause) -> set[Kind]:
    """Return the key words that govern a clause's list: its own, or else those before it.

    A clause that has none, or only a vague verb such as "had" or "put", borrows them from earlier
    in its sentence or from its heading.
    """
    own = clause.kinds & TOPICS
    if not own <= {Kind.HAVE, Kind.PUT}:
        return own
    names_a_hand = bool(clause.people) and clause.card_count != context.notes.discard_size
    for earlier in clause.earlier[-1:]:
        is_alike = earlier.card_count == clause.card_count and earlier.people and clause.people
        if is_alike and not own and earlier.kinds & TOPICS:  # As in "I threw 9 K, Dave 2 10".
            return earlier.kinds & TOPICS
    follows_crib = context.subject == CRIB and any(each.has(Kind.CRIB) for each in clause.earlier)
    if follows_crib and not names_a_hand:  # As in "4 in the crib (9 K 2 10)".
        return own | {Kind.CRIB}
    from_heading = context.heading & TOPICS
    if names_a_hand:
        from_heading -= {Kind.CRIB}
    return own | from_heading


def _how_to_write_a_hand(context: Context, cards: CardList) -> str:
    return (
        f"A hand is 4 cards, or all {context.notes.dealt_size}, not {len(cards)}. Write ? for a "
        "card that is not known, or say that these were thrown, cut or played."
    )


def _known(cards: CardList) -> Cards:
    return tuple(card for card in cards if card)


def _best_reading(context: Context, clause: Clause, topics: set[Kind]) -> CardList:
    """Return a clause's cards, with "a" as an ace or an article, whichever makes a fitting list.

    "A 4 5 6" may be four cards or three. Return the first reading that is as long as a hand, or as
    a discard or a cut if the topics allow one. If none is, return the cards as they were first
    taken.
    """
    notes = context.notes
    fitting_sizes = {HAND_SIZE, notes.dealt_size}
    if topics & {*_THROWING, Kind.CRIB} or clause.is_bracketed:
        fitting_sizes.add(notes.discard_size)
    if Kind.CUT in topics:
        fitting_sizes.add(1)
    as_first_taken: CardList = []
    with_aces: CardList = []
    without_aces: CardList = []
    for token in clause.values:
        cards: CardList = [*token.cards] or [None]
        as_first_taken += cards
        with_aces += [_ACE, *cards] if token.may_follow_ace else cards
        without_aces += [] if token.may_be_article else cards
    readings = [as_first_taken, without_aces]
    is_given_to_someone = Kind.GIVE in topics and len(clause.values) == 1  # "Gave him a 5".
    has_one_more = len(with_aces) == len(as_first_taken) + 1
    if has_one_more and not (is_given_to_someone or clause.has(Kind.COMMA, Kind.AND)):
        readings.insert(1, with_aces)  # "A 4, 5 and 6" is likelier to lack a card than hold an ace.
    first = clause.values[0]
    if len(as_first_taken) == 1 and first.text.endswith("s") and first.word_before in ("the", "my"):
        readings.append([SUITLESS[first.cards[0].rank]] * 2)  # As in "I threw the 8s".
    after_plural = as_first_taken[len(first.cards) :]
    sums_up_the_rest = first.is_plural and includes(_known(after_plural), first.cards)
    if sums_up_the_rest and len(as_first_taken) > notes.dealt_size:
        readings.append(after_plural)  # As in "three 7s, 7H 7D 7C 8S 5H 4H".
    return next((reading for reading in readings if len(reading) in fitting_sizes), as_first_taken)


def _without_starter(context: Context, cards: CardList) -> CardList:
    """Drop the starter from the end of a hand or crib that is shown with it."""
    starter = context.notes.starter
    *others, last = cards
    may_be_whole_hand = len(cards) == context.notes.dealt_size and context.section is Section.HANDS
    ends_in_starter = starter and last and could_be(last, starter)
    if len(others) == HAND_SIZE and ends_in_starter and not may_be_whole_hand:
        return others
    return cards


def _is_bracketed_discard(context: Context, clause: Clause) -> bool:
    """Say whether a clause is the end of "4H 5S 6D QC (9D KS)" or of "4 5 6 Q / 9 K"."""
    follows_hand = any(earlier.card_count >= HAND_SIZE for earlier in clause.earlier[-1:])
    is_only_a_list = all(token.is_value or token.kind in LIST_MARKS for token in clause.tokens)
    # Once the play has begun, the 8 of "4 5 6 Q (8)" may be what the hand counted.
    may_be_points = (
        context.section is not Section.HANDS and len(clause.values) == len(clause.numbers) == 1
    )
    is_set_apart = clause.is_bracketed or (
        bool({Kind.DASH, Kind.BAR} & set(clause.marks_before)) and clause.card_count > 1
    )
    is_of_hand = is_set_apart and follows_hand and context.subject != CRIB
    return is_of_hand and is_only_a_list and not may_be_points


def _named_seat(context: Context, clause: Clause, is_hand: bool) -> int | None:
    """Return whose hand or discard a clause lists, if it names anyone.

    A person after the verb owns the hand in "gave me 4 5 6 9 Q K", but not the discard in
    "gave her 9 K".
    """
    verb = next((token for token in reversed(clause.before) if token.kind in TOPICS), None)
    people = [token for token in clause.before if token.is_person]
    before_verb = [person for person in people if not verb or person.start <= verb.start]
    after_verb = [person for person in people if person not in before_verb]
    just_after_list = [token for token in clause.after[:1] if token.is_person]
    if verb and is_hand and verb.kind in (Kind.GIVE, Kind.DEAL):
        # Whoever is given the hand comes last, and so is the first candidate.
        before_verb += after_verb
    elif verb and verb.kind in _THROWING and not verb.text.lower().startswith("discard"):
        # "Threw my 9 and K" names the thrower, but "threw him 9 K" does not.
        after_verb = [person for person in after_verb if person.text.lower() == "my"]
    candidates = [*reversed(before_verb), *after_verb, *just_after_list]
    return context.seat_of(candidates[0]) if candidates else None


# Hands.


def _read_hand(context: Context, clause: Clause, cards: CardList, topics: set[Kind]) -> None:
    """Read a keep or a whole hand, which may have its discard run on after it."""
    size = context.notes.discard_size
    hand_sizes = (HAND_SIZE, context.notes.dealt_size)
    thrown: CardList = []
    if has(clause.after, Kind.CRIB, *_THROWING) and len(cards) - size in hand_sizes:
        thrown = cards[-size:]
        cards = cards[:-size]
    is_kept = Kind.KEEP in topics and not topics & {Kind.HAVE, Kind.DEAL}
    if len(cards) not in hand_sizes or (is_kept and len(cards) > HAND_SIZE):
        raise Unreadable(_how_to_write_a_hand(context, cards))
    if Kind.THROW in topics and not (thrown or topics & {Kind.KEEP, Kind.HAVE, Kind.HAND}):
        raise Unreadable(f"A discard is {size} of the cards, not {len(cards)}.")
    seat = _holder(context, clause, _known(cards))
    if _starts_next_deal(context, clause, seat, cards):
        heading = context.heading & TOPICS
        context.next_deal(clause.line)
        context.heading = heading
        seat = _holder(context, clause, _known(cards))
    notes = context.notes
    notes.add_hand(seat, _known(cards), is_whole=len(cards) > HAND_SIZE)
    notes.add_discard(seat, _known(thrown))
    if not _known(cards) and seat == context.players.writer:
        notes.forgotten.add("hand")
    context.subject = seat


def _holder(context: Context, clause: Clause, cards: Cards) -> int:
    """Return whose hand a list is. If it names nobody, it is the last player's or the writer's.

    Refuse "Dave dealt" before the cards while the writer has none, since they could be either
    player's.
    """
    named = _named_seat(context, clause, is_hand=True)
    writer = context.players.writer
    if named is not None:
        is_after_dealt = clause.before[-1].text.lower() == "dealt" if clause.before else False
        if is_after_dealt and named != writer and not context.notes.hands[writer].cards:
            name = context.players.name(named)
            raise Unreadable(
                f"Those could be the cards that {name} held, or the cards that you were given. "
                f'Write "{name} was dealt", or "{name} dealt me".'
            )
        return named
    subject = context.subject
    if subject is None or subject == CRIB:
        return writer
    is_same_subject = clause.earlier or context.notes.fits_hand(subject, cards)
    return subject if is_same_subject else writer


def _starts_next_deal(context: Context, clause: Clause, seat: int, cards: CardList) -> bool:
    """Say whether a hand belongs to a new deal, and is not this deal's hand given again.

    A deal `is_closed` once every side's score has followed its cards. A hand `fits` if it agrees
    with what is already noted of that seat's cards.
    """
    notes = context.notes
    hand = notes.hands[seat]
    known = _known(cards)
    fits = notes.fits_hand(seat, known)
    is_repeated = fits and bool(known) and includes(hand.cards, known)
    is_under_show = context.heading & {Kind.SHOW, Kind.HAND}
    if clause.is_standard and context.roster.standard_line and not is_under_show:
        return context.is_closed or (bool(hand.cards) and not is_repeated)
    if context.is_closed:
        was_played = len(known) == HAND_SIZE and includes(settling.played_cards(notes), known)
        return not (is_repeated or (fits and was_played))
    # Four cards that do not fit are likelier to be a slip in a hand given again at the show.
    looks_newly_dealt = len(cards) > HAND_SIZE or (clause.is_standard and len(clause.sentence) > 1)
    # With no play before it and no word for a hand, the list may be the play.
    is_called_a_hand = clause.is_standard or (not clause.earlier and bool(clause.kinds & TOPICS))
    is_deal_over = bool(notes.steps) or (is_called_a_hand and bool(notes.starter or hand.thrown))
    return looks_newly_dealt and not fits and is_deal_over


# The other cards.


def _can_only_be_discard(context: Context, clause: Clause, cards: CardList) -> bool:
    """Say whether cards are given as a player's after the play, yet were not played."""
    is_discard_sized = len(_known(cards)) == context.notes.discard_size > 1
    if not (is_discard_sized and clause.people and settling.is_play_whole(context.notes)):
        return False
    is_new = not includes(settling.played_cards(context.notes), _known(cards))
    return is_new and not context.notes.is_in_sight(_known(cards)) and clause.tokens[0].is_person


def _read_discard(context: Context, clause: Clause, cards: CardList, topics: set[Kind]) -> None:
    """Read the cards that one seat threw, or the crib's own card at a table of three.

    Cards that are too few or too many for a discard are passed over if they have been named before,
    and otherwise refused.
    """
    notes = context.notes
    known = _known(cards)
    named = _named_seat(context, clause, is_hand=False)
    # Otherwise the cards are only said to be in the crib, as in "Crib: 9 K".
    is_thrown = bool(topics & _THROWING) or Kind.CRIB not in topics or has(clause.after, Kind.CRIB)
    if len(cards) == len(known) == 1 and len(notes.hands) == 3 and named is None and not is_thrown:
        notes.add_deck_card(known[0])
    elif len(cards) == notes.discard_size or not known:
        seat = _thrower(context, clause, known, is_thrown) if named is None else named
        notes.add_discard(seat, known)
        if not known and seat == context.players.writer:
            notes.forgotten.add("discard")
        is_about_crib = context.section is Section.SHOW and not is_thrown
        context.subject = CRIB if is_about_crib else seat
    else:
        what = "A discard is" if is_thrown else "The crib is 4 cards, and a discard is"
        _pass_over_or_refuse(
            context, clause, cards, f"{what} {notes.discard_size}, not {len(cards)}."
        )


def _thrower(context: Context, clause: Clause, cards: Cards, is_thrown: bool) -> int:
    """Return who threw some cards, where the clause names nobody.

    A seat's spare cards are those known to be its own but not known to be kept. `is_thrown` is
    false if the cards are only said to be in the crib, as in "Crib: 9 K". Unless the spare cards
    settle it, the thrower is the subject, or else the writer.
    """
    hands = context.notes.hands
    writer = context.players.writer
    subject = writer if context.subject in (None, CRIB) else context.subject
    assert subject is not None
    if is_thrown and clause.earlier and context.subject == subject:
        return subject
    spare_cards = [remainder(hand.cards, hand.kept) for hand in hands]
    seats_with_these_spare = [
        seat for seat, spare in enumerate(spare_cards) if includes(spare, cards)
    ]
    seats_with_no_spare = [seat for seat, spare in enumerate(spare_cards) if not spare]
    if len(seats_with_these_spare) == 1:
        return seats_with_these_spare[0]
    if len(seats_with_no_spare) == 1 and not is_thrown:
        return seats_with_no_spare[0]
    if (
        subject != writer
        and hands[writer].cards
        and subject in seats_with_no_spare
        and writer in seats_with_no_spare
    ):
        whose = context.players.whose
        raise Unreadable(
            f"{labels(cards)} could be {whose(writer)} discard or {whose(subject)} discard. "
            "Say who threw them."
        )
    return subject


def _read_starter(context: Context, clause: Clause, card: Card | None) -> None:
    """Read the starter, which after closing scores is the next deal's unless it is the same."""
    starter = context.notes.starter
    is_recalled = card and starter and could_be(card, starter) and not clause.has(Kind.COLON)
    if context.is_closed and not is_recalled:
        context.next_deal(clause.line)
    if card:
        context.notes.add_starter(card)
    if context.section is Section.HANDS:
        context.subject = None


def _pass_over_or_refuse(context: Context, clause: Clause, cards: CardList, refusal: str) -> None:
    """Pass over cards that are only spoken of again, as in "the 5 helped". Refuse any others.

    `refusal` is the message to raise. Before the play it is kept as a doubt, to be raised only if
    the rest of the deal turns out to be incomplete.
    """
    notes = context.notes
    known = _known(cards)
    is_known = notes.is_in_sight(known) or includes(settling.played_cards(notes), known)
    is_label = has(clause.before, Kind.COLON) and context.section is not Section.SHOW
    if is_label or not is_known or context.roster.standard_line:
        raise Unreadable(refusal)
    if not notes.steps:
        # It may be the only word of a discard or of the play, so the play must show that it is not.
        notes.doubts.append(Doubt(clause.excerpt, refusal, may_be_starter=len(cards) == 1))
        return
    # Cards that only explain a count, as in "7 8 for 2", are not worth listing as passed over.
    has_numbers = any(each.numbers for each in clause.sentence)
    explains_a_count = context.section is Section.SHOW and has_numbers
    if not explains_a_count:
        context.pass_over(clause.excerpt)
