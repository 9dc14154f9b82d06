from cribbage.rules import autoplay, events
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup


def first_cards(view):
    return view.hand[:2] if view.ask == "discard" else view.playable[:1]


def test_the_player_is_asked_for_every_discard_and_play_but_never_for_a_count():
    asked = []

    def player(view):
        asked.append((view.seat, view.ask))
        return first_cards(view)

    game = autoplay.play_to_end(Game(Setup("auto", target=61)), player)
    assert max(game.end.scores) == 61
    assert asked == [(move.seat, move.kind) for move in game.moves if move.kind != "show"]
    assert not any(isinstance(event, events.Claim) for event in game.events)


def test_it_can_stop_before_a_hand_is_counted():
    game = Game(Setup("auto"))
    autoplay.play_to_end(game, first_cards, until=lambda game: game.ask == "show")
    assert [move.kind for move in game.moves] == ["discard"] * 2 + ["play"] * 8
