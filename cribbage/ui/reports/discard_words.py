"""The reasons for a discard."""

from collections import Counter

from cribbage.coach.reasons.discards import Crib, Dud, Hand, Knack, PeggingCards, Throw
from cribbage.rules.scoring import HAND_SIZE, Part, total
from cribbage.ui.reports import voice
from cribbage.ui.reports.voice import Voice
from cribbage.ui.terminal import text

_ALIKE = 0.25
"""In points."""
_HOW_MANY = {2: "two", 3: "three", 4: "four"}
_HELPS: dict[Throw, str] = {
    "fives": "two fives, which make two fifteens with every ten-card",
    "five": "a five",
    "pair": "a pair",
    "fifteen": "a fifteen",
    "makes five": "two cards that make five, for any ten-card",
    "touching": "touching cards, for runs",
    "close": "cards two apart, which one card makes into a run",
    "jack": "a jack, for nobs",
    "middle": "a middle card, for runs and fifteens",
}
_HINDERS: dict[Dud, str] = {
    "apart": ", which are too far apart for a run",
    "king": ", since a king makes few runs",
    "ace": ", since an ace makes few runs",
}
_KNACKS: dict[Knack, str] = {
    "lead": "{cards} for a safe lead, which no card can make fifteen",
    "low": "{cards}, since low cards still fit late in a count, to take the go or 31",
    "pair": "the pair {cards}, to trap a pair into three of a kind",
    "eleven": "{cards}, which make eleven, for 31 against ten-cards",
    "touching": "{cards}, touching cards that are low enough to build a run under 31",
    "spread": "{cards}, which are more spread out, so there is usually a safe card",
    "no five": "no five, since a five is easily trapped",
    "lower": "{cards} rather than {highest}, which fits more often, to take the go or 31",
    "low run": "{cards}, since low cards close together make runs, and still fit late in a count",
    "close": "{cards}, which lie close together, for runs",
    "ranks": "{cards}, since more ranks give more ways to score on a card or to avoid a trap",
    "answers": "{cards}, which can pair or fifteen more leads",
}


def hand(say: Voice, fact: Hand) -> str:
    held, other = total(fact.held), fact.other_points
    mean, other_mean = voice.points(say.pair.best.points.hand, say.pair.other.points.hand)
    if held > other:
        return (
            f"It keeps {held} in hand ({_combinations(fact.held)}), and {say.instead} keeps "
            f"{other or 'nothing'}. With the starter, that averages {mean} against {other_mean}."
        )
    opening = f"It keeps only {held} in hand against {other}"
    if held == other:
        opening = f"Both keep {held or 'nothing'} in hand"
    gains = "keeps a jack for nobs" if fact.has_nobs else "gains more from the starter"
    if fact.starters:
        gains = f"gains more from a starter such as {voice.ranks(fact.starters)}"
    if each := fact.example:
        gains += f" ({voice.ranks((each.rank,))} makes it {each.points}, not {each.other_points})"
    against = f"against {other_mean} after {say.instead}"
    return f"{opening}, but this {gains}: it averages {mean}, {against}."


def _combinations(parts: tuple[Part, ...]) -> str:
    kinds = Counter(part.kind for part in parts)
    said = []
    if kinds["run"] > 1:
        said.append("a double run")
    elif kinds["run"]:
        is_long = any(part.kind == "run" and part.points == HAND_SIZE for part in parts)
        said.append("a run of four" if is_long else "a run")
    if kinds["pair"] and kinds["run"] < 2:
        alike = {1: "a pair", 2: "two pairs", 3: "three of a kind", 6: "four of a kind"}
        said.append(alike[kinds["pair"]])
    if fifteens := kinds["fifteen"]:
        said.append("a fifteen" if fifteens == 1 else f"{_HOW_MANY[fifteens]} fifteens")
    if kinds["flush"]:
        said.append("a flush")
    return text.listed(said)


def crib(say: Voice, fact: Crib) -> str:
    words = _crib(say, fact)
    if abs(say.pair.gains["hand"]) < _ALIKE:
        return f"The hands kept are worth about the same. {say.sentence(words)}"
    return words


def _crib(say: Voice, fact: Crib) -> str:
    mean, other = voice.points(say.pair.best.points.crib, say.pair.other.points.crib)
    hinders = _HINDERS[fact.hinders] if fact.hinders else ""
    if say.view.own_crib:
        if fact.helps:
            return (
                f"It gives {say.crib} {_HELPS[fact.helps]}: the crib averages {mean}, "
                f"against {other} with {say.other}."
            )
        return f"With it {say.crib} averages {mean}, against {other} with {say.other}{hinders}."
    if fact.helps:
        return (
            f"Throwing {say.other} would give {say.crib} {_HELPS[fact.helps]}: the crib averages "
            f"{other} with that, and {mean} with {say.best}."
        )
    return (
        f"{say.crib} averages {other} with {say.other}, and only {mean} with {say.best}{hinders}."
    )


def pegging_cards(say: Voice, fact: PeggingCards, is_race: bool) -> str:
    cards, pair = say.cards(fact.cards), say.pair
    thrown, other_thrown = pair.best.rating.cards, pair.other.rating.cards
    given_up = [card for card in thrown if card not in other_thrown]
    kept = say.cards([card for card in other_thrown if card not in thrown])
    keeps = f"{kept} rather than {say.cards(given_up)}"
    if fact.knack:
        keeps = _KNACKS[fact.knack].format(cards=cards, highest=say.cards(given_up[-1:]))
    if is_race and fact.knack in ("low", "lower") and not fact.attacks:
        return f"For the pegging it keeps {keeps} away from {say.them.whom}."
    if is_race and fact.knack:
        return f"For the pegging it keeps {keeps}."
    if pair.gains["pegging"] >= max(pair.pegs_more, pair.concedes_less) and not is_race:
        gain = f"is {pair.gains['pegging']:.1f} better"
    elif fact.attacks and pair.pegs_more >= voice.SHOWS:
        gain = f"brings {say.us.whom} {pair.pegs_more:.1f} more"
    elif not fact.attacks and pair.concedes_less >= voice.SHOWS:
        gain = f"gives {say.them.whom} {pair.concedes_less:.1f} less"
    else:
        return f"It keeps {keeps}, which suit the pegging better at this score."
    words = f"It keeps {keeps}: the pegging {gain} than after {say.instead}."
    if not is_race and max(abs(pair.gains["hand"]), abs(pair.gains["crib"])) < _ALIKE:
        return f"Hand and crib are worth about the same either way. {words}"
    return words
