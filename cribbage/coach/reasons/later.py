"""What a card does for the rest of the play, beyond its own points and the next card's."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cribbage.coach.reasons import discards, replies
from cribbage.coach.reasons.comparison import Comparison, card_of
from cribbage.coach.reasons.discards import FIVE, LOW, Knack
from cribbage.coach.reasons.replies import Answer, Call
from cribbage.engine import odds
from cribbage.engine.working import Working
from cribbage.rules.cards import Card, Cards, count_of, without
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT, fits
from cribbage.rules.seats import round_from

Source = Literal["go", "fifteen", "pair", "run"]
"""A go stands for the last card and 31 too."""
_SOURCES: tuple[Source, ...] = ("go", "fifteen", "pair", "run")
_LIKELIER = 0.1
_ENOUGH = 0.4
"""An idea is named only if it brings in this share of what is to be explained."""
_TWO_TENS = 20


class FollowUp(NamedTuple):
    """Nobody else can play, so the seat goes on alone."""

    cards: Cards
    call: Call


class Answers(NamedTuple):
    examples: list[Answer]
    chance: float
    """That the reply can be pegged on."""
    other_chance: float


class Go(NamedTuple):
    chance: float
    other_chance: float


class Keeps(NamedTuple):
    knack: Knack
    cards: Cards


class TwoTens(NamedTuple):
    """One of the cards leaves the count where two ten-cards make 31 for this seat."""

    seat: int


class RunFight(NamedTuple):
    """After the other card, these replies start runs that the other side can extend."""

    replies: Cards


class FromAPair(NamedTuple):
    """If the card is paired, its twin makes three of a kind."""

    twin: Card


class Swap(NamedTuple):
    """Nothing in the next two cards explains it, so it lies in which card is still held."""

    source: Source
    is_ours: bool


Idea = FollowUp | Answers | Go | Keeps | TwoTens | FromAPair | RunFight | Swap


class Later(NamedTuple):
    idea: Idea | None
    source: Source | None
    """At two seats, where most of the gain comes from."""
    is_ours: bool
    """Whether it is more that we peg than less that they do."""


def later(pair: Comparison, attacks: bool | None = None) -> Later:
    """`attacks` says whose pegging matters, if the score has settled that."""
    if pair.view.players > 2:
        is_ours = pair.pegs_more > pair.concedes_less if attacks is None else attacks
        return Later(next(_at_a_larger_table(pair, is_ours), None), None, is_ours)
    gains = _gains(pair, attacks)
    largest_first = sorted(gains, key=lambda each: -gains[each])
    least = max(_ENOUGH * gains[largest_first[0]], 0)
    found = [
        Later(idea, source, is_ours)
        for source, is_ours in largest_first
        if gains[source, is_ours] > least
        for idea in _ideas(pair, source, is_ours, gains[source, is_ours])
    ]
    if twin := _twin(pair):
        at = sum(not isinstance(each.idea, Keeps) for each in found)
        found.insert(at, Later(FromAPair(twin), *largest_first[0]))
    if found:
        return min(found, key=_only_breaks_even)
    source, is_ours = largest_first[0]
    left, played = pair.held_after(pair.best), card_of(pair.best)
    is_plain = len(left) < HAND_SIZE - 1 and all(card.rank != played.rank for card in left)
    return Later(Swap(source, is_ours) if is_plain and source != "go" else None, source, is_ours)


def _only_breaks_even(found: Later) -> bool:
    return isinstance(found.idea, Answers) and not any(a.gains for a in found.idea.examples)


def _twin(pair: Comparison) -> Card | None:
    """The other card of a pair, if the best card alone sets that trap."""

    def twin_of(option: Working) -> Card | None:
        card = card_of(option)
        if odds.next_player(pair.view) is None or not fits(card, (*pair.view.pile, card, card)):
            return None
        return next((held for held in pair.held_after(option) if held.rank == card.rank), None)

    return None if twin_of(pair.other) else twin_of(pair.best)


def _gains(pair: Comparison, attacks: bool | None) -> dict[tuple[Source, bool], float]:
    """In points, by source and by whether they are ours. A go that we take is one they lose."""
    best, other = pair.best, pair.other
    gains = {}
    for source in _SOURCES:
        if attacks is not False:
            gains[source, True] = getattr(best.ours, source) - getattr(other.ours, source)
        if attacks is not True:
            gains[source, False] = getattr(other.theirs, source) - getattr(best.theirs, source)
    if attacks is None:
        gains["go", True] += gains.pop(("go", False))
    return gains


def _ideas(pair: Comparison, source: Source, is_ours: bool, gain: float) -> Iterator[Idea]:
    if follow_up := _follow_up(pair):
        yield follow_up
    if source == "run" and not is_ours:
        yield from _run_fight(pair)
    if source == "go":
        yield from _go(pair)
    if is_ours and (found := _answers(pair, source, gain)):
        yield found
    kept = _kept(pair)
    wanted: dict[Source, tuple[Knack, ...]] = {
        "go": ("low", "eleven"),
        "pair": ("pair",) if is_ours else (),
        "run": ("touching",) if is_ours else (),
        "fifteen": () if is_ours else ("no five", "lead"),
    }
    yield from (Keeps(knack, kept[knack]) for knack in wanted[source] if knack in kept)


def _at_a_larger_table(pair: Comparison, is_ours: bool) -> Iterator[Idea]:
    """The network gives no sources, so these are the usual causes, the strongest first."""
    if found := _follow_up(pair):
        yield found
    yield from _go(pair)
    view = pair.view
    holders = [
        seat
        for seat in round_from(view.seat, view.players)[:-1]
        if len(view.played_by(seat)) < HAND_SIZE
    ]
    if len(holders) > 1:
        option = pair.best if view.is_ally(holders[1]) else pair.other
        if view.count + card_of(option).value + _TWO_TENS == MAX_COUNT:
            yield TwoTens(holders[1])
    best, other = (
        [each.ranks for each in replies.openings(view, option) if each.call.kind == "run"]
        for option in (pair.best, pair.other)
    )
    if other and not best and not pair.partner_is_next:
        yield RunFight(sum(other, ()))
    kept = _kept(pair)
    wanted: tuple[Knack, ...] = ("low", "pair") if is_ours else ("low", "no five")
    yield from (Keeps(knack, kept[knack]) for knack in wanted if knack in kept)


def _go(pair: Comparison) -> Iterator[Go]:
    chance, other = (replies.chance_of_go(pair.view, each) for each in (pair.best, pair.other))
    if chance - other > _LIKELIER and card_of(pair.best).value > card_of(pair.other).value:
        yield Go(chance, other)


def _run_fight(pair: Comparison) -> Iterator[RunFight]:
    best, other = (
        [each for each in replies.answers(pair.view, option) if each.call.kind == "run"]
        for option in (pair.best, pair.other)
    )
    if sum(each.chance for each in other) - sum(each.chance for each in best) > _LIKELIER / 2:
        yield RunFight(tuple(rank for each in other for rank in each.ranks))


def _answers(pair: Comparison, source: Source, gain: float) -> Answers | None:
    def of_source(option: Working) -> list[Answer]:
        kind = "thirty-one" if source == "go" else source
        return [each for each in replies.answers(pair.view, option) if each.call.kind == kind]

    def brings(found: list[Answer]) -> float:
        return sum(each.chance * each.call.points for each in found)

    best, other = of_source(pair.best), of_source(pair.other)
    if not best or brings(best) - brings(other) < _ENOUGH * gain:
        return None
    chance, other_chance = (sum(each.chance for each in found) for found in (best, other))
    return Answers(best, chance, other_chance)


def any_answers(pair: Comparison) -> Answers | None:
    """Near home, what counts is how often the reply can be pegged on at all."""
    best, other = (replies.answers(pair.view, option) for option in (pair.best, pair.other))
    chance, other_chance = (sum(each.chance for each in found) for found in (best, other))
    is_likelier = chance - other_chance > _LIKELIER / 2
    return Answers(best, chance, other_chance) if is_likelier else None


def _kept(pair: Comparison) -> dict[Knack, Cards]:
    """What stays in the hand after the best card, and would not after the other."""
    played, spared = card_of(pair.best), card_of(pair.other)
    left, other_left = pair.held_after(pair.best), pair.held_after(pair.other)
    kept = {
        knack: cards
        for knack, cards in discards.together(left).items()
        if knack not in discards.together(other_left)
    }
    alike = tuple(card for card in left if card.rank == spared.rank)
    if len(alike) > 2:
        kept["pair"] = alike
    if spared.value < played.value and spared.value <= LOW and spared == left[0]:
        kept["low"] = (spared,)
    if spared.value <= LOW < min(card.value for card in other_left):
        kept["lead"] = (spared,)
    if played.rank == FIVE and not any(card.rank == FIVE for card in left):
        kept["no five"] = (played,)
    return kept


def _follow_up(pair: Comparison) -> FollowUp | None:
    view = pair.view
    if odds.next_player(view) is not None:
        return None
    (points, cards), (other_points, _) = (
        _alone((*view.pile, card_of(option)), pair.held_after(option))
        for option in (pair.best, pair.other)
    )
    call = replies.call_of((*view.pile, card_of(pair.best), *cards))
    return FollowUp(cards, call) if call and points > other_points else None


def _alone(pile: Cards, held: Cards) -> tuple[int, tuple[Card, ...]]:
    """The most that `held` can peg before the count restarts, and the cards that do it."""
    ways: list[tuple[int, Cards]] = [(0, ())]
    for card in held:
        if count_of(pile) < MAX_COUNT and fits(card, pile):
            call = replies.call_of((*pile, card))
            points, rest = _alone((*pile, card), without(held, [card]))
            ways.append((points + (call.points if call else 0), (card, *rest)))
    return max(ways, key=lambda way: way[0])
