"""The reasons for a card in the play."""

from cribbage.coach.reasons import replies
from cribbage.coach.reasons.comparison import card_of
from cribbage.coach.reasons.discards import Knack
from cribbage.coach.reasons.later import (
    Answers,
    FollowUp,
    FromAPair,
    Go,
    Idea,
    Keeps,
    Later,
    RunFight,
    Source,
    Swap,
    TwoTens,
)
from cribbage.coach.reasons.replies import Answer, Exposure, Opening
from cribbage.engine import odds
from cribbage.engine.working import Working
from cribbage.ui.reports import voice
from cribbage.ui.reports.voice import Voice
from cribbage.ui.terminal import text

_MOST_NAMED = 2
_HARDLY = 0.02
_SOURCES: dict[Source, str] = {
    "go": "goes and 31s",
    "fifteen": "fifteens",
    "pair": "pairs",
    "run": "runs",
}
_ONE: dict[Source, str] = {"fifteen": "fifteen", "pair": "a pair", "run": "a run"}
_KEEPS: dict[Knack, str] = {
    "low": "It saves the {cards} for a go or 31.",
    "lead": "It saves the {cards} for a safe lead.",
    "eleven": "It keeps {cards}, which make eleven, for 31 against ten-cards.",
    "pair": "It keeps {cards} together, for a pair later.",
    "touching": "It keeps {cards} together, for a run later.",
    "no five": "It gets rid of the five, which would be easy to score on later.",
}


def scores(say: Voice, option: Working) -> str:
    made = replies.call_of((*say.view.pile, card_of(option)))
    return f"makes {voice.call(made)}" if made else "pegs nothing"


def now(say: Voice) -> str:
    best, other = say.pair.best, say.pair.other
    for_two = " for 2" if best.points.now == 2 else ""
    only = "only " if other.points.now else ""
    return f"It {scores(say, best)}{for_two} at once, and {say.other} {only}{scores(say, other)}."


def exposure(say: Voice, fact: Exposure, is_race: bool) -> str:
    pair, following = say.pair, odds.next_player(say.view)
    assert following is not None
    if pair.partner_is_next:
        mean, other = voice.points(pair.best.points.reply, pair.other.points.reply)
        return (
            f"{say.next.does('play')} next, and {_openings(say, fact.best, fact.other)}: "
            f"that reply pegs {mean} on average, against {other} after {say.other}."
        )
    level = ""
    if pair.best.points.now == pair.other.points.now > 0:
        level = f"Both peg {pair.best.points.now:.0f} at once. "
    words = f"{level}After {say.other}, {_openings(say, fact.other, fact.best)}."
    chance, other_chance = (sum(each.chance for each in side) for side in (fact.best, fact.other))
    if not fact.best:
        return f"{words} No reply can peg on {say.best}."
    words += f" After {say.best}, {_openings(say, fact.best, fact.other)}"
    guide = f"{say.next.whose} play so far"
    if not say.view.played_by(following):
        guide = "what players keep and play"
    if chance < _HARDLY or pair.best.points.reply < voice.SHOWS:
        return f"{words}, but going by {guide} that is most unlikely."
    if fact.is_read:
        words += f", but going by {guide} that is less likely"
    mean, other = voice.points(pair.best.points.reply, pair.other.points.reply)
    if is_race and chance < other_chance and (say.view.players == 2 or not fact.is_read):
        often, other_often = voice.chances(chance, other_chance)
        words += f": {say.next.whose} reply pegs {often} of the time, against {other_often}."
    else:
        words += f": {say.next.whose} reply averages {mean} points, against {other}."
    if trap := fact.trap:
        card = f"{say.me.whose} {say.cards([trap.card])}"
        words += f" Even then, {card} answers with {voice.call(trap.call)}."
    return words


def risk(say: Voice) -> str:
    """The worst that the best card opens."""
    return _openings(say, replies.openings(say.view, say.pair.best)[:1], [])


def _openings(say: Voice, openings: list[Opening], beside: list[Opening]) -> str:
    """Where both cards open the same kind of score, the number of cards out tells them apart."""
    following = odds.next_player(say.view)
    assert following is not None
    counted = bool(openings and beside) and openings[0].call == beside[0].call
    said = []
    for opening in openings[:_MOST_NAMED]:
        words = f"{voice.ranks(opening.ranks)}"
        if counted:
            words += f" ({opening.unseen} unseen)"
        words += f" makes {voice.call(opening.call)}"
        if opening.call.points >= say.view.needs(following):
            words += " to win"
        said.append(words)
    return text.listed(said)


def later(say: Voice, fact: Later, is_race: bool) -> str:
    pair = say.pair
    idea = f"{say.sentence(_idea(say, fact.idea))} " if fact.idea else ""
    if idea and is_race:
        return idea.strip()
    mostly = f", mostly in {_SOURCES[fact.source]}" if fact.source and not idea else ""
    gain = pair.pegs_more if fact.is_ours else pair.concedes_less
    if (
        not is_race
        and pair.gains["pegging"] >= voice.SHOWS
        and (idea or gain < pair.gains["pegging"])
    ):
        effect = f"it gains {pair.gains['pegging']:.1f} on {say.other}"
    elif gain < voice.SHOWS:
        return f"{idea}It leaves {say.cards(pair.held_after(pair.best))} for the rest of the play."
    elif fact.is_ours:
        effect = f"{say.us.does('peg')} {gain:.1f} more than after {say.other}"
    else:
        effect = f"{say.them.does('peg')} {gain:.1f} less than after {say.other}"
    return f"{idea}Over the rest of the play {effect}{mostly}."


def _idea(say: Voice, idea: Idea) -> str:
    count = say.view.count + card_of(say.pair.best).value
    match idea:
        case FollowUp(cards, made):
            return (
                f"Nobody else can play, so {say.me.does('follow')} it with {say.cards(cards)}, "
                f"making {voice.call(made)}."
            )
        case Go(chance, other):
            odds_on, other_odds = voice.chances(chance, other)
            against = f"against {other_odds}" if other >= voice.SOME else "and never"
            return (
                f"At {count} {say.them.name} must say go {odds_on} of the time, "
                f"{against} after {say.other}."
            )
        case Answers(examples, chance, other):
            odds_on, other_odds = voice.chances(chance, other)
            against = f"against {other_odds}" if other >= voice.SOME else "and never"
            said = "; ".join(_answer(say, each) for each in examples[:_MOST_NAMED])
            more = "; and so on" if len(examples) > _MOST_NAMED else ""
            return (
                f"It sets up {say.me.whose} next card: {said}{more}. "
                f"That happens {odds_on} of the time, {against} after {say.other}."
            )
        case FromAPair(twin):
            return (
                f"It comes from a pair, so it is risky to pair it: {say.me.whose} "
                f"{say.cards([twin])} would make three of a kind for 6."
            )
        case RunFight(ranks):
            return (
                f"After {say.other}, {voice.ranks(ranks)} starts a fight over runs, "
                f"in which {say.them.name} may have the last and longest."
            )
        case Swap(source, True):
            return (
                f"It keeps {say.other}, which is likelier than {say.best} to make {_ONE[source]} "
                f"with what {say.them.does('hold')}."
            )
        case Swap(source, _):
            return (
                f"It gets rid of {say.best}, on which {say.them.name} would be likelier "
                f"to make {_ONE[source]} later."
            )
        case TwoTens(seat):
            card = say.best if say.view.is_ally(seat) else say.other
            return (
                f"After {card} the count is 11, so two ten-cards make 31 for {say.seat(seat).whom}."
            )
        case Keeps(knack, cards):
            return _KEEPS[knack].format(cards=say.cards(cards))


def _answer(say: Voice, answer: Answer) -> str:
    conceded = f" (which pegs {answer.conceded})" if answer.conceded else ""
    result = f"makes {voice.call(answer.call)}"
    if answer.conceded == answer.call.points:
        result = "gets that back"
    card = f"{say.me.whose} {say.cards([answer.card])}"
    return f"on {voice.ranks(answer.ranks)}{conceded}, {card} {result}"
