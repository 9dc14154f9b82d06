"""What the next player can do with a card, and what can be done about that in turn."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

from cribbage.coach.reasons import tells
from cribbage.coach.reasons.comparison import Comparison, card_of
from cribbage.coach.reasons.tells import Tells
from cribbage.engine import odds
from cribbage.engine.working import Reply, Working
from cribbage.rules.cards import Card, Cards, count_of
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT, Kind, fits, pile_parts, total
from cribbage.rules.view import View

_PILES = 4096
"""More than the lines behind one reason have."""
_GLARING = 8
"""Points, summed over the unseen cards: one whole rank that makes fifteen."""
_LIKELY = 0.1
_FEWER = 0.2
"""The unseen cards explain a safer play if they offer this share fewer points."""


class Call(NamedTuple):
    """The main thing that a card scores, and all that it pegs."""

    kind: Kind
    size: int
    """The points of that part alone, which tell a pair from three of a kind."""
    points: int
    also: Kind | None


class Opening(NamedTuple):
    """Replies that score alike."""

    call: Call
    ranks: Cards
    unseen: int
    chance: float


class Answer(NamedTuple):
    """Replies on which the same card of ours scores alike."""

    ranks: Cards
    conceded: int
    card: Card
    call: Call
    chance: float

    @property
    def gains(self) -> bool:
        return self.call.points > self.conceded


class Exposure(NamedTuple):
    """What each card lets the next player peg, the worst first."""

    best: list[Opening]
    other: list[Opening]
    trap: Answer | None
    """How the best card's worst opening is turned to a profit."""
    is_read: bool
    """Whether it rests on what the opponent is likely to hold, more than on the cards unseen."""
    tells: Tells
    """Against the next player's holding what pegs on the best card."""
    suggests: tuple[Card, Card] | None
    """A card that they played, and a rank kept with it that pegs on the other card."""


class UnlikelyReply(NamedTuple):
    """The best card looks the riskier, but the next player has shown that it is not."""

    exposure: Exposure


@lru_cache(maxsize=_PILES)
def call_of(pile: Cards) -> Call | None:
    if not (parts := pile_parts(pile)):
        return None
    main, *rest = sorted(parts, key=lambda part: -part.points)
    return Call(main.kind, main.points, total(parts), rest[0].kind if rest else None)


def exposure(pair: Comparison) -> Exposure:
    best, other = openings(pair.view, pair.best), openings(pair.view, pair.other)
    traps = (
        answer
        for answer in answers(pair.view, pair.best)
        if answer.conceded and answer.gains and set(answer.ranks) <= set(best[0].ranks)
    )
    fewer = _at_random(other) - _at_random(best)
    is_read = fewer < _FEWER * _at_random(other)
    seat = odds.next_player(pair.view)
    assert seat is not None
    ranks = tuple(rank for opening in best for rank in opening.ranks)
    suggests = _suggested(pair, seat, ranks) if is_read else None
    return Exposure(
        best, other, next(traps, None), is_read, tells.of(pair.view, seat, ranks), suggests
    )


def _suggested(pair: Comparison, seat: int, safe: Cards) -> tuple[Card, Card] | None:
    """The likeliest scoring reply to the other card, if their play makes it so."""
    view = pair.view
    chances, ruled_out = _scoring_replies(view, pair.other), set[Card]()
    for ranks in tells.of(view, seat, tuple(chances)):
        ruled_out.update(ranks)
    for rank in sorted(chances, key=lambda rank: -chances[rank]):
        card = tells.companion(view, seat, rank)
        if card and chances[rank] >= _LIKELY and rank not in (*safe, *ruled_out):
            return card, rank
    return None


def unlikely_reply(pair: Comparison) -> UnlikelyReply | None:
    if pair.view.ask != "play" or odds.next_player(pair.view) is None or pair.partner_is_next:
        return None
    found = exposure(pair)
    lacked = {*found.tells.would_have_fitted, *found.tells.would_have_pegged}
    ruled_out = [opening for opening in found.best if lacked.issuperset(opening.ranks)]
    looks_worse = _at_random(found.best) - _at_random(found.other)
    if _GLARING <= looks_worse <= _at_random(ruled_out):
        return UnlikelyReply(found._replace(best=ruled_out))
    return None


def _at_random(found: list[Opening]) -> int:
    return sum(opening.unseen * opening.call.points for opening in found)


def openings(view: View, option: Working) -> list[Opening]:
    pile, hidden = (*view.pile, card_of(option)), odds.unseen(view.seen)
    alike: dict[Call, dict[Card, float]] = defaultdict(dict)
    for rank, chance in _scoring_replies(view, option).items():
        if call := call_of((*pile, rank)):
            alike[call][rank] = chance
    found = [
        Opening(call, tuple(ranks), _copies(tuple(ranks), hidden), sum(ranks.values()))
        for call, ranks in alike.items()
    ]
    return sorted(found, key=lambda each: (-each.chance * each.call.points, -each.unseen))


def _scoring_replies(view: View, option: Working) -> dict[Card, float]:
    """At a larger table, the next player is taken to hold cards at random and to peg the most."""
    if view.players == 2:
        chances = {reply.card: reply.chance for reply in option.replies if reply.card}
        can_reply = odds.next_player(view) is not None
        return {r: chances.get(r, 0) for r in odds.replies(view, card_of(option)) if can_reply}
    if (seat := odds.next_player(view)) is None:
        return {}
    hidden, held = odds.unseen(view.seen), HAND_SIZE - len(view.played_by(seat))
    points, left, chances = odds.replies(view, card_of(option)), len(hidden), {}
    for rank in sorted(points, key=lambda rank: -points[rank]):
        before, left = left, left - _copies((rank,), hidden)
        chances[rank] = (comb(before, held) - comb(left, held)) / comb(len(hidden), held)
    return chances


def _copies(ranks: Cards, cards: Cards) -> int:
    return sum(card.rank == rank.rank for rank in ranks for card in cards)


def answers(view: View, option: Working) -> list[Answer]:
    """At two seats. The richest first, where one that only pays back counts half."""
    alike: dict[tuple[int, Card, Call], list[Reply]] = defaultdict(list)
    for reply in option.replies:
        if reply.card and reply.answer:
            pile = (*view.pile, card_of(option))
            pile = (*pile, reply.card) if fits(reply.card, pile) else (reply.card,)
            if call := call_of((*pile, reply.answer)):
                alike[reply.points, reply.answer, call].append(reply)
    found = [
        Answer(
            tuple(reply.card for reply in replies if reply.card),
            *key,
            sum(reply.chance for reply in replies),
        )
        for key, replies in alike.items()
    ]
    return sorted(
        found, key=lambda answer: -answer.chance * (answer.call.points - answer.conceded / 2)
    )


def chance_of_go(view: View, option: Working) -> float:
    """That nobody else can play on the card. At a larger table, hands are taken as random."""
    count = count_of((*view.pile, card_of(option)))
    if count == MAX_COUNT:
        return 0.0
    if view.players == 2:
        return sum(reply.chance for reply in option.replies if not reply.card)
    gone, hidden = view.pegging().gone, odds.unseen(view.seen)
    rivals = (seat for seat in range(view.players) if not view.is_ally(seat) and seat not in gone)
    held = sum(HAND_SIZE - len(view.played_by(seat)) for seat in rivals)
    too_high = sum(count + card.value > MAX_COUNT for card in hidden)
    return comb(too_high, held) / comb(len(hidden), held)
