"""The principles of the play that look at this card, and at the reply to it.

Each compares the `best` card with the `other`. A *reply* is the card that the next player puts on
yours, and an *answer* is your own card after that. The *live* cards are those that the next player
may still hold. `principle` explains the three methods that each class has.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from cribbage.coach.reasons import counting, phrases, thresholds
from cribbage.coach.reasons.comparison import THEIR_REPLY, Comparison, Option, ours, theirs
from cribbage.coach.reasons.counting import CardCount
from cribbage.coach.reasons.phrases import number, ranks, sentence, so_many_cards, the, verb_for
from cribbage.coach.reasons.principle import Principle
from cribbage.engine import odds
from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, Cards
from cribbage.rules.scoring import MAX_COUNT

_FIFTEEN = 15
_FIVE = 5
_OUR_ANSWER = ours(["answer"], ["fifteen", "pair", "run", "thirty-one"])
_CALLS = {"fifteen": "fifteen", "run": "a run", "thirty-one": "31", "pair": "a pair"}


def replier(pair: Comparison) -> str:
    """Return who replies, as the subject of a sentence that suits either form of its verb."""
    return "they" if pair.view.players == 2 else "the next player"


def cards_counted_out(pair: Comparison, of_answers: bool = False) -> str:
    """Return sentences that say which cards a count leaves out, of those that it would have had.

    The count is of replies that score or, if it is `of_answers`, of those that can be pegged on.
    """

    def would_count(option: Option, reply: Card) -> bool:
        if not of_answers:
            return counting.pegs(option.pile, reply) > 0
        _, points = counting.best_answer((*option.pile, reply), option.left)
        return points > 0

    def that_would_count(ruled_out: Cards) -> list[Card]:
        options = (pair.best, pair.other)
        return [rank for rank in ruled_out if any(would_count(each, rank) for each in options)]

    words = ""
    if by_go := that_would_count(pair.ruled_out_by_go):
        whose = "Their" if pair.view.players == 2 else "The next player's"
        words += f"{whose} go rules out {ranks(by_go)}. "
    if by_play := that_would_count(pair.ruled_out_by_play):
        words += sentence(f"{replier(pair)} would have pegged already with {ranks(by_play)}. ")
    return words


def is_clearly_more(cards: int, other_cards: int) -> bool:
    """Return whether one count of cards is enough above another to be a reason."""
    return cards - other_cards > thresholds.NOTICEABLE_SHARE * cards


def invites_a_ten_card(option: Option) -> bool:
    """Return whether a card makes the count 5 or 21, on which any ten-card scores."""
    return option.count + SOME_TEN.value in (_FIFTEEN, MAX_COUNT)


def both_counts(pair: Comparison, on_other: CardCount, on_best: CardCount, verb: str) -> str:
    """Return how many cards do something on each choice, and which, if the lists are short."""
    longest = max(phrases.rank_groups(count.ranks) for count in (on_other, on_best))

    def which(count: CardCount) -> str:
        if not count.cards or longest > thresholds.MOST_RANKS_NAMED:
            return ""
        return f" ({ranks(count.ranks)})"

    subject = so_many_cards(on_other.cards, "unseen")
    verb, *rest = verb.split()
    predicate = " ".join([verb_for(on_other.cards, verb), *rest])
    return sentence(
        f"{subject} {predicate} on {the(pair.other.card)}{which(on_other)}, and "
        f"{number(on_best.cards)} on {the(pair.best.card)}{which(on_best)}."
    )


@dataclass(frozen=True)
class TakePoints(Principle):
    """The best card pegs more at once."""

    rule = "Take the points that are there."
    example = "peg 3D 3C 4S 5H --played JS --starter AH --discarded 7C-TH --dealer --chose 4S"
    attacks = True
    says_the_points = True

    points: int
    other_points: int

    @classmethod
    def find(cls, pair: Comparison) -> "TakePoints | None":
        if pair.best.pegs_now <= pair.other.pegs_now:
            return None
        return cls(pair.best.pegs_now, pair.other.pegs_now)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(ours(["now"]))

    def words(self, pair: Comparison) -> str:
        made = counting.call(pair.view.pile, pair.best.card)
        words = sentence(
            f"{the(pair.best.card)} makes {made} for {self.points}, and {the(pair.other.card)} "
            f"pegs {self.other_points or 'nothing'}."
        )
        is_risky = -pair.reply_gain > thresholds.WORTH_CONCEDING * self.explains(pair)
        if is_risky and pair.may_end:
            words += " That is worth the risk that they peg back."
        elif is_risky:
            words += " They may peg back, but your points are certain."
        return words


@dataclass(frozen=True)
class AvoidTheBigReply(Principle):
    """Some reply pegs heavily on the other card, and not on the best."""

    rule = "Don't leave them a big reply."
    example = (
        "peg 2H 5D 8S 8C --played 2H-8D --starter 2C --discarded 2S-7C --pone --scores 111-114 "
        "--chose 8S"
    )

    comeback: CardCount
    """The live cards that do most harm after the other card. They all peg alike."""
    points: int

    @classmethod
    def find(cls, pair: Comparison) -> "AvoidTheBigReply | None":
        pile = pair.other.pile

        def extra_points(rank: Card) -> int:
            return counting.pegs(pile, rank) - counting.pegs(pair.best.pile, rank)

        harmful = [rank for rank in pair.live_cards if extra_points(rank) > 0]
        if not harmful:
            return None
        worst = max(harmful, key=lambda rank: extra_points(rank) * pair.other.reply_chance([rank]))
        points = counting.pegs(pile, worst)
        call = counting.call(pile, worst)
        alike = [
            r for r in harmful if (counting.pegs(pile, r), counting.call(pile, r)) == (points, call)
        ]
        found = cls(counting.counted(pair.live_cards, alike), points)
        return found if points >= thresholds.BIG_REPLY and found.fits_the_rule(pair) else None

    def fits_the_rule(self, pair: Comparison) -> bool:
        """Return whether this class's rule describes those replies to the other card."""
        most_on_best = max(counting.pegs(pair.best.pile, rank) for rank in pair.live_cards)
        return self.points > most_on_best

    def explains(self, pair: Comparison) -> float:
        return pair.reply_gain

    def words(self, pair: Comparison) -> str:
        most_on_best = max(counting.pegs(pair.best.pile, rank) for rank in pair.live_cards)
        on_best = f"more than {most_on_best}" if most_on_best else "at all"
        return (
            f"{cards_counted_out(pair)}On {the(pair.other.card)}, {ranks(self.comeback.ranks)} "
            f"{self.makes(pair)}: "
            f"{so_many_cards(self.comeback.cards, 'unseen')}. Nothing pegs {on_best} on "
            f"{the(pair.best.card)}."
        )

    def makes(self, pair: Comparison) -> str:
        """Return words such as `makes a run for 4`."""
        return f"makes {counting.call(pair.other.pile, self.comeback.ranks[0])} for {self.points}"


class DeclinePoints(AvoidTheBigReply):
    """The other card pegs more at once, but lets the next player peg more than the best does."""

    rule = "Pass up points that invite a big reply."
    example = (
        "peg 4S 5D 6D 9S --played 4D --starter 9D --discarded AD-7C --dealer --scores 19-29 "
        "--chose 4S"
    )
    says_the_points = True

    def fits_the_rule(self, pair: Comparison) -> bool:
        extra = pair.other.pegs_now - pair.best.pegs_now
        # Near the end, their points may be worth far more than the player's own.
        gives_it_back = pair.may_end or self._given_back(pair) >= thresholds.NEARLY_ALL * extra
        return extra > 0 and gives_it_back

    def _given_back(self, pair: Comparison) -> float:
        """Return the mean points that those replies peg."""
        return pair.other.reply_chance(self.comeback.ranks) * self.points

    def words(self, pair: Comparison) -> str:
        extra = pair.other.pegs_now - pair.best.pegs_now
        pegs = f"{extra} more than {the(pair.best.card)}" if pair.best.pegs_now else str(extra)
        chance = pair.other.reply_chance(self.comeback.ranks)
        words = sentence(
            f"{the(pair.other.card)} pegs {pegs}, but {ranks(self.comeback.ranks)} then "
            f"{self.makes(pair)}, and comes {chance:.0%} of the time."
        )
        if self._given_back(pair) >= extra or pair.may_end:
            return words
        return f"{words} So it gains next to nothing, and {the(pair.best.card)} plays on better."


@dataclass(frozen=True)
class FewestReplies(Principle):
    """Fewer live cards score on the best card. The rules of thumb below are its special cases."""

    rule = "Play the card that is hardest to peg on."
    example = "peg 5H 5C 7D JD --starter 9C --discarded 9H --pone --scores 115-113 --players 4"

    on_other: CardCount
    on_best: CardCount
    opening: str | None
    """A kind of combination that only the other card offers, such as `run`."""
    opened_to: CardCount | None
    """The live cards that would make it."""

    @classmethod
    def find(cls, pair: Comparison) -> "FewestReplies | None":
        on_other = counting.scoring_on(pair.other.pile, pair.live_cards)
        on_best = counting.scoring_on(pair.best.pile, pair.live_cards)
        opening = _main_opening(pair)
        if not is_clearly_more(on_other.cards, on_best.cards):
            return None
        if _points_offered(pair, pair.best) >= _points_offered(pair, pair.other):
            return None  # The fewer cards would peg more heavily.
        if not cls.fits_the_rule(pair, opening):
            return None
        opened_to = counting.making(pair.other.pile, pair.live_cards, opening) if opening else None
        return cls(on_other, on_best, opening, opened_to)

    @staticmethod
    def fits_the_rule(pair: Comparison, opening: str | None) -> bool:
        """Return whether this class's rule describes the two cards, given the other's `opening`."""
        return True

    def explains(self, pair: Comparison) -> float:
        return pair.reply_gain

    def words(self, pair: Comparison) -> str:
        if not (self.opening and self.opened_to):
            return cards_counted_out(pair) + both_counts(pair, self.on_other, self.on_best, "score")
        subject = so_many_cards(self.on_other.cards, "unseen")
        calls = {counting.call(pair.other.pile, rank) for rank in self.opened_to.ranks}
        made = calls.pop() if len(calls) == 1 else _CALLS[self.opening]
        return (
            f"{cards_counted_out(pair)}On {the(pair.other.card)}, {ranks(self.opened_to.ranks)} "
            f"makes {made}. In all, {subject} {verb_for(self.on_other.cards, 'score')} "
            f"on it, and {number(self.on_best.cards)} on {the(pair.best.card)}."
        )


def _points_offered(pair: Comparison, option: Option) -> int:
    """Return what the live cards would peg on that card, added up over all of them."""
    live = pair.live_cards
    return sum(copies * counting.pegs(option.pile, rank) for rank, copies in live.items())


def _main_opening(pair: Comparison) -> str | None:
    """Return the combination that most live cards make on the other card, and none on the best."""
    cards_by_kind = {
        kind: counting.making(pair.other.pile, pair.live_cards, kind).cards
        for kind in ("run", "fifteen", "thirty-one")
        if counting.making(pair.best.pile, pair.live_cards, kind).cards == 0
    }
    offered = [kind for kind, cards in cards_by_kind.items() if cards > 0]
    return max(offered, key=cards_by_kind.__getitem__, default=None)


class NoFiveLead(FewestReplies):
    """The other card is a five, led."""

    rule = "Don't lead a five."
    example = "peg 3S 5H 9D QC --starter 8C --discarded 7H-KS --pone --chose 5H"

    @staticmethod
    def fits_the_rule(pair: Comparison, opening: str | None) -> bool:
        return not pair.view.pile and pair.other.count == _FIVE


class NotFiveOrTwentyOne(FewestReplies):
    """The other card leaves a count on which any ten-card scores."""

    rule = "Don't make the count 5 or 21."
    example = "peg AH AC JS JD --played 4S --starter 5S --discarded 7S-9H --dealer --chose AH"

    @staticmethod
    def fits_the_rule(pair: Comparison, opening: str | None) -> bool:
        return invites_a_ten_card(pair.other)


class LeadLow(FewestReplies):
    """The best lead is too low for any card to make fifteen."""

    rule = "Lead a 4 or lower, so that no reply makes fifteen."
    example = "peg 3S 5H 9D QC --starter 8C --discarded 7H-KS --pone --chose 9D"

    @staticmethod
    def fits_the_rule(pair: Comparison, opening: str | None) -> bool:
        is_a_low_lead = not pair.view.pile and pair.best.count <= thresholds.LOW_CARD
        return is_a_low_lead and opening == "fifteen"


class PassFifteen(FewestReplies):
    """The best card takes the count beyond fifteen, and the other leaves it short."""

    rule = "Take the count past 15."
    example = "peg AD 3D 4H QD --played 9D --starter 7H --discarded 8S-9S --dealer --chose AD"

    @staticmethod
    def fits_the_rule(pair: Comparison, opening: str | None) -> bool:
        return pair.best.count > _FIFTEEN and opening == "fifteen"


@dataclass(frozen=True)
class OfferNoRun(Principle):
    """Only the other card lets the next player make a run, which pegs more than most replies."""

    rule = "Don't offer a run."
    example = "peg 2S 9H JD KC --played 8S --starter 3H --discarded 7S-7H --dealer --chose 9H"

    runs: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "OfferNoRun | None":
        runs = counting.making(pair.other.pile, pair.live_cards, "run")
        if not runs.cards or counting.making(pair.best.pile, pair.live_cards, "run").cards:
            return None
        if _points_offered(pair, pair.best) >= _points_offered(pair, pair.other):
            return None  # The best card has dangers of its own, which are as great.
        return cls(runs)

    def explains(self, pair: Comparison) -> float:
        # It claims no more than all the replies do, since the best card may have other dangers.
        runs_gain = pair.gain(theirs(["reply"], ["run"]))
        if runs_gain >= pair.gain(THEIR_REPLY):
            return pair.reply_gain
        return min(runs_gain, pair.reply_gain)

    def words(self, pair: Comparison) -> str:
        pile = pair.other.pile
        by_rank = [counting.pegs(pile, rank) for rank in self.runs.ranks]
        made = f"a run for {min(by_rank)} or more"
        if max(by_rank) == min(by_rank):
            made = f"{counting.call(pile, self.runs.ranks[0])} for {by_rank[0]}"
        return (
            f"{cards_counted_out(pair)}On {the(pair.other.card)}, {ranks(self.runs.ranks)} "
            f"makes {made}: "
            f"{so_many_cards(self.runs.cards, 'unseen')}. No run is on after {the(pair.best.card)}."
        )


@dataclass(frozen=True)
class ExpectLikelyCards(Principle):
    """The raw counts do not favour the best card, but the rank that hurts the other is likelier."""

    rule = "Think which cards they are likely to hold."
    example = "peg 9D JC QD KH --played 2D --starter 8D --discarded AC-2S --dealer --chose QD"

    likely: Card
    """The rank that does most harm on the other card, and none on the best."""
    goes_with: Card | None
    """A card that they have played, with which it would count in the show."""
    unlikely: Cards
    """Ranks that score only on the best card, and that they would have pegged with earlier."""

    @classmethod
    def find(cls, pair: Comparison) -> "ExpectLikelyCards | None":
        on_other = counting.scoring_on(pair.other.pile, pair.live_cards)
        on_best = counting.scoring_on(pair.best.pile, pair.live_cards)
        only_on_other = [rank for rank in on_other.ranks if rank not in on_best.ranks]
        only_on_best = [rank for rank in on_best.ranks if rank not in on_other.ranks]
        if pair.replier is None or is_clearly_more(on_other.cards, on_best.cards):
            return None
        extra_risk = pair.other.chance(THEIR_REPLY) - pair.best.chance(THEIR_REPLY)
        if not only_on_other or extra_risk < thresholds.NOTICEABLE_CHANCE:
            return None
        likely = max(only_on_other, key=lambda rank: pair.other.reply_chance([rank]))
        unlikely = tuple(
            rank
            for rank in counting.passed_up(pair.view, pair.replier)
            if rank in only_on_best and pair.best.reply_chance([rank]) < thresholds.RULED_OUT
        )
        # A card that they have shown is a clue only if it points to one choice and not to both.
        clues = [
            card
            for card in pair.view.played_by(pair.replier)
            if _go_together(card, likely)
            and not any(_go_together(card, rank) for rank in only_on_best)
        ]
        if not (unlikely or clues or likely.value == _FIVE):
            return None
        return cls(likely, goes_with=clues[-1] if clues else None, unlikely=unlikely)

    def explains(self, pair: Comparison) -> float:
        return pair.reply_gain

    def words(self, pair: Comparison) -> str:
        made = counting.call(pair.other.pile, self.likely)
        danger = sentence(f"{ranks([self.likely])} makes {made} on {the(pair.other.card)}")
        if self.unlikely:
            danger += (
                f". {sentence(ranks(self.unlikely))} scores on {the(pair.best.card)}, but "
                f"{replier(pair)} would have pegged with one already"
            )
        elif self.goes_with:
            whose = "their" if pair.view.players == 2 else "the next player's"
            danger += f", and is often kept with {whose} {phrases.rank(self.goes_with)}"
        else:
            danger += ", and is seldom thrown away"
        often = phrases.how_often(pair.other.chance(THEIR_REPLY), pair.best.chance(THEIR_REPLY))
        return (
            f"{cards_counted_out(pair)}{danger}. So {the(pair.other.card)} is pegged on {often} "
            f"for {the(pair.best.card)}."
        )


def _go_together(first: Card, second: Card) -> bool:
    """Return whether two cards are likely to be kept together: for a pair, a run or a fifteen."""
    return abs(first.rank - second.rank) <= 1 or first.value + second.value in (_FIVE, _FIFTEEN)


@dataclass(frozen=True)
class SetUpYourPartner(Principle):
    """The next rival cannot play, so the partner follows, and more cards score on the best."""

    rule = "When your partner plays next, leave them something to peg."
    example = (
        'peg 3D 7H 8S TD --played "3D 6H 9D 9H go 4S | 3C KH TD 6C go go go AH | 4D KD" '
        "--starter 3S --discarded KC --pone --scores 74-65 --players 4 --chose 8S"
    )
    attacks = True

    on_best: CardCount
    on_other: CardCount

    @classmethod
    def find(cls, pair: Comparison) -> "SetUpYourPartner | None":
        next_seat = odds.next_player(pair.view)
        if next_seat is None or not pair.view.is_ally(next_seat):
            return None
        unseen = counting.unseen_copies(pair.view)
        on_best = counting.scoring_on(pair.best.pile, unseen)
        on_other = counting.scoring_on(pair.other.pile, unseen)
        return cls(on_best, on_other) if on_best.cards > on_other.cards else None

    def explains(self, pair: Comparison) -> float:
        return pair.gain(ours(["reply"]))

    def words(self, pair: Comparison) -> str:
        return (
            f"Your partner can peg on {the(pair.best.card)} with {ranks(self.on_best.ranks)}: "
            f"{so_many_cards(self.on_best.cards, 'unseen')}. On {the(pair.other.card)} it is "
            f"{number(self.on_other.cards)}."
        )


@dataclass(frozen=True)
class PlayFromAPair(Principle):
    """The player holds the best card's twin, so a pair on it can be answered."""

    rule = "Play from a pair: if they pair it, you make three of a kind."
    example = "peg 4S 4H 3D KC --starter 2C --discarded 7H-QS --pone --chose 3D"
    attacks = True

    given: int
    """What their pair would peg."""
    got: int

    @classmethod
    def find(cls, pair: Comparison) -> "PlayFromAPair | None":
        best = pair.best
        if pair.view.players > 2 or pair.replier is None or best.pegs_now:
            return None
        if not _can_answer_a_pair(pair, best) or _can_answer_a_pair(pair, pair.other):
            return None
        # A trap that only one card can spring is seldom the point.
        if counting.counted(pair.live_cards, [SUITLESS[best.card.rank]]).cards < 2:
            return None
        given = counting.pegs(best.pile, best.card)
        if given >= pair.view.needs(pair.replier):
            return None
        return cls(given, got=counting.pegs((*best.pile, best.card), best.card))

    def explains(self, pair: Comparison) -> float:
        # Holding two also leaves them fewer cards to pair it with.
        return pair.gain(ours(["answer"], ["pair"]), theirs(["reply"], ["pair"]))

    def words(self, pair: Comparison) -> str:
        card = pair.best.card
        words = (
            f"Pairing {the(card)} would peg them {self.given}, and your other "
            f"{phrases.rank(card)} would then peg {self.got}."
        )
        other = pair.other
        is_also_paired = any(held.rank == other.card.rank for held in other.left)
        if is_also_paired and other.count + 2 * other.card.value > MAX_COUNT:
            words += f" A third {phrases.rank(other.card)} would pass 31."
        return words


def _can_answer_a_pair(pair: Comparison, option: Option) -> bool:
    """Return whether that card could be paired, and the player could then add a third."""
    card = option.card
    may_be_paired = any(rank.rank == card.rank for rank in pair.live_cards)
    has_its_twin = any(held.rank == card.rank for held in option.left)
    return may_be_paired and has_its_twin and option.count + 2 * card.value <= MAX_COUNT


def answerable(pair: Comparison, option: Option, at_least: int = 1) -> CardCount:
    """Return the live replies to a card on which the player could peg at least so many points.

    A reply that wins the game is not among them.
    """
    assert pair.replier is not None
    replies = []
    for reply in counting.fitting(option.pile, pair.live_cards).ranks:
        wins_for_them = counting.pegs(option.pile, reply) >= pair.view.needs(pair.replier)
        _, points = counting.best_answer((*option.pile, reply), option.left)
        if points >= at_least and not wins_for_them:
            replies.append(reply)
    return counting.counted(pair.live_cards, replies)


class _Answer(NamedTuple):
    """The player's best card on one reply, and what it makes."""

    card: Card
    points: int
    call: str


def _answers(pair: Comparison, option: Option) -> dict[Card, _Answer]:
    """Return the player's best answer to each live reply to a card that they could peg on."""
    answers = {}
    for reply in answerable(pair, option).ranks:
        pile = (*option.pile, reply)
        card, points = counting.best_answer(pile, option.left)
        answers[reply] = _Answer(card, points, counting.call(pile, card))
    return answers


def _points_in_all(pair: Comparison, answers: dict[Card, _Answer]) -> int:
    """Return the points of those answers, added up over every live card that may be the reply."""
    return sum(pair.live_cards[reply] * answer.points for reply, answer in answers.items())


@dataclass(frozen=True)
class BeReadyToAnswer(Principle):
    """After the best card, a likely reply can be pegged on, as it cannot be after the other."""

    rule = "Play a card whose reply you can peg on."
    example = "peg 2S 3H 9D 8C --starter 6C --discarded QH-KS --pone --chose 9D"
    attacks = True

    replies: CardCount
    """Live cards that the same answer pegs on, for the same points."""
    answer: Card
    points: int
    after_best: int
    """How many live cards can be pegged on in all."""
    after_other: int

    @classmethod
    def find(cls, pair: Comparison) -> "BeReadyToAnswer | None":
        if pair.view.players > 2 or pair.replier is None:
            return None  # At a larger table, other cards come between the reply and the answer.
        answers = _answers(pair, pair.best)
        other_answers = _answers(pair, pair.other)
        after_best = counting.counted(pair.live_cards, answers).cards
        after_other = counting.counted(pair.live_cards, other_answers).cards

        # The replies that do better after the best card are grouped by the answer that they get.
        groups: dict[_Answer, list[Card]] = defaultdict(list)
        for reply, answer in answers.items():
            is_better = reply not in other_answers or answer.points > other_answers[reply].points
            # An answer of a kind that the other card has too is no difference, unless more cards
            # can be answered in all. Three of a kind never is, since only one rank brings it.
            other_has_its_like = answer.call in (each.call for each in other_answers.values())
            answers_more = is_clearly_more(after_best, after_other)
            is_only_its_like = not answers_more or answer.call.endswith("of a kind")
            if is_better and not (other_has_its_like and is_only_its_like):
                groups[answer].append(reply)
        if not groups or _points_in_all(pair, answers) <= _points_in_all(pair, other_answers):
            return None

        chances = {reply.card: reply.chance for reply in pair.best.worked.replies}

        def mean_points(answer: _Answer) -> float:
            return answer.points * sum(chances.get(reply, 0) for reply in groups[answer])

        answer = max(groups, key=mean_points)
        replies = counting.counted(pair.live_cards, groups[answer])
        return cls(replies, answer.card, answer.points, after_best, after_other)

    def explains(self, pair: Comparison) -> float:
        return pair.gain(_OUR_ANSWER)

    def words(self, pair: Comparison) -> str:
        best = pair.best
        reply = self.replies.ranks[0]
        given = min(counting.pegs(best.pile, each) for each in self.replies.ranks)
        action = f"peg {given} with" if given else "play"
        made = counting.call((*best.pile, reply), self.answer)
        words = (
            f"If they {action} {ranks(self.replies.ranks)} on {the(best.card)}, your "
            f"{phrases.rank(self.answer)} makes {made} for {self.points}."
        )
        if is_clearly_more(self.after_best, self.after_other):
            return (
                f"{cards_counted_out(pair, of_answers=True)}{words} You can peg on "
                f"{so_many_cards(self.after_best, 'unseen')}, and on {number(self.after_other)} "
                f"after {the(pair.other.card)}."
            )
        other_answers = _answers(pair, pair.other)
        instead = [
            other_answers[each].points for each in self.replies.ranks if each in other_answers
        ]
        worse = f"peg only {max(instead)}" if instead else "not peg"
        return f"{words} After {the(pair.other.card)}, you would {worse} on that."
