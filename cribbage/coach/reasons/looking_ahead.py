"""The principles of the play that look past the reply, at the cards kept back."""

from cribbage.coach.reasons import phrases
from cribbage.coach.reasons.comparison import Comparison, ours, theirs
from cribbage.coach.reasons.discard_principles import close_together
from cribbage.coach.reasons.phrases import call, cards, ranks, sentence, the
from cribbage.coach.reasons.principle import Case, Principles
from cribbage.coach.reasons.replies import GOES
from cribbage.engine import odds
from cribbage.engine.working import Scoring, Way, When
from cribbage.rules.cards import SOME_TEN
from cribbage.rules.scoring import MAX_COUNT

LOOKING_AHEAD = Principles()
_AHEAD: tuple[When, ...] = ("answer", "soon", "later")
_COMBINATIONS: tuple[Way, ...] = ("fifteen", "pair", "run")
_OUR_GO = ours(["answer", "soon"], GOES)
"""Of this count."""
_CLEARLY = 0.06
_SMALL = 5
"""A card of this value or less often fits when a ten-card does not."""
_HIGH_COUNT = MAX_COUNT - 9
"""From here on, a ten-card does not fit."""


def _how_often(pair: Comparison, words: str, best: float, other: float) -> str:
    return f"{words} {phrases.how_often(best, other)} {pair.after_the_other()}."


def _gets_the_go(pair: Comparison) -> str:
    chances = pair.best.chance(_OUR_GO), pair.other.chance(_OUR_GO)
    return _how_often(pair, "you get 31 or the go", *chances)


def _this_go(pair: Comparison) -> float:
    if pair.best.chance(_OUR_GO) <= pair.other.chance(_OUR_GO):
        return 0
    return pair.gain(_OUR_GO, theirs(["reply", "soon"], GOES))


@LOOKING_AHEAD.add(
    "Keep a low card for the go.",
    "peg 4D JH QS KH --played 3D-JH-6D --starter 6S --discarded 2H-2D --dealer"
    " --scores 49-36 --chose 4D",
    attacks=True,
)
def keep_a_low_card(pair: Comparison) -> Case | None:
    low, goes = pair.other.card, ours(_AHEAD, GOES)
    either_fits = pair.best.card.value <= _SMALL and pair.best.count >= _HIGH_COUNT
    if not low.value < pair.other.left[0].value or low.value > _SMALL or either_fits:
        return None
    gain, figures = pair.gain(goes, theirs((), GOES)), _gets_the_go(pair)
    if _this_go(pair) < gain / 2:
        best, other = phrases.points(pair.best.points(goes), pair.other.points(goes))
        figures = f"goes and 31s bring you {best} points, against {other} {pair.after_the_other()}."
        gain *= pair.best.points(goes) > pair.other.points(goes)
    return Case(gain, f"If you keep {the(low)}, it can fit when the count is high: {figures}")


@LOOKING_AHEAD.add(
    "Push the count high, to make them say go.",
    'peg 3S 4S 6D JC --played "4S TH" --starter QD --discarded 7C-QC --pone '
    "--scores 35-28 --chose 6D",
    attacks=True,
)
def push_the_count(pair: Comparison) -> Case | None:
    count = pair.best.count
    if count < max(_HIGH_COUNT, pair.other.count + 1) or count == MAX_COUNT:
        return None
    room = f"only a card of {MAX_COUNT - count} or less" if count < MAX_COUNT - 1 else "only an ace"
    own = [card for card in pair.best.left if count + card.value <= MAX_COUNT]
    held = f", like your {phrases.rank(own[-1])}" if own else ""
    return Case(_this_go(pair), f"At {count} {room} fits{held}: {_gets_the_go(pair)}")


@LOOKING_AHEAD.add(
    "Play a card whose reply you can peg on.",
    "peg AD 6S 6C 8C --played TH-6S-3D --starter TD --discarded 3C-JD --dealer"
    " --scores 10-23 --chose 8C",
    attacks=True,
)
def be_ready_to_answer(pair: Comparison) -> Case | None:
    answer = ours(["answer"], (*_COMBINATIONS, "thirty-one"))
    chances = pair.best.chance(answer), pair.other.chance(answer)
    answered = {each.on for each in pair.other.worked.scorings if answer(each)}
    telling = sorted(pair.telling(answer), key=lambda each: (each.on in answered, -pair.more[each]))
    if chances[0] - chances[1] < _CLEARLY or not (first := telling[0]).on:
        return None
    alike = (each.on for each in telling if each.on and each._replace(on=first.on) == first)
    given = odds.replies(pair.view, pair.best.card).get(first.on)
    when = f"If they play {ranks(on for on in alike if on not in answered or on == first.on)}"
    if pair.view.players > 2:
        when = f"If {ranks([first.on])} comes just before your turn"
    elif first.on.rank == pair.best.card.rank and pair.best.count >= _HIGH_COUNT:
        when = "If they say go"
    elif given:
        when = f"If they peg {given} with {ranks([first.on])}"
    makes = "may peg" if pair.view.players > 2 else f"makes {phrases.call_and_points(first)}"
    risk = f"Risk the count of {pair.best.count}. " if pair.best.count in (5, 21) else ""
    words = f"{risk}{when}, your {phrases.rank(first.card)} {makes}. "
    return Case(pair.gain(answer), words + _how_often(pair, "In all, you peg next", *chances))


def _later(pair: Comparison, way: Way, words: str) -> Case | None:
    """For a principle about one way to peg. If that is the main one, it stands for them all."""
    wanted, every = ours(_AHEAD, [way]), pair.gain(ours(_AHEAD, _COMBINATIONS))
    best, other = (min(option.chance(wanted), 1) for option in (pair.best, pair.other))
    if every <= 0 or best - other < _CLEARLY:
        return None
    often = _how_often(pair, "you get one", best, other)
    gain = every if pair.gain(wanted) > every / 2 else pair.gain(wanted)
    return Case(gain, sentence(f"{words}: {often}"))


@LOOKING_AHEAD.add(
    "Keep back cards that can peg together.",
    "peg 6C 7C 9S TH --played 2S-TH-5D --starter JC --discarded 3D-QS --dealer"
    " --scores 51-37 --chose 6C",
    attacks=True,
)
def keep_cards_together(pair: Comparison) -> Case | None:
    saved, left = pair.other.card, pair.best.left
    twins = [card for card in left if card.rank == saved.rank]
    close = [
        two
        for two in close_together(left)
        if saved in two and all(card.rank != saved.rank for card in pair.other.left)
    ]
    if not (len(twins) > 1 or close):
        return None
    way: Way = "pair" if len(twins) > 1 else "run"
    kept = cards(twins[:2] if way == "pair" else close[0])
    words = f"keeping {kept} may bring you a {way} later"
    return _later(pair, way, words)


@LOOKING_AHEAD.add(
    "Save the card that is likeliest to peg later.",
    "peg AH 6H 7C 9S --played 4S-9S-QH --starter 9H --discarded JH-QC --dealer"
    " --scores 94-94 --chose 7C",
    attacks=True,
)
def save_the_scorer(pair: Comparison) -> Case | None:
    saved, later = pair.other.card, ours(["soon", "later"], _COMBINATIONS)
    telling = [each for each in pair.telling(later) if each.card.rank == saved.rank]
    if not telling or any(card.rank == saved.rank for card in pair.other.left):
        return None
    way = telling[0].way
    return _later(pair, way, f"keeping {the(saved)} may bring you a {way} later")


@LOOKING_AHEAD.add(
    "Play a five while it is safe, before it can be trapped.",
    "peg AC 2S 2D 5H --played 4S-2S-9D --starter 8H --discarded 7C-8C --dealer"
    " --scores 74-91 --chose AC",
)
def shed_a_five(pair: Comparison) -> Case | None:
    card, later = pair.best.card, theirs(["soon", "later"], _COMBINATIONS)

    def is_on_it(each: Scoring) -> bool:
        return later(each) and each.on is not None and each.on.rank == card.rank

    telling = pair.telling(is_on_it)
    if not telling or card.value != 5 or any(held.rank == card.rank for held in pair.best.left):
        return None
    words = f"Kept back, {the(card)} may have to be played into {call(telling[0])} for them. "
    words += f"They peg on it later {pair.other.chance(is_on_it):.0%} of the time."
    return Case(min(pair.gain(is_on_it), pair.gain(later)), words)


@LOOKING_AHEAD.add(
    "Leave a count at which your next card will still fit.",
    "peg 4S 4C 7S JD --played QH --starter 3S --discarded 6H-6D --dealer --scores 71-68 --chose JD",
    attacks=True,
)
def count_ahead(pair: Comparison) -> Case | None:
    best, other = pair.best, pair.other
    low, other_low = best.left[0], other.left[0]
    room, other_room = (
        MAX_COUNT - o.count - card.value for o, card in ((best, low), (other, other_low))
    )
    if room >= SOME_TEN.value > other_room:
        words = f"At {best.count}, even after a ten-card, {the(low)} fits"
    elif room >= 0 > other_room:
        words = f"At {best.count} {the(low)} still fits, and at {other.count} nothing of yours does"
    elif room > other_room and other_room < SOME_TEN.value:
        words = f"At {best.count} there is more room for {the(low)} after their reply"
    else:
        return None
    return Case(_this_go(pair), f"{words}: {_gets_the_go(pair)}")
