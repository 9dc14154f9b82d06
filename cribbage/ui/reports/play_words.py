"""The reasons for a card in the play."""

from cribbage.coach.reasons import replies
from cribbage.coach.reasons.comparison import card_of
from cribbage.coach.reasons.later import Answers, FromAPair, Go, Idea, Keeps, Later, Scoring
from cribbage.coach.reasons.replies import Answer, Exposure, Opening, UnlikelyReply
from cribbage.coach.reasons.scorings import Score, Way
from cribbage.engine import odds
from cribbage.engine.working import Working
from cribbage.ui.reports import voice
from cribbage.ui.reports.voice import Voice
from cribbage.ui.terminal import text

_MOST_NAMED, _MOST_OPENINGS = 2, 3
_LONGEST_LINE = 6
"""Cards. Of a longer example, only the count that scores is told."""
_KEEPS = {
    "pair": "It keeps {cards} together, to pair or triple later.",
    "close": "It keeps {cards} together, for runs.",
    "card": "It saves the {cards} for later.",
    "low": "It saves the {cards}, which will still fit when the count is high.",
    "no five": "It gets rid of a five before it can be trapped.",
}
_HARDLY = 0.02
_CLEARLY = 0.04
"""From this difference on, how often a reply pegs says more than its mean points."""
_WAYS: dict[Way, str] = {
    "go": "the go or 31 on this count",
    "later go": "a later go, 31 or last card",
    "fifteen": "a later fifteen",
    "pair": "a later pair",
    "run": "a later run",
}
_MAKES: dict[Way | None, str] = {
    "go": "makes 31",
    "fifteen": "makes fifteen",
    "pair": "pairs the reply",
    "run": "makes a run",
    None: "pegs",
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
    real = [opening for opening in fact.other if opening.chance >= _HARDLY] or fact.other
    words = f"{level}After {say.other}, {_openings(say, real, fact.best)}"
    if fact.suggests:
        played, rank = fact.suggests
        words += (
            f"; {voice.ranks((rank,))} is often kept with {say.next.whose} {say.cards([played])}"
        )
    only = "" if fact.is_read or len(fact.best) > min(len(real), _MOST_NAMED) else "only "
    if not fact.best:
        return f"{words}. No reply can peg on {say.best}."
    words += f". After {say.best}, {only}{_openings(say, fact.best, real)}"
    chance, other_chance = (sum(each.chance for each in side) for side in (fact.best, fact.other))
    is_unlikely = chance < _HARDLY or pair.best.points.reply < voice.SHOWS
    is_rarer = fact.is_read and chance < other_chance
    if (is_rarer or is_unlikely or any(fact.tells)) and (doubt := _doubt(say, fact, is_unlikely)):
        words += f", but {doubt}"
    elif fact.is_read and fact.best[0].call.points < real[0].call.points:
        words += ", but for fewer points"
    if is_unlikely:
        return f"{words}."
    reply, least = say.sentence(f"{say.next.whose} reply"), 0 if is_race else _CLEARLY
    if other_chance - chance > least and (say.view.players == 2 or not fact.is_read):
        often, other_often = voice.chances(chance, other_chance)
        words += f". {reply} pegs {often} of the time, against {other_often}."
    else:
        mean, other = voice.points(pair.best.points.reply, pair.other.points.reply)
        words += f". {reply} averages {mean} points, against {other}."
    if trap := fact.trap:
        card = f"{say.me.whose} {say.cards([trap.card])}"
        words += f" And on {voice.ranks(trap.ranks)}, {card} answers with {voice.call(trap.call)}."
    return words


def _doubt(say: Voice, fact: Exposure, is_unlikely: bool) -> str:
    """Why the next player may well not have what would peg on the best card."""
    following, said = odds.next_player(say.view), []
    assert following is not None
    if fitted := fact.tells.would_have_fitted:
        said.append(f"{say.next.name} could not play when {voice.ranks(fitted)} would have fitted")
    if pegged := fact.tells.would_have_pegged:
        said.append(f"{say.next.name} would have pegged with {voice.ranks(pegged)} earlier")
    if said or (fact.suggests and not is_unlikely):
        return ", and ".join(said)
    if is_unlikely:
        return "such a reply hardly ever comes here"
    if shown := say.view.played_by(following):
        return f"that reply comes less often from a hand with {say.cards(shown)}"
    return "that is less often kept and played"


def safer(say: Voice, fact: Exposure) -> str:
    real = [opening for opening in fact.other if opening.chance >= _HARDLY] or fact.other
    return (
        f"It is safer too, by {say.pair.gains['reply']:.1f} on the next card: "
        f"after {say.other}, {_openings(say, real, [])}."
    )


def unlikely_reply(say: Voice, fact: UnlikelyReply) -> str:
    opens = fact.exposure
    return f"On {say.best}, {_openings(say, opens.best, [])}, but {_doubt(say, opens, True)}."


def risk(say: Voice) -> str:
    """What the best card opens."""
    return _openings(say, replies.openings(say.view, say.pair.best), [])


def _openings(say: Voice, openings: list[Opening], beside: list[Opening]) -> str:
    """Where both cards open the same kind of score, the number of cards out tells them apart."""
    following = odds.next_player(say.view)
    assert following is not None
    counted = bool(openings and beside) and openings[0].call == beside[0].call
    said = []
    for opening in openings[:_MOST_OPENINGS]:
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
    in_full = 2 if fact.ideas and isinstance(fact.ideas[0], Keeps) else 1
    said = [say.sentence(_idea(say, idea)) for idea in fact.ideas[:in_full]]
    said += [say.sentence(_second_idea(say, idea)) for idea in fact.ideas[in_full:]]
    if said and is_race:
        return " ".join(said)
    gain = pair.pegs_more if fact.is_ours else pair.concedes_less
    if not is_race and pair.gains["pegging"] >= voice.SHOWS:
        effect = f"it gains {pair.gains['pegging']:.1f} on {say.other}"
    elif gain < voice.SHOWS:
        left = say.cards(pair.held_after(pair.best))
        return " ".join(said) or f"It leaves {left} for the rest of the play."
    elif fact.is_ours:
        effect = f"{say.us.does('peg')} {gain:.1f} more than after {say.other}"
    else:
        effect = f"{say.them.does('peg')} {gain:.1f} less than after {say.other}"
    return " ".join([*said, f"Over the rest of the play {effect}."])


def _second_idea(say: Voice, idea: Idea) -> str:
    if not isinstance(idea, Scoring):
        return _idea(say, idea)
    often, other_often = voice.chances(idea.chance, idea.other_chance)
    more = "more" if idea.chance > idea.other_chance else "less"
    scorer = say.side(idea.example.seat)
    return (
        f"{scorer.name} also get{scorer.ending} {_WAYS[idea.example.way]} {more} often: "
        f"{often} against {other_often}."
    )


def _scoring(say: Voice, fact: Scoring) -> str:
    score = fact.example
    often, other_often = voice.chances(fact.chance, fact.other_chance)
    gets = f"{say.side(score.seat).does('get')} {_WAYS[score.way]}"
    piles = (*score.earlier, score.pile)
    counts = ["-".join(card.label for card in pile) for pile in piles]
    example = f"as when the play goes {', then '.join(counts)}"
    if score.earlier and sum(map(len, piles)) - len(say.view.pile) > _LONGEST_LINE:
        example = f"as when a later count goes {counts[-1]}"
    if say.view.is_ally(score.seat):
        if say.view.players == 2 and "go" not in score.way and _hits_back(say, score):
            example += f", hitting back when {say.them.does('peg')}"
        return f"{gets} {often} of the time, {example}. After {say.other} it is {other_often}."
    return (
        f"After {say.other}, {gets} {other_often} of the time, {example}. "
        f"After {say.best} it is {often}."
    )


def _hits_back(say: Voice, score: Score) -> bool:
    """Whether the opponent's card just before pegged too."""
    is_after_the_reply = bool(score.earlier) or len(score.pile) > len(say.view.pile) + 2
    return is_after_the_reply and replies.call_of(score.pile[:-1]) is not None


def _idea(say: Voice, idea: Idea) -> str:
    count = say.view.count + card_of(say.pair.best).value
    match idea:
        case Go(chance, other, to_31):
            odds_on, other_odds = voice.chances(chance, other)
            against = f"against {other_odds}" if other >= voice.SOME else "and never"
            then = f" Then {say.me.whose} {say.cards([to_31])} makes 31." if to_31 else ""
            return (
                f"At {count} {say.them.name} must say go {odds_on} of the time, "
                f"{against} after {say.other}.{then}"
            )
        case Answers(examples, chance, other, way, is_open_either_way):
            odds_on, other_odds = voice.chances(chance, other)
            against = f"against {other_odds}"
            said = "; ".join(_answer(say, each) for each in examples[:_MOST_NAMED])
            more = "; and so on" if len(examples) > _MOST_NAMED else ""
            words = (
                f"It sets up {say.me.whose} next card: {said}{more}. In all, {odds_on} of the "
                f"time that card {_MAKES[way]}, {against} after {say.other}"
            )
            if is_open_either_way:
                rarer = voice.ranks(examples[0].ranks)
                return f"{words}, to which {say.next.name} would seldom reply with {rarer}."
            return f"{words}."
        case FromAPair(twin):
            return (
                f"It comes from a pair, so it is risky to pair it: {say.me.whose} "
                f"{say.cards([twin])} would make three of a kind for 6."
            )
        case Keeps(knack, cards):
            return _KEEPS[knack].format(cards=say.cards(cards))
        case Scoring():
            return _scoring(say, idea)


def _answer(say: Voice, answer: Answer) -> str:
    conceded = f" (which pegs {answer.conceded})" if answer.conceded else ""
    result = f"makes {voice.call(answer.call)}"
    if answer.conceded == answer.call.points:
        result = "gets that back"
    card = f"{say.me.whose} {say.cards([answer.card])}"
    return f"on {voice.ranks(answer.ranks)}{conceded}, {card} {result}"
