"""The principles for a deal that may end the game, each counted exactly from the cards and scores.

Each compares the `best` choice with the `other`, and `left` is what the player then still holds. A
side's *need* is the points that it lacks to win. A *reply* is the card that the next player puts on
yours, and the *live* cards are those that they may still hold. `principle` explains the three
methods that each class has.
"""

from dataclasses import dataclass

from cribbage.coach.reasons import counting, phrases, standing, thresholds
from cribbage.coach.reasons.comparison import Comparison, Option, ours
from cribbage.coach.reasons.counting import CardCount
from cribbage.coach.reasons.discard_principles import instead, is_flush
from cribbage.coach.reasons.phrases import cards, number, ranks, sentence, the
from cribbage.coach.reasons.principle import Principle
from cribbage.coach.reasons.reply_principles import answerable, both_counts, cards_counted_out
from cribbage.engine import odds
from cribbage.engine.working import Scoring
from cribbage.rules.cards import SUITLESS, Card, unseen_cards
from cribbage.rules.scoring import GO, MAX_COUNT, fits, rank_parts, total


def _replier_needs(pair: Comparison) -> str:
    """Return words such as `They need 2`, for the player who replies."""
    assert pair.replier is not None
    who = "The next player needs" if pair.view.players == 3 else "They need"
    return f"{who} {pair.view.needs(pair.replier)}"


@dataclass(frozen=True)
class GoOut(Principle):
    """The best card wins the game at once."""

    rule = "Go out when you can."
    example = (
        "peg 2S 7S 7H 8S --played 2C --starter QS --discarded 4H-4C --dealer --scores 119-114 "
        "--chose 7S"
    )
    attacks = True
    says_the_score = True
    says_the_points = True

    need: int
    points: int

    @classmethod
    def find(cls, pair: Comparison) -> "GoOut | None":
        if pair.other.pegs_now < pair.need <= pair.best.pegs_now:
            return cls(pair.need, pair.best.pegs_now)
        return None

    def explains(self, pair: Comparison) -> float:
        return pair.gap

    def words(self, pair: Comparison) -> str:
        made = counting.call(pair.view.pile, pair.best.card)
        return f"You need {self.need}, and {the(pair.best.card)} makes {made} for {self.points}."


def winning_replies(pair: Comparison, option: Option) -> CardCount:
    """Return the live cards with which the next player would peg out on that card.

    In a game of two, a reply that the player cannot follow is sure of the go as well.
    """
    view = pair.view
    assert pair.replier is not None
    winners = []
    for reply in counting.fitting(option.pile, pair.live_cards).ranks:
        points = counting.pegs(option.pile, reply)
        pile = (*option.pile, reply)
        cannot_follow = not any(fits(card, pile) for card in option.left)
        is_short_of_31 = option.count + reply.value < MAX_COUNT
        if view.players == 2 and not view.stinkhole and cannot_follow and is_short_of_31:
            points += GO
        if points >= view.needs(pair.replier):
            winners.append(reply)
    return counting.counted(pair.live_cards, winners)


def _chance_of(option: Option, replies: CardCount) -> float:
    """Return how often the engine expects one of those replies to that card."""
    if option.view.players > 2:
        return option.reply_chance(replies.ranks)
    return sum(reply.chance for reply in option.worked.replies if reply.card in replies.ranks)


def _gain_from_fewer_losses(pair: Comparison) -> float:
    """Return the chance of winning that the best card gains by being pegged out on less often."""
    on_best = _chance_of(pair.best, winning_replies(pair, pair.best))
    on_other = _chance_of(pair.other, winning_replies(pair, pair.other))
    if on_best >= 1:
        return 0
    win_if_it_survives = pair.best.win / (1 - on_best)
    return (on_other - on_best) * win_if_it_survives


def _takes_the_go(pair: Comparison, *counts: CardCount) -> bool:
    """Return whether any of those winning replies needs the point for go to win."""
    assert pair.replier is not None
    need = pair.view.needs(pair.replier)
    options = zip((pair.other, pair.best), counts, strict=True)
    return any(counting.pegs(o.pile, rank) < need for o, count in options for rank in count.ranks)


@dataclass(frozen=True)
class DenyTheLastPoints(Principle):
    """Fewer live cards let the next player peg out on the best card."""

    rule = "When one card can put them out, count the cards that would."
    example = (
        "peg 6S 9H TS TH --played 8S --starter 2C --discarded 3C-7H --dealer --scores 118-119 "
        "--chose 9H"
    )
    says_the_score = True

    on_other: CardCount
    on_best: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "DenyTheLastPoints | None":
        if pair.replier is None:
            return None
        on_other = winning_replies(pair, pair.other)
        on_best = winning_replies(pair, pair.best)
        return cls(on_other, on_best) if on_best.cards < on_other.cards else None

    def explains(self, pair: Comparison) -> float:
        return _gain_from_fewer_losses(pair)

    def words(self, pair: Comparison) -> str:
        with_go = ", and a go counts" if _takes_the_go(pair, self.on_other, self.on_best) else ""
        counts = both_counts(pair, self.on_other, self.on_best, "peg out")
        return f"{_replier_needs(pair)}{with_go}. {cards_counted_out(pair)}{counts}"


@dataclass(frozen=True)
class GuardAgainstLikelyCards(Principle):
    """The replies that would win on the best card are much less likely to be held."""

    rule = "When one card can put them out, leave one that they seldom hold."
    example = (
        "peg 4D 6H 7H 8H --played 7D-7H-5S --starter AS --discarded TD-JC --dealer "
        "--scores 117-116 --chose 4D"
    )
    says_the_score = True

    on_other: CardCount
    on_best: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "GuardAgainstLikelyCards | None":
        if pair.replier is None:
            return None
        on_other = winning_replies(pair, pair.other)
        on_best = winning_replies(pair, pair.best)
        if on_best.cards < on_other.cards:
            return None  # A plain count will do then, and `DenyTheLastPoints` gives it.
        extra_risk = _chance_of(pair.other, on_other) - _chance_of(pair.best, on_best)
        return cls(on_other, on_best) if extra_risk >= thresholds.NOTICEABLE_CHANCE else None

    def explains(self, pair: Comparison) -> float:
        return _gain_from_fewer_losses(pair)

    def words(self, pair: Comparison) -> str:
        often = phrases.how_often(
            _chance_of(pair.other, self.on_other), _chance_of(pair.best, self.on_best)
        )
        has_played = pair.replier is not None and pair.view.played_by(pair.replier)
        clue = "what players keep at this score"
        if has_played:
            clue += ", and how they play it"
        return (
            f"{_replier_needs(pair)}. {sentence(ranks(self.on_other.ranks))} does it on "
            f"{the(pair.other.card)}, and {ranks(self.on_best.ranks)} on {the(pair.best.card)}. "
            f"Going by {clue}, the first is likelier: {often}."
        )


def counts_out_with(pair: Comparison, rank: Card) -> bool:
    """Return whether pone's cards so far and that one, with the starter, already count enough."""
    view = pair.view
    assert pair.replier is not None and view.starter
    known = (*view.played_by(pair.replier), rank, view.starter)
    return total(rank_parts(known)) >= view.needs(pair.replier)


@dataclass(frozen=True)
class LoseToThatHandAnyway(Principle):
    """The dealer cannot stop some of pone's hands, and the best card is safer against the rest."""

    rule = "Don't guard against a hand that beats you anyway."
    example = (
        "peg AS 5S JH KS --played 4C-JH-2H --starter 4D --discarded 6C-9C --dealer "
        "--scores 108-114 --chose KS"
    )
    says_the_score = True

    hopeless: CardCount
    """The live cards that score on the best card, but with which pone counts out anyway."""
    on_other: CardCount
    """The other live cards that score on it."""
    on_best: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "LoseToThatHandAnyway | None":
        view = pair.view
        if view.players > 2 or not view.own_crib or pair.replier is None or not view.starter:
            return None
        # It holds only if the dealer has little hope of pegging out before pone counts.
        if pair.best.worked.ends.we_peg > thresholds.MAIN_CAUSE * pair.best.win:
            return None
        live = pair.live_cards
        hopeless = [rank for rank in live if counts_out_with(pair, rank)]
        rest = {rank: copies for rank, copies in live.items() if rank not in hopeless}
        on_other = counting.scoring_on(pair.other.pile, rest)
        on_best = counting.scoring_on(pair.best.pile, rest)
        raw_on_best = counting.scoring_on(pair.best.pile, live)
        raw_count_agrees = raw_on_best.cards < counting.scoring_on(pair.other.pile, live).cards
        if raw_count_agrees or on_best.cards >= on_other.cards:
            return None
        named = [rank for rank in raw_on_best.ranks if rank in hopeless]
        return cls(counting.counted(live, named), on_other, on_best)

    def explains(self, pair: Comparison) -> float:
        extra_risk = _chance_of(pair.other, self.on_other) - _chance_of(pair.best, self.on_best)
        return min(extra_risk, -(pair.shift.they_count + pair.shift.they_peg))

    def words(self, pair: Comparison) -> str:
        return (
            f"{_replier_needs(pair)} and count first. With {ranks(self.hopeless.ranks)} they are "
            "out whatever you play. Of the cards that leave them short, "
            f"{number(self.on_other.cards)} would score on {the(pair.other.card)}, and "
            f"{number(self.on_best.cards)} on {the(pair.best.card)}."
        )


@dataclass(frozen=True)
class SetUpThePoints(Principle):
    """After the best card, more replies let the player peg all that they still lack."""

    rule = "Count the replies on which you can peg what you need."
    example = "peg 2S 3H 9D 8C --starter 6C --discarded QH-KS --pone --scores 119-118 --chose 9D"
    attacks = True
    says_the_score = True
    says_the_points = True

    to_peg: int
    """The need, or for a player who counts first, what their hand leaves of it."""
    after_best: CardCount
    after_other: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "SetUpThePoints | None":
        if pair.view.players > 2 or pair.replier is None:
            return None
        to_peg = pair.need
        short_by = to_peg - standing.sure_points(pair.best)
        if pair.view.place == 0 and short_by > 0:
            to_peg = short_by
        if max(pair.best.pegs_now, pair.other.pegs_now) >= to_peg:
            return None
        if pair.best.pegs_now and to_peg - pair.best.pegs_now == GO:
            return None  # Any go will do after that, so the points themselves are the reason.
        after_best = answerable(pair, pair.best, at_least=to_peg - pair.best.pegs_now)
        after_other = answerable(pair, pair.other, at_least=to_peg - pair.other.pegs_now)
        return (
            cls(to_peg, after_best, after_other) if after_best.cards > after_other.cards else None
        )

    def explains(self, pair: Comparison) -> float:
        def chance(option: Option) -> float:
            def is_enough(scoring: Scoring) -> bool:
                return ours(["answer"])(scoring) and option.pegs_now + scoring.points >= self.to_peg

            return option.chance(is_enough)

        # A player who misses this chance may still win, so it gains only the rest.
        gain = (chance(pair.best) - chance(pair.other)) * (1 - pair.other.win)
        return min(gain / max(1 - chance(pair.other), gain, 1e-9), pair.gap)

    def words(self, pair: Comparison) -> str:
        need = f"You need {self.to_peg}"
        if self.to_peg < pair.need:
            need = f"Your hand leaves you {self.to_peg} short"
        for option in (pair.best, pair.other):
            if option.pegs_now:
                need += f", and {the(option.card)} pegs {option.pegs_now}"
        which = ""
        if phrases.rank_groups(self.after_best.ranks) <= thresholds.MOST_RANKS_NAMED:
            which = f" ({ranks(self.after_best.ranks)})"
        return (
            f"{need}. {cards_counted_out(pair, of_answers=True)}"
            f"After {the(pair.best.card)}, you can peg enough on "
            f"{phrases.so_many_cards(self.after_best.cards, 'unseen')}{which}. "
            f"After {the(pair.other.card)}, you can on {number(self.after_other.cards)}."
        )


def _is_likely_too_late(pair: Comparison) -> bool:
    """Return whether a rival will nearly always count out before the player's hand is counted."""
    threat = standing.threat(pair.view)
    return threat.counts_first and threat.need <= thresholds.NEARLY_ANY_HAND


def sure_counts(pair: Comparison, option: Option) -> list[int]:
    """Return what a discard is sure to count with each starter: in hand, and in one's own crib."""
    starters = unseen_cards(pair.view.hand)
    counts = odds.shows(option.left, starters)
    if not pair.view.own_crib:
        return counts
    in_crib = (total(rank_parts((*option.cards, starter))) for starter in starters)
    return [hand + crib for hand, crib in zip(counts, in_crib, strict=True)]


@dataclass(frozen=True)
class KeepEnough(Principle):
    """More starters make the best discard count enough to go out with."""

    rule = "Near the end, keep the hand that is surest to be enough."
    example = "discard 7D 8H 8D TH JS KD --pone --scores 114-108 --chose 8H-KD"
    attacks = True
    says_the_score = True

    target: int
    """The points that the player's own cards must count. The pegging must bring the rest."""
    starters: int
    other_starters: int

    @classmethod
    def find(cls, pair: Comparison) -> "KeepEnough | None":
        if pair.view.players == 4:
            return None  # A partner's hand adds more than a player can know.
        counts = sure_counts(pair, pair.best)
        other_counts = sure_counts(pair, pair.other)
        usual_pegging = round(pair.best.worked.points.our_pegging)
        # The dealer has their throw to the crib to hope for as well as the pegging.
        most_allowed = thresholds.WITHIN_PEGGING if pair.view.own_crib else usual_pegging + 1
        candidates = []
        for allowance in range(min(most_allowed, pair.need - 1) + 1):
            target = pair.need - allowance
            enough = sum(count >= target for count in counts)
            other_enough = sum(count >= target for count in other_counts)
            if enough - other_enough >= thresholds.FEWEST_STARTERS:
                candidates.append(cls(target, enough, other_enough))

        def how_telling(each: KeepEnough) -> float:
            """Favour a wide lead in starters, at a target that leaves the usual pegging to do."""
            unusual = abs(pair.need - each.target - usual_pegging)
            return (each.starters - each.other_starters) / (2 + unusual)

        return max(candidates, key=how_telling, default=None)

    def explains(self, pair: Comparison) -> float:
        by_starters = (self.starters - self.other_starters) / len(unseen_cards(pair.view.hand))
        gain = min(by_starters, pair.shift.we_count)
        # Where a rival will nearly always count out first, the hand is the point only if it is
        # most of the gap.
        if _is_likely_too_late(pair) and gain < pair.gap / 2:
            return 0
        return gain

    def words(self, pair: Comparison) -> str:
        view = pair.view
        need = pair.need
        words = f"You need {need}" + (" and count first." if view.place == 0 else ".")
        threat = standing.threat(view)
        if threat.counts_first and threat.need <= thresholds.PONES_DEAL:
            words = f"{threat.needs_and_counts_first()}. If that fails, you need {need}."
        if self.target < need:
            rest = "pegging and their throw" if view.own_crib else "pegging"
            words += f" Allowing {need - self.target} for {rest}, you want {self.target}."
        source = cards(pair.best.left)
        if is_flush(pair.best.left) and not is_flush(pair.other.left):
            source += ", with the flush,"
        if view.own_crib and sure_counts(pair, pair.best) != odds.shows(
            pair.best.left, unseen_cards(view.hand)
        ):
            source = "Your hand and throw"
        starters = len(unseen_cards(view.hand))
        some = f"all {starters}" if self.starters == starters else f"{self.starters} of {starters}"
        return (
            f"{words} {source} make that with {some} starters{self._which_starters(pair)}, against "
            f"{self.other_starters or 'none'} {instead(pair)}."
        )

    def _which_starters(self, pair: Comparison) -> str:
        """Return the ranks of the starters that are enough, in brackets, if they are few."""
        counts = zip(unseen_cards(pair.view.hand), sure_counts(pair, pair.best), strict=True)
        enough = [starter for starter, count in counts if count >= self.target]
        their_ranks = [SUITLESS[starter.rank] for starter in enough]
        whole_ranks = counting.counted(counting.unseen_copies(pair.view), their_ranks)
        depends_on_suit = whole_ranks.cards > len(enough)
        if depends_on_suit or phrases.rank_groups(enough) > thresholds.MOST_RANKS_NAMED:
            return ""
        return f" ({ranks(enough)})"


@dataclass(frozen=True)
class MindTheSkunk(Principle):
    """In a match, the best choice is better by the skunk that it gives or escapes."""

    rule = "In a match, play for the skunk line."
    example = "discard 2D 3S 7H 8S 8H QC --pone --scores 83-114 --match 7 --chose 2D-3S"
    says_the_score = True

    is_an_escape: bool

    @classmethod
    def find(cls, pair: Comparison) -> "MindTheSkunk | None":
        if not pair.view.match:
            return None
        given, other_given = _skunks(pair, is_an_escape=False)
        taken, other_taken = _skunks(pair, is_an_escape=True)
        return cls(is_an_escape=other_taken - taken > given - other_given)

    def explains(self, pair: Comparison) -> float:
        return pair.gap - (pair.best.win - pair.other.win)

    def words(self, pair: Comparison) -> str:
        often = phrases.how_often(*_skunks(pair, self.is_an_escape))
        result = "are skunked" if self.is_an_escape else "skunk them"
        return (
            f"{self.rule} After {cards(pair.best.cards)} you {result} {often} after "
            f"{cards(pair.other.cards)}."
        )


def _skunks(pair: Comparison, is_an_escape: bool) -> tuple[float, float]:
    """Return each choice's chance of being skunked, for an escape, or else of giving a skunk."""
    best = pair.best.worked.rating.chances
    other = pair.other.worked.rating.chances
    if is_an_escape:
        return best.skunked or 0, other.skunked or 0
    return best.skunk or 0, other.skunk or 0
