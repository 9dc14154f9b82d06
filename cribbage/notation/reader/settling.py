"""Works out what follows from the notes of a deal, and makes a `WrittenDeal` of them.

A hand and its discard give the keep, the play gives the keep of an unknown hand, and the crib
gives the other discard. A card's suit is taken from wherever it was written.

The notes are all that the text has said of one deal. A step is one event of its play, and a reading
is one way to give each card of the play to a seat. With `has_every_go`, the text promises that no
go is left out. Words that are `passed_over` are listed for the user as unread. Lists of cards may
be partial: `combined` merges two, counting a card in both once, and `remainder` takes the second
from the first.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import partial_cards
from cribbage.notation.partial_cards import combined, labels, remainder, with_suits_from
from cribbage.notation.reader.deal_notes import DealNotes, Doubt, HandNotes, NotedClaim
from cribbage.notation.reader.play_search import PlaySearch, Reading, followable
from cribbage.notation.reader.play_steps import Played, Step, likeliest
from cribbage.notation.reading import RANK_NAMES
from cribbage.notation.written_game import (
    CRIB,
    Excerpt,
    Holding,
    WrittenClaim,
    WrittenDeal,
    WrittenPlay,
    at_line,
)
from cribbage.rules.cards import JACK, SUITLESS, Card, Cards, could_be
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import HAND_SIZE, show_points
from cribbage.rules.seats import side_of


def follow_play(notes: DealNotes, has_every_go: bool) -> Reading:
    """Return the one reading of a deal's play, and add to the notes what that shows.

    If no dealer is given, the play may show who dealt. If the play fits only once some numbers are
    ignored, each is noted as a doubt, to be refused unless the play is whole.
    """
    with at_line(notes.line):
        _infer_cards(notes)
    dealer = notes.likely_dealer
    dealers: Sequence[int] = range(len(notes.hands))
    if dealer is not None:
        dealers = [dealer]
        notes.steps = _in_turn(notes.steps, dealer, len(notes.hands))
    elif not followable(notes.steps):
        # With no play to show who dealt, the last seat stands in as the dealer.
        return PlaySearch(notes, dealers[-1:]).only_reading(has_every_go)
    try:
        reading = PlaySearch(notes, dealers).only_reading(has_every_go)
    except Illegal as refusal:
        try:
            reading = PlaySearch(notes, dealers, is_lenient=True).only_reading(has_every_go)
        except (Illegal, Unreadable):
            raise refusal from None
        for number in reading.passed_over:
            # Leave out the "Line 3: " at the start of the message.
            cause = str(refusal).partition(": ")[2]
            notes.doubts.append(Doubt(Excerpt(number.line, str(number.value)), cause))
    if dealer is None and reading.plays:
        notes.dealer = reading.dealer
    return reading


def _in_turn(steps: list[Step], dealer: int, player_count: int) -> list[Step]:
    """If a play lists each seat's four cards together, return them in the order of their turns."""
    by_seat = [
        [step for step in steps if isinstance(step, Played) and step.seat == seat]
        for seat in range(player_count)
    ]
    seat_of_each_block = [
        seat for seat, _ in groupby(getattr(step, "seat", None) for step in steps)
    ]
    if len(seat_of_each_block) != player_count or any(len(own) != HAND_SIZE for own in by_seat):
        return steps
    pegging = Pegging([[step.card for step in own] for own in by_seat], dealer)
    in_turn: list[Step] = []
    while (seat := pegging.turn) is not None:
        step = by_seat[seat].pop(0)
        with at_line(step.line):
            pegging.play(seat, step.card)
        in_turn.append(step)
    return in_turn


def is_play_whole(notes: DealNotes, in_every_reading: bool = False) -> bool:
    """Say whether the steps so far have every card of the play, in some reading or in all."""
    in_how_many = all if in_every_reading else any
    dealers = range(len(notes.hands)) if notes.dealer is None else [notes.dealer]
    with suppress(Illegal):
        readings = PlaySearch(notes, dealers, is_lenient=True).readings(has_every_go=False)
        return in_how_many(reading.is_whole for reading in readings)
    return False


def played_cards(notes: DealNotes) -> Cards:
    """Return the cards that have been played, in the longest reading, or none if there is none."""
    with suppress(Illegal):
        search = PlaySearch(notes, range(len(notes.hands)), is_lenient=True)
        reading = max(search.readings(has_every_go=False), key=lambda each: len(each.plays))
        return tuple(card for _, card in reading.plays)
    return ()


def settle(
    notes: DealNotes, reading: Reading, has_every_go: bool, passed_over: list[Excerpt]
) -> WrittenDeal:
    """Return the deal that the notes and their play make, and add to what is `passed_over`."""
    for seat, hand in enumerate(notes.hands):
        hand.kept = notes.kept(seat, reading.plays)
    with at_line(notes.line):
        _infer_cards(notes)
        for hand in notes.hands:
            _check_suits_are_settled(hand)
        starter = _starter(notes)
        scores = _scores(notes)
    deal = WrittenDeal(
        line=notes.line,
        dealer=reading.dealer,
        is_dealer_known=notes.likely_dealer is not None,
        scores=scores,
        hands=[_holding(hand) for hand in notes.hands],
        crib_extras=_crib_extras(notes),
        starter=starter,
        play=WrittenPlay(_plays(notes, reading), reading.followed.lowest_values, has_every_go),
        claims={},
        pegged=_pegging_totals(notes, reading, passed_over),
        uncounted=notes.uncounted,
        passing_scores=notes.passing_scores,
        forgotten=notes.forgotten,
    )
    passed_over += _cards_not_followed(notes.steps)
    deal.claims = _claims(deal, notes.claims, passed_over)
    return deal


# Cards that follow from others.


def _infer_cards(notes: DealNotes) -> None:
    """Fill in each keep and discard that follows from the other cards."""
    for hand in notes.hands:
        _split_hand(hand, notes)
    _share_out_crib(notes)
    # A discard that the crib has shown may now give a keep.
    for hand in notes.hands:
        _split_hand(hand, notes)
    notes.check_deck()


def _split_hand(hand: HandNotes, notes: DealNotes) -> None:
    """Work out the keep from the whole hand and its discard, or the discard from the keep."""
    cards = hand.cards
    if len(cards) > notes.dealt_size:
        raise Illegal(
            f"A hand has {notes.dealt_size} cards, but this one would be {labels(cards)}."
        )
    if len(cards) < notes.dealt_size or not hand.dealt:
        return
    # A card written with no suit takes it from the whole hand, but not from a card that is known to
    # have gone the other way.
    suited_discards = tuple(card for card in hand.thrown if card.suit)
    hand.kept = with_suits_from(hand.kept, remainder(cards, suited_discards))
    suited_keep = tuple(card for card in hand.kept if card.suit)
    hand.thrown = with_suits_from(hand.thrown, remainder(cards, suited_keep))
    if len(hand.thrown) == notes.discard_size:
        hand.kept = combined(hand.kept, remainder(cards, hand.thrown))
    if len(hand.kept) == HAND_SIZE:
        hand.thrown = combined(hand.thrown, remainder(cards, hand.kept))


def _share_out_crib(notes: DealNotes) -> None:
    """Give the crib's cards to the seats that threw them, wherever only one seat can have."""
    if len(notes.crib) < HAND_SIZE:
        return
    for hand in notes.hands:
        others = tuple(card for other in notes.hands if other is not hand for card in other.thrown)
        unclaimed = remainder(notes.crib, others + notes.deck_card)
        hand.thrown = with_suits_from(hand.thrown, unclaimed)
        # If just a discard's worth of a whole hand's spare cards is in the crib, it threw those.
        if len(hand.cards) == notes.dealt_size and len(hand.thrown) < notes.discard_size:
            spare = remainder(hand.cards, hand.kept)
            in_both = remainder(spare, remainder(combined(spare, unclaimed), unclaimed))
            if partial_cards.shared_count(spare, unclaimed) == notes.discard_size:
                hand.thrown = combined(hand.thrown, in_both)
    # If only one seat's discard is still unknown, the rest of the crib is that discard.
    extras = _crib_extras(notes)
    lacking = [hand for hand in notes.hands if len(hand.thrown) < notes.discard_size]
    if len(lacking) == 1:
        (hand,) = lacking
        unclaimed = remainder(extras, notes.deck_card)
        if len(hand.thrown + unclaimed) == notes.discard_size:
            notes.add_discard(notes.hands.index(hand), hand.thrown + unclaimed)


def _crib_extras(notes: DealNotes) -> Cards:
    """Return the crib's cards that no seat is known to have thrown."""
    thrown = tuple(card for hand in notes.hands for card in hand.thrown)
    return remainder(combined(notes.crib, thrown + notes.deck_card), thrown)


def _check_suits_are_settled(hand: HandNotes) -> None:
    """Refuse a hand in which either of two cards was thrown, if that affects nobs or a flush.

    That happens when a hand with JH and JS is said only to have thrown "J".
    """
    if len(hand.kept) < HAND_SIZE:
        return
    suit_counts = Counter(card.suit for card in hand.dealt)
    # The "J" is noted without a suit, so neither JH nor JS is found among the kept or the thrown.
    unplaced = [card for card in hand.dealt if card.suit and card not in hand.kept + hand.thrown]
    for card in unplaced:
        # Keeping this card would make a flush if the other three share its suit.
        others_suits = {each.suit for each in hand.kept if each.rank != card.rank}
        may_make_flush = suit_counts[card.suit] >= HAND_SIZE and others_suits == {card.suit}
        if card.rank == JACK or may_make_flush:
            alike = " or the ".join(each.label for each in unplaced if each.rank == card.rank)
            raise Unreadable(
                f"The {RANK_NAMES[card.rank]} that was thrown could be the {alike}. Give its suit."
            )


def _holding(hand: HandNotes) -> Holding:
    return Holding(hand.kept, hand.thrown, remainder(hand.cards, hand.kept + hand.thrown))


def _plays(notes: DealNotes, reading: Reading) -> tuple[tuple[int, Card], ...]:
    """Return each play with the very card that its seat kept, suit and all."""
    held = [list(hand.kept) for hand in notes.hands]
    # Cards that are written with suits are set aside first, so that no other takes their place.
    for seat, card in reading.plays:
        if card.suit:
            held[seat].remove(card)
    plays = []
    for seat, card in reading.plays:
        if card.suit:
            plays.append((seat, card))
        else:
            meant = next(each for each in held[seat] if could_be(card, each))
            held[seat].remove(meant)
            plays.append((seat, meant))
    return tuple(plays)


def _cards_not_followed(steps: list[Step]) -> list[Excerpt]:
    """Return the cards that are played after one that is not known, with the line of the first."""
    rest = map(likeliest, steps[len(followable(steps)) :])
    played = [step for step in rest if isinstance(step, Played)]
    return [Excerpt(played[0].line, labels(tuple(step.card for step in played)))] if played else []


def _starter(notes: DealNotes) -> Card | None:
    """Return the starter, which is a jack if his heels are mentioned."""
    if not notes.has_heels:
        return notes.starter
    if notes.starter and notes.starter.rank != JACK:
        raise Illegal(f"His heels need a jack, but the starter is {notes.starter.label}.")
    notes.add_starter(SUITLESS[JACK])
    return notes.starter


# Scores and claims.


def _scores(notes: DealNotes) -> tuple[int, ...] | None:
    """Return the scores by seat, if any is given. A partner's may be left out."""
    if not notes.scores:
        return None
    players = len(notes.hands)
    by_side = {side_of(seat, players): score for seat, score in notes.scores.items()}
    scores = []
    for seat in range(players):
        score = notes.scores.get(seat, by_side.get(side_of(seat, players)))
        if score is None:
            whose = notes.players.whose(seat)
            raise Unreadable(f"This deal lacks {whose} score. Give all, as in Ann 92, Dave 96.")
        scores.append(score)
    return tuple(scores)


def _pegging_totals(
    notes: DealNotes, reading: Reading, passed_over: list[Excerpt]
) -> dict[int, int]:
    """Return what each seat is said to have pegged, unless the play is given and so shows that."""
    totals = {seat: noted.claim.points for seat, noted in notes.pegged.items()}
    if not reading.plays:
        return totals
    for seat, points in totals.items():
        if points != reading.pegged()[seat]:
            passed_over.append(notes.pegged[seat].source)
    return {}


def _claims(
    deal: WrittenDeal, noted: dict[int, list[NotedClaim]], passed_over: list[Excerpt]
) -> dict[int, WrittenClaim]:
    """Return the count of each hand, from the numbers that may be it. The rest are passed over."""
    claims = {}
    for owner, candidates in noted.items():
        chosen = _likeliest_claim(deal, owner, candidates)
        if chosen:
            claims[owner] = chosen
        passed_over += [each.source for each in candidates if each.claim != chosen]
    return claims


def _likeliest_claim(
    deal: WrittenDeal, owner: int, candidates: list[NotedClaim]
) -> WrittenClaim | None:
    """Return the number that the cards bear out, or else the first that is surely the count.

    With no cards to go by, a number that is the only one will also do.
    """
    sure = [each.claim for each in candidates if each.is_sure]
    cards = deal.cards_shown_by(owner)
    if not (deal.starter and cards):
        only = [candidates[0].claim] if len(candidates) == 1 else []
        return next(iter(sure or only), None)
    points = show_points(cards, deal.starter, crib=owner == CRIB)
    right = [each.claim for each in candidates if each.claim.points == points]
    return next(iter(right or sure), None)
