"""The reason for a verdict: the one principle that accounts for most of the gap.

The *gap* is the chance of winning that the best choice gains on the one graded. A *principle* is a
fact in the cards that lies behind it, and an *aim* is what the score asks of the player.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import (
    aims,
    concessions,
    discard_principles,
    endgame_principles,
    exchange_principles,
    keep_principles,
    later_principles,
    reply_principles,
    standing,
    thresholds,
    without_a_principle,
)
from cribbage.coach.reasons.aims import Aim
from cribbage.coach.reasons.comparison import Comparison, compare
from cribbage.coach.reasons.principle import Lesson, Principle

Principles = Sequence[type[Principle]]

# In each list the simpler and better-known principles come first, since the earlier of two is given
# if it explains nearly as much. Those for the end of a game are tried before the others.
_DISCARD_AT_THE_END: Principles = (
    endgame_principles.KeepEnough,
    keep_principles.AnswerMoreLeads,
    keep_principles.KeepASafeLead,
)
_DISCARD: Principles = (
    discard_principles.KeepPoints,
    discard_principles.KeepForTheStarter,
    discard_principles.FeedYourCrib,
    discard_principles.GiveNoGifts,
    discard_principles.BalkTheirCrib,
    keep_principles.KeepPeggingCards,
    keep_principles.KeepAWayOut,
    endgame_principles.MindTheSkunk,
)
_PLAY_AT_THE_END: Principles = (
    endgame_principles.GoOut,
    endgame_principles.DenyTheLastPoints,
    endgame_principles.SetUpThePoints,
    endgame_principles.LoseToThatHandAnyway,
    endgame_principles.GuardAgainstLikelyCards,
)
_PLAY: Principles = (
    later_principles.PlayYourOwnCards,
    reply_principles.TakePoints,
    reply_principles.DeclinePoints,
    later_principles.RememberTheGo,
    reply_principles.NoFiveLead,
    reply_principles.NotFiveOrTwentyOne,
    reply_principles.PlayFromAPair,
    reply_principles.LeadLow,
    reply_principles.OfferNoRun,
    reply_principles.PassFifteen,
    reply_principles.FewestReplies,
    reply_principles.AvoidTheBigReply,
    reply_principles.ExpectLikelyCards,
    reply_principles.BeReadyToAnswer,
    reply_principles.SetUpYourPartner,
    later_principles.PushTheCount,
    later_principles.KeepALowCard,
    later_principles.KeepCardsTogether,
    later_principles.ShedItWhileItIsSafe,
    later_principles.AvoidATrap,
    endgame_principles.MindTheSkunk,
)
_PLAY_AS_A_LAST_RESORT: Principles = (
    exchange_principles.ReadTheLastCard,
    exchange_principles.ExpectATenCard,
    exchange_principles.WinTheExchange,
)
_EVERY_LESSON: Sequence[type[Lesson]] = [
    *_DISCARD_AT_THE_END,
    *_DISCARD,
    *_PLAY_AT_THE_END,
    *_PLAY,
    *_PLAY_AS_A_LAST_RESORT,
    *aims.NEAR_THE_END,
    *aims.EARLIER,
]
LESSONS = {lesson.name(): lesson for lesson in _EVERY_LESSON}
"""Every principle and every aim, by its name."""


class Reason(NamedTuple):
    """Why the best choice is better, before it is put into words."""

    aim: Aim | None
    principle: Principle | None


def reason(graded: Grade) -> str:
    """Return why the best choice beats the one graded, with the player's cards in braces."""
    pair = compare(graded)
    found = find_reason(pair)
    if graded.is_decided:
        # Points are worth explaining only if the game will last long enough for them to be made.
        if found.principle and not pair.may_end:
            return f"The game is decided, so play for points. {_in_words(pair, found)}"
        return without_a_principle.decided(pair)
    if graded.is_error:
        return _in_words(pair, found)
    if found.principle:
        return f"It is close. {_in_words(pair, found)}"
    return without_a_principle.as_good(pair)


def find_reason(pair: Comparison) -> Reason:
    """Return the principle that explains the gap best, with any aim that makes it matter."""
    if pair.gap < thresholds.TOO_SMALL_TO_EXPLAIN:
        return Reason(aim=None, principle=None)
    principle = _cause(pair)
    if principle and principle.says_the_score:
        return Reason(aim=None, principle=principle)
    return Reason(_aim_for(pair, principle), principle)


def principles_for(pair: Comparison) -> list[Principles]:
    """Return the lists of principles that may bear on this choice, in the order to try them."""
    if pair.view.ask == "discard":
        return [_DISCARD_AT_THE_END, _DISCARD] if pair.may_end else [_DISCARD]
    at_any_score = [_PLAY, _PLAY_AS_A_LAST_RESORT]
    return [_PLAY_AT_THE_END, *at_any_score] if pair.may_end else at_any_score


def _cause(pair: Comparison) -> Principle | None:
    """Return a main cause of the gap, from the earliest list with one, or else a lesser cause."""
    lesser_cause = None
    for principles in principles_for(pair):
        found = [principle for kind in principles if (principle := kind.find(pair))]
        gains = [(principle, principle.explains(pair)) for principle in found]
        if main_cause := _first_to_gain(gains, thresholds.MAIN_CAUSE * pair.gap_to_explain):
            return main_cause
        if not lesser_cause:
            lesser_cause = _first_to_gain(gains, thresholds.LESSER_CAUSE * pair.gap_to_explain)
    return lesser_cause


def _first_to_gain(gains: list[tuple[Principle, float]], least: float) -> Principle | None:
    """Return the first principle that gains at least so much, and nearly as much as any."""
    most = max((gain for _, gain in gains), default=0)
    enough = max(least, thresholds.NEARLY_AS_MUCH * most)
    return next((principle for principle, gain in gains if gain >= enough), None)


def _aim_for(pair: Comparison, principle: Principle | None) -> Aim | None:
    """Return the first aim that the score calls for, and that any principle found serves."""
    if pair.graded.is_decided:
        return None
    for kind in aims.NEAR_THE_END if pair.may_end else aims.EARLIER:
        is_served = principle is None or principle.attacks == kind.attacks
        if is_served and (aim := kind.find(pair)):
            return aim
    return None


def _in_words(pair: Comparison, found: Reason) -> str:
    """Return a reason in words: the aim or the rule, the facts, and what the choice gives up."""
    aim, principle = found
    if principle is None:
        sentences = [without_a_principle.by_the_figures(pair, aim)]
    elif aim:
        sentences = [aim.words(), principle.words(pair)]
    elif principle.says_the_score:
        sentences = [principle.words(pair)]
    else:
        sentences = [principle.rule, principle.words(pair)]
    has_said_the_score = aim or (principle and principle.says_the_score)
    if pair.may_end and not has_said_the_score:
        sentences.insert(0, standing.race(pair.view))
    says_the_points = principle is not None and principle.says_the_points
    return " ".join(sentences + concessions.sentences(pair, says_the_points))
