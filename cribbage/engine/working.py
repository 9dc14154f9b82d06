"""The figures behind a rating: how the game ends, what comes next, and where points come from."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from cribbage.engine import odds
from cribbage.engine.ratings import WIN_DIGITS, Rating
from cribbage.rules.cards import Card, without
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT, fits, pile_parts, total
from cribbage.rules.view import View

_END_DIGITS = 6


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
"""The fields of `Sources` for each side's later pegging, counted round from the seat's own."""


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

    def with_pegging(self, by_side: Sequence[float]) -> "Sources":
        """Return these figures, with each side's pegging set to its figure in `by_side`."""
        return self._replace(**dict(zip(PEGGING_BY_SIDE, by_side, strict=False)))


When = Literal["now", "reply", "answer", "soon", "later"]
"""When points are pegged: by the card chosen; the next, if another seat's; this seat's next; the
rest of this count; or after the count restarts."""
Way = Literal["fifteen", "thirty-one", "pair", "run", "go"]
"""How points are pegged. A card that scores twice over is put down to its pair or run."""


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
"""Each scoring that may follow a card, with how often it comes about."""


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
    """One choice's rating, with the figures from which the coach explains it."""

    rating: Rating
    ends: Ends
    points: Sources
    """The mean points, whoever scores them. The pegging stops when a side is out."""
    point_worth: Sources
    """What one more point from that source would add to the chance of winning."""
    replies: tuple[Reply, ...] = ()
    """They are in order of rank, with a go last."""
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
    """Return the first choice's chance of winning less the second's, divided among its causes."""
    gap = first.rating.chances.win - second.rating.chances.win
    if _wins_at_once(first) or _wins_at_once(second):
        return Parts(now=gap)
    gained = gains(first, second)
    return Parts(
        hand=gained.hand,
        crib=gained.crib,
        now=gained.now,
        reply=gained.reply,
        pegging=gained.our_pegging + gained.their_pegging + gained.third_pegging,
        position=gap - sum(gained),
    )


def gains(first: Working, second: Working) -> Sources:
    """Return the chance of winning that the first choice gains on the second from each source.

    It is their difference in mean points, times the mean of what such a point is worth in the two.
    """
    return Sources._make(
        (points - other_points) * (worth + other_worth) / 2
        for points, other_points, worth, other_worth in zip(
            first.points, second.points, first.point_worth, second.point_worth, strict=True
        )
    )


def _wins_at_once(working: Working) -> bool:
    """Return whether the card chosen is itself the one that pegs out."""
    pegs_nothing_later = round(working.points.our_pegging, WIN_DIGITS) == 0
    return working.ends.we_peg == 1 and working.points.now > 0 and pegs_nothing_later


def ends_from(we_peg: float, we_count: float, they_peg: float, they_count: float) -> Ends:
    """Return the `Ends` with those chances, and with what is left as the chance of `later`.

    Rounding may have left a chance a hair below 0, or their sum a hair above 1. Both are mended.
    """
    given = (we_peg, we_count, they_peg, they_count)
    in_this_deal = [round(max(float(chance), 0), _END_DIGITS) for chance in given]
    scale = max(sum(in_this_deal), 1)
    return Ends._make([*(chance / scale for chance in in_this_deal), 1 - sum(in_this_deal) / scale])


def is_replied_to(view: View, card: Card) -> bool:
    """Return whether a game of two goes on after `card`, with cards in the opponent's hand."""
    if len(view.played_by(1 - view.seat)) == HAND_SIZE:
        return False
    still_needed = view.needs(view.seat) - odds.points_now(view, card)
    pile = (*view.pile, card)
    has_the_go = (
        odds.next_player(view) is None
        and view.count + card.value < MAX_COUNT
        and not any(fits(held, pile) for held in without(view.hand, [card]))
    )
    # Under the stinkhole rule, a go cannot win the game.
    if has_the_go and not view.stinkhole:
        still_needed -= GO
    return still_needed > 0


def reply(view: View, card: Card, theirs: Card | None, chance: float, win: float) -> Reply:
    """Return the `Reply` in which `theirs` answers `card`, with what it pegs worked out."""
    pile = (*view.pile, card)
    points = total(pile_parts((*pile, theirs))) if theirs and fits(theirs, pile) else 0
    return Reply(theirs, chance, win, points)
