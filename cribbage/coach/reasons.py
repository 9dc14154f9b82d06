"""Why one choice beats another. Every reason is worked out from the position; `ui` words it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Literal, NamedTuple

from cribbage.coach.grading import Grade, discard_gains
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating
from cribbage.rules.cards import RANKS, Card, Cards, count_of, in_order, without
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT, pile_parts, rank_parts, show_points, total
from cribbage.rules.seats import side_count
from cribbage.rules.view import View

Kind = Literal[
    "toss-up", "decided",
    "keeps", "hand", "gives-crib", "spares-crib", "crib", "pegs-well", "pegging",
    "costs-hand", "costs-crib", "costs-pegging",
    "wins", "pegs-now", "passes-up", "pegs-but-risks", "risk", "partner",
    "trap", "eleven", "go", "low-card", "later",
    "skunk", "count-out", "peg-out", "hold-off", "play-on", "play-off", "score",
]  # fmt: skip


class Reason(NamedTuple):
    kind: Kind
    figures: tuple[float, ...] = ()
    """Where two are compared, the best choice's comes first."""
    what: str = ""
    cards: Cards = ()


_FIVE, _LOW = RANKS.index("5"), 4
_WORTH_A_WORD = 0.3
"""In points."""
_PEGGING_REACH, _SHOW_REACH = 8, 10
"""About the most that a side can hope to peg, and that a hand can be expected to show."""
_SURE = 0.98
_MOST_A_POINT = 0.1
"""A choice that costs a larger share of a win for each point lost is about the score."""
_LIKELIER = 0.2


def against_the_obvious(view: View, ratings: Sequence[Rating]) -> Grade | None:
    """The best choice set beside the one that a player would look at first, if there is one."""

    def in_sight(rating: Rating) -> float:
        return (
            rating.hand if isinstance(rating, DiscardRating) else odds.points_now(view, rating.card)
        )

    best = ratings[0]
    others = [r for r in ratings if _ranks(r.cards) != _ranks(best.cards)]
    if not others:
        return None
    richest, plainest = max(others, key=lambda r: r.points), max(others, key=in_sight)
    if richest.points > best.points + _WORTH_A_WORD:
        return Grade(view, richest, ratings)
    return Grade(view, plainest if in_sight(plainest) > in_sight(best) else others[0], ratings)


def explain(graded: Grade) -> list[Reason]:
    """What decides between the best choice and the one graded, most telling first."""
    view, best, other = graded.view, graded.best, graded.made
    if isinstance(best, PlayRating) and odds.points_now(view, best.card) >= view.needs(view.seat):
        return [Reason("wins", (odds.points_now(view, best.card),))]
    if graded.is_toss_up:
        return [Reason("toss-up", (best.chances.win, other.chances.win))]
    if best.points <= other.points or graded.cost > _MOST_A_POINT * (graded.points + _WORTH_A_WORD):
        return [_score(graded)]
    if isinstance(best, DiscardRating) and isinstance(other, DiscardRating):
        reasons = _discard(view, best, other)
    else:
        assert isinstance(best, PlayRating) and isinstance(other, PlayRating)
        reasons = _play(view, best, other)
    decided = not 1 - _SURE < best.chances.win < _SURE and graded.cost < 1 - _SURE
    return [*reasons, *[Reason("decided", (best.chances.win,))] * decided]


def _ranks(cards: Cards) -> list[int]:
    return sorted(card.rank for card in cards)


def _only_in(first: dict[str, Cards], second: dict[str, Cards]) -> tuple[str, Cards] | None:
    return next(((what, cards) for what, cards in first.items() if what not in second), None)


def hand_features(keep: Cards) -> dict[str, Cards]:
    """What a player would call in four cards, best first."""
    parts = rank_parts(keep)
    runs, pairs, fifteens = (
        [p.cards for p in parts if p.kind == k] for k in ("run", "pair", "fifteen")
    )
    found = {
        "double run": keep * (len(runs) > 1),
        "three of a kind": in_order({card for pair in pairs for card in pair}) * (len(pairs) == 3),
        "flush": keep * (len({card.suit for card in keep}) == 1 and bool(keep[0].suit)),
        "run of four": keep * any(len(run) == HAND_SIZE for run in runs),
        "run": runs[0] if runs else (),
        "two fifteens": in_order({c for cards in fifteens for c in cards}) * (len(fifteens) == 2),
        "pair": pairs[0] if len(pairs) == 1 else (),
        "fifteen": fifteens[0] if len(fifteens) == 1 and len(fifteens[0]) < HAND_SIZE else (),
    }
    implied = {
        "pair": pairs,
        "fifteen": fifteens,
        "two fifteens": fifteens[1:],
        "three of a kind": pairs[2:],
    }
    return {what: cards for what, cards in found.items() if cards or implied.get(what)}


def crib_features(thrown: Cards) -> dict[str, Cards]:
    gap = abs(thrown[0].rank - thrown[-1].rank) if len(thrown) > 1 else None
    found = {
        "five": tuple(card for card in thrown if card.rank == _FIVE)[:1],
        "pair": thrown * (gap == 0),
        "fifteen": thrown * (count_of(thrown) == 15),
        "touching": thrown * (gap == 1),
    }
    return {what: cards for what, cards in found.items() if cards}


def pegging_features(held: Cards) -> dict[str, Cards]:
    low = tuple(card for card in held if card.value <= _LOW)
    found = {
        f"{len(low)} low": low,
        "eleven": next((two for two in combinations(held, 2) if count_of(two) == 11), ()),
        "pair": next((two for two in combinations(held, 2) if two[0].rank == two[1].rank), ()),
    }
    return {what: cards for what, cards in found.items() if cards}


def _discard(view: View, best: DiscardRating, other: DiscardRating) -> list[Reason]:
    gains = discard_gains(view, other, best)
    most, least = max(gains, key=gains.__getitem__), min(gains, key=gains.__getitem__)
    if most == "hand":
        named = _only_in(hand_features(best.keep), hand_features(other.keep))
        named = named if named and named[1] else None
        reason = Reason("keeps" if named else "hand", (best.hand, other.hand), *named or ())
    elif most == "keep":
        mine, theirs = pegging_features(best.keep), pegging_features(other.keep)
        if sum(c.value <= _LOW for c in best.keep) <= sum(c.value <= _LOW for c in other.keep):
            mine = {what: cards for what, cards in mine.items() if not what.endswith("low")}
        named = _only_in(mine, theirs)
        reason = Reason("pegs-well" if named else "pegging", (gains[most],), *named or ())
    else:
        richer, poorer = (best, other) if view.own_crib else (other, best)
        named = _only_in(crib_features(richer.discard), crib_features(poorer.discard))
        kind: Kind = "crib" if not named else "gives-crib" if view.own_crib else "spares-crib"
        reason = Reason(kind, (best.crib, other.crib), *named or ())
    costs: dict[str, Kind] = {"hand": "costs-hand", "keep": "costs-pegging"}
    price = Reason(costs.get(least, "costs-crib"), (-gains[least],))
    return [reason, *[price] * (gains[least] <= -_WORTH_A_WORD)]


def openings(view: View, card: Card) -> dict[str, Cards]:
    """By what they would make, the unseen cards that could peg straight after `card`."""
    found: dict[str, Cards] = {}
    scoring = {reply.rank for reply in odds.replies(view, card)}
    for reply in (reply for reply in odds.unseen(view.seen) if reply.rank in scoring):
        part = max(pile_parts((*view.pile, card, reply)), key=lambda part: part.points)
        what = f"{part.kind} {part.points}"
        found[what] = (*found.get(what, ()), reply)
    return found


def _exposure(opened: dict[str, Cards], what: str) -> int:
    return len(opened.get(what, ())) * int(what.split()[-1])


def chance_of_go(view: View, card: Card) -> float:
    """That the next player holds nothing that fits after `card`, were their cards at random."""
    if (seat := odds.next_player(view)) is None:
        return 1
    hidden, held = odds.unseen(view.seen), HAND_SIZE - len(view.played_by(seat))
    too_high = sum(view.count + card.value + other.value > MAX_COUNT for other in hidden)
    return comb(too_high, held) / comb(len(hidden), held)


def _play(view: View, best: PlayRating, other: PlayRating) -> list[Reason]:
    now, passed = (odds.points_now(view, rating.card) for rating in (best, other))
    later = Reason("later", (best.points - other.points,))
    if now > passed:
        return [Reason("pegs-now", (now, passed))]
    found = next(_ideas(view, best.card, other.card), None)
    if passed > now and found and found.kind == "risk":
        return [found._replace(kind="pegs-but-risks", figures=(passed,)), later]
    return [*[Reason("passes-up", (passed,))] * (passed > now), *filter(None, [found]), later]


def _ideas(view: View, best: Card, other: Card) -> Iterator[Reason]:
    """What the best card does that the other does not."""
    if (seat := odds.next_player(view)) is None:
        return
    left, other_left = without(view.hand, [best]), without(view.hand, [other])
    safer = odds.reply_cost(view, other) - odds.reply_cost(view, best)
    if safer > _WORTH_A_WORD / 2:
        cards = (best, other) if view.is_ally(seat) else (other, best)
        more, fewer = (openings(view, card) for card in cards)
        what = max(more, key=lambda what: _exposure(more, what) - _exposure(fewer, what))
        yield Reason("partner" if view.is_ally(seat) else "risk", (), what, more[what])
    if view.players == 2:
        answers = [
            (total(pile_parts((*view.pile, best, reply, card))) - points, reply, card)
            for reply, points in odds.replies(view, best).items()
            for card in in_order(left)
            if count_of((*view.pile, best, reply, card)) <= MAX_COUNT
        ]
        if answers and (trap := max(answers))[0] >= 0:
            gain, reply, card = trap
            theirs = odds.replies(view, best)[reply]
            yield Reason("trap", (gain + theirs, theirs), cards=(reply, card))
    goes = chance_of_go(view, best), chance_of_go(view, other)
    if goes[0] - goes[1] > _LIKELIER and not view.is_ally(seat):
        yield Reason("go", (view.count + best.value, *goes))
    eleven = pegging_features(left).get("eleven")
    if eleven and "eleven" not in pegging_features(other_left):
        yield Reason("eleven", cards=eleven)
    if other.value <= _LOW < best.value and other.value <= min(card.value for card in left):
        yield Reason("low-card", cards=(other,))


def nearest_rival(view: View) -> int:
    rivals = (seat for seat in range(view.players) if not view.is_ally(seat))
    return min(rivals, key=lambda seat: (view.needs(seat), view.place_of(seat)))


def _score(graded: Grade) -> Reason:
    """The points alone do not explain it."""
    view, best, other = graded.view, graded.best, graded.made
    wins, rival = (best.chances.win, other.chances.win), nearest_rival(view)
    mine, theirs = view.needs(view.seat), view.needs(rival)
    i_count_first = view.place < view.place_of(rival)
    if view.match and wins[0] - wins[1] < graded.cost / 2:
        return Reason("skunk", wins, "give" if wins[0] > 0.5 else "escape")
    if isinstance(best, DiscardRating) and isinstance(other, DiscardRating):
        starters = odds.unseen(view.hand)
        enough = [sum(p >= mine for p in odds.shows(r.keep, starters)) for r in (best, other)]
        if enough[0] > enough[1] and (i_count_first or theirs > _SHOW_REACH):
            return Reason("count-out", (*wins, *enough, len(starters)))
        has_enough = best.least >= mine
        safer = (
            best.least > other.least if view.own_crib else best.crib < other.crib - _WORTH_A_WORD
        )
        bolder = best.most > other.most or (
            view.own_crib and best.crib > other.crib + _WORTH_A_WORD
        )
    else:
        has_enough = bool(view.starter and show_points(view.kept, view.starter) >= mine)
        risk = odds.reply_cost(view, best.cards[0]) - odds.reply_cost(view, other.cards[0])
        now = odds.points_now(view, best.cards[0]) - odds.points_now(view, other.cards[0])
        safer, bolder = risk < 0, risk > 0 or now > 0
    if has_enough and i_count_first:
        return Reason("hold-off", wins)
    if mine <= _PEGGING_REACH and theirs <= _SHOW_REACH and not i_count_first:
        return Reason("peg-out", wins)
    ahead = wins[0] > 1 / side_count(view.players)
    return Reason(
        "play-off" if ahead and safer else "play-on" if bolder and not ahead else "score", wins
    )
