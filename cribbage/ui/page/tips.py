"""What a first-timer is told during their first deal on the page."""

from cribbage.rules.scoring import MAX_COUNT
from cribbage.ui.page.tabletop import Tabletop
from cribbage.ui.page.transcript import Json
from cribbage.ui.words.names import Names

_HIGHEST_CARD = 10


def for_stage(stage: str, top: Tabletop, names: Names, seat: int) -> Json | None:
    """The page shows each one once, and knows it by its `name`."""
    if stage == "discard":
        is_ours = top.dealer in names.side(seat)
        advice = "give it good cards" if is_ours else "give it poor cards"
        words = (
            f"The crib is an extra hand for the dealer: {names.whom(top.dealer)}, so {advice}. "
            "Keep pairs, runs, and cards that add up to 15."
        )
        return {"name": f"crib {is_ours}", "words": words}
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
            f"Now each hand scores with the starter as a fifth card. {first} first, and the "
            "dealer's hand and crib come last."
        )
        return {"name": "show", "words": words}
    return None
