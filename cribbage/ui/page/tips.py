"""Gives the tips that a first-timer is shown on the page, most of them in their first deal."""

from cribbage.rules.scoring import MAX_COUNT
from cribbage.rules.view import Showing, View
from cribbage.ui.page.frame import Tip
from cribbage.ui.page.tabletop import Tabletop

_HIGHEST_CARD = 10
_HOW_TO_COUNT = "Count 2 for each 15 and each pair, and 1 a card for runs."
_CLAIM_TIPS = {
    "self": Tip("self", f"{_HOW_TO_COUNT} Rules has the rest."),
    "muggins": Tip(
        "muggins", f"{_HOW_TO_COUNT} Claim too few or too many, and an opponent scores."
    ),
}
_COUNT_TIP = Tip(
    "count",
    "Each card adds to the count: an ace 1, a picture 10. You score by making 15, or a "
    "pair or run with the last cards.",
)
_GO_TIP = Tip(
    "go",
    "The count may not pass 31. If no card of yours fits, that is a go. Whoever played "
    "last gets 1, or 2 for exactly 31.",
)
_HEELS_TIP = Tip(
    "heels", "When the starter is a jack, the dealer pegs 2 at once. That is his heels."
)
_NOBS_TIP = Tip(
    "nobs", "Nobs is the jack of the starter's suit, in a hand or the crib. It scores 1."
)


def tip_for_a_jack(tabletop: Tabletop, seat: int, counted: Showing | None) -> Tip | None:
    """Return the tip on his heels or nobs, in whichever deal one scores. The page shows it once.

    `seat` is the guest's, and `counted` is any hand or crib whose points are being shown.
    """
    if counted and any(part.kind == "nobs" for part in counted.parts):
        return _NOBS_TIP
    # His heels is pegged in a moment, so its tip stays until the guest has played a card.
    has_played = any(play.seat == seat for play in tabletop.plays)
    return _HEELS_TIP if tabletop.has_heels_scored and not has_played else None


def tip_for(topic: str, tabletop: Tabletop, view: View) -> Tip | None:
    """Return the tip for this point in a deal, if there is one.

    The topic is the stage of the deal: "discard", "play" or "show". When the guest must claim a
    hand, it is the table's way of counting instead: "self" or "muggins". A tip names nobody,
    so that it fits the smallest screen whatever the names.
    """
    if topic == "discard":
        dealer = "you, the dealer" if view.seat == tabletop.dealer else "the dealer"
        words = (
            f"First to {view.target} wins. Keep pairs, runs, and cards that add to 15. "
            f"The crib is an extra hand for {dealer}."
        )
        # The page shows a tip once by name. This has one for one's own crib, and one for another's.
        return Tip(name=f"crib {view.own_crib}", words=words)
    if topic == "play":
        could_be_a_go = tabletop.count + _HIGHEST_CARD > MAX_COUNT
        has_count_restarted = tabletop.plays_turned_over > 0
        return _GO_TIP if could_be_a_go or has_count_restarted else _COUNT_TIP
    if topic == "show":
        dealers_left = (tabletop.dealer + 1) % view.players
        order = "You count first" if view.seat == dealers_left else "The dealer counts last"
        words = f"Hands now score with the starter. {order}. Each call is the total so far."
        return Tip("show", words)
    return _CLAIM_TIPS.get(topic)
