"""What a first-timer is told during their first deal on the page."""

from cribbage.rules.scoring import MAX_COUNT
from cribbage.rules.view import View
from cribbage.ui.page.tabletop import Tabletop
from cribbage.ui.page.transcript import Json
from cribbage.ui.words.names import Names

_HIGHEST_CARD = 10


def for_stage(stage: str, top: Tabletop, names: Names, view: View) -> Json | None:
    """The page shows each one once, and knows it by its `name`.

    The stage is what is asked or, for a claim, the table's way of counting.
    """
    if stage == "discard":
        words = (
            f"First to {view.target} wins. Keep pairs, runs, and cards that add to 15. "
            f"The crib is an extra hand for {names.whom(top.dealer)}, the dealer."
        )
        return {"name": f"crib {view.own_crib}", "words": words}
    if stage in ("self", "muggins"):
        more = (
            "Claim too few or too many, and an opponent scores."
            if stage == "muggins"
            else "Rules has the rest."
        )
        words = f"Count 2 for each 15 and each pair, and 1 a card for runs. {more}"
        return {"name": stage, "words": words}
    if stage == "play" and (top.turned or top.count + _HIGHEST_CARD > MAX_COUNT):
        words = (
            "The count may not pass 31. If no card of yours fits, that is a go. Whoever played "
            "last gets 1, or 2 for exactly 31."
        )
        return {"name": "go", "words": words}
    if stage == "play":
        words = (
            "Each card adds to the count: an ace 1, a picture 10. You score by making 15, or a "
            "pair or run with the last cards."
        )
        return {"name": "count", "words": words}
    if stage == "show":
        first = names.does((top.dealer + 1) % names.players, "count")
        words = (
            f"Hands now score with the starter. {first} first, the dealer last. "
            "Each call is the total so far."
        )
        return {"name": "show", "words": words}
    return None
