"""The coach's reasons in a player's words. Hints, the tutor, reviews and drills all use these."""

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import discards, explaining, later, race, replies
from cribbage.coach.reasons.comparison import Cause
from cribbage.coach.reasons.explaining import Fact, Price, Reason, TossUp
from cribbage.ui.reports import discard_words, play_words, race_words, voice
from cribbage.ui.reports.voice import Voice
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names


def why(screen: Screen, names: Names, graded: Grade) -> str:
    """Why the best choice beats the one graded."""
    return told(screen, names, explaining.explain(graded))


def told(screen: Screen, names: Names, reason: Reason) -> str:
    say = Voice(screen, names, reason.pair)
    return " ".join(say.sentence(_words(say, fact, reason.is_race)) for fact in reason.facts)


def better(screen: Screen, names: Names, graded: Grade) -> str:
    return f"Better: {screen.cards(graded.best.cards)}. {why(screen, names, graded)}"


def _words(say: Voice, fact: Fact, is_race: bool) -> str:
    match fact:
        case discards.Hand():
            return discard_words.hand(say, fact)
        case discards.Crib():
            return discard_words.crib(say, fact)
        case discards.PeggingCards():
            return discard_words.pegging_cards(say, fact, is_race)
        case explaining.Now():
            return play_words.now(say)
        case replies.Exposure():
            return play_words.exposure(say, fact, is_race)
        case later.Later():
            return play_words.later(say, fact, is_race)
        case race.Standing():
            return race_words.standing(say, fact)
        case race.Enough():
            return race_words.enough(say, fact)
        case race.Outcome():
            return race_words.outcome(say, fact)
        case explaining.Decided():
            return race_words.decided(say, fact)
        case explaining.Lean():
            return race_words.lean(say, fact)
        case explaining.Spread():
            return race_words.spread(say, fact)
        case explaining.Skunk():
            return race_words.skunk(say, fact)
        case explaining.WinsNow():
            return f"It {play_words.scores(say, say.pair.best)} at once, and that wins the game."
        case explaining.Close(is_nearly_lost):
            return "The game is nearly lost either way." if is_nearly_lost else "It is close."
        case explaining.Safer(exposure):
            return play_words.safer(say, exposure)
        case replies.UnlikelyReply():
            return play_words.unlikely_reply(say, fact)
        case explaining.OnPoints():
            return "It is still the better on points."
        case explaining.Also():
            return f"It also gains {_points(say, fact.cause)}."
        case TossUp():
            return _toss_up(say, fact)
        case Price():
            return _price(say, fact)


def _toss_up(say: Voice, fact: TossUp) -> str:
    if not (fact.gained and fact.lost):
        wins = voice.chances(*(o.rating.chances.win for o in (say.pair.best, say.pair.other)))
        if wins[0] == wins[1]:
            return f"It is a toss-up with {say.instead}: each wins {wins[0]}."
        return f"It is a toss-up with {say.instead}: {wins[0]} to win, against {wins[1]}."
    return (
        f"It is a toss-up with {say.instead}: this gains {_points(say, fact.gained)}, "
        f"and gives up {_points(say, fact.lost)}."
    )


def _price(say: Voice, fact: Price) -> str:
    lost = text.listed([_given_up(say, cause) for cause in fact.causes])
    if fact.crib_makes_up:
        return f"It gives up {lost}, but gains {_points(say, 'crib')}."
    if fact.is_wasted:
        return f"It gives up {lost}, which would hardly count at this score."
    return (
        f"That outweighs {lost}." if "reply" in fact.causes else f"That is worth giving up {lost}."
    )


def _given_up(say: Voice, cause: Cause) -> str:
    lost = -say.pair.gains[cause]
    if cause == "now":
        return f"the {lost:.0f} that {say.other} pegs at once"
    if cause == "reply" and not say.pair.partner_is_next:
        return f"the risk that {play_words.risk(say)} ({lost:.1f} more on average)"
    return _points(say, cause)


def _points(say: Voice, cause: Cause) -> str:
    points = abs(say.pair.gains[cause])
    if cause == "now":
        return f"{points:.0f} at once"
    where = {
        "hand": "in the hand",
        "crib": f"{'in' if say.view.own_crib else 'on'} {say.crib}",
        "reply": f"on {say.next.whose} reply",
        "pegging": "in the pegging" if say.view.ask == "discard" else "later in the play",
    }
    return f"{points:.1f} {where[cause]}"
