"""The principles of a game of two that weigh their next card and yours together.

They take more counting than the others, and so are tried only when no simpler one is the reason.
Each compares the `best` card with the `other`. A *reply* is the opponent's next card, an *answer*
is the player's card after it, and the *live* cards are those that the opponent may still hold.
`principle` explains the three methods that each class has.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from cribbage.coach.reasons import counting, phrases, standing, thresholds
from cribbage.coach.reasons.comparison import THEIR_REPLY, Comparison, Option, ours
from cribbage.coach.reasons.counting import CardCount
from cribbage.coach.reasons.later_principles import OUR_GO, THEIR_GO
from cribbage.coach.reasons.phrases import number, ranks, so_many_cards, the
from cribbage.coach.reasons.principle import Principle
from cribbage.rules.cards import SOME_TEN, Card
from cribbage.rules.scoring import fits, pile_parts, show_points, stinkhole_withholds, total


class Ending(NamedTuple):
    """How the deal goes once one card is chosen and the opponent's last card is known."""

    own_points: int
    """What the player pegs in the rest of the play."""
    their_points: int
    result: int
    """It is 1 if the player goes out, and -1 if the opponent does, before the crib is counted."""

    def beats(self, other: "Ending") -> bool:
        """Return whether this ending is the better, by its result or else by its points."""
        if self.result or other.result:
            return self.result > other.result
        return self.own_points - self.their_points > other.own_points - other.their_points


def ending(option: Option, their_card: Card) -> Ending:
    """Play out a player's last two cards and the opponent's last one, and count both hands."""
    view = option.view
    them = 1 - view.seat
    pegging = view.pegging()
    pegging.held[them] = [their_card]
    points = [0, 0]

    def nobody_is_out() -> bool:
        return all(points[seat] < view.needs(seat) for seat in (view.seat, them))

    card: Card | None = option.card
    while pegging.turn is not None and nobody_is_out():
        seat = pegging.turn
        played = pegging.play(seat, card or pegging.held[seat][0])
        card = None
        points[seat] += total(pile_parts(played.pile))
        is_withheld = view.stinkhole and stinkhole_withholds("go", view.needs(seat) - points[seat])
        if played.last_card and not is_withheld:
            points[seat] += 1
    own_points = points[view.seat]
    their_points = points[them]

    hands = {view.seat: view.kept, them: (*view.played_by(them), their_card)}
    for seat in (1 - view.dealer, view.dealer):
        if view.starter and nobody_is_out():
            points[seat] += show_points(hands[seat], view.starter)
    if nobody_is_out():
        return Ending(own_points, their_points, result=0)
    has_won = points[view.seat] >= view.needs(view.seat)
    return Ending(own_points, their_points, result=1 if has_won else -1)


def _chance_held(pair: Comparison, rank: Card) -> float:
    """Return how likely the engine thinks that rank is, if it could be the reply to either card.

    The two cards' figures can differ, since each is reweighted to its verdict. The lower is given.
    """
    replies = (*pair.best.worked.replies, *pair.other.worked.replies)
    return min((reply.chance for reply in replies if reply.card == rank), default=0)


@dataclass(frozen=True)
class ReadTheLastCard(Principle):
    """The opponent has one card left, and the best card does better against the likelier ones."""

    rule = "Work out what their last card may be."
    example = (
        'peg 5D QH KS KD --played "9D KS QS | QH QD" --starter 6S --discarded AH-2D --dealer '
        "--scores 70-70"
    )
    says_the_score = True

    for_best: CardCount
    """The live cards against which the best card ends better."""
    for_other: CardCount
    likeliest: Card
    """The one of `for_best` that the engine most expects."""

    @classmethod
    def find(cls, pair: Comparison) -> "ReadTheLastCard | None":
        view = pair.view
        if view.players > 2 or pair.replier is None:
            return None
        if len(view.hand) != 2 or view.cards_left(pair.replier) != 1:
            return None
        live = pair.live_cards
        endings = {rank: (ending(pair.best, rank), ending(pair.other, rank)) for rank in live}
        for_best = [rank for rank, (best, other) in endings.items() if best.beats(other)]
        for_other = [rank for rank, (best, other) in endings.items() if other.beats(best)]
        if not for_best:
            return None
        likeliest = max(for_best, key=lambda rank: _chance_held(pair, rank))
        return cls(counting.counted(live, for_best), counting.counted(live, for_other), likeliest)

    def explains(self, pair: Comparison) -> float:
        return pair.gap  # Nothing else is left in the play.

    def words(self, pair: Comparison) -> str:
        words = f"If their last card is {ranks([self.likeliest])}, {self._what_happens(pair)}."
        other_card = the(pair.other.card)
        if self.for_best.cards <= self.for_other.cards:
            rival = max(self.for_other.ranks, key=lambda rank: _chance_held(pair, rank))
            chance, rivals_chance = phrases.chances(
                _chance_held(pair, self.likeliest), _chance_held(pair, rival)
            )
            return (
                f"{words} Going by their other cards, that is {chance} likely. "
                f"{phrases.sentence(ranks([rival]))} would favour {other_card}, but is "
                f"{rivals_chance}."
            )
        cards = so_many_cards(self.for_best.cards, "unseen")
        favour = phrases.verb_for(self.for_best.cards, "favour")
        return (
            f"{words} In all, {cards} {favour} {the(pair.best.card)}, and "
            f"{number(self.for_other.cards)} {other_card}."
        )

    def _what_happens(self, pair: Comparison) -> str:
        """Return who pegs what against the likeliest card, after each of the player's two."""
        best = ending(pair.best, self.likeliest)
        other = ending(pair.other, self.likeliest)
        changes_the_result = best.result != other.result
        if other.their_points > best.their_points:
            goes_out = ", and so win," if changes_the_result and other.result < 0 else ""
            return (
                f"they peg {other.their_points}{goes_out} after {the(pair.other.card)}, but "
                f"{best.their_points or 'nothing'} after {the(pair.best.card)}"
            )
        goes_out = ", and so win," if changes_the_result and best.result > 0 else ""
        return (
            f"you peg {best.own_points}{goes_out} after {the(pair.best.card)}, but "
            f"{other.own_points or 'nothing'} after {the(pair.other.card)}"
        )


def _net_points(option: Option, reply: Card) -> int:
    """Return the points of a card and of its best answer, less those of that reply between them."""
    _, answer = counting.best_answer((*option.pile, reply), option.left)
    return option.pegs_now + answer - counting.pegs(option.pile, reply)


@dataclass(frozen=True)
class WinTheExchange(Principle):
    """On some likely replies, the best card does better over the reply and the answer together."""

    rule = "Look at their reply and your answer together."
    example = (
        "peg AC 2C 4H TC --played JD --starter 3D --discarded 7S-9D --dealer --scores 37-36 "
        "--chose 4H"
    )
    attacks = True
    says_the_points = True

    replies: CardCount
    net: int
    """The player's points less theirs, over the best card, one of those replies and the answer."""
    other_net: int

    @classmethod
    def find(cls, pair: Comparison) -> "WinTheExchange | None":
        if pair.view.players > 2 or pair.replier is None:
            return None
        if standing.counts_out_first(pair.best):
            return None  # The player's own pegs then matter far less than a rival's.
        replies_by_nets = defaultdict(list)
        for reply in pair.live_cards:
            if fits(reply, pair.best.pile) and fits(reply, pair.other.pile):
                nets = (_net_points(pair.best, reply), _net_points(pair.other, reply))
                replies_by_nets[nets].append(reply)
        # One reply is no example if as many others tell the opposite story.
        lead_over_all_replies = sum(
            (net - other_net) * counting.counted(pair.live_cards, replies).cards
            for (net, other_net), replies in replies_by_nets.items()
        )
        if lead_over_all_replies <= 0:
            return None
        candidates = [
            cls(counting.counted(pair.live_cards, replies), net, other_net)
            for (net, other_net), replies in replies_by_nets.items()
            if net > other_net and phrases.rank_groups(replies) <= thresholds.MOST_RANKS_NAMED
        ]

        def mean_gain(each: WinTheExchange) -> float:
            chance = sum(_chance_held(pair, rank) for rank in each.replies.ranks)
            return chance * (each.net - each.other_net)

        return max(candidates, key=mean_gain, default=None)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(ours(["now", "answer"]), THEIR_REPLY)

    def words(self, pair: Comparison) -> str:
        return (
            f"If they play {ranks(self.replies.ranks)} next, which is "
            f"{so_many_cards(self.replies.cards, 'unseen')}, you end {_up_or_down(self.net)} after "
            f"{the(pair.best.card)}, but {_up_or_down(self.other_net)} after "
            f"{the(pair.other.card)}."
        )


def _up_or_down(net_points: int) -> str:
    """Return `2 up`, `level` or `2 down`."""
    if net_points == 0:
        return "level"
    return f"{net_points} up" if net_points > 0 else f"{-net_points} down"


@dataclass(frozen=True)
class ExpectATenCard(Principle):
    """A ten-card on the other card would take the go, and on the best it would not."""

    rule = "Expect a ten-card, which is the commonest reply."
    example = (
        "peg 2C 3S 4H 6C --played 4H-JD --starter AS --discarded 9C-QD --pone --scores 42-27 "
        "--chose 6C"
    )
    attacks = True

    answer: Card | None
    """The player's highest card that fits after the best and a ten-card, if a ten-card fits."""

    @classmethod
    def find(cls, pair: Comparison) -> "ExpectATenCard | None":
        ten_cards = [rank for rank in pair.live_cards if rank.value == SOME_TEN.value]
        if pair.view.players > 2 or not ten_cards or not fits(SOME_TEN, pair.other.pile):
            return None
        if any(fits(card, (*pair.other.pile, SOME_TEN)) for card in pair.other.left):
            return None
        if not fits(SOME_TEN, pair.best.pile):
            return cls(answer=None)
        answers = [card for card in pair.best.left if fits(card, (*pair.best.pile, SOME_TEN))]
        return cls(answers[-1]) if answers else None

    def explains(self, pair: Comparison) -> float:
        return pair.gain(OUR_GO, THEIR_GO)

    def words(self, pair: Comparison) -> str:
        on_best = f"On {the(pair.best.card)}, it does not fit."
        if self.answer:
            on_best = (
                f"On {the(pair.best.card)}, it makes {pair.best.count + SOME_TEN.value}, and your "
                f"{phrases.rank(self.answer)} still fits."
            )
        return (
            f"On {the(pair.other.card)}, a ten-card makes {pair.other.count + SOME_TEN.value} and "
            f"shuts you out. {on_best}"
        )
