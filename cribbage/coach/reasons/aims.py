"""What the score asks of a player: to peg, or to give nothing away.

An *aim* is said before a principle's facts, in place of its rule, where the score is why those
facts matter. Near the end it is worked out exactly. Each compares the `best` choice with the
`other`, and the *gap* is the chance of winning between them. A side's *need* is the points that it
lacks to win.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from cribbage.coach.reasons import standing, thresholds
from cribbage.coach.reasons.comparison import THEIR_REPLY, Comparison
from cribbage.coach.reasons.principle import Lesson
from cribbage.coach.reasons.standing import Threat


class Aim(Lesson, ABC):
    """One way in which the score decides what matters. It goes with principles of its own bent."""

    @classmethod
    @abstractmethod
    def find(cls, pair: Comparison) -> "Aim | None":
        """Return the aim with its facts, or None if the score does not call for it."""

    @abstractmethod
    def words(self) -> str:
        """Return the aim in one sentence."""


@dataclass(frozen=True)
class StayOutOfTrouble(Aim):
    """The player will count out first, unless a rival pegs out."""

    rule = "When your hand is enough and counts first, play safe."
    example = "peg 3S 5H 9D QC --starter 7C --discarded 7H-KS --pone --scores 117-116 --chose 9D"

    threat: Threat

    @classmethod
    def find(cls, pair: Comparison) -> "StayOutOfTrouble | None":
        return cls(standing.threat(pair.view)) if standing.counts_out_first(pair.best) else None

    def words(self) -> str:
        pegs = "peg" if self.threat.who == "they" else "pegs"
        return (
            f"Your hand is enough and counts first, so you lose only if {self.threat.who} "
            f"{pegs} {self.threat.need}."
        )


@dataclass(frozen=True)
class PegOutFirst(Aim):
    """A rival counts first, and the best choice pegs out before that more often."""

    rule = "When they will count out first, your hand hardly matters: peg."
    example = "discard AS 2H 4D JC JS QH --dealer --scores 118-117"
    attacks = True

    threat: Threat
    need: int

    @classmethod
    def find(cls, pair: Comparison) -> "PegOutFirst | None":
        threat = standing.threat(pair.view)
        is_within_reach = pair.need < thresholds.BEYOND_PEGGING
        if threat.counts_first and is_within_reach and _gains_by_pegging_out(pair):
            return cls(threat, pair.need)
        return None

    def words(self) -> str:
        first = self.threat.needs_and_counts_first()
        if self.threat.need <= thresholds.NEARLY_ANY_HAND:
            return f"{first}, so your hand hardly matters: you must peg {self.need}."
        return f"{first}, so try to peg your {self.need} before the show."


def _gains_by_pegging_out(pair: Comparison) -> bool:
    """Return whether much of the gap is that the best choice pegs out more often."""
    return pair.shift.we_peg >= thresholds.MAIN_CAUSE * pair.gap


@dataclass(frozen=True)
class PegOutIfYouCan(Aim):
    """The player needs so few that the best choice gains by pegging them."""

    rule = "When you need only a few, try to peg them."
    example = "discard AS 2D 4S 8C JS --pone --players 4 --scores 117-112 --chose 2D"
    attacks = True

    need: int
    racing: Threat | None
    """If the player's hand is enough and counts first, the rival who could peg out before that."""

    @classmethod
    def find(cls, pair: Comparison) -> "PegOutIfYouCan | None":
        if pair.need > thresholds.WITHIN_PEGGING or not _gains_by_pegging_out(pair):
            return None
        return cls(
            pair.need,
            standing.threat(pair.view) if standing.counts_out_first(pair.best) else None,
        )

    def words(self) -> str:
        if self.racing:
            return (
                f"Your hand is enough, but {self.racing.who} could peg {self.racing.need} first, "
                f"so try to peg your {self.need}."
            )
        return f"You need only {self.need}, so try to peg out."


@dataclass(frozen=True)
class MakeUpTheShortfall(Aim):
    """The player's hand is not sure to be enough, so every point helps."""

    rule = "When your hand falls short, peg the rest."
    example = (
        "peg 5H 8S 8D KS --played KS-TS --starter TH --discarded 4S-9C --pone --scores 113-107"
    )
    attacks = True

    need: int
    hand: int | None
    """What the hand counts, where that is known and is all that the side will count."""

    @classmethod
    def find(cls, pair: Comparison) -> "MakeUpTheShortfall | None":
        sure = standing.sure_points(pair.best)
        goes_out_more = pair.shift.we_peg + pair.shift.we_count
        if sure >= pair.need or goes_out_more < thresholds.MAIN_CAUSE * pair.gap:
            return None
        view = pair.view
        # "Every point counts" would be untrue of a discard that gives up points.
        if view.ask == "discard" and pair.graded.made.points > pair.graded.best.points:
            return None
        is_all_known = view.starter and not view.own_crib and view.players < 4
        return cls(pair.need, hand=sure if is_all_known else None)

    def words(self) -> str:
        if self.hand is None:
            return f"You need {self.need}, so every point counts."
        return f"You need {self.need} and your hand counts {self.hand}, so every peg matters."


@dataclass(frozen=True)
class HoldThemBack(Aim):
    """A rival may go out in this deal, and the best choice stops that more often."""

    rule = "When they may go out, give nothing away."
    example = "peg 2S 2C 7C 9S --played 9D --starter 4D --discarded JC-QD --scores 114*-110"

    threat: Threat

    @classmethod
    def find(cls, pair: Comparison) -> "HoldThemBack | None":
        held_back = -(pair.shift.they_peg + pair.shift.they_count)
        own_worth, *rivals_worths = pair.point_worths
        # A rival also goes out less whenever the player goes out first, which is another aim.
        their_points_matter = -min(rivals_worths) >= thresholds.MAIN_CAUSE * own_worth
        # "Give nothing away" would be untrue of a choice that offers them more.
        runs_a_risk = pair.shift.they_peg > thresholds.TOO_SMALL_TO_EXPLAIN or _offers_more(pair)
        if held_back < thresholds.MAIN_CAUSE * pair.gap or runs_a_risk or not their_points_matter:
            return None
        return cls(standing.threat(pair.view))

    def words(self) -> str:
        threat = self.threat
        needs = threat.needs_and_counts_first() if threat.counts_first else threat.needs()
        return f"{needs}, so give nothing away."


def _offers_more(pair: Comparison) -> bool:
    """Return whether the next player is expected to peg on the best card more often."""
    return pair.best.chance(THEIR_REPLY) > pair.other.chance(THEIR_REPLY)


def _is_right_only_by_the_score(pair: Comparison) -> bool:
    """Return whether the best choice makes fewer points on average, and wins more all the same."""
    points_given_up = pair.graded.made.points - pair.graded.best.points
    return points_given_up > 0 and not pair.graded.is_decided


def _own_points_matter_more(pair: Comparison) -> bool:
    own_worth, *rivals_worths = pair.point_worths
    return own_worth > -min(rivals_worths)


@dataclass(frozen=True)
class PlayOn(Aim):
    """The player is behind, so their own points matter more than a rival's."""

    rule = "When average cards would lose, play on and take risks."
    example = "discard 4S 5H 5D 8S 9H JC --pone --scores 52-61"
    attacks = True

    @classmethod
    def find(cls, pair: Comparison) -> "PlayOn | None":
        is_behind = pair.best.win < 1 / 2
        if is_behind and _own_points_matter_more(pair) and _is_right_only_by_the_score(pair):
            return cls()
        return None

    def words(self) -> str:
        return "Average cards would lose from here, so play on and take the risk."


@dataclass(frozen=True)
class PlayOff(Aim):
    """The player is ahead, so a rival's points matter more than their own."""

    rule = "When average cards would win, play off and take no risks."
    example = (
        "peg 4H 5C 6H JC --played QS --starter 3C --discarded 2C-3S --dealer --scores 70-81 "
        "--chose 5C"
    )

    @classmethod
    def find(cls, pair: Comparison) -> "PlayOff | None":
        is_ahead = pair.best.win > 1 / 2
        if is_ahead and not _own_points_matter_more(pair) and _is_right_only_by_the_score(pair):
            return cls()
        return None

    def words(self) -> str:
        return "Average cards would win from here, so play off and take no risk."


NEAR_THE_END: tuple[type[Aim], ...] = (
    StayOutOfTrouble,
    PegOutFirst,
    PegOutIfYouCan,
    MakeUpTheShortfall,
    HoldThemBack,
)
"""The aims for a deal that may end the game. The first that applies is given."""
EARLIER: tuple[type[Aim], ...] = (PlayOn, PlayOff)
