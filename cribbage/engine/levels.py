"""The computer at each level. The same view always gives the same cards."""

from pathlib import Path

from cribbage.engine import easy, normal
from cribbage.engine.data_files import DATA
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.terms import Level
from cribbage.rules.view import View


def choose(level: Level, view: View, folder: Path = DATA) -> Cards:
    """Return the cards that a level discards or plays. The expert reads its data from `folder`."""
    if view.ask == "play" and not view.has_choice:
        return in_order(view.playable)[:1]
    if level == "expert":
        from cribbage.engine.expert.engine import from_folder  # It loads numpy, which is slow.

        return from_folder(folder).rate_choices(view)[0].cards
    if view.ask == "discard":
        return easy.discard(view) if level == "easy" else normal.discard(view)
    card = easy.play(view) if level == "easy" else normal.play(view)
    return (card,)
