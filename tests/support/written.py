"""Some written deals, and ways to compare what is read from two texts."""

import pytest

from cribbage.errors import CribbageError
from cribbage.notation.reader.game_reader import read
from cribbage.notation.replaying import replayed
from tests.support.games import CASES

EXAMPLE = (CASES / "written_game.txt").read_text()
DEAL = "N 10, S 20*\nN: 4H 5S 6D QC (9D KS)\nS: 3C 7D 8S 8H (2H 10C)\nCut: 5D\n"
PLAY = "Play: 4 8 Q 7 5 8 6 3\n"
PROSE = "Me 45, Dave 52, his crib.\nI kept 4H 5S 6D QC and threw 9D KS.\nThe cut was the 5D.\n"


def games(text):
    return [deal.game for deal in replayed(read(text))]


def moves(games):
    """Return the discards and the other moves. Discards are made at once, so they are sorted."""
    made = [(m.kind, m.seat, sorted(m.cards), m.claim, m.muggins) for g in games for m in g.moves]
    return sorted(m for m in made if m[0] == "discard"), [m for m in made if m[0] != "discard"]


def ranks(cards):
    return " ".join(card[0] for card in cards)


def facts(text):
    """Return the first deal of a game for two, by rank, from the side of its own seat."""
    game = read(text)
    deal = game.deals[0]
    seats = (game.seat, 1 - game.seat)
    return {
        "scores": [deal.scores[seat] for seat in seats],
        "you deal": deal.dealer == game.seat,
        "kept": [ranks(deal.hands[seat].kept) for seat in seats],
        "thrown": [ranks(deal.hands[seat].thrown) for seat in seats],
        "starter": deal.starter and deal.starter[0],
        "play": [(seat == game.seat, card[0]) for seat, card in deal.play.plays],
    }


def refusals(text):
    """Return each sentence of the refusal of a text."""
    with pytest.raises(CribbageError) as refusal:
        games(text)
    return list(refusal.value.args)
