"""Every threshold that decides which reason is given, each with why it is what it is.

The *gap* is the chance of winning that the best choice gains on the other.
"""

MAIN_CAUSE = 1 / 3
"""A principle is given only if it explains this share of the gap. A gap seldom has more than three
causes, so one that explains less is not the main one."""

LESSER_CAUSE = 1 / 8
"""Where a gap has no main cause, a principle that explains this share is better than none."""

NEARLY_AS_MUCH = 0.6
"""A better-known principle is preferred if it explains this share of what the weightiest does."""

LEAST_SEEN_BY_AVERAGES = 1 / 4
"""Near the end, average points show only part of a gap, since a single point may be the game. A
principle is then judged against that part, but it is never taken as less than this share."""

TOO_SMALL_TO_EXPLAIN = 0.002
"""A smaller gap is within the engine's own noise, so no cause is offered for it."""

WORTH_CONCEDING = 1 / 4
"""Where the best choice gives up this share of what it gains, the reason owns up to that."""

NOTICEABLE_CHANCE = 0.05
"""Two chances that are closer than this make a poor pair of figures to quote."""

NOTICEABLE_POINTS = 0.25
"""A player at the board cannot tell apart two averages that are closer than this."""

NOTICEABLE_GOES = 0.15
"""The points for goes and 31s come to only about one a deal, so a smaller gap in them counts."""

NOTICEABLE_SHARE = 0.1
"""Two counts of cards must differ by this share of the larger. Seventeen against sixteen is no
reason."""

NEARLY_ALL = 0.75
"""Points are not passed up for a reply that gives back less than this share of them."""

RULED_OUT = 0.05
"""A reply that the engine expects less often than this may be counted out, if the opponent has
already passed up points with it. One rank of four cards usually comes four times as often."""

LIKELY_TO_END = 0.35
"""From this chance that the game ends in this deal, a choice is about how it ends."""

SELDOM = 0.25
"""A reply that comes less often than this may be spoken of as coming "only" so often."""

BIG_REPLY = 3
"""A reply that pegs this much is more than the usual pair or fifteen."""

LOW_CARD = 4
"""No card makes fifteen on a lead of this value or less, and such cards fit where others do not."""

MUCH_LOWER = 3
"""A card must be this much lower than another to fit on noticeably more counts."""

RUN_REACH = 2
"""Two ranks no further apart than this can be made into a run by one card."""

WITHIN_PEGGING = 6
"""A player pegs more than this in only about one deal in ten, so no reason counts on it."""

BEYOND_PEGGING = 9
"""Hardly anyone pegs so many in a deal, so nobody is told that they must."""

FEWEST_STARTERS = 3
"""A lead of fewer starters than this is less than one rank's worth, and comes of a lucky suit."""

NEARLY_ANY_HAND = 5
"""A player who needs no more nearly always gets it, from their hand and a little pegging."""

PONES_DEAL = 10
"""Pone makes about this many points in a deal, so a rival who needs no more may well count out."""

MOST_RANKS_NAMED = 3
"""A longer list of ranks is more to read than to count."""
