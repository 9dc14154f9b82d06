"""Who scores what later in the play after each of two cards, and a line in which they do."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cribbage.coach.reasons import replies
from cribbage.rules.cards import SUITLESS, Card, Cards
from cribbage.rules.scoring import GO, MAX_COUNT
from cribbage.rules.seats import side_of
from cribbage.rules.view import View

Way = Literal["go", "later go", "fifteen", "pair", "run"]
"""A go stands for 31 and the last card too. The first is the one that ends this count."""
_WAYS: dict[str, Way] = {"fifteen": "fifteen", "pair": "pair", "run": "run"}


class Step(NamedTuple):
    seat: int
    card: Card
    """A rank."""
    pegs: bool


Lines = dict[tuple[Step, ...], float]
"""From the card chosen to the end of the play, each with its chance."""


class Score(NamedTuple):
    seat: int
    way: Way
    pile: Cards
    """Ranks, ending with the card that scores."""
    earlier: tuple[Cards, ...]
    """The counts that end before it, from the one under way."""


class Tally:
    """Of one way of scoring, for one side."""

    def __init__(self) -> None:
        self.chance = self.points = 0.0
        self.scores: dict[Score, float] = defaultdict(float)

    def by_card(self) -> dict[tuple[int, int], float]:
        """By the seat, and the rank that scores."""
        chances: dict[tuple[int, int], float] = defaultdict(float)
        for score, chance in self.scores.items():
            chances[score.seat, score.pile[-1].rank] += chance
        return chances


Tallies = dict[tuple[int, Way], Tally]
"""By side."""


def tallies(view: View, lines: Lines) -> Tallies:
    found: Tallies = defaultdict(Tally)
    for line, chance in lines.items():
        seen = set()
        for score, points in _scores(view, line):
            key = side_of(score.seat, view.players), score.way
            found[key].points += chance * points
            found[key].scores[score] += chance
            if key not in seen:
                found[key].chance += chance
                seen.add(key)
    return found


def example(often: Tally, seldom: Tally) -> Score:
    """The likeliest line, for the card that makes the most of the difference."""
    more, fewer = often.by_card(), seldom.by_card()
    telling = max(more, key=lambda card: more[card] - fewer[card])
    lines = [score for score in often.scores if (score.seat, score.pile[-1].rank) == telling]
    return max(lines, key=lambda score: often.scores[score] - seldom.scores.get(score, 0))


def _scores(view: View, line: tuple[Step, ...]) -> Iterator[tuple[Score, int]]:
    """The first card's points and the reply's are told elsewhere, but a 31 still ends the count."""
    pile, count = [SUITLESS[card.rank] for card in view.pile], view.count
    earlier: tuple[Cards, ...] = ()
    scores, players = list(view.scores), view.players
    for at, (seat, card, pegs) in enumerate(line):
        pile.append(card)
        count += card.value
        is_last = at + 1 == len(line) or count + line[at + 1].card.value > MAX_COUNT
        if not (pegs or is_last):
            continue
        side, cards = side_of(seat, players), tuple(pile)
        is_told = at == 0 or (at == 1 and seat != view.seat and not earlier)
        points = 0
        if call := replies.call_of(cards):
            scores[side] += call.points
            if call.kind == "thirty-one":
                points = 0 if is_told else call.points
            elif not is_told:
                yield Score(seat, _WAYS[call.kind], cards, earlier), call.points
        if is_last and count < MAX_COUNT and scores[side] < view.target:
            points = GO
            scores[side] += GO
        if count == MAX_COUNT or points:
            yield Score(seat, "later go" if earlier else "go", cards, earlier), points
        if scores[side] >= view.target:
            return
        if is_last:
            pile, count, earlier = [], 0, (*earlier, cards)
