"""The principles of the play that look past the reply: at the go, and at the cards kept back.

Each compares the `best` card with the `other`, and `left` is what the player then still holds. The
*live* cards are those that the next player may still hold. `principle` explains the three methods
that each class has.

`ours` and `theirs` pick out some of the ways in which points may be pegged later. An option's
`chance` says how often those come, and the pair's `gain` how much chance of winning they make up.
"""

from collections.abc import Collection
from dataclasses import dataclass

from cribbage.coach.reasons import counting, phrases, thresholds
from cribbage.coach.reasons.comparison import Comparison, Option, ScoringTest, ours, theirs
from cribbage.coach.reasons.counting import CardCount
from cribbage.coach.reasons.phrases import cards, number, sentence, so_many_cards, the, verb_for
from cribbage.coach.reasons.principle import Principle
from cribbage.engine import odds
from cribbage.engine.working import Scoring, Way
from cribbage.rules.cards import SOME_TEN, Card, Cards
from cribbage.rules.scoring import MAX_COUNT

_GOES: tuple[Way, ...] = ("go", "thirty-one")
_COMBINATIONS: tuple[Way, ...] = ("fifteen", "pair", "run")
OUR_GO = ours(["now", "answer", "soon"], _GOES)
"""It is the go or 31 of this count."""
THEIR_GO = theirs(["reply", "soon"], _GOES)
_FIVE = 5


def _room(option: Option) -> int:
    """Return the value of the highest card that still fits after this one."""
    return MAX_COUNT - option.count


def _nobody_else_can_play(pair: Comparison, option: Option) -> bool:
    """Return whether every other player is known to be unable to play on that card."""
    view = pair.view
    others = [seat for seat in range(view.players) if seat != view.seat and view.cards_left(seat)]
    return all(view.lowest_value(seat) > _room(option) for seat in others)


def _has_gone_quiet(pair: Comparison) -> bool:
    """Return whether every other player has said go to this count, or is out of cards."""
    return odds.next_player(pair.view) is None


@dataclass(frozen=True)
class PlayYourOwnCards(Principle):
    """Nobody else can play to this count, and one order of the player's own cards pegs more."""

    rule = "When nobody else can play, plan the rest of the count."
    example = (
        'peg 3D 3C 4H 5D --played "QS 5D 5H 3D go" --starter 8S --discarded 9H-9C --dealer '
        "--scores 45-49"
    )
    attacks = True
    says_the_points = True

    order: Cards
    points: int
    other_points: int

    @classmethod
    def find(cls, pair: Comparison) -> "PlayYourOwnCards | None":
        if not _has_gone_quiet(pair):
            return None
        later, order = counting.points_alone(pair.best.pile, pair.best.left)
        other_later, _ = counting.points_alone(pair.other.pile, pair.other.left)
        points = pair.best.pegs_now + later
        other_points = pair.other.pegs_now + other_later
        if points <= other_points or not order:
            return None
        return cls((pair.best.card, *order), points, other_points)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(ours(["now", "answer", "soon"]))

    def words(self, pair: Comparison) -> str:
        order = ", then ".join(the(card) for card in self.order)
        return (
            f"Play {order}, and you peg {self.points} in all. Starting with "
            f"{the(pair.other.card)}, you peg {self.other_points}."
        )


@dataclass(frozen=True)
class RememberTheGo(Principle):
    """An earlier go shows that nobody can play on the best card."""

    rule = "After a go, they hold no card that would have fitted."
    example = (
        'peg 5H 8C JH KS --played "AD 8C JS AS 7S go go 4H | 7H JH TH | TD 7D" --starter 5S '
        "--discarded 8S --place 2 --scores 112-105 --players 4"
    )
    attacks = True

    count: int

    @classmethod
    def find(cls, pair: Comparison) -> "RememberTheGo | None":
        if _has_gone_quiet(pair) or pair.best.count == MAX_COUNT:
            return None
        if not _nobody_else_can_play(pair, pair.best) or _nobody_else_can_play(pair, pair.other):
            return None
        return cls(pair.best.count)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(OUR_GO, theirs(["reply", "soon"]))

    def words(self, pair: Comparison) -> str:
        return sentence(
            f"{the(pair.best.card)} makes the count {self.count}, and their earlier go shows that "
            f"they cannot play on that. So the go is yours. On {the(pair.other.card)}, they may."
        )


@dataclass(frozen=True)
class PushTheCount(Principle):
    """The best card leaves room for fewer of the unseen cards, so the go is likelier."""

    rule = "Push the count high, to make them say go."
    example = (
        "peg 5H 8S 8D KS --played KS-TS --starter TH --discarded 4S-9C --pone --scores 113-107"
    )
    attacks = True

    fit_best: int
    """How many unseen cards could be played on the best card."""
    fit_other: int

    @classmethod
    def find(cls, pair: Comparison) -> "PushTheCount | None":
        if _has_gone_quiet(pair) or pair.best.count == MAX_COUNT:
            return None
        unseen = counting.unseen_copies(pair.view)
        fit_best = counting.fitting(pair.best.pile, unseen).cards
        fit_other = counting.fitting(pair.other.pile, unseen).cards
        more_goes = pair.best.chance(OUR_GO) - pair.other.chance(OUR_GO)
        if fit_best >= fit_other or more_goes < thresholds.NOTICEABLE_CHANCE:
            return None
        return cls(fit_best, fit_other)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(OUR_GO, THEIR_GO)

    def words(self, pair: Comparison) -> str:
        often = phrases.how_often(pair.best.chance(OUR_GO), pair.other.chance(OUR_GO))
        return sentence(
            f"{so_many_cards(self.fit_best, 'unseen')} {verb_for(self.fit_best, 'fit')} on a count "
            f"of {pair.best.count}, and {number(self.fit_other)} on {pair.other.count}. "
            f"You get 31 or the go {often} after {the(pair.other.card)}."
        )


@dataclass(frozen=True)
class KeepALowCard(Principle):
    """The other card is the player's lowest, which can be played when the rest no longer fit."""

    rule = "Keep a low card for the go."
    example = (
        "peg 4H TS TH TC --played 9D --starter 4C --discarded 6C --place 2 --scores 106-113 "
        "--players 4"
    )
    attacks = True

    low: Card
    next_lowest: Card

    @classmethod
    def find(cls, pair: Comparison) -> "KeepALowCard | None":
        low = pair.other.card
        next_lowest = pair.other.left[0]
        if next_lowest.value - low.value < thresholds.MUCH_LOWER or low.value > _FIVE:
            return None
        if _go_points(pair.best) - _go_points(pair.other) < thresholds.NOTICEABLE_GOES:
            return None
        return cls(low, next_lowest)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(ours(["answer", "soon", "later"], _GOES), theirs(ways=_GOES))

    def words(self, pair: Comparison) -> str:
        best, other = phrases.points(_go_points(pair.best), _go_points(pair.other))
        return (
            f"Kept back, {the(self.low)} fits on counts up to {MAX_COUNT - self.low.value}, and "
            f"{the(self.next_lowest)} only up to {MAX_COUNT - self.next_lowest.value}. "
            f"Goes and 31s then bring you {best} points, against {other}."
        )


def _go_points(option: Option) -> float:
    """Return the mean points that this side takes for goes and 31s, in the rest of the play."""
    is_our_go = ours(ways=_GOES)
    scorings = option.worked.scorings.items()
    return sum(chance * scoring.points for scoring, chance in scorings if is_our_go(scoring))


@dataclass(frozen=True)
class KeepCardsTogether(Principle):
    """The other card can peg together with some that are kept back, and the best card keeps it."""

    rule = "Keep back cards that can peg together."
    example = "peg 5D 5C 6D QD --played AC --starter AD --discarded 8S-9H --dealer --scores 98-85"
    attacks = True

    kept: Cards
    """The other card, with its twin or its neighbours in rank."""
    way: Way

    @classmethod
    def find(cls, pair: Comparison) -> "KeepCardsTogether | None":
        saved = pair.other.card
        twins = tuple(card for card in pair.best.left if card.rank == saved.rank)
        neighbours = tuple(
            card for card in pair.best.left if abs(card.rank - saved.rank) <= thresholds.RUN_REACH
        )
        if len(twins) > 1:
            found = cls(twins, "pair")
        elif len(neighbours) > 1:
            found = cls(neighbours, "run")
        else:
            return None
        after_best, after_other = found.chances(pair)
        return found if after_best - after_other >= thresholds.NOTICEABLE_CHANCE else None

    def is_made_by_them(self, scoring: Scoring) -> bool:
        """Return whether a later scoring is this combination, made by one of the kept cards."""
        is_by_one_of_them = any(scoring.card.rank == card.rank for card in self.kept)
        return is_by_one_of_them and ours(["answer", "soon", "later"], [self.way])(scoring)

    def chances(self, pair: Comparison) -> tuple[float, float]:
        """Return how often the kept cards peg so after the best card, and after the other."""
        return pair.best.chance(self.is_made_by_them), pair.other.chance(self.is_made_by_them)

    def explains(self, pair: Comparison) -> float:
        every_later_gain = pair.gain(ours(["answer", "soon", "later"]))
        return min(pair.gain(self.is_made_by_them), every_later_gain)

    def words(self, pair: Comparison) -> str:
        return sentence(
            f"{the(pair.best.card)} leaves you {cards(self.kept)}, which peg a {self.way} later "
            f"{phrases.how_often(*self.chances(pair))} if you play {the(pair.other.card)}."
        )


@dataclass(frozen=True)
class ShedItWhileItIsSafe(Principle):
    """Fewer cards score on the best card now than would if it were kept and had to be led."""

    rule = "Play an awkward card while it is safe."
    example = "peg AC 2S 2D 5H --played 4S-2S-9D --starter 8H --discarded 7C-8C --dealer --chose AC"

    now: int
    """How many unseen cards score on it now."""
    if_led: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "ShedItWhileItIsSafe | None":
        card = pair.best.card
        is_awkward = card.value in (_FIVE, SOME_TEN.value)
        if not is_awkward or any(held.rank == card.rank for held in pair.best.left):
            return None
        unseen = counting.unseen_copies(pair.view)
        now = counting.scoring_on(pair.best.pile, unseen).cards
        if_led = counting.scoring_on((card,), unseen)
        # Another ten-card would be as bad a lead, unless more cards score on this one.
        other_if_led = counting.scoring_on((pair.other.card,), unseen)
        if now >= if_led.cards or other_if_led.cards >= if_led.cards:
            return None
        return cls(now, if_led)

    def explains(self, pair: Comparison) -> float:
        every_later_gain = pair.gain(theirs(["soon", "later"]))
        return min(pair.gain(_later_on(pair.best.card)), every_later_gain)

    def words(self, pair: Comparison) -> str:
        return (
            f"Now {so_many_cards(self.now, 'unseen')} {verb_for(self.now, 'score')} on "
            f"{the(pair.best.card)}. Kept back, it may have to open a new count, where "
            f"{number(self.if_led.cards)} would."
        )


@dataclass(frozen=True)
class AvoidATrap(Principle):
    """If the best card is kept back, it is often played where the next player can peg on it."""

    rule = "Don't keep a card that may be trapped."
    example = (
        "peg AS 5D TH QH --played QD-5D-5S --starter 3H --discarded 6H-6C --dealer --scores 45-38 "
        "--chose TH"
    )

    way: Way

    @classmethod
    def find(cls, pair: Comparison) -> "AvoidATrap | None":
        card = pair.best.card
        if not pair.view.plays:
            return None  # Whichever card is led escapes being trapped.
        if any(held.rank == card.rank for held in pair.best.left):
            return None  # Its twin stays in the hand, and runs the same risk.
        # The trap is the combination on that card which costs most if it is kept back.
        way = max(_COMBINATIONS, key=lambda way: pair.gain(_later_on(card, [way])))
        risk_if_kept = pair.other.chance(_later_on(card, [way]))
        risk_if_played_now = pair.best.chance(theirs(whens=["reply"], ways=[way]))
        if risk_if_kept - risk_if_played_now < thresholds.NOTICEABLE_CHANCE:
            return None
        return cls(way)

    def explains(self, pair: Comparison) -> float:
        # The other card may be trapped in its turn, so it claims no more than all their later play.
        every_later_gain = pair.gain(theirs(["soon", "later"]))
        return min(pair.gain(_later_on(pair.best.card, [self.way])), every_later_gain)

    def words(self, pair: Comparison) -> str:
        card = pair.best.card
        later = pair.other.chance(_later_on(card, [self.way]))
        now = pair.best.chance(theirs(["reply"], [self.way]))
        if_played_now = f"happens {now:.0%} of the time" if round(now, 2) else "hardly ever happens"
        trap = {"pair": "paired", "run": "made into a run", "fifteen": "made into fifteen"}[
            self.way
        ]
        return (
            f"Kept back, {the(card)} is {trap} later {later:.0%} of the time, when you have little "
            f"choice. Played now, that {if_played_now}."
        )


def _later_on(card: Card, ways: Collection[Way] = _COMBINATIONS) -> ScoringTest:
    """Return a test for their fifteens, pairs and runs on that rank, after the next reply."""
    is_later = theirs(["soon", "later"], ways)
    return lambda scoring: is_later(scoring) and bool(scoring.on and scoring.on.rank == card.rank)
