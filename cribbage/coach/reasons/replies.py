"""The principles of the play that look at this card, and at the reply to it."""

from collections.abc import Collection

from cribbage.coach.reasons import phrases
from cribbage.coach.reasons.comparison import Comparison, Wanted, ours, theirs
from cribbage.coach.reasons.discard_principles import LOW
from cribbage.coach.reasons.phrases import call, call_and_points, ranks, sentence, the
from cribbage.coach.reasons.principle import Case, Principles
from cribbage.engine import odds
from cribbage.engine.working import Way
from cribbage.rules.cards import Card
from cribbage.rules.scoring import MAX_COUNT, fits, pile_parts, total

REPLIES = Principles()
REPLY, NOW = theirs(["reply"]), ours(["now"])
GOES: tuple[Way, ...] = ("go", "thirty-one")
_CLEARLY = 0.08
"""Chances that are closer than this make a poor pair of figures."""
_SAFER = 0.1
"""In mean points of the reply."""
_FEW = 3
_SELDOM = 0.35


def danger(pair: Comparison, wanted: Wanted = REPLY) -> str:
    """What pegs on the other card, such as `on the 5, any ten-card makes fifteen`."""
    telling, at_best = (
        pair.telling(wanted),
        {each.way for each in filter(wanted, pair.best.worked.scorings)},
    )
    worst = next((each for each in telling[:_FEW] if each.way not in at_best), telling[0])
    alike = (
        each.card for each in pair.other.worked.scorings if wanted(each) and each.way == worst.way
    )
    return f"on {the(pair.other.card)}, {ranks(alike)} makes {call(worst)}"


def _how_often(pair: Comparison) -> str:
    other, best = pair.other.chance(REPLY), pair.best.chance(REPLY)
    if other - best >= _CLEARLY:
        words = f"they peg on it {phrases.how_often(other, best)}"
    else:
        means = phrases.points(pair.other.points(REPLY), pair.best.points(REPLY))
        words = "their reply averages {} points, against {}".format(*means)
    return f"{words} on {the(pair.best.card)}."


def _is_safer(pair: Comparison) -> bool:
    return pair.other.points(REPLY) - pair.best.points(REPLY) >= _SAFER


def _opening(pair: Comparison, applies: bool, ways: Collection[Way] = ()) -> Case | None:
    """For a principle that says not to leave those ways open."""
    wanted = theirs(["reply"], ways)
    if not (applies and _is_safer(pair) and pair.telling(wanted)):
        return None
    gain = pair.with_what_follows(pair.gain(wanted)) if ways else pair.gain(wanted)
    return Case(gain, f"{sentence(danger(pair, wanted))}. In all, {_how_often(pair)}")


@REPLIES.add(
    "Take the points that are there.",
    "peg 3D 3C 4S 5H --played JS --starter AH --discarded 7C-TH --dealer --scores 11-7 --chose 4S",
    True,
)
def take_points(pair: Comparison) -> Case | None:
    now, other = (odds.points_now(pair.view, each.card) for each in (pair.best, pair.other))
    if now <= other:
        return None
    made = next(filter(NOW, pair.best.worked.scorings))._replace(points=now)
    words = f"{the(pair.best.card)} makes {call_and_points(made)}"
    risk = pair.best.chance(REPLY)
    if -pair.gain(REPLY) < pair.gain(NOW) / 4:
        words += f", and {the(pair.other.card)} pegs {other or 'nothing'}."
    elif risk < _SELDOM:
        words += f". That is worth the risk, since they peg back only {risk:.0%} of the time."
    else:
        words += f". They peg back {risk:.0%} of the time, but your points are certain."
    return Case(pair.gain(NOW), sentence(words))


@REPLIES.add(
    "Pass up points that would give back more.",
    "peg 2C QD KH KC --played QS --starter JD --discarded 7D-9H --dealer --scores 61-58 --chose QD",
)
def decline_points(pair: Comparison) -> Case | None:
    pegs = odds.points_now(pair.view, pair.other.card)
    if pegs <= odds.points_now(pair.view, pair.best.card) or not _is_safer(pair):
        return None
    worst = pair.telling(REPLY)[0]
    alike = ranks(
        each.card
        for each in pair.telling(REPLY)
        if (each.way, each.points) == (worst.way, worst.points)
    )
    words = f"{the(pair.other.card)} pegs {pegs}, but {alike} then makes {call_and_points(worst)}"
    gain = pair.with_what_follows(pair.gain(REPLY))
    return Case(gain, f"{sentence(words)}. In all, {_how_often(pair)}")


@REPLIES.add(
    "After a go, they hold no card that would have fitted.",
    'peg 6C 8H TC KC --played "TD 7D TC | JS 7C" --starter TS --discarded 2D --dealer '
    "--scores 42-29-35 --players 3",
)
def remember_the_go(pair: Comparison) -> Case | None:
    view, best = pair.view, pair.best
    floors = [view.lowest_value(seat) for seat in view.rivals if view.cards_left(seat)]
    if (floor := min(floors, default=1)) == 1:
        return None
    known = f"They could not play at {MAX_COUNT + 1 - floor},"
    if pair.other.count + floor <= MAX_COUNT < best.count + floor:
        gain = pair.gain(REPLY, ours(["answer", "soon"], GOES), theirs(["soon"], GOES))
        return Case(
            gain, f"{known} and {the(best.card)} makes it {best.count}, so the go is yours."
        )
    if lacking := [card for card in odds.replies(view, best.card) if card.value < floor]:
        words = f"{known} so they lack {ranks(lacking)}, which would peg on {the(best.card)}."
        return Case(pair.gain(REPLY), words)
    return None


@REPLIES.add(
    "Don't lead a five.", "peg 3S 5H 9D QC --starter 8C --discarded 7H-KS --pone --chose 5H"
)
def no_five_lead(pair: Comparison) -> Case | None:
    return _opening(pair, pair.other.count == 5 and not pair.view.pile, ["fifteen"])


@REPLIES.add(
    "Don't make the count 5 or 21.",
    "peg AH AC JS JD --played 4S --starter 5S --discarded 7S-9H --dealer --scores 15-9 --chose AH",
)
def not_five_or_21(pair: Comparison) -> Case | None:
    return _opening(pair, pair.other.count in (5, 21), ["fifteen", "thirty-one"])


@REPLIES.add(
    "Play from a pair: if they pair it, you make three of a kind.",
    "peg AH 2H 2C 3S --played 4C --starter 9D --discarded TC-QH --dealer --scores 52-53 --chose 3S",
    attacks=True,
)
def play_from_a_pair(pair: Comparison) -> Case | None:
    card, triple = pair.best.card, ours(["answer"], ["pair"])
    if all(held.rank != card.rank for held in pair.best.left) or pair.gain(triple) <= 0:
        return None
    if not fits(card, (*pair.view.pile, card, card)) or pair.gain(NOW) or pair.view.players > 2:
        return None
    pile = (*pair.view.pile, card, card)
    given, got = total(pile_parts(pile)), total(pile_parts((*pile, card)))
    if given >= pair.view.needs(pair.view.rivals[0]):
        return None
    words = f"Pairing {the(card)} would peg them {given}, and your other {phrases.rank(card)}"
    gain = pair.gain(triple, theirs(["reply"], ["pair"]))
    return Case(pair.with_what_follows(gain), f"{words} would peg {got}.")


@REPLIES.add(
    "Lead a 4 or lower, so that no reply can make fifteen.",
    "peg 3S 5H 9D QC --starter 8C --discarded 7H-KS --pone --chose 9D",
)
def lead_low(pair: Comparison) -> Case | None:
    return _opening(pair, not pair.view.pile and pair.best.count <= LOW, ["fifteen"])


@REPLIES.add(
    "Take the count past 15, so that they cannot make fifteen.",
    "peg AD 3D 4H QD --played 9D --starter 7H --discarded 8S-9S --dealer --scores 30-38 --chose AD",
)
def pass_fifteen(pair: Comparison) -> Case | None:
    return _opening(pair, pair.best.count > 15, ["fifteen"])


@REPLIES.add(
    "Don't play close in rank to their card: it offers a run.",
    "peg 2S 9H JD KC --played 8S --starter 3H --discarded 7S-7H --dealer --chose 9H",
)
def offer_no_run(pair: Comparison) -> Case | None:
    runs = theirs(["reply"], ["run"])
    return _opening(pair, pair.best.chance(runs) < pair.other.chance(runs) / 4, ["run"])


def _passed_up(pair: Comparison, seat: int, rank: Card) -> bool:
    """Whether that rank would have pegged more than a card that the seat played."""
    pegging = pair.view.pegging(0)
    for player, card in pair.view.plays:
        pile = pegging.pile
        would, did = (total(pile_parts((*pile, each))) for each in (rank, card))
        if player == seat and fits(rank, pile) and would > did:
            return True
        pegging.play(player, card)
    return False


@REPLIES.add(
    "A player who passed up points seldom holds that card.",
    "peg 5S TD QS QC --played QS-6C --starter AC --discarded 2D-8D --pone"
    " --scores 68-64 --chose 5S",
)
def remember_points_passed_up(pair: Comparison) -> Case | None:
    view, best, seat = pair.view, pair.best.card, odds.next_player(pair.view)
    if seat is None or not pair.telling(REPLY):
        return None
    replies = odds.replies(view, best)
    lacking = [card for card in replies if _passed_up(pair, seat, card)]
    if not lacking or len(lacking) < len(replies) / 2:
        return None
    words = f"{ranks(lacking)} would have pegged earlier, so {the(best)} is safer."
    often = f"They peg on it {phrases.how_often(pair.best.chance(REPLY), pair.other.chance(REPLY))}"
    if pair.best.chance(REPLY) >= pair.other.chance(REPLY):
        return None
    return Case(pair.gain(REPLY), f"{sentence(words)} {often} on {the(pair.other.card)}.")


@REPLIES.add(
    "Expect the cards that players like to keep.",
    "peg 8D TS TD QS --played JH --starter 4C --discarded AC-3S --dealer --scores 20-26 --chose TS",
)
def expect_likely_cards(pair: Comparison) -> Case | None:
    seat = odds.next_player(pair.view)
    if seat is None or not _is_safer(pair):
        return None
    likely, shown = pair.telling(REPLY)[0].card, pair.view.played_by(seat)
    with_it = [
        c for c in shown if abs(c.rank - likely.rank) <= 1 or c.value + likely.value in (5, 15)
    ]
    if (
        (not with_it and likely.value != 5)
        or pair.gain(NOW)
        or pair.best.chance(REPLY) > pair.other.chance(REPLY) / 2
    ):
        return None
    made = call(pair.telling(REPLY)[0])
    why = f"goes with their {phrases.rank(with_it[-1])}" if with_it else "is seldom thrown away"
    words = f"{ranks([likely])} {why}, and makes {made} on {the(pair.other.card)}. "
    words += f"In all, {_how_often(pair)}"
    return Case(pair.gain(REPLY), sentence(words))


@REPLIES.add(
    "Play the card that is hardest to peg on.",
    "peg 2H 3D QD QC --played 3D-3S --starter KH --discarded TC-KS --pone"
    " --scores 47-43 --chose 2H",
)
def fewest_replies(pair: Comparison) -> Case | None:
    return _opening(pair, applies=True)
