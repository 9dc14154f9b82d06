"""Puts what one move has scored into the short words that the guest's page shows."""

from collections.abc import Sequence

from cribbage.rules import events
from cribbage.ui.words import aloud
from cribbage.ui.words.names import Names


def is_show_score(event: events.Event) -> bool:
    """Return whether an event is the score of a hand or a crib."""
    return isinstance(event, events.Score) and event.source in ("hand", "crib")


def pegging_call(move_events: Sequence[events.Event], names: Names, is_last_card: bool) -> str:
    """Return the call for what one move pegs before the show, or nothing if it pegs none.

    An example is "Ann: fifteen two plus a pair for two makes four".
    """
    scores = [event for event in move_events if isinstance(event, events.Score | events.Stinkhole)]
    if not scores or any(is_show_score(score) for score in scores):
        return ""
    phrases = [phrase for score in scores for phrase in _phrases(score, is_last_card)]
    # All that one move pegs goes to the same seat.
    call = f"{names[scores[0].seat]}: {' plus '.join(phrases)}"
    if len(phrases) > 1:
        points = sum(score.points for score in scores if isinstance(score, events.Score))
        call += f" makes {aloud.number(points)}"
    return call


def _phrases(score: events.Score | events.Stinkhole, is_last_card: bool) -> list[str]:
    """Return what a player would say aloud for each part of a score in the play."""
    if isinstance(score, events.Stinkhole):
        return ["no point from the stinkhole"]
    if score.source == "go":
        return ["one for the last card" if is_last_card else "one for the go"]
    if score.source == "heels":
        return ["two for his heels"]
    return [aloud.in_the_play(part) for part in score.parts]


def claim_verdict(claim: events.Claim, move_events: Sequence[events.Event], names: Names) -> str:
    """Return the words that say if a player's count was right, and who took points by muggins."""
    claimed = f"{names.does(claim.seat, 'count')} {claim.claimed}"
    if claim.claimed == claim.actual:
        return f"{claimed}, which is right"
    correction = f"{claimed}, but it is {claim.actual}"
    for event in move_events:
        if isinstance(event, events.Score) and event.source == "muggins":
            return f"{correction}. {names.does(event.seat, 'take')} {event.points}."
    return correction
