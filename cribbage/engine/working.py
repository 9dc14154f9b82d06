"""The figures behind a rating: how the game ends, what comes next, and where points come from."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from cribbage.engine import odds
from cribbage.engine.ratings import WIN_DIGITS, Rating
from cribbage.rules.cards import Card, without
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT, fits, pile_parts, total
from cribbage.rules.view import View


class Ends(NamedTuple):
    """The chances that the game ends in this deal in each way, or goes on. They sum to 1.

    Heels counts as pegging, and a crib as counting.
    """

    we_peg: float
    we_count: float
    they_peg: float
    they_count: float
    later: float


PEGGING_BY_SIDE = ("our_pegging", "their_pegging", "third_pegging")
"""Of the sources, counted round from the seat's own side."""


class Sources(NamedTuple):
    """A figure for each source of points that a choice can change."""

    hand: float = 0.0
    """The cards kept."""
    crib: float = 0.0
    now: float = 0.0
    """The card played, without any go."""
    reply: float = 0.0
    """The next card, if another seat plays it."""
    our_pegging: float = 0.0
    """What this side pegs besides those two."""
    their_pegging: float = 0.0
    """The same for the side on the left."""
    third_pegging: float = 0.0
    """The same for the player on the right, at a table of three."""


When = Literal["now", "reply", "answer", "soon", "later"]
"""The card chosen; the next, if another seat's; this seat's next; the rest of this count; or after
the count restarts."""
Way = Literal["fifteen", "thirty-one", "pair", "run", "go"]
"""A card that scores twice over is put down to its pair or run."""


class Scoring(NamedTuple):
    """Some points that may be pegged in the rest of the play."""

    when: When
    side: int
    """Counted round from this seat's own, which is 0."""
    way: Way
    card: Card
    """The rank that pegs."""
    on: Card | None
    """The rank on top of the pile before it pegs."""
    points: int


Scorings = Mapping[Scoring, float]
"""With how often each comes about."""


class Reply(NamedTuple):
    """One thing that the opponent may do next, at a table of two."""

    card: Card | None
    """A rank, or None for a go."""
    chance: float
    win: float
    """This seat's chance of winning after it."""
    points: int
    """What the card pegs, without any go."""


class Working(NamedTuple):
    rating: Rating
    ends: Ends
    points: Sources
    """The mean points, whoever scores them. The pegging stops when a side is out."""
    point_worth: Sources
    """What one more point from that source would add to the chance of winning."""
    replies: tuple[Reply, ...] = ()
    """By rank, with a go last."""
    scorings: Scorings = MappingProxyType({})


class Parts(NamedTuple):
    """The gap between two choices' chances of winning, by cause."""

    hand: float = 0.0
    crib: float = 0.0
    now: float = 0.0
    reply: float = 0.0
    pegging: float = 0.0
    position: float = 0.0
    """What mean points do not explain: whether they are enough, and who gets them first."""


def parts(first: Working, second: Working) -> Parts:
    """They sum to the first's chance of winning less the second's."""
    gap, own = first.rating.chances.win - second.rating.chances.win, gains(first, second)
    if _wins_at_once(first) or _wins_at_once(second):
        return Parts(now=gap)
    pegging = own.our_pegging + own.their_pegging + own.third_pegging
    return Parts(own.hand, own.crib, own.now, own.reply, pegging, gap - sum(own))


def gains(first: Working, second: Working) -> Sources:
    """Each source's difference in mean points, at the mean of their worth in the two."""
    return Sources._make(
        (points - other_points) * (worth + other_worth) / 2
        for points, other_points, worth, other_worth in zip(
            first.points, second.points, first.point_worth, second.point_worth, strict=True
        )
    )


def _wins_at_once(working: Working) -> bool:
    return (
        working.ends.we_peg == 1
        and working.points.now > 0
        and _is_nothing(working.points.our_pegging)
    )


def _is_nothing(points: float) -> bool:
    return round(points, WIN_DIGITS) == 0


def ends_from(we_peg: float, we_count: float, they_peg: float, they_count: float) -> Ends:
    """From chances that rounding may have left a hair outside 0 and 1."""
    now = [round(max(float(chance), 0), 6) for chance in (we_peg, we_count, they_peg, they_count)]
    whole = max(sum(now), 1)
    return Ends._make([*(chance / whole for chance in now), 1 - sum(now) / whole])


def is_replied_to(view: View, card: Card) -> bool:
    """At two seats: whether the game goes on after `card`, with cards in the opponent's hand."""
    if len(view.played_by(1 - view.seat)) == HAND_SIZE:
        return False
    short, pile = view.needs(view.seat) - odds.points_now(view, card), (*view.pile, card)
    has_the_go = (
        odds.next_player(view) is None
        and view.count + card.value < MAX_COUNT
        and not any(fits(held, pile) for held in without(view.hand, [card]))
    )
    if has_the_go and not view.stinkhole:
        short -= GO
    return short > 0


def reply(view: View, card: Card, theirs: Card | None, chance: float, win: float) -> Reply:
    pile = (*view.pile, card)
    points = total(pile_parts((*pile, theirs))) if theirs and fits(theirs, pile) else 0
    return Reply(theirs, chance, win, points)
