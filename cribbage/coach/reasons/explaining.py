"""Chooses what to say: the largest part of the gap, and a second only if it matters."""

from typing import NamedTuple

from cribbage.coach.grading import CLOSE_POINTS, CLOSE_SHARE, Grade
from cribbage.coach.reasons import discards, later, race, replies
from cribbage.coach.reasons.comparison import Cause, Comparison, card_of
from cribbage.coach.reasons.discards import Crib, Hand, PeggingCards
from cribbage.coach.reasons.later import Later
from cribbage.coach.reasons.race import Enough, Outcome, Standing
from cribbage.coach.reasons.replies import Exposure, UnlikelyReply
from cribbage.engine import odds

_ALL_BUT_SURE = 0.005
"""From a result."""
_NEARLY_LOST = 0.03
_LARGE = 0.6
"""A second cause is named from this share of the first."""
_PULLS = 0.25
"""One that pulls the other way is named from this share of the first."""
_NOTICEABLE, _WORTH_A_WORD = 0.05, 0.25
"""In points. The first would show as 0.0."""
_MATTERS_MORE = 1.3
"""A point for one side is said to matter more from this many times the other's."""


class WinsNow(NamedTuple):
    pass


class Decided(NamedTuple):
    is_won: bool
    is_sure: bool
    """Whether it is so whatever is chosen, and not only after the two compared."""
    is_race: bool


class TossUp(NamedTuple):
    gained: Cause | None
    lost: Cause | None
    """Two causes that cancel out."""


class Close(NamedTuple):
    is_nearly_lost: bool = False


class OnPoints(NamedTuple):
    """What follows goes by the points alone."""


class Now(NamedTuple):
    pass


class Price(NamedTuple):
    """What the best gives up."""

    causes: tuple[Cause, ...]
    is_wasted: bool
    """Whether those points would hardly count, at this score."""
    crib_makes_up: bool = False
    """Whether the crib gains much of what the hand loses, and nothing else has said so."""


class Also(NamedTuple):
    """A second cause, named but not gone into."""

    cause: Cause


class Safer(NamedTuple):
    """The reply as a second cause, told in short."""

    exposure: Exposure


class Lean(NamedTuple):
    """Far from the end, one side's points can still matter more than the other's."""

    attacks: bool


class Spread(NamedTuple):
    """The mean points do not explain it, but how they vary does."""

    is_behind: bool


class Skunk(NamedTuple):
    gives: bool


Mechanism = Hand | Enough | Crib | PeggingCards | Now | Exposure | Later
Fact = (
    Mechanism | WinsNow | Decided | TossUp | Close | OnPoints | Price | Also | Lean | Spread | Skunk
    | Standing | Outcome | UnlikelyReply | Safer
)  # fmt: skip


class Reason(NamedTuple):
    pair: Comparison
    facts: list[Fact]
    """In the order in which to say them."""
    is_race: bool = False


def explain(graded: Grade) -> Reason:
    """Why the best choice beats the one graded."""
    pair, win = Comparison.of(graded), graded.best.chances.win
    view = pair.view
    if view.ask == "play" and odds.points_now(view, card_of(pair.best)) >= view.needs(view.seat):
        return Reason(pair, [WinsNow()])
    if graded.match_cost >= CLOSE_SHARE and graded.cost < graded.match_cost / 2:
        return Reason(pair, [_skunk(pair), *_on_points(pair)])
    doubt = min(win, 1 - win)
    if doubt < _ALL_BUT_SURE and graded.cost < CLOSE_SHARE:
        return Reason(pair, _decided(pair, graded))
    if race.is_on(pair):
        if graded.cost < CLOSE_SHARE:
            return Reason(pair, [race.standing(pair), *_toss_up_near_home(pair)], is_race=True)
        standing, *rest = _in_a_race(pair)
        is_close = graded.cost < 2 * CLOSE_SHARE or win < _NEARLY_LOST
        close = [Close(win < _NEARLY_LOST)] if is_close else []
        return Reason(pair, [standing, *close, *rest], is_race=True)
    if graded.is_toss_up:
        return Reason(pair, [_toss_up(pair)])
    is_close = graded.cost < 2 * CLOSE_SHARE and graded.points < 2 * CLOSE_POINTS
    return Reason(pair, [*([Close()] if is_close else []), *_in_the_long_run(pair)])


def _decided(pair: Comparison, graded: Grade) -> list[Fact]:
    wins = [rating.chances.win for rating in graded.ratings]
    is_won = wins[0] > 1 / 2
    doubt = 1 - min(wins) if is_won else max(wins)
    facts: list[Fact] = []
    if race.is_on(pair):
        standing = race.standing(pair)
        facts.append(standing if is_won else standing._replace(stance=None))
    facts.append(Decided(is_won, is_sure=doubt < _ALL_BUT_SURE, is_race=race.is_on(pair)))
    if graded.points >= CLOSE_POINTS and not race.is_on(pair):
        facts += [OnPoints(), *_on_points(pair)[:1]]
    return facts


def _toss_up(pair: Comparison) -> TossUp:
    gains = pair.gains
    gained, lost = max(gains, key=gains.__getitem__), min(gains, key=gains.__getitem__)
    if min(gains[gained], -gains[lost]) < 2 * _NOTICEABLE:
        return TossUp(None, None)
    return TossUp(gained, lost)


def _toss_up_near_home(pair: Comparison) -> list[Fact]:
    """Points that look decisive, and are not, need a word."""
    facts: list[Fact] = [TossUp(None, None)]
    price = _price(pair, pair.parts, only_in_sight=True)
    if price and price.is_wasted:
        facts.append(price)
    return facts


def _skunk(pair: Comparison) -> Skunk:
    best, other = pair.best.rating.chances, pair.other.rating.chances
    given, escaped = (
        (best.skunk or 0) - (other.skunk or 0),
        (other.skunked or 0) - (best.skunked or 0),
    )
    return Skunk(gives=given > escaped)


def _on_points(pair: Comparison) -> list[Fact]:
    """Where the chance of winning hardly moves, the points are all that there is to go by."""
    gains = pair.gains
    causes = _leading(pair, gains)[:1]
    price = _price(pair, gains) if causes else None
    return [*(_mechanism(pair, cause) for cause in causes), *filter(None, [price])]


def _in_the_long_run(pair: Comparison) -> list[Fact]:
    parts, facts = pair.parts, list[Fact]()
    causes = _leading(pair, parts)
    mechanisms = [_mechanism(pair, cause) for cause in causes]
    if not causes or max(parts, key=parts.__getitem__) == "position":
        facts.append(Spread(is_behind=pair.best.rating.chances.win < _even_share(pair)))
    elif sum(pair.gains.values()) < 0 and _lean(pair) == Lean(_attacks(pair, mechanisms[0])):
        facts.append(Lean(_attacks(pair, mechanisms[0])))
    facts += mechanisms
    gains = [pair.gains[cause] for cause in causes]
    if len(causes) > 1 and _WORTH_A_WORD <= gains[1] <= gains[0] and _is_enough(*mechanisms):
        second = mechanisms[1]
        is_safer = isinstance(second, Exposure) and second.other and not pair.partner_is_next
        facts[-1] = Safer(replies.exposure(pair)) if is_safer else Also(causes[1])
    if price := _price(pair, parts, only_in_sight=not causes):
        facts += [*_to_balance(pair, causes, price), price]
    is_about_the_reply = "reply" in (*causes, *(price.causes if price else ()))
    if not is_about_the_reply and (unlikely := replies.unlikely_reply(pair)):
        facts.append(unlikely)
    return facts


def _to_balance(pair: Comparison, named: list[Cause], price: Price) -> list[Fact]:
    """One more cause, if the points named so far would add up to a loss."""
    gains, parts = pair.gains, pair.parts
    if sum(gains[cause] for cause in (*named, *price.causes)) > 0:
        return []
    rest = [c for c in gains if c not in named and gains[c] >= _WORTH_A_WORD and parts[c] > 0]
    return [Also(max(rest, key=gains.__getitem__))] if named and rest else []


def _is_enough(first: Mechanism, second: Mechanism) -> bool:
    """Whether the second need only be named. A trap, or points in sight, are worth telling."""
    if isinstance(first, Later):
        return bool(first.ideas)
    return isinstance(second, Later) or (isinstance(second, Exposure) and not second.trap)


def _in_a_race(pair: Comparison) -> list[Fact]:
    parts = pair.parts
    mechanism = _race_mechanism(pair)
    attacks = _attacks(pair, mechanism)
    outcome = race.outcome(pair, attacks)
    if outcome.end == "we_peg" and isinstance(mechanism, Enough | Hand | Crib):
        outcome = Outcome("we_count" if pair.shift.we_count >= pair.gap / 2 else None)
    price = _price(pair, parts, only_in_sight=True)
    standing = race.standing(pair, outcome.end)
    if standing.stance in (race.DEFENDING if attacks else race.ATTACKING):
        standing = standing._replace(stance=None)
    if attacks and isinstance(mechanism, Enough | Hand | Crib):
        # The show is what matters here, so it is neither enough already nor beside the point.
        standing = standing._replace(stance=None)
        price = price and price._replace(is_wasted=False)
    if price and not isinstance(mechanism, Crib):
        gains = pair.gains
        price = price._replace(crib_makes_up=gains["crib"] >= -_PULLS * gains["hand"] > 0)
    also: list[Fact] = []
    if isinstance(mechanism, Later) and not attacks and pair.gains["reply"] >= _WORTH_A_WORD:
        also = [] if pair.partner_is_next else [Safer(replies.exposure(pair))]
    elif price and isinstance(mechanism, Crib):
        also = _to_balance(pair, ["crib"], price)
    return [standing, mechanism, *also, outcome, *filter(None, [price])]


def _race_mechanism(pair: Comparison) -> Mechanism:
    """The largest cause. If that is the position, the one through which the position works."""
    parts = pair.parts
    largest = max(parts, key=parts.__getitem__)
    leading = _leading(pair, parts)
    cause = leading[0] if leading else "pegging"
    attacks = race.pegging_attacks(pair)
    if pair.view.ask == "discard":
        enough = race.enough(pair)
        if enough and (cause == "hand" or (largest == "position" and enough.worth > parts[cause])):
            return enough
        if cause == "pegging":
            return discards.pegging_cards(pair, attacks)
        if largest == "position" and pair.shift.we_peg > max(pair.shift.we_count, pair.gap / 2):
            return discards.pegging_cards(pair, attacks=True)
        return _mechanism(pair, cause)
    if largest == "position" and cause == "pegging" and not attacks:
        exposure = replies.exposure(pair)
        risks = [sum(each.chance for each in side) for side in (exposure.best, exposure.other)]
        if risks[1] - risks[0] > pair.gap and not pair.partner_is_next:
            return exposure
    if cause != "pegging":
        return _mechanism(pair, cause)
    found = later.later(pair, attacks)
    if not found.ideas and pair.gains["reply"] >= _NOTICEABLE and largest == "position":
        return replies.exposure(pair)
    if attacks and not found.ideas and (answers := later.any_answers(pair)):
        return found._replace(ideas=(answers,))
    return found


def _attacks(pair: Comparison, mechanism: Mechanism) -> bool:
    """Whether it works by adding to our points, rather than by taking from theirs."""
    if isinstance(mechanism, Crib):
        return pair.view.own_crib
    if isinstance(mechanism, Exposure):
        return pair.partner_is_next
    if isinstance(mechanism, Later):
        return mechanism.is_ours
    if isinstance(mechanism, PeggingCards):
        return mechanism.attacks
    return True


def _leading(pair: Comparison, sizes: dict[Cause, float]) -> list[Cause]:
    """The largest cause that has points behind it, and the next if it is nearly as large."""
    gains = pair.gains
    gains["pegging"] = max(pair.pegs_more, pair.concedes_less, gains["pegging"])
    real = [cause for cause in sizes if sizes[cause] > 0 and gains[cause] >= _NOTICEABLE]
    real.sort(key=lambda cause: -sizes[cause])
    if len(real) > 1 and gains[real[1]] >= _WORTH_A_WORD:
        first, second = (sizes[cause] for cause in real[:2])
        if second >= _LARGE * first or first + min(sizes.values()) < 0:
            return real[:2]
    return real[:1]


def _price(
    pair: Comparison, sizes: dict[Cause, float], only_in_sight: bool = False
) -> Price | None:
    """Points in sight are always owned up to, and others if they pull hard the other way."""
    gains, first = pair.gains, max(sizes.values())
    lost = [cause for cause in gains if gains[cause] <= -_WORTH_A_WORD]
    in_sight: list[Cause] = [cause for cause in lost if cause in ("hand", "now")]
    if "reply" in lost and only_in_sight and replies.openings(pair.view, pair.best):
        in_sight.append("reply")
    pulling = [cause for cause in lost if sizes[cause] < -_PULLS * first and not only_in_sight]
    if not (named := tuple(dict.fromkeys(in_sight + pulling))):
        return None
    a_point = max(abs(pair.parts[cause] / gains[cause]) for cause in named)
    is_wasted = race.is_on(pair) and a_point < CLOSE_SHARE and "reply" not in named
    return Price(named, is_wasted)


def _mechanism(pair: Comparison, cause: Cause) -> Mechanism:
    if cause == "hand":
        return discards.hand(pair)
    if cause == "crib":
        return discards.crib(pair)
    if cause == "now":
        return Now()
    if cause == "reply":
        return replies.exposure(pair)
    if pair.view.ask == "discard":
        return discards.pegging_cards(pair, attacks=pair.pegs_more > pair.concedes_less)
    lean = _lean(pair) if pair.gains["pegging"] < _NOTICEABLE else None
    return later.later(pair, lean.attacks if lean else None)


def _lean(pair: Comparison) -> Lean | None:
    worth = pair.best.point_worth
    ours, theirs = worth.our_pegging, -worth.their_pegging - worth.third_pegging
    if max(ours, theirs) > _MATTERS_MORE * min(ours, theirs):
        return Lean(attacks=ours > theirs)
    return None


def _even_share(pair: Comparison) -> float:
    return 1 / 3 if pair.view.players == 3 else 1 / 2
