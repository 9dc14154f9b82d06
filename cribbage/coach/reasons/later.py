"""What a card does for the rest of the play, beyond its own points and the next card's."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cribbage.coach.reasons import replies, scorings
from cribbage.coach.reasons.comparison import Comparison, card_of
from cribbage.coach.reasons.discards import FIVE, LOW
from cribbage.coach.reasons.replies import Answer
from cribbage.coach.reasons.scorings import Score, Way
from cribbage.engine import odds
from cribbage.engine.working import Working
from cribbage.rules.cards import Card, Cards, in_order, without
from cribbage.rules.scoring import MAX_COUNT, fits
from cribbage.rules.seats import side_of

_LIKELIER, _OFTEN = 0.05, 0.25
_GOES: tuple[Way, ...] = ("go", "later go")
_A_PAIR = 2
_ENOUGH = 0.4
"""An idea is named only if it brings in this share of what is to be explained."""
_BEYOND_NOISE = {2: 0.015, 3: 0.04, 4: 0.04}
"""By the number of players: a smaller difference in a chance may come from the sampling."""
_MOST_OF = 0.6
"""A second way of scoring is named if the first brings in less than this share of the gain."""


class Answers(NamedTuple):
    examples: list[Answer]
    chance: float
    """That the reply can be pegged on."""
    other_chance: float
    way: Way | None
    """How, or None for in any way."""
    is_open_either_way: bool
    """Whether the first example works after the other card too, where that reply is rarer."""


class Go(NamedTuple):
    chance: float
    other_chance: float
    to_31: Card | None
    """A card of ours that then makes 31."""


class FromAPair(NamedTuple):
    """If the card is paired, its twin makes three of a kind."""

    twin: Card


class Keeps(NamedTuple):
    """What stays in the hand, or leaves it, to bring about a way of scoring."""

    knack: Literal["pair", "close", "low", "card", "no five"]
    cards: Cards


class Scoring(NamedTuple):
    """One way of scoring, which we get more often after the best card, or they less often."""

    example: Score
    """After the card with which it is the likelier."""
    chance: float
    other_chance: float
    points: float
    """What the best card gains by it."""


Idea = Answers | Go | FromAPair | Keeps | Scoring


class Later(NamedTuple):
    ideas: tuple[Idea, ...]
    is_ours: bool
    """Whether it is more that we peg than less that they do."""


def later(pair: Comparison, attacks: bool | None = None) -> Later:
    """`attacks` says whose pegging matters, if the score has settled that."""
    is_ours = pair.pegs_more > pair.concedes_less if attacks is None else attacks
    found = sorted(_scorings(pair, attacks), key=lambda scoring: -scoring.points)
    twin = None if attacks is False else _twin(pair)
    if not found:
        return Later((FromAPair(twin),) if twin else (), is_ours)
    first = found[0]
    ideas: list[Idea] = [_more_plainly(pair, first) or first]
    gain = {None: pair.gains["pegging"], True: pair.pegs_more, False: pair.concedes_less}[attacks]
    if twin and not pair.view.pile and not isinstance(ideas[0], Answers):
        ideas = [FromAPair(twin), first]
    elif first.points < _MOST_OF * gain:
        others = (each for each in found if each.example.way != first.example.way)
        ideas += [each for each in others if each.points >= _ENOUGH * first.points][:1]
    if ideas[0] is first and (keeps := _keeps(pair, first)):
        ideas.insert(0, keeps)
    return Later(tuple(ideas), pair.view.is_ally(first.example.seat))


def _scorings(pair: Comparison, attacks: bool | None) -> Iterator[Scoring]:
    from cribbage.coach.reasons import lines  # It loads numpy, which a game's start need not.

    view = pair.view
    best, other = (scorings.tallies(view, lines.after(view, o)) for o in (pair.best, pair.other))

    def gain(side: int, way: Way) -> float:
        more = best[side, way].points - other[side, way].points
        return more * _stake(pair, side, attacks)

    sides = sorted({side_of(seat, view.players) for seat in range(view.players)})
    for side, way in sorted({*best, *other}):
        mine, its = best[side, way], other[side, way]
        often, seldom = (mine, its) if view.is_ally(side) else (its, mine)
        points = gain(side, way)
        if way in _GOES and attacks is None:  # What we take, they lose.
            points = sum(gain(each, way) for each in sides) if view.is_ally(side) else 0
        if way in _GOES:  # One go gained for another lost is no gain.
            (twin,) = (each for each in _GOES if each != way)
            lost = max(-sum(gain(each, twin) for each in sides), 0)
            points = points - lost if lost < points / 2 else 0
        if points > 0 and often.chance - seldom.chance >= _BEYOND_NOISE[view.players]:
            yield Scoring(scorings.example(often, seldom), mine.chance, its.chance, points)


def _stake(pair: Comparison, side: int, attacks: bool | None) -> float:
    """What a point for that side counts for. Of two rivals, the more dangerous counts in full."""
    view, worth = pair.view, pair.best.point_worth
    if view.is_ally(side):
        return 0 if attacks is False else 1
    if attacks:
        return 0
    most = min(worth.their_pegging, worth.third_pegging)
    if view.players != 3 or most >= 0:
        return -1
    is_on_the_left = side == (view.seat + 1) % view.players
    return -(worth.their_pegging if is_on_the_left else worth.third_pegging) / most


def _more_plainly(pair: Comparison, scoring: Scoring) -> Go | Answers | None:
    """If it comes from the next card or two, that is the way to tell it."""
    score = scoring.example
    if not pair.view.is_ally(score.seat):
        return None
    if score.way == "go":
        chance, other = (replies.chance_of_go(pair.view, o) for o in (pair.best, pair.other))
        most = _MOST_OF * (scoring.chance - scoring.other_chance)
        is_higher = card_of(pair.best).value > card_of(pair.other).value
        if is_higher and chance - other > max(most, _OFTEN):
            room = MAX_COUNT - pair.view.count - card_of(pair.best).value
            fitting = (card for card in pair.held_after(pair.best) if card.value == room)
            return Go(chance, other, next(fitting, None))
    if score.way != "later go" and (found := _answers(pair, score.way, scoring.points)):
        return found
    best, other = (_brings(replies.answers(pair.view, o)) for o in (pair.best, pair.other))
    return any_answers(pair) if best - other >= _MOST_OF * scoring.points else None


def _keeps(pair: Comparison, scoring: Scoring) -> Keeps | None:
    played, spared, score = card_of(pair.best), card_of(pair.other), scoring.example
    left = pair.held_after(pair.best)
    rest = without(left, [spared])
    if not pair.view.is_ally(score.seat):
        is_trapped = any(card.rank == FIVE for card in score.pile[-2:]) and score.way not in _GOES
        if played.rank == FIVE and is_trapped:
            return Keeps("no five", (played,))
    elif score.way == "pair" and score.pile[-1].rank == spared.rank:
        alike = tuple(card for card in left if card.rank == spared.rank)
        if len(alike) > 1:
            return Keeps("pair", alike)
    elif score.way == "run":
        in_the_run = {card.rank for card in score.pile}
        near = [c for c in rest if 0 < abs(c.rank - spared.rank) <= 2 and c.rank in in_the_run]
        if near and spared.rank in in_the_run:
            return Keeps("close", in_order((spared, near[0])))
    if any(card.rank == spared.rank for card in rest):  # The other card would save one too.
        return None
    if (score.seat, score.pile[-1].rank) != (pair.view.seat, spared.rank):
        return None
    is_low = score.way == "go" and spared.value < played.value and spared.value <= LOW
    return Keeps("low" if is_low else "card", (spared,))


def _brings(found: list[Answer]) -> float:
    return sum(each.chance * each.call.points for each in found)


def _twin(pair: Comparison) -> Card | None:
    """The other card of a pair, if the best card alone sets that trap. It takes two seats."""

    def twin_of(option: Working) -> Card | None:
        card = card_of(option)
        following = odds.next_player(pair.view)
        if (
            following is None
            or pair.view.players > 2
            or not fits(card, (*pair.view.pile, card, card))
        ):
            return None
        if pair.view.needs(following) <= _A_PAIR:
            return None
        return next((held for held in pair.held_after(option) if held.rank == card.rank), None)

    return None if twin_of(pair.other) else twin_of(pair.best)


def _answers(pair: Comparison, way: Way, gain: float) -> Answers | None:
    def of_that_way(option: Working) -> list[Answer]:
        kind = "thirty-one" if way == "go" else way
        found = replies.answers(pair.view, option)
        return [each for each in found if kind in (each.call.kind, each.call.also)]

    best, other = of_that_way(pair.best), of_that_way(pair.other)
    if not any(each.gains for each in best) or _brings(best) - _brings(other) < _MOST_OF * gain:
        return None
    in_all, other_in_all = (_brings(replies.answers(pair.view, o)) for o in (pair.best, pair.other))
    if in_all - other_in_all < _ENOUGH * gain:  # The other card sets up as much, in another way.
        return None
    return _told_apart(pair, best, other, way)


def _told_apart(
    pair: Comparison, best: list[Answer], other: list[Answer], way: Way | None
) -> Answers:
    """With the examples first that the other card does not allow."""

    def allows(rank: Card, points: int) -> bool:
        pile = (*pair.view.pile, card_of(pair.other), rank)
        held = (card for card in pair.held_after(pair.other) if fits(card, pile))
        calls = (replies.call_of((*pile, card)) for card in held)
        return any(call and call.points >= points for call in calls)

    def is_shared(answer: Answer) -> bool:
        return all(allows(rank, answer.call.points) for rank in answer.ranks)

    chance, other_chance = (sum(each.chance for each in found) for found in (best, other))
    own = sum(each.chance for each in best if not is_shared(each))
    if own >= (chance - other_chance) / 2:
        best = sorted(best, key=is_shared)
    drawn = sum(reply.chance for reply in pair.other.replies if reply.card in best[0].ranks)
    is_rarer = is_shared(best[0]) and drawn < best[0].chance / 2
    return Answers(best, chance, other_chance, way, is_rarer)


def any_answers(pair: Comparison) -> Answers | None:
    """Near home, what counts is how often the reply can be pegged on at all."""
    best, other = (replies.answers(pair.view, option) for option in (pair.best, pair.other))
    chance, other_chance = (sum(each.chance for each in found) for found in (best, other))
    is_likelier = chance - other_chance > _LIKELIER
    return _told_apart(pair, best, other, None) if is_likelier else None
