"""The principles of the discard that are about the play: how well the four cards kept will peg.

Each compares the `best` discard with the `other`, and `left` is the keep. A *knack* is something
that one keep has and the other lacks. The *gap* is the chance of winning between the two discards,
and `parts` divides it by cause. `principle` explains the three methods that each class has.
"""

from dataclasses import dataclass
from itertools import combinations

from cribbage.coach.reasons import counting, phrases, thresholds
from cribbage.coach.reasons.comparison import Comparison, Option
from cribbage.coach.reasons.discard_principles import instead
from cribbage.coach.reasons.phrases import cards, number, the
from cribbage.coach.reasons.principle import Principle
from cribbage.rules.cards import Card, Cards

_FIVE = 5


def _low_cards(keep: Cards) -> list[Card]:
    return [card for card in keep if card.value <= thresholds.LOW_CARD]


def _pairs(keep: Cards) -> list[Cards]:
    return [two for two in combinations(keep, 2) if two[0].rank == two[1].rank]


def _close_cards(keep: Cards) -> list[Cards]:
    """Return each two cards of a keep that one more card could make into a run."""
    twos = combinations(keep, 2)
    return [two for two in twos if 0 < abs(two[0].rank - two[1].rank) <= thresholds.RUN_REACH]


def _only_kept(pair: Comparison) -> Cards:
    """Return the cards that the best discard keeps and the other throws."""
    return tuple(card for card in pair.best.left if card in pair.other.cards)


def _lower_card(pair: Comparison) -> Card | None:
    """Return a low card that only the best discard keeps, if it throws none as low in its place."""
    only_thrown = [card for card in pair.best.cards if card in pair.other.left]
    lowest_thrown = min(card.value for card in only_thrown)
    lower = [card for card in _low_cards(_only_kept(pair)) if card.value < lowest_thrown]
    return lower[0] if lower else None


def _figures(pair: Comparison, attacks: bool) -> str:
    """Return what each keep pegs if it `attacks`, or else what it lets the rivals peg.

    Near the end, averages would hide the gap, so the chance of going out is given instead.
    """
    who = "you" if attacks else "they"
    if _pegging_out_gain(pair, attacks) >= pair.gap / 2:
        ends = [option.worked.ends for option in (pair.best, pair.other)]
        chances = [each.we_peg if attacks else each.they_peg for each in ends]
        return f"{who} peg out {phrases.how_often(*chances)} {instead(pair)}."
    if pair.may_end:
        chances = [option.goes_out(is_ours=attacks) for option in (pair.best, pair.other)]
        return f"{who} go out in this deal {phrases.how_often(*chances)} {instead(pair)}."

    def mean_pegged(option: Option) -> float:
        points = option.worked.points
        return points.our_pegging if attacks else points.their_pegging + points.third_pegging

    best, other = phrases.points(mean_pegged(pair.best), mean_pegged(pair.other))
    return f"{who} peg {best} on average, against {other} {instead(pair)}."


def _pegging_out_gain(pair: Comparison, attacks: bool) -> float:
    """Return how much more often we peg out if it `attacks`, or else how much less they do."""
    return pair.shift.we_peg if attacks else -pair.shift.they_peg


def _gain_from_pegging(pair: Comparison, attacks: bool) -> float:
    """Return the chance of winning that the best keep gains in the pegging.

    That is by pegging more if it `attacks`, and otherwise by giving less away.
    """
    by_mean_points = pair.pegging_gain(attacks)
    is_the_main_way = by_mean_points > pair.pegging_gain(not attacks)
    if is_the_main_way:
        # A keep that pegs more mostly gives less away too, so the main way is credited with both.
        by_both_ways = pair.parts.pegging
        by_mean_points = max(by_mean_points, by_both_ways)
    # Mean points understate the pegging when it ends the game. Nothing gains more than the gap.
    by_pegging_out = min(_pegging_out_gain(pair, attacks), pair.gap)
    return max(by_mean_points, by_pegging_out)


def _weighing_the_show(pair: Comparison) -> str:
    """Return words that say how the hand and crib compare, since a player looks at those first."""
    if pair.may_end:
        return ""
    lost = -(pair.parts.hand + pair.parts.crib)
    if lost > thresholds.WORTH_CONCEDING * pair.parts.pegging:
        return " That makes up for a little less in the show."
    return " The show is about even."


@dataclass(frozen=True)
class KeepPeggingCards(Principle):
    """The best keep has a knack for pegging."""

    rule = "Keep cards that peg well."
    example = "discard 2H 4S 4D 5H 7C KS --pone --scores 72-71 --chose 2H-KS"
    attacks = True

    knack: str
    """It is `low`, `pair`, `close` or `varied`."""
    cards: Cards

    @classmethod
    def find(cls, pair: Comparison) -> "KeepPeggingCards | None":
        keep = pair.best.left
        other_keep = pair.other.left
        only_kept = set(_only_kept(pair))
        if low := _lower_card(pair):
            return cls("low", (low,))
        if len(_pairs(keep)) > len(_pairs(other_keep)):
            return cls("pair", next(two for two in _pairs(keep) if only_kept & set(two)))
        if len(_close_cards(keep)) > len(_close_cards(other_keep)):
            return cls("close", next(two for two in _close_cards(keep) if only_kept & set(two)))
        if len(_pairs(keep)) < len(_pairs(other_keep)):
            return cls("varied", keep)
        return None

    def explains(self, pair: Comparison) -> float:
        return _gain_from_pegging(pair, attacks=True)

    def words(self, pair: Comparison) -> str:
        some = cards(self.cards)
        knack = {
            "low": f"The {some} fits late in a count, for goes and 31s",
            "pair": f"{some} can peg as a pair, or make three of a kind",
            "close": f"{some} can catch a run",
            "varied": "More different ranks can answer more of their cards",
        }[self.knack]
        return f"{knack}: {_figures(pair, attacks=True)}{_weighing_the_show(pair)}"


@dataclass(frozen=True)
class KeepAWayOut(Principle):
    """The best keep has a knack for giving nothing away."""

    rule = "Keep a way out of trouble in the pegging."
    example = "discard 3C 7H 9S 9C QS KH --pone --scores 55-37 --chose 3C-KH"

    knack: str
    """It is `lead`, `low`, `apart`, `no five` or `varied`."""
    card: Card

    @classmethod
    def find(cls, pair: Comparison) -> "KeepAWayOut | None":
        keep = pair.best.left
        other_keep = pair.other.left
        only_kept = _only_kept(pair)
        if low := _lower_card(pair):
            is_the_only_safe_lead = pair.view.place == 0 and not _low_cards(other_keep)
            return cls("lead" if is_the_only_safe_lead else "low", low)
        fives = [card for card in pair.best.cards if card.value == _FIVE and card in other_keep]
        if fives and all(card.value != _FIVE for card in only_kept):
            return cls("no five", fives[0])
        with_company = {card for two in (*_close_cards(keep), *_pairs(keep)) for card in two}
        loners = [card for card in only_kept if card not in with_company]
        if (
            loners
            and loners[0].value != _FIVE
            and len(_close_cards(keep)) < len(_close_cards(other_keep))
        ):
            return cls("apart", loners[0])
        new_values = [card for card in only_kept if all(card.value != o.value for o in other_keep)]
        if new_values and len({card.value for card in keep}) > len({o.value for o in other_keep}):
            return cls("varied", new_values[0])
        return None

    def explains(self, pair: Comparison) -> float:
        return _gain_from_pegging(pair, attacks=False)

    def words(self, pair: Comparison) -> str:
        card = phrases.sentence(the(self.card))
        knack = {
            "lead": f"{card} is a lead on which nothing makes fifteen",
            "low": f"{card} fits late in a count, so you say go less",
            "no five": f"{card} is hard to play safely, with so many ten-cards about",
            "apart": f"{card} is far from your other cards, so you need not offer a run",
            "varied": f"{card} gives you one more count to choose from",
        }[self.knack]
        return f"{knack}: {_figures(pair, attacks=False)}{_weighing_the_show(pair)}"


def leads_answered(pair: Comparison, option: Option) -> int:
    """Return how many of the unseen cards the dealer's keep could peg on, if they were led."""
    unseen = counting.unseen_copies(pair.view)
    leads = (lead for lead in unseen if counting.best_answer((lead,), option.left)[1] > 0)
    return counting.counted(unseen, leads).cards


@dataclass(frozen=True)
class AnswerMoreLeads(Principle):
    """The player who plays second can peg on more leads with the best keep."""

    rule = "Keep the cards that can peg on most leads."
    example = "discard AS 3H 4D 7C KS KH --dealer --scores 119-117 --chose KS-KH"
    attacks = True

    leads: int
    other_leads: int

    @classmethod
    def find(cls, pair: Comparison) -> "AnswerMoreLeads | None":
        # One pair or fifteen on the lead must be a good part of what the player needs.
        is_within_reach = pair.need <= thresholds.WITHIN_PEGGING
        if pair.view.place != 1 or not is_within_reach:
            return None
        leads = leads_answered(pair, pair.best)
        other_leads = leads_answered(pair, pair.other)
        return cls(leads, other_leads) if leads > other_leads else None

    def explains(self, pair: Comparison) -> float:
        return _gain_from_pegging(pair, attacks=True)

    def words(self, pair: Comparison) -> str:
        unseen = sum(counting.unseen_copies(pair.view).values())
        return (
            f"{cards(pair.best.left)} can peg on {number(self.leads)} of the {unseen} "
            f"cards that may be led, against {number(self.other_leads)} {instead(pair)}."
        )


def safest_lead(pair: Comparison, option: Option) -> tuple[Card, int]:
    """Return the lead from a keep that fewest unseen cards could peg on, and how many could."""
    unseen = counting.unseen_copies(pair.view)
    replies = {card: counting.scoring_on((card,), unseen).cards for card in option.left}
    lead = min(replies, key=replies.__getitem__)
    return lead, replies[lead]


@dataclass(frozen=True)
class KeepASafeLead(Principle):
    """The player who leads has a lead in the best keep that fewer cards can peg on."""

    rule = "Keep a lead that few cards can peg on."
    example = "discard AC 6H 7D 9H 9D QH --pone --scores 118-118"

    lead: Card
    replies: int
    other_replies: int
    """For the safest lead of the other keep."""

    @classmethod
    def find(cls, pair: Comparison) -> "KeepASafeLead | None":
        view = pair.view
        next_player = (view.seat + 1) % view.players
        if view.place != 0 or view.needs(next_player) > thresholds.WITHIN_PEGGING:
            return None
        lead, replies = safest_lead(pair, pair.best)
        _, other_replies = safest_lead(pair, pair.other)
        return cls(lead, replies, other_replies) if replies < other_replies else None

    def explains(self, pair: Comparison) -> float:
        return _gain_from_pegging(pair, attacks=False)

    def words(self, pair: Comparison) -> str:
        subject = phrases.so_many_cards(self.replies, "unseen")
        return (
            f"You can lead {the(self.lead)}, on which {subject} "
            f"{phrases.verb_for(self.replies, 'score')}. {phrases.sentence(instead(pair))}, "
            f"{number(self.other_replies)} score on your safest lead."
        )
