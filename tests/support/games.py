"""Games to order: stacked, random, or played by the computer."""

import re
from pathlib import Path
from random import Random

from cribbage.engine.levels import choose
from cribbage.notation.reading import read_cards
from cribbage.rules import autoplay, events, shuffle
from cribbage.rules.cards import DECK
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import Setup
from cribbage.rules.view import View
from cribbage.store.record import Record, Settings
from cribbage.user_text import usual_seats

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
cards = read_cards


def stacked(*keeps, starter="8C", scores=None, throws=None, **setup):
    """Return a game just after the discards, in which each seat has kept the cards given.

    Seat 0 leads, and the last seat deals. Discards that `throws` leaves out are the highest cards
    to spare.
    """
    players = len(keeps)
    keeps = [cards(keep) for keep in keeps]
    throws = [cards(throw) for throw in throws or [""] * players]
    named = {*cards(starter), *(card for part in (*keeps, *throws) for card in part)}
    spare = [card for card in DECK if card not in named]
    throws = [throw or [spare.pop() for _ in range(discard_size(players))] for throw in throws]
    hands = [(*keep, *throw) for keep, throw in zip(keeps, throws, strict=True)]
    dealt = [card for one_each in zip(*hands, strict=True) for card in one_each]
    a_spare_card = spare.pop()
    dealt_to_crib = [a_spare_card] if players == 3 else []
    deck = (*dealt, *dealt_to_crib, *cards(starter), *spare)
    game = Game(Setup("stacked", players, dealer=players - 1, **setup), deck=lambda *_: deck)
    game.scores[:] = scores or game.scores
    for seat, throw in enumerate(throws):
        game.apply(Move(seat, "discard", tuple(throw)))
    return game


def play(game, text):
    """Play these cards in order, each from the seat whose turn it is."""
    for card in cards(text):
        game.apply(Move(game.waiting[0], "play", (card,)))
    return game


def show(game, hands, **claim):
    """Count so many hands, with any `claim` and `muggins` for each."""
    for _ in range(hands):
        game.apply(Move(game.waiting[0], "show", **claim))
    return game


def scored(game):
    return [(e.seat, e.source, e.points) for e in game.events if isinstance(e, events.Score)]


def goes(game):
    return [event.seat for event in game.events if isinstance(event, events.Go)]


def discard_view(hand, dealer=False, scores=(0, 0), target=121):
    """Return seat 0's view of these cards, as the dealer or else as the player who leads."""
    dealers_seat = 0 if dealer else len(scores) - 1
    return View(
        "discard", seat=0, dealer=dealers_seat, scores=scores, target=target, hand=cards(hand)
    )


def random_move(game, random, muggins=False):
    """Return any legal move. With `muggins`, a hand is claimed for a random number of points."""
    seat = random.choice(game.waiting)
    view = game.view(seat)
    if view.ask == "show" and muggins:
        return Move(seat, "show", claim=random.randrange(12), muggins=True)
    if view.ask == "show":
        return Move(seat, "show")
    if view.ask == "play":
        return Move(seat, "play", (random.choice(view.playable),))
    return Move(seat, "discard", tuple(random.sample(view.hand, discard_size(view.players))))


def random_game(seed, players=2, target=121, moves=None, muggins=False, **setup):
    """Return a game of random moves, played to its end or for so many `moves`.

    Unlike `autoplay`, it takes the discards in any order, and can claim counts.
    """
    game = Game(Setup(str(seed), players, target, **setup))
    random = Random(seed)
    while not game.end and len(game.moves) != moves:
        game.apply(random_move(game, random, muggins))
    return game


def computer_game(seed, *levels, target=121):
    game = Game(Setup(str(seed), len(levels), target))
    return autoplay.play_to_end(game, lambda view: choose(levels[view.seat], view))


def positions(game):
    """Yield the game before each of its moves, with that move. It is one game, which moves on."""
    replay = Game(game.setup)
    for move in game.moves:
        yield replay, move
        replay.apply(move)


def record_of(game, level="normal", seats=None, **more):
    return Record(
        game=game,
        seats=seats or usual_seats(game.setup.players),
        settings=Settings(speed="instant", level=level),
        **more,
    )


def known_to(setup, moves, seat):
    """Return the cards of the deal in progress that `seat` may know.

    It works from the shuffle and the moves alone, so that it can check the game's own views.
    """
    players = setup.players
    dealt_to_hands = (4 + discard_size(players)) * players
    dealt_in_all = dealt_to_hands + (1 if players == 3 else 0)
    moves_before_the_crib = 6 * players  # Each seat discards, plays four cards and shows.
    deals_finished, moves_made = divmod(len(moves), moves_before_the_crib + 1)
    deck = shuffle.deck(setup.seed, deals_finished + 1)
    dealer = Game(setup).dealer + deals_finished
    place = (seat - dealer - 1) % players

    known = set(deck[place:dealt_to_hands:players])
    for move in moves[len(moves) - moves_made :]:
        if move.kind == "play":
            known.update(move.cards)
    if moves_made >= players:  # Everyone has discarded, so the starter is up.
        known.add(deck[dealt_in_all])
    if moves_made == moves_before_the_crib:
        known.update(deck[:dealt_in_all])
    return known


def spoiled(value):
    """Yield copies of some JSON with one part wrong, in every place and in many ways."""
    yield from (None, True, -1, 10**30, 1.5, "\ud800", "", [], [[]], {})
    if isinstance(value, dict):
        yield from (value | {key: part} for key in value for part in spoiled(value[key]))
    if isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in spoiled(value[0]))


def load_expert(players):
    """Read the expert's tables ahead of its first move, by giving it a hand to think about."""
    hand = " ".join(DECK[::4][: 4 + discard_size(players)])
    choose("expert", discard_view(hand, dealer=True, scores=(0,) * players))


def pegs_drawn(lines):
    """Return the holes of the rear and front pegs in each lane of a stretch, read off its ruler.

    A peg that is not drawn is in hole 0.
    """
    lanes = []
    for line in lines:
        if re.fullmatch(r" +\d[\d |skun]*|\s+\|skunk[\d ]*", line):
            ruler = line
        elif track := re.search(r"(?:[.oO][ |]?){30,60}$", line):
            columns = [column for column in range(*track.span()) if line[column] in ".oO"]
            number = re.search(r"\d+", ruler)
            first_hole = int(number[0]) - columns.index(number.end() - 1)
            holes = {line[column]: first_hole + index for index, column in enumerate(columns)}
            lanes.append((holes.get("o", 0), holes.get("O", 0)))
    return lanes
