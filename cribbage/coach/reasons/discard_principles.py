"""The principles of the discard."""

from collections import Counter
from itertools import combinations

from cribbage.coach.reasons import phrases
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.phrases import cards, ranks, sentence, the
from cribbage.coach.reasons.principle import Case, Principles
from cribbage.engine import odds
from cribbage.rules.cards import JACK, SUITLESS, Card, Cards, count_of, unseen_cards
from cribbage.rules.scoring import HAND_SIZE, rank_parts, total

FOR_THE_SHOW, FOR_THE_PLAY = Principles(), Principles()
LOW = 4
"""No card makes fifteen on a lead of this or less, and such cards fit where others do not."""
RUN_REACH = 2
"""Two ranks no further apart than this can be made into a run."""
_FEW_STARTERS = 3
_BY_SUIT = 1
"""Over a rank's four starters, so many points may come from nobs and not from the rank."""
_NOBS = "a jack, for nobs"
_CLEARLY = 0.02
"""A smaller change in the chance of pegging out is not worth naming."""


def _held(keep: Cards) -> int:
    """Before the starter."""
    is_flush = keep[0].suit and len({card.suit for card in keep}) == 1
    return total(rank_parts(keep)) + (HAND_SIZE if is_flush else 0)


def _instead(pair: Comparison) -> str:
    return f"if you throw {cards(pair.other.cards)}"


def _despite_the_crib(pair: Comparison) -> str:
    return " That matters more than the crib." if -pair.parts.crib > pair.parts.hand / 4 else ""


@FOR_THE_SHOW.add("Keep the cards that score together.", "discard 4S 5H 6D 6C 9S KH --pone", True)
def keep_points(pair: Comparison) -> Case | None:
    held, other = _held(pair.best.left), _held(pair.other.left)
    if held <= other:
        return None
    flush = " with the flush" if held > total(rank_parts(pair.best.left)) else ""
    words = f"{cards(pair.best.left)} hold {held} points{flush} before the starter, against {other}"
    return Case(pair.parts.hand, f"{words} {_instead(pair)}.{_despite_the_crib(pair)}")


@FOR_THE_SHOW.add(
    "Keep the cards that most starters will help.",
    "discard 6S 8S 8C TH JD KC --pone --scores 0-12 --chose 6S-TH",
    attacks=True,
)
def keep_for_the_starter(pair: Comparison) -> Case | None:
    starters, lead = unseen_cards(pair.view.hand), Counter[int]()
    shows = (odds.shows(option.left, starters) for option in (pair.best, pair.other))
    for starter, mine, other in zip(starters, *shows, strict=True):
        lead[starter.rank] += mine - other
    helpful = [SUITLESS[rank] for rank, points in lead.most_common() if points > _BY_SUIT]
    telling, tens = helpful[:_FEW_STARTERS], [card for card in SUITLESS if card.value == 10]
    if set(tens) <= set(helpful) and set(tens) & set(telling):
        telling += tens
    sources = [ranks(telling)] if telling else []
    if _has_a_jack(pair.best.left) and not _has_a_jack(pair.other.left):
        sources.append("nobs")
    if not sources:
        return None
    help_ = f"{cards(pair.best.left)} gain more from {', and from '.join(sources)}"
    mean, other_mean = phrases.points(pair.best.worked.points.hand, pair.other.worked.points.hand)
    words = f"{help_}: the hand averages {mean}, against {other_mean} {_instead(pair)}."
    return Case(pair.parts.hand, words + _despite_the_crib(pair))


def _has_a_jack(some: Cards) -> bool:
    return any(card.rank == JACK for card in some)


def _gifts(thrown: Cards) -> list[str]:
    """What a throw brings to a crib, the most valuable first."""
    apart, is_two = thrown[-1].rank - thrown[0].rank, len(thrown) > 1
    has = {
        "a pair": is_two and not apart,
        "a five": any(card.value == 5 for card in thrown),
        "a fifteen": count_of(thrown) == 15,
        "two cards that add to five": is_two and count_of(thrown) == 5,
        "two cards side by side": apart == 1,
        "the start of a run": apart == RUN_REACH,
        _NOBS: _has_a_jack(thrown),
        "a card that makes runs easily": not is_two and 1 < thrown[0].rank <= JACK,
    }
    return [words for words, is_so in has.items() if is_so]


def _gift(bigger: Cards, smaller: Cards) -> str | None:
    return next((words for words in _gifts(bigger) if words not in _gifts(smaller)), None)


def _cribs(pair: Comparison) -> tuple[str, str]:
    return phrases.points(pair.best.worked.points.crib, pair.other.worked.points.crib)


def _despite_the_hand(pair: Comparison) -> str:
    return (
        " That is worth a slightly poorer hand." if -pair.parts.hand > pair.parts.crib / 4 else ""
    )


@FOR_THE_SHOW.add(
    "Feed your own crib fives, pairs and close cards.", "discard 3C 4H 5S 6H 7S 8D --dealer", True
)
def feed_your_crib(pair: Comparison) -> Case | None:
    if not pair.view.own_crib:
        return None
    thrown, (crib, other) = cards(pair.best.cards), _cribs(pair)
    gift = _gift(pair.best.cards, pair.other.cards)
    gift = None if gift == _NOBS else gift  # It would score as well in the hand.
    words = f"Throwing {thrown} gives your crib {gift}: it" if gift else f"With {thrown} your crib"
    words += f" averages {crib}, against {other} with {cards(pair.other.cards)}."
    return Case(pair.parts.crib, words + _despite_the_hand(pair))


@FOR_THE_SHOW.add(
    "Keep fives, pairs and close cards out of their crib.", "discard 3C 4H 5S 6H 7S 8D --pone"
)
def give_no_gifts(pair: Comparison) -> Case | None:
    if pair.view.own_crib or not (gift := _gift(pair.other.cards, pair.best.cards)):
        return None
    crib, other = _cribs(pair)
    words = f"Throwing {cards(pair.other.cards)} gives their crib {gift}: it averages {other}"
    words += f", against {crib} with {cards(pair.best.cards)}."
    return Case(pair.parts.crib, words + _despite_the_hand(pair))


@FOR_THE_SHOW.add(
    "Spoil their crib with cards that seldom score together.",
    "discard 3S 4S 8D QD QC KS --pone --scores 50-40 --chose 4S-8D",
)
def balk_their_crib(pair: Comparison) -> Case | None:
    if pair.view.own_crib:
        return None
    crib, other = _cribs(pair)
    words = f"Their crib averages {crib} with {cards(pair.best.cards)}, against {other} with"
    return Case(pair.parts.crib, f"{words} {cards(pair.other.cards)}.{_despite_the_hand(pair)}")


def close_together(held: Cards) -> list[Cards]:
    return [two for two in combinations(held, 2) if 0 < abs(two[0].rank - two[1].rank) <= RUN_REACH]


def _only_kept(pair: Comparison) -> Cards:
    return tuple(card for card in pair.best.left if card in pair.other.cards)


def _low_cards_kept(pair: Comparison) -> list[Card]:
    lowest_thrown = pair.best.cards[0].value
    return [card for card in _only_kept(pair) if card.value <= min(LOW, lowest_thrown - 1)]


def _is_main(pair: Comparison, attacks: bool) -> bool:
    """The larger part of the pegging's gain stands for all of it."""
    return pair.pegging_gain(attacks) > pair.pegging_gain(not attacks)


def _pegs(pair: Comparison, attacks: bool) -> str:
    """Mean points hide a gap near home, since the pegging stops when a side is out."""
    best, other = pair.best.worked, pair.other.worked
    if (pair.shift.we_peg if attacks else -pair.shift.they_peg) >= max(pair.gap / 2, _CLEARLY):
        best_out, other_out = (o.ends.we_peg if attacks else o.ends.they_peg for o in (best, other))
        figures = f"out {phrases.how_often(best_out, other_out)}"
    else:
        means = (
            points.our_pegging if attacks else points.their_pegging + points.third_pegging
            for points in (best.points, other.points)
        )
        figures = "{} on average, against {}".format(*phrases.points(*means))
    return f"{'you' if attacks else 'they'} peg {figures} {_instead(pair)}."


@FOR_THE_PLAY.add(
    "Keep low cards and close cards, which peg well.",
    "discard 2H 4S 4D 5H 7C KS --pone --scores 72-71 --chose 2H-KS",
    attacks=True,
)
def keep_pegging_cards(pair: Comparison) -> Case | None:
    keep, other, extra = pair.best.left, pair.other.left, _only_kept(pair)
    twos = [two for two in combinations(keep, 2) if set(two) & set(extra)]
    if low := _low_cards_kept(pair):
        knack = f"{the(low[0])} fits where high cards cannot"
    elif alike := [two for two in twos if two[0].rank == two[1].rank]:
        knack = f"{cards(alike[0])} can peg as a pair"
    elif close := [two for two in twos if two in close_together(keep)][
        len(close_together(other)) :
    ]:
        knack = f"{cards(close[0])} can catch a run"
    elif len({card.rank for card in keep}) > len({card.rank for card in other}):
        knack = "more ranks can answer more of their cards"
    else:
        return None
    return Case(
        max(pair.pegging_gain(attacks=True), pair.parts.pegging * _is_main(pair, True)),
        sentence(f"{knack}: {_pegs(pair, True)}"),
    )


@FOR_THE_PLAY.add(
    "Keep a way out of trouble in the pegging.",
    "discard 3C 7H 9S 9C QS KH --pone --scores 55-37 --chose 3C-KH",
)
def keep_a_way_out(pair: Comparison) -> Case | None:
    keep, other, extra = pair.best.left, pair.other.left, _only_kept(pair)
    leads = pair.view.place == 0 and other[0].value > LOW
    loners = [c for c in extra if sum(abs(c.rank - held.rank) <= RUN_REACH for held in keep) == 1]
    if low := _low_cards_kept(pair):
        knack = (
            f"{the(low[0])} {'is a safe lead' if leads else 'can still be played at a high count'}"
        )
    elif loners and len(close_together(keep)) < len(close_together(other)):
        knack = f"{the(loners[0])} is far from your other cards, so you need not offer a run"
    elif sum(card.value == 5 for card in keep) < sum(card.value == 5 for card in other):
        knack = "a five is hard to play safely"
    elif len({card.value for card in keep}) > len({card.value for card in other}):
        knack = f"{the(extra[0])} gives you more choice of counts"
    else:
        return None
    return Case(
        max(pair.pegging_gain(attacks=False), pair.parts.pegging * _is_main(pair, False)),
        sentence(f"{knack}: {_pegs(pair, False)}"),
    )
