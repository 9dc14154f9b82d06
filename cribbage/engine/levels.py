"""The computer at each level. The same view always gives the same cards."""

from pathlib import Path

from cribbage.engine import easy, normal
from cribbage.engine.data_files import DATA
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.terms import Level
from cribbage.rules.view import View


def choose(level: Level, view: View, folder: Path = DATA) -> Cards:
    """The cards to discard or play. The expert reads its tables from `folder`."""
    if view.ask == "play" and not view.has_choice:
        return in_order(view.playable)[:1]
    if level == "expert":
        from cribbage.engine.expert.engine import from_folder

        return from_folder(folder).rate_choices(view)[0].cards
    player = {"easy": easy, "normal": normal}[level]
    return player.discard(view) if view.ask == "discard" else (player.play(view),)
