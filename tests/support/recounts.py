"""Recounts each principle's and aim's facts from the rules, card by card.

Each function has the name of what it checks, and shares no counting with `coach/reasons`.
"""

from itertools import permutations

from cribbage.rules.cards import DECK, JACK, RANKS, SUITLESS, Card
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import pile_parts, rank_parts, show_parts, show_points, total


def unseen(pair):
    return [card for card in DECK if card not in pair.view.seen]


def live(pair):
    """The unseen cards, less those that the comparison counts out, each of which is checked."""
    view = pair.view
    if pair.replier is None:
        return []
    could_have_pegged = set()
    could_have_played = set()
    pegging = view.pegging(0)
    for seat, card in view.plays:
        before = pegging.pile
        played = pegging.play(seat, card)
        if seat == pair.replier and not points(before, card):
            could_have_pegged |= {rank for rank in SUITLESS if points(before, rank)}
        if pair.replier in played.goes or played.last_card:
            could_have_played |= {rank for rank in SUITLESS if fits(played.pile, rank)}
    assert set(pair.ruled_out_by_go) == could_have_played & ranks_of(unseen(pair))
    assert set(pair.ruled_out_by_play) <= could_have_pegged
    counted_out = {*pair.ruled_out_by_go, *pair.ruled_out_by_play}
    return [card for card in unseen(pair) if card[0] not in counted_out]


def fits(pile, card):
    return sum(each.value for each in (*pile, card)) <= 31


def points(pile, card):
    return total(pile_parts((*pile, card))) if fits(pile, card) else 0


def kinds(pile, card):
    return {part.kind for part in pile_parts((*pile, card))} if fits(pile, card) else set()


def ranks_of(cards):
    return {card[0] for card in cards}


def assert_counts(card_count, cards):
    assert (set(card_count.ranks), card_count.cards) == (ranks_of(cards), len(cards))


def scoring(pile, cards):
    return [card for card in cards if points(pile, card)]


def best_answer(option, reply):
    return max(points((*option.pile, reply), card) for card in option.left)


def answered(pair, option, at_least=1):
    their_need = pair.view.needs(pair.replier)
    return [
        reply
        for reply in live(pair)
        if fits(option.pile, reply)
        and points(option.pile, reply) < their_need
        and best_answer(option, reply) >= at_least
    ]


def need(pair):
    return pair.view.needs(pair.view.seat)


def take_points(found, pair):
    assert found.points == points(pair.view.pile, pair.best.card)
    assert found.points > found.other_points == points(pair.view.pile, pair.other.card)


def comeback(found, pair):
    cards = [card for card in live(pair) if card[0] in found.comeback.ranks]
    assert_counts(found.comeback, cards)
    for card in cards:
        assert points(pair.other.pile, card) == found.points > points(pair.best.pile, card)


def avoid_the_big_reply(found, pair):
    comeback(found, pair)
    assert found.points > max(2, *(points(pair.best.pile, card) for card in live(pair)))


def decline_points(found, pair):
    comeback(found, pair)
    assert points(pair.view.pile, pair.other.card) > points(pair.view.pile, pair.best.card)


def fewest_replies(found, pair):
    assert_counts(found.on_best, scoring(pair.best.pile, live(pair)))
    assert_counts(found.on_other, scoring(pair.other.pile, live(pair)))
    assert found.on_best.cards < found.on_other.cards
    if found.opening:
        makers = [card for card in live(pair) if found.opening in kinds(pair.other.pile, card)]
        assert_counts(found.opened_to, makers)
        assert makers
        assert not any(found.opening in kinds(pair.best.pile, card) for card in live(pair))


def no_five_lead(found, pair):
    fewest_replies(found, pair)
    assert [card[0] for card in pair.other.pile] == ["5"]


def not_five_or_twenty_one(found, pair):
    fewest_replies(found, pair)
    assert sum(card.value for card in pair.other.pile) in (5, 21)


def lead_low(found, pair):
    fewest_replies(found, pair)
    assert len(pair.best.pile) == 1
    assert pair.best.card.value <= 4 < pair.other.card.value


def pass_fifteen(found, pair):
    fewest_replies(found, pair)
    assert pair.view.count + pair.other.card.value < 15 < pair.view.count + pair.best.card.value


def offer_no_run(found, pair):
    assert_counts(found.runs, [c for c in live(pair) if "run" in kinds(pair.other.pile, c)])
    assert found.runs.cards
    assert not any("run" in kinds(pair.best.pile, card) for card in live(pair))


def expect_likely_cards(found, pair):
    assert found.likely in ranks_of(live(pair))
    assert points(pair.other.pile, found.likely)
    assert not points(pair.best.pile, found.likely)
    for rank in found.unlikely:
        assert points(pair.best.pile, rank)
        assert not points(pair.other.pile, rank)
    if found.goes_with:
        assert found.goes_with in pair.view.played_by(pair.replier)
        is_close = abs(found.goes_with.rank - found.likely.rank) <= 1
        assert is_close or found.goes_with.value + found.likely.value in (5, 15)


def set_up_your_partner(found, pair):
    view = pair.view
    left_hand_rival = (view.seat + 1) % 4
    assert left_hand_rival in view.pegging().gone or not view.cards_left(left_hand_rival)
    assert_counts(found.on_best, scoring(pair.best.pile, unseen(pair)))
    assert_counts(found.on_other, scoring(pair.other.pile, unseen(pair)))
    assert found.on_best.cards > found.on_other.cards


def play_from_a_pair(found, pair):
    card = pair.best.card
    (twin, *_) = [held for held in pair.best.left if held.rank == card.rank]
    (theirs, *_) = [other for other in live(pair) if other.rank == card.rank]
    assert found.given == points(pair.best.pile, theirs)
    assert found.got == points((*pair.best.pile, theirs), twin) >= 6


def be_ready_to_answer(found, pair):
    replies = [card for card in answered(pair, pair.best) if card[0] in found.replies.ranks]
    assert_counts(found.replies, replies)
    assert found.answer in pair.best.left
    for reply in replies:
        assert points((*pair.best.pile, reply), found.answer) == found.points
        if reply in answered(pair, pair.other):
            assert best_answer(pair.other, reply) < found.points
    assert found.after_best == len(answered(pair, pair.best))
    assert found.after_other == len(answered(pair, pair.other))


def alone(pile, order):
    """What those cards peg if each that fits is played in turn, and then the go."""
    pegged = 0
    for card in order:
        if fits(pile, card):
            pegged += points(pile, card)
            pile = (*pile, card)
    return pegged + (sum(card.value for card in pile) < 31)


def play_your_own_cards(found, pair):
    view = pair.view
    others = set(range(view.players)) - {view.seat}
    assert all(seat in view.pegging().gone or not view.cards_left(seat) for seat in others)
    assert found.order[0] == pair.best.card
    assert found.points == alone(view.pile, found.order)
    orders = [(pair.other.card, *rest) for rest in permutations(pair.other.left)]
    assert found.points > found.other_points == max(alone(view.pile, order) for order in orders)


def remember_the_go(found, pair):
    assert found.count == pair.view.count + pair.best.card.value < 31
    if pair.view.players == 2:
        possible = [card for card in unseen(pair) if card[0] not in pair.ruled_out_by_go]
        assert not any(fits(pair.best.pile, card) for card in possible)
    assert pair.other.card.value < pair.best.card.value


def push_the_count(found, pair):
    assert found.fit_best == sum(fits(pair.best.pile, card) for card in unseen(pair))
    assert found.fit_other == sum(fits(pair.other.pile, card) for card in unseen(pair))
    assert found.fit_best < found.fit_other


def keep_a_low_card(found, pair):
    assert found.low in pair.best.left
    assert found.next_lowest in pair.other.left
    assert found.low.value < found.next_lowest.value == min(c.value for c in pair.other.left)


def keep_cards_together(found, pair):
    assert set(found.kept) <= set(pair.best.left)
    assert not set(found.kept) <= set(pair.other.left)
    reach = {"pair": 0, "run": 2}[found.way]
    assert all(abs(card.rank - pair.other.card.rank) <= reach for card in found.kept)
    assert len(ranks_of(found.kept)) == 1 if found.way == "pair" else len(ranks_of(found.kept)) > 1


def shed_it_while_it_is_safe(found, pair):
    assert found.now == len(scoring(pair.best.pile, unseen(pair)))
    assert_counts(found.if_led, scoring((pair.best.card,), unseen(pair)))
    assert found.if_led.cards > max(found.now, len(scoring((pair.other.card,), unseen(pair))))


def avoid_a_trap(found, pair):
    assert pair.best.card in pair.other.left
    assert pair.best.card[0] not in ranks_of(pair.best.left)


def played_to_the_end(pair, option, last_card):
    """The seat's result, as 1, -1 or 0 for neither, and its lead in points pegged."""
    view = pair.view
    hands = {view.seat: view.kept, pair.replier: (*view.played_by(pair.replier), last_card)}
    pegging = Pegging([hands[0], hands[1]], view.dealer)
    for seat, card in view.plays:
        pegging.play(seat, card)
    steps = []
    while pegging.turn is not None:
        seat = pegging.turn
        played = pegging.play(seat, pegging.held[seat][0] if steps else option.card)
        steps.append((seat, total(pile_parts(played.pile)) + played.last_card))
    lead = sum(pegged if seat == view.seat else -pegged for seat, pegged in steps)
    steps += [
        (seat, show_points(hands[seat], view.starter)) for seat in (1 - view.dealer, view.dealer)
    ]
    scores = list(view.scores)
    for seat, scored in steps:
        scores[seat] += scored
        if scores[seat] >= view.target:
            return (1 if seat == view.seat else -1), 0
    return 0, lead


def read_the_last_card(found, pair):
    def ends(option, card):
        return played_to_the_end(pair, option, Card(card[0]))

    assert_counts(
        found.for_best, [c for c in live(pair) if ends(pair.best, c) > ends(pair.other, c)]
    )
    assert_counts(
        found.for_other, [c for c in live(pair) if ends(pair.best, c) < ends(pair.other, c)]
    )
    assert found.likeliest in found.for_best.ranks


def win_the_exchange(found, pair):
    replies = [card for card in live(pair) if card[0] in found.replies.ranks]
    assert_counts(found.replies, replies)
    for option, claimed in ((pair.best, found.net), (pair.other, found.other_net)):
        now = points(pair.view.pile, option.card)
        for reply in replies:
            assert fits(option.pile, reply)
            assert now - points(option.pile, reply) + best_answer(option, reply) == claimed
    assert found.net > found.other_net


def expect_a_ten_card(found, pair):
    (ten, *_) = [card for card in live(pair) if card.value == 10]
    assert fits(pair.other.pile, ten)
    assert not any(fits((*pair.other.pile, ten), card) for card in pair.other.left)
    if found.answer:
        assert found.answer in pair.best.left
        assert fits((*pair.best.pile, ten), found.answer)
    else:
        assert not fits(pair.best.pile, ten)


def go_out(found, pair):
    assert found.points == points(pair.view.pile, pair.best.card) >= found.need == need(pair)
    assert points(pair.view.pile, pair.other.card) < found.need


def peg_out_on(pair, option):
    winners = []
    for reply in live(pair):
        if fits(option.pile, reply):
            pile = (*option.pile, reply)
            is_stuck = not any(fits(pile, card) for card in option.left)
            gets_the_go = pair.view.players == 2 and is_stuck and fits(pile, SUITLESS[0])
            if points(option.pile, reply) + gets_the_go >= pair.view.needs(pair.replier):
                winners.append(reply)
    return winners


def deny_the_last_points(found, pair):
    assert_counts(found.on_best, peg_out_on(pair, pair.best))
    assert_counts(found.on_other, peg_out_on(pair, pair.other))
    assert found.on_best.cards < found.on_other.cards


def guard_against_likely_cards(found, pair):
    assert_counts(found.on_best, peg_out_on(pair, pair.best))
    assert_counts(found.on_other, peg_out_on(pair, pair.other))
    assert found.on_best.cards >= found.on_other.cards > 0


def lose_to_that_hand_anyway(found, pair):
    view = pair.view
    assert view.seat == view.dealer

    def counts_out(card):
        known = (*view.played_by(pair.replier), card, view.starter)
        return total(rank_parts(known)) >= view.needs(pair.replier)

    rest = [card for card in live(pair) if not counts_out(card)]
    assert_counts(found.hopeless, [c for c in scoring(pair.best.pile, live(pair)) if counts_out(c)])
    assert_counts(found.on_best, scoring(pair.best.pile, rest))
    assert_counts(found.on_other, scoring(pair.other.pile, rest))
    assert found.hopeless.cards
    assert found.on_best.cards < found.on_other.cards


def set_up_the_points(found, pair):
    view = pair.view
    if found.to_peg != need(pair):
        assert view.place == 0
        assert found.to_peg == need(pair) - show_points(view.kept, view.starter)
    for option, claimed in ((pair.best, found.after_best), (pair.other, found.after_other)):
        still_to_peg = found.to_peg - points(view.pile, option.card)
        assert_counts(claimed, answered(pair, option, at_least=still_to_peg))
    assert found.after_best.cards > found.after_other.cards


def keep_enough(found, pair):
    def enough(option):
        count = 0
        for starter in unseen(pair):
            in_crib = total(rank_parts((*option.cards, starter))) if pair.view.own_crib else 0
            count += show_points(option.left, starter) + in_crib >= found.target
        return count

    assert found.starters == enough(pair.best) > enough(pair.other) == found.other_starters
    assert 0 < found.target <= need(pair)


def mind_the_skunk(found, pair):
    assert pair.view.match


def before_the_starter(keep):
    """A starter that can help nothing leaves what the four cards hold."""
    parts = show_parts(keep, Card("X"))
    return total(part for part in parts if "X" not in part.cards)


def keep_points(found, pair):
    assert found.points == before_the_starter(pair.best.left)
    assert found.points > found.other_points == before_the_starter(pair.other.left)


def keep_for_the_starter(found, pair):
    for rank in found.starters:
        assert show_points(pair.best.left, rank) > show_points(pair.other.left, rank)
    has_a_jack = [RANKS[JACK] in ranks_of(option.left) for option in (pair.best, pair.other)]
    assert found.has_nobs == (has_a_jack == [True, False])


GIFTS = {
    "a pair": lambda cards: len(cards) == 2 and len(ranks_of(cards)) == 1,
    "a five": lambda cards: "5" in ranks_of(cards),
    "a fifteen": lambda cards: sum(card.value for card in cards) == 15,
    "two cards that add to five": lambda cards: ranks_of(cards) in ({"A", "4"}, {"2", "3"}),
    "two cards side by side": lambda cards: abs(cards[0].rank - cards[-1].rank) == 1,
    "the start of a run": lambda cards: abs(cards[0].rank - cards[-1].rank) == 2,
    "a jack, for nobs": lambda cards: "J" in ranks_of(cards),
    "a card that fits many runs": lambda cards: len(cards) == 1 and cards[0][0] in "3456789TJ",
}


def feed_your_crib(found, pair):
    assert pair.view.own_crib
    if found.gift:
        assert GIFTS[found.gift](pair.best.cards)
        assert not GIFTS[found.gift](pair.other.cards)


def give_no_gifts(found, pair):
    assert not pair.view.own_crib
    assert GIFTS[found.gift](pair.other.cards)
    assert not GIFTS[found.gift](pair.best.cards)


def balk_their_crib(found, pair):
    assert not pair.view.own_crib
    if found.edge_card:
        assert found.edge_card in pair.best.cards
        assert found.edge_card[0] in set("AQK") - ranks_of(pair.other.cards)


def keep_pegging_cards(found, pair):
    assert set(found.cards) <= set(pair.best.left)
    assert not set(found.cards) <= set(pair.other.left)
    apart = found.cards[-1].rank - found.cards[0].rank
    assert {
        "low": found.cards[0].value <= 4,
        "pair": apart == 0,
        "close": apart in (1, 2),
        "varied": len(ranks_of(pair.best.left)) > len(ranks_of(pair.other.left)),
    }[found.knack]


def keep_a_way_out(found, pair):
    holder, thrower = (
        (pair.other, pair.best) if found.knack == "no five" else (pair.best, pair.other)
    )
    assert found.card in holder.left
    assert found.card in thrower.cards
    neighbours = [card for card in pair.best.left if 0 < abs(card.rank - found.card.rank) <= 2]
    assert {
        "lead": pair.view.place == 0 and found.card.value <= 4 < pair.other.left[0].value,
        "low": found.card.value <= 4,
        "no five": found.card[0] == "5",
        "apart": not neighbours,
        "varied": found.card.value not in [card.value for card in pair.other.left],
    }[found.knack]


def answer_more_leads(found, pair):
    def leads(option):
        return sum(any(points((lead,), card) for card in option.left) for lead in unseen(pair))

    assert pair.view.place == 1
    assert found.leads == leads(pair.best) > leads(pair.other) == found.other_leads


def keep_a_safe_lead(found, pair):
    assert pair.view.place == 0
    assert found.lead in pair.best.left
    assert found.replies == len(scoring((found.lead,), unseen(pair)))
    fewest = min(len(scoring((lead,), unseen(pair))) for lead in pair.other.left)
    assert found.replies < found.other_replies == fewest


def least_count(pair):
    if pair.view.ask == "discard":
        return min(show_points(pair.best.left, starter) for starter in unseen(pair))
    return show_points(pair.view.kept, pair.view.starter)


def assert_threat(threat, pair):
    view = pair.view
    nearest = [seat for seat in view.rivals if view.needs(seat) == threat.need]
    assert threat.need == min(view.needs(seat) for seat in view.rivals)
    own_side = [seat for seat in range(view.players) if view.is_ally(seat)]
    is_first = min(map(view.place_of, nearest)) < min(map(view.place_of, own_side))
    assert threat.counts_first == is_first
    if view.players == 3:
        step = {"the next player": 1, "the player before you": 2}[threat.who]
        assert (view.seat + step) % 3 in nearest


def stay_out_of_trouble(found, pair):
    assert_threat(found.threat, pair)
    assert pair.view.place == 0
    assert least_count(pair) >= need(pair)


def peg_out_first(found, pair):
    assert_threat(found.threat, pair)
    assert found.threat.counts_first
    assert found.need == need(pair)
    assert pair.best.worked.ends.we_peg > pair.other.worked.ends.we_peg


def peg_out_if_you_can(found, pair):
    assert found.need == need(pair) <= 6
    assert bool(found.racing) == (pair.view.place == 0 and least_count(pair) >= found.need)
    assert pair.best.worked.ends.we_peg > pair.other.worked.ends.we_peg


def make_up_the_shortfall(found, pair):
    assert least_count(pair) < found.need == need(pair)
    assert found.hand in (None, least_count(pair))


def hold_them_back(found, pair):
    assert_threat(found.threat, pair)
    assert pair.best.goes_out(is_ours=False) < pair.other.goes_out(is_ours=False)


def play_on(found, pair):
    assert pair.best.win < 0.5
    assert pair.graded.best.points < pair.graded.made.points


def play_off(found, pair):
    assert pair.best.win > 0.5
    assert pair.graded.best.points < pair.graded.made.points
