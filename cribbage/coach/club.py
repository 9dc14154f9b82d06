"""The figures that club players keep: game points, spread, and averages as dealer and as pone."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS
from cribbage.rules.scoring import total
from cribbage.rules.seats import side_of


class Totals(Struct, array_like=True, gc=False):
    """Of the deals in one role. The last deal may end before a hand or the crib is shown."""

    deals: int = 0
    pegging: int = 0
    hands: int = 0
    hand_points: int = 0
    cribs: int = 0
    crib_points: int = 0


class Scorecard(Struct, frozen=True, array_like=True, gc=False):
    """One seat's game."""

    seat: int
    game_points: int
    spread: int
    dealer: Totals
    pone: Totals
    """Every deal that another seat dealt."""


def scorecard(game: Game, seat: int) -> Scorecard:
    """Hands and cribs are at their true worth, whatever was claimed."""
    assert game.end
    dealer, pone = Totals(), Totals()
    for event in game.events:
        if isinstance(event, events.Deal):
            role = dealer if event.dealer == seat else pone
            role.deals += 1
        elif isinstance(event, events.Score) and event.seat == seat:
            if event.source in ("play", "go"):
                role.pegging += event.points
            elif event.source == "hand":
                role.hands += 1
                role.hand_points += total(event.parts)
            elif event.source == "crib":
                role.cribs += 1
                role.crib_points += total(event.parts)
    players = game.setup.players
    rivals = (s for s in range(players) if side_of(s, players) != side_of(seat, players))
    spread = game.scores[seat] - max(game.scores[rival] for rival in rivals)
    game_points = 0
    if game.scores[seat] == game.setup.target:
        game_points = SKUNK_POINTS if game.end.skunk else WIN_POINTS
    return Scorecard(seat, game_points, spread, dealer, pone)


def figures(cards: Sequence[Scorecard]) -> dict[str, Any]:
    dealer, pone = [card.dealer for card in cards], [card.pone for card in cards]
    crib = _mean(sum(t.crib_points for t in dealer), sum(t.cribs for t in dealer))
    return {
        "games": len(cards),
        "won": sum(card.game_points > 0 for card in cards),
        "game_points": sum(card.game_points for card in cards),
        "spread": sum(card.spread for card in cards),
        "dealer": _averages(dealer) | {"crib": crib},
        "pone": _averages(pone),
    }


def _averages(totals: list[Totals]) -> dict[str, float | None]:
    return {
        "hand": _mean(sum(t.hand_points for t in totals), sum(t.hands for t in totals)),
        "pegging": _mean(sum(t.pegging for t in totals), sum(t.deals for t in totals)),
    }


def _mean(points: int, count: int) -> float | None:
    return round(points / count, 2) if count else None
