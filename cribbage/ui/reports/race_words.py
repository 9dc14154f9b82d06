"""The reasons that come from the score."""

from cribbage.coach.reasons.explaining import Decided, Lean, Skunk, Spread
from cribbage.coach.reasons.race import Enough, Outcome, Standing
from cribbage.engine.ratings import DiscardRating
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from
from cribbage.ui.reports import voice
from cribbage.ui.reports.voice import Voice
from cribbage.ui.terminal import text

_ORDINALS = ("first", "second", "last")


def needs(say: Voice) -> str:
    view = say.view
    rivals = round_from(view.seat, view.players)[:-1]
    theirs = [f"{say.them.does('need')} {view.needs(rivals[0])}"]
    if view.players == 3:
        theirs = [f"{say.seat(seat).name} {view.needs(seat)}" for seat in rivals]
    return text.listed([f"{say.us.does('need')} {view.needs(view.seat)}", *theirs])


def standing(say: Voice, fact: Standing) -> str:
    view, mine = say.view, say.me.whose
    if view.players == 3:
        order = f"{say.me.does('count')} {_ORDINALS[view.place]}"
    else:
        order = f"{(say.them if view.place % 2 else say.us).does('count')} first"
    hand = f"{mine} hand's {fact.hand}" if view.starter else f"this hand's sure {fact.hand}"
    short, them = view.needs(view.seat) - fact.hand, say.them.whom
    stances = {
        "enough": f"{hand} is enough, so only {say.them.whose} pegging can beat {say.us.whom}.",
        "enough, but second": f"{hand} is enough, unless {say.them.does('get')} there first.",
        "short": f"{mine} hand has {fact.hand}, so {short} must be pegged.",
        "may be short": "this hand may fall short, and then the pegging must make it up.",
        "pegging ends it": "the game will most likely end in the pegging.",
        "peg first": f"{say.them.whose} show should be enough, so the hope is to peg out first.",
        "either": f"{say.us.name} must peg out first, or else hope to keep {them} short.",
        "with the crib": f"hand and crib should be enough, if {say.them.name} can be kept short.",
        "hold them": f"the less {say.them.does('peg')}, the more {say.them.whose} show must make.",
        "out of reach": f"{say.us.name} can hardly go out this deal, so must keep {them} short.",
    }
    stance = f" {say.sentence(stances[fact.stance])}" if fact.stance else ""
    return f"{needs(say)}, and {order}.{stance}"


def enough(say: Voice, fact: Enough) -> str:
    view = say.view
    rest = view.needs(view.seat) - fact.points
    target = f"the {fact.points} needed"
    if rest:
        sources = ["pegging"]
        if view.own_crib:
            sources.append("the crib")
        if view.players == 4:
            sources.append("partner's hand")
        target = f"{fact.points} or more, leaving {rest} for {text.listed(sources)},"
    starters = f"{fact.starters} of the {fact.unseen} starters"
    if fact.starters == fact.unseen:
        starters = f"all {fact.unseen} starters"
    return (
        f"This hand makes {target} with {starters}, "
        f"against {fact.other_starters or 'none'} after {say.instead}."
    )


def outcome(say: Voice, fact: Outcome) -> str:
    best, other = say.pair.best, say.pair.other
    win, other_win = voice.chances(best.rating.chances.win, other.rating.chances.win)
    if not fact.end:
        return f"{say.us.does('win')} {win} of games, against {other_win} after {say.instead}."
    them = say.them
    if say.view.players == 3:
        them = voice.named("a rival")
    ways = {
        "we_peg": say.us.does("peg"),
        "we_count": say.us.does("count"),
        "they_peg": them.does("peg"),
        "they_count": them.does("count"),
    }
    ends = voice.chances(getattr(best.ends, fact.end), getattr(other.ends, fact.end))
    words = f"So {ways[fact.end]} out {ends[0]} of the time, against {ends[1]} after {say.instead}"
    if ends == (win, other_win):
        return f"{words}."
    return f"{words}, and {say.us.does('win')} {win} against {other_win}."


def decided(say: Voice, fact: Decided) -> str:
    result = "won" if fact.is_won else "lost"
    verb = "thrown" if say.view.ask == "discard" else "played"
    either = f"whatever is {verb}" if fact.is_sure else f"with this or with {say.instead}"
    words, ends = f"the game is as good as {result}, {either}", say.pair.best.ends
    if not fact.is_race:
        view, hand = say.view, ""
        if view.starter:
            hand = f" {say.sentence(say.me.whose)} hand has {show_points(view.kept, view.starter)}."
        return f"{needs(say)}.{hand} {say.sentence(words)}: {say.us.does('win')} {_win(say)}."
    if fact.is_won:
        return f"{words}."
    them = voice.named("a rival") if say.view.players == 3 else say.them
    goes_out, _ = voice.chances(ends.they_peg + ends.they_count, 0)
    return f"{them.does('get')} out in this deal {goes_out} of the time, and {words}."


def _win(say: Voice) -> str:
    return voice.chances(say.pair.best.rating.chances.win, 0.5)[0]


def lean(say: Voice, fact: Lean) -> str:
    worth = say.pair.best.point_worth
    ours, theirs = voice.chances(worth.our_pegging, -worth.their_pegging - worth.third_pegging)
    matters = f"holding {say.them.whom} back matters more than scoring"
    if fact.attacks:
        matters = f"scoring matters more than holding {say.them.whom} back"
    return (
        f"{needs(say)}. Here a point for {say.us.whom} adds {ours} to the chance of winning, "
        f"and one for {say.them.whom} takes {theirs}, so {matters}."
    )


def spread(say: Voice, fact: Spread) -> str:
    wins = voice.chances(say.pair.best.rating.chances.win, say.pair.other.rating.chances.win)
    best, other = say.pair.best.rating, say.pair.other.rating
    matters = "the averages do not tell all"
    if isinstance(best, DiscardRating) and isinstance(other, DiscardRating):
        if fact.is_behind and best.most > other.most:
            matters = f"a big hand matters most: this can make {best.most}, against {other.most}"
        elif not fact.is_behind and best.least > other.least:
            matters = f"a sure hand matters most: at least {best.least}, against {other.least}"
    return f"{needs(say)}, so {matters}. It wins {wins[0]}, against {wins[1]} after {say.instead}."


def skunk(say: Voice, fact: Skunk) -> str:
    best, other = say.pair.best.rating.chances, say.pair.other.rating.chances
    if fact.gives:
        what, figures = "gives", voice.chances(best.skunk or 0, other.skunk or 0)
    else:
        what, figures = "ends in", voice.chances(best.skunked or 0, other.skunked or 0)
    return (
        f"In this match a skunk is worth an extra point. This {what} one {figures[0]} of the time, "
        f"against {figures[1]} after {say.instead}."
    )
