from itertools import permutations

import pytest
from msgspec.structs import replace

from cribbage.engine.levels import choose
from cribbage.errors import CribbageError, Illegal
from cribbage.rules import events, json_form
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from cribbage.rules.moves import Move, Offer
from cribbage.rules.setup import Setup
from cribbage.table.host import Host
from tests.support.games import cards, play, random_game, record_of, scored, stacked


def hosted(game=None, seats=("Ann", None), saves=None, **settings):
    record = record_of(game or Game(Setup("demo", len(seats))), seats=seats)
    record.settings = replace(record.settings, **settings)
    return Host(record, lambda saved: saves is None or saves.append(len(saved.game.moves)))


def at_the_show(counting, seats=("Ann", None)):
    """Seat 0 shows 2."""
    game = play(stacked("KS 9D 7S 3D", "QH 2C 4H AS", starter="KC"), "KS QH 9D 2C 7S 4H 3D AS")
    return hosted(game, seats, counting=counting)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_discards_come_in_any_order_and_each_is_saved(order):
    saves = []
    seats = hosted(seats=("A", "B", "C"), saves=saves).seats()
    for number in order:
        assert seats[0].view().starter is None
        seats[number].offer(Offer(seats[number].view().hand[:1]))
    assert (seats[0].view().ask, saves) == ("play", [1, 2, 3])


@pytest.mark.parametrize(
    ("counting", "last"), [("muggins", (1, "muggins", 2)), ("self", (0, "hand", 2))]
)
def test_the_host_and_not_the_mover_says_whether_a_claim_binds(counting, last):
    host = at_the_show(counting)
    host.offer(0, json_form.read(Offer, {"claim": 0, "muggins": counting != "muggins"}))
    assert scored(host.record.game)[-1] == last


@pytest.mark.parametrize(
    ("counting", "seat", "offer"),
    [
        ("muggins", 0, Offer()),
        ("muggins", 0, Offer(claim=30)),
        ("muggins", 0, Offer(claim=-1)),
        ("muggins", 0, Offer(cards("KS"), claim=2)),
        ("muggins", 1, Offer(claim=2)),
        ("confirm", 0, Offer(claim=2)),
        ("auto", 0, Offer()),
    ],
)
def test_a_claim_cannot_be_skipped_forged_or_volunteered(counting, seat, offer):
    host = at_the_show(counting, ("Ann", "Bob"))
    before = list(host.record.game.moves)
    with pytest.raises(Illegal):
        host.offer(seat, offer)
    assert host.record.game.moves == before


def test_nobody_moves_for_a_computer_or_claims_at_a_discard():
    host = hosted()
    hands = [host.record.game.view(seat).hand[:2] for seat in (0, 1)]
    for seat, offer in ((1, Offer(hands[1])), (0, Offer(hands[0], claim=4))):
        with pytest.raises(Illegal):
            host.offer(seat, offer)


@pytest.mark.parametrize(
    ("counting", "counted"), [("auto", True), ("confirm", True), ("self", False)]
)
def test_the_host_counts_every_hand_that_is_not_claimed(counting, counted):
    (seat,) = at_the_show(counting).seats()
    assert seat.make_automatic_move() == counted
    assert seat.view().showing.seat == counted


def test_the_host_plays_a_computer_at_its_level_and_then_waits():
    host = hosted(level="easy")
    expected = Move(1, "discard", choose("easy", host.record.game.view(1)))
    (seat,) = host.seats()
    assert [seat.make_automatic_move(), seat.make_automatic_move()] == [True, False]
    assert (host.record.game.moves, host.record.weakest) == ([expected], "easy")


def test_a_move_that_cannot_be_saved_was_never_made():
    def full_disk(_record):
        raise CribbageError("full")

    (seat,) = Host(hosted(random_game("demo", moves=2)).record, full_disk).seats()
    before = seat.view(), seat.events()
    with pytest.raises(CribbageError):
        seat.offer(Offer(seat.view().hand[:1]))
    assert (seat.view(), seat.events()) == before


def test_a_seat_has_no_seed_and_gets_events_from_a_number():
    host = hosted()
    host.record.match = Match(5, seed="demo")
    (seat,) = host.seats()
    assert "demo" not in json_form.write([seat.terms, seat.view(), seat.events()])
    told = len(seat.events())
    seat.make_automatic_move()
    assert seat.events(told) == [events.Discard(1, None)]


def test_a_game_counts_against_the_weakest_level_that_moved():
    host = hosted(seats=("Ann", None, None), level="normal")
    host.seats()[0].make_automatic_move()
    host.record.settings = replace(host.record.settings, level="expert")
    host.seats()[0].make_automatic_move()
    assert host.record.level == "normal"


def test_a_first_choice_is_kept_with_its_move_and_only_with_it():
    def full_disk(_record):
        raise CribbageError("full")

    host = hosted()
    hand = host.record.view(0).hand
    with pytest.raises(Illegal):
        host.offer(0, Offer(hand[:2], helped=True, first=host.record.view(1).hand[:2]))
    with pytest.raises(CribbageError, match="full"):
        Host(host.record, full_disk).offer(0, Offer(hand[:2], helped=True, first=hand[2:4]))
    assert (host.record.game.moves, host.record.first_choices) == ([], {})
    host.offer(0, Offer(hand[:2], helped=True, first=hand[2:4]))
    assert (host.record.helped, host.record.first_choices) == ({0}, {0: hand[2:4]})


def test_help_is_saved_once_as_it_is_given_and_marks_the_next_move():
    saved = []
    host = Host(hosted().record, lambda record: saved.append(dict(record.advised)))
    (seat,) = host.seats()
    first = seat.view().hand[:2]
    second = seat.view().hand[2:4]
    for choice in (first, second):
        seat.note_help(choice)
    seat.offer(Offer(second))
    assert (saved, host.record.helped) == ([{0: first}, {}], {0})
    assert host.record.first_choices == {0: first}


def test_help_outlasts_a_move_that_could_not_be_saved():
    def fail(_):
        raise CribbageError("Full.")

    record = hosted().record
    record.advised[0] = ()
    with pytest.raises(CribbageError):
        Host(record, fail).offer(0, Offer(record.game.view(0).hand[:2]))
    assert record.advised == {0: ()}
