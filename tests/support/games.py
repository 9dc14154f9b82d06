"""Games to order: stacked, random, or played by the computer."""

from pathlib import Path
from random import Random

from cribbage.engine.levels import choose
from cribbage.notation.reading import read_cards
from cribbage.rules import autoplay, events, shuffle
from cribbage.rules.cards import DECK
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import discard_size, round_from
from cribbage.rules.setup import Setup
from cribbage.rules.view import View
from cribbage.store.record import Record, Settings
from cribbage.user_text import usual_seats

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
cards = read_cards


def stacked(*keeps, starter="8C", scores=None, throws=None, **setup):
    """A game after the discards. Seat 0 leads, and the last seat deals."""
    players = len(keeps)
    keeps = [cards(keep) for keep in keeps]
    throws = [cards(throw) for throw in throws or [""] * players]
    named = {*cards(starter), *(card for part in (*keeps, *throws) for card in part)}
    spare = [card for card in DECK if card not in named]
    throws = [throw or [spare.pop() for _ in range(discard_size(players))] for throw in throws]
    hands = [(*keep, *throw) for keep, throw in zip(keeps, throws, strict=True)]
    top = [card for one_each in zip(*hands, strict=True) for card in one_each]
    deck = (*top, *[spare.pop()] * (players == 3), *cards(starter), *spare)
    game = Game(Setup("stacked", players, dealer=players - 1, **setup), deck=lambda *_: deck)
    game.scores[:] = scores or game.scores
    for seat, throw in enumerate(throws):
        game.apply(Move(seat, "discard", tuple(throw)))
    return game


def play(game, text):
    for card in cards(text):
        game.apply(Move(game.waiting[0], "play", (card,)))
    return game


def show(game, hands, **claim):
    for _ in range(hands):
        game.apply(Move(game.waiting[0], "show", **claim))
    return game


def scored(game):
    return [(e.seat, e.source, e.points) for e in game.events if isinstance(e, events.Score)]


def goes(game):
    return [event.seat for event in game.events if isinstance(event, events.Go)]


def discard_view(hand, dealer=False, scores=(0, 0), target=121):
    return View(
        "discard", 0, 0 if dealer else round_from(0, len(scores))[-2], scores, target, cards(hand)
    )


def random_move(game, random, muggins=False):
    seat = random.choice(game.waiting)
    view = game.view(seat)
    if view.ask == "show":
        return (
            Move(seat, "show", claim=random.randrange(12), muggins=True)
            if muggins
            else Move(seat, "show")
        )
    if view.ask == "play":
        return Move(seat, "play", (random.choice(view.playable),))
    return Move(seat, "discard", tuple(random.sample(view.hand, discard_size(view.players))))


def random_game(seed, players=2, target=121, moves=None, muggins=False, **setup):
    game = Game(Setup(str(seed), players, target, **setup))
    random = Random(seed)
    while not game.end and len(game.moves) != moves:
        game.apply(random_move(game, random, muggins))
    return game


def computer_game(seed, *levels, target=121):
    game = Game(Setup(str(seed), len(levels), target))
    return autoplay.play_to_end(game, lambda view: choose(levels[view.seat], view))


def positions(game):
    """The game before each of its moves, and that move."""
    replay = Game(game.setup)
    for move in game.moves:
        yield replay, move
        replay.apply(move)


def record_of(game, level="normal", seats=None, **more):
    return Record(
        game, seats or usual_seats(game.setup.players), Settings("instant", level), **more
    )


def known_to(setup, moves, seat):
    """The cards of the deal in progress that `seat` may know, from the shuffle and the moves."""
    players = setup.players
    size = 4 + discard_size(setup.players)
    deals, done = divmod(len(moves), 6 * players + 1)  # Each discards, plays four and shows.
    deck = shuffle.deck(setup.seed, deals + 1)
    made = moves[len(moves) - done :]
    place = (seat - Game(setup).dealer - deals - 1) % players
    known = {*deck[place : size * players : players]}
    known.update(card for move in made if move.kind == "play" for card in move.cards)
    if done >= players:
        known.add(deck[size * players + (players == 3)])
    if done == 6 * players:
        known.update(deck[: size * players + (players == 3)])
    return known


def spoiled(value):
    """JSON with one part wrong, in every place and in many ways."""
    yield from (None, True, -1, 10**30, 1.5, "\ud800", "", [], [[]], {})
    if isinstance(value, dict):
        yield from (value | {key: part} for key in value for part in spoiled(value[key]))
    if isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in spoiled(value[0]))


def load_expert(players):
    """Read the expert's tables ahead of its first move, by giving it a hand to think about."""
    choose(
        "expert",
        discard_view(" ".join(DECK[::4][: 4 + discard_size(players)]), True, (0,) * players),
    )
