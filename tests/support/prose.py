"""Writes a random deal as a player might, with each part worded in one of many ways."""

from random import Random

from cribbage.notation.reading import RANK_NAMES, in_words
from cribbage.rules import events
from cribbage.rules.cards import in_order, without
from cribbage.rules.game import Game
from cribbage.rules.scoring import pile_parts, total
from cribbage.rules.setup import Setup
from tests.support.games import random_move

SYMBOLS = str.maketrans("SHDC", "♠♥♦♣")
SPELLINGS = [
    lambda card: card.label,
    lambda card: card.lower(),
    lambda card: card.label.translate(SYMBOLS),
    lambda card: card.label[:-1],
    lambda card: f"the {in_words(card)}",
    lambda card: f"the {RANK_NAMES[card.rank]}",
]
SCORES = [
    "Me {mine}, {them} {theirs}.",
    "I was on {mine} and {he} was on {theirs}.",
    "Score: {mine}-{theirs}.",
    "{them} had {theirs} to my {mine}.",
    "{mine} me, {theirs} {them}.",
    "Me ({mine}), {them} ({theirs}).",
    "I was {ahead} {high}-{low} against {them}.",
]
MY_DEAL = ["I dealt.", "My crib.", "Dealer: me.", "I was the dealer.", "{them} was pone."]
THEIR_DEAL = [
    "{them} dealt.",
    "{them}'s box.",
    "Dealer: {them}.",
    "It was {his} deal.",
    "I was pone.",
]
HANDS = [
    "I was dealt {dealt} and threw {thrown}.",
    "I kept {kept} and put {thrown} in the crib.",
    "Me: {dealt} ({thrown})",
    "My hand: {kept}\nDiscard: {thrown}",
    "From {dealt} I kept {kept}.",
    "Got {dealt}, tossed {thrown}.",
]
CUTS = ["Cut: {cut}", "The cut was {cut}.", "We turned up {cut}.", "starter {cut}."]
CRIBS = ["The crib was {crib}.", "Crib: {crib}", "{them} threw {their_discard}."]
COUNTS = [
    "",
    "I had {my_points}, {he} had {their_points} and the crib was {crib_points}.",
    "Hands: me {my_points}, {them} {their_points}, crib {crib_points}",
    "My hand was worth {my_points} points. {them} scored {their_points}.",
]
ENDINGS = ["", "Score after: me {my_end}, {them} {their_end}", "It ended {my_end}-{their_end}."]


def random_deal(seed):
    """Return a game in which one deal has been played at random, from scores far from the end."""
    random = Random(seed)
    scores = (random.randrange(60), random.randrange(60))
    game = Game(Setup(str(seed), dealer=random.randrange(2), scores=scores))
    while game.deal_number == 1 and not game.end:
        game.apply(random_move(game, random))
    return game


def in_prose(game, seed):
    """Return the first deal of a game for two, as the player in seat 0 might write it."""
    random = Random(seed)
    spell = random.choice(SPELLINGS)
    is_in_words = spell in SPELLINGS[-2:]
    separator = ", " if is_in_words else random.choice([" ", ", ", "-"])
    deal = events.by_deal(game.events)[0]
    thrown = {event.seat: event.cards for event in deal if isinstance(event, events.Discard)}
    shows = [e for e in deal if isinstance(e, events.Score) and e.source in ("hand", "crib")]
    points = {(show.seat, show.source): show.points for show in shows}
    (starter,) = [event.card for event in deal if isinstance(event, events.Starter)]
    mine, theirs = game.setup.scores
    them, he, his = random.choice([("Dave", "he", "his"), ("Sue", "she", "her")])

    def listed(cards):
        return separator.join(spell(card) for card in in_order(cards))

    parts = [
        random.choice(SCORES[:-1] if mine == theirs else SCORES),
        random.choice(THEIR_DEAL if game.setup.dealer else MY_DEAL),
        random.choice(HANDS),
        random.choice(CUTS),
        random.choice([_play_as_list, _play_in_turns, _play_in_sentences])(deal, spell, random),
        random.choice(CRIBS),
        random.choice(COUNTS),
        random.choice(ENDINGS),
    ]
    text = "".join(part + (random.choice(" \n") if part.endswith(".") else "\n") for part in parts)
    return text.format(
        them=them,
        he=he,
        his=his,
        mine=mine,
        theirs=theirs,
        ahead="ahead" if mine > theirs else "behind",
        high=max(mine, theirs),
        low=min(mine, theirs),
        dealt=listed(deal[0].hands[0]),
        kept=listed(without(deal[0].hands[0], thrown[0])),
        thrown=listed(thrown[0]),
        their_discard=listed(thrown[1]),
        crib=listed(thrown[0] + thrown[1]),
        cut=spell(starter),
        my_points=points[0, "hand"],
        their_points=points[1, "hand"],
        crib_points=points[game.setup.dealer, "crib"],
        my_end=game.scores[0],
        their_end=game.scores[1],
    )


def _turns(deal):
    """Yield each card played with what it pegs, and each go that is said, with None for that."""
    pile = []
    for event in deal:
        if isinstance(event, events.Play):
            pile = [event.card] if event.count == event.card.value else [*pile, event.card]
            yield event, total(pile_parts(pile))
        elif isinstance(event, events.Go):
            yield event, None


def _play_as_list(deal, spell, random):
    note = random.choice(["", " ({count}-{points})", " ({count} for {points})", " for {points}"])
    words = []
    for event, points in _turns(deal):
        if points is None:
            words.append("go")
        else:
            words.append(
                spell(event.card)
                + (note if points else "").format(count=event.count, points=points)
            )
    return random.choice(["Play: ", "Pegging went ", "Pegging:\n"]) + ", ".join(words) + "."


def _play_in_turns(deal, spell, random):
    note = random.choice(["", " ({count})", ", {count}", " = {count}"])
    lines = ["Pegging"]
    for event, points in _turns(deal):
        name = ["Me", "{them}"][event.seat]
        if points is None:
            lines.append(f"- {name}: go")
        else:
            pegs = f" - {points} points" if points else ""
            lines.append(f"- {name}: {spell(event.card)}{note.format(count=event.count)}{pegs}")
    return "\n".join(lines)


def _play_in_sentences(deal, spell, random):
    clauses = []
    for event, points in _turns(deal):
        subject = ["I", random.choice(["{he}", "{them}"])][event.seat]
        if points is None:
            clauses.append(f"{subject} {random.choice(['said go', 'could not play'])}")
            continue
        verb = "led" if event.count == event.card.value else random.choice(["played", "put down"])
        count = random.choice(["", " ({})", " for {}", ", making {}"]).format(event.count)
        pegs = random.choice([" and pegged {}", " ({} points)"]).format(points) if points else ""
        clauses.append(f"{subject} {verb} {spell(event.card)}{count}{pegs}")
    return (
        "".join(
            clause + random.choice([", ", ", and ", ". Then ", "; "]) for clause in clauses[:-1]
        )
        + clauses[-1]
        + "."
    )
