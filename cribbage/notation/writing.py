"""Writes a game that was played here in the standard form, which `reader` reads back."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cribbage.notation.partial_cards import labels
from cribbage.notation.reader.standard_form import LABELS
from cribbage.rules import events, house_rules
from cribbage.rules.cards import Card, Cards, in_order, without
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from cribbage.rules.moves import Move
from cribbage.rules.scoring import GO, HAND_SIZE, pile_parts, total
from cribbage.rules.seats import round_from
from cribbage.rules.view import Showing


class _Deal(NamedTuple):
    """What is to be written of one deal."""

    dealer: int
    scores: tuple[int, ...]
    """The scores before it."""
    dealt_to_crib: Cards
    events: list[events.Event]
    counts: list[tuple[Showing, Move]]
    """Each hand or crib that has been counted, with the move that counted it."""
    showing: Showing | None
    """The hand or crib that waits to be counted, if the game stands there."""


def write(
    game: Game, names: Sequence[str], seat: int, match: Match | None, sees: Collection[int]
) -> str:
    """Return a game as the text of the player in `seat`.

    Until the game ends, hidden cards are written only for the seats that the reader `sees`.
    """
    written_names = [quoted(name) for name in names]
    lines = [f"To: {game.setup.target}", f"Seat: {written_names[seat]}"]
    if not game.end:
        lines.append("Goes: all")  # No go is left out, so a reader can tell whose turn it is.
    if match:
        lines.append(f"Match: {match.length} ({match.points[0]}-{match.points[1]})")
    if rules := house_rules.in_force(game.setup):
        lines.append(f"Rules: {', '.join(rules)}")
    for deal in _deals(game):
        lines += ["", _scores_line(deal, written_names)]
        lines += _hand_lines(deal, written_names, range(len(names)) if game.end else sees)
        lines += _crib_lines(deal, is_game_over=bool(game.end))
        for event in deal.events:
            if isinstance(event, events.Starter):
                lines.append(f"Cut: {event.card.label}")
        if play := " ".join(_play_words(deal.events)):
            lines.append(f"Play: {play}")
        lines += _count_lines(deal, written_names)
    return "\n".join(lines) + "\n"


def quoted(name: str) -> str:
    """Return a name as a text gives it: in quotes, unless it is only letters and is no label."""
    is_plain = all(word.isalpha() for word in name.split(" ")) and name.lower() not in LABELS
    return name if is_plain else json.dumps(name, ensure_ascii=False)


def _deals(game: Game) -> Iterator[_Deal]:
    """Replay a game, and yield what is to be written of each deal."""
    replay = game.rewound(0)
    moves = iter(game.moves)
    for deal_events in events.by_deal(game.events):
        number = replay.deal_number
        dealer = replay.dealer
        scores = tuple(replay.scores)
        dealt_to_crib = replay.crib  # Nobody has discarded yet, so any card came from the deck.
        counts = []
        while replay.deal_number == number and (move := next(moves, None)):
            if showing := replay.view(move.seat).showing:
                counts.append((showing, move))
            replay.apply(move)
        yield _Deal(
            dealer=dealer,
            scores=scores,
            dealt_to_crib=dealt_to_crib,
            events=deal_events,
            counts=counts,
            showing=replay.view(0).showing,
        )


def _scores_line(deal: _Deal, names: list[str]) -> str:
    entries = [f"{name} {score}" for name, score in zip(names, deal.scores, strict=True)]
    entries[deal.dealer] += "*"
    return ", ".join(entries)


def _hand_lines(deal: _Deal, names: list[str], sees: Collection[int]) -> Iterator[str]:
    """Yield a line for the hand of each seat in `sees`, with any discard in brackets.

    Another seat gets a line only once all four of its cards have been played.
    """
    opening = deal.events[0]
    assert isinstance(opening, events.Deal)
    thrown = {event.seat: event.cards for event in deal.events if isinstance(event, events.Discard)}
    plays = [event for event in deal.events if isinstance(event, events.Play)]
    for seat, dealt in enumerate(opening.hands):
        played = tuple(play.card for play in plays if play.seat == seat)
        discard = thrown.get(seat) or ()
        if seat in sees:
            line = f"{names[seat]}: {_sorted_labels(without(dealt or (), discard))}"
            yield f"{line} ({_sorted_labels(discard)})" if discard else line
        elif len(played) == HAND_SIZE:
            yield f"{names[seat]}: {_sorted_labels(played)}"


def _crib_lines(deal: _Deal, is_game_over: bool) -> Iterator[str]:
    """Yield a line with the crib's cards, if one is needed.

    In a finished game the hands give every discard, so the line has only the card that the deck
    gives the crib at a table of three. Until then it has the whole crib, once that is laid out.
    """
    if is_game_over:
        if deal.dealt_to_crib:
            yield f"Crib: {_sorted_labels(deal.dealt_to_crib)}"
        return
    counted = [showing for showing, _move in deal.counts]
    for showing in [*counted, deal.showing]:
        if showing and showing.crib:
            yield f"Crib: {_sorted_labels(showing.cards)}"


def _count_lines(deal: _Deal, names: list[str]) -> Iterator[str]:
    """Yield the counts that players gave, and then any hands that are still to be counted."""
    for label, is_muggins in (("Claim", False), ("Muggins", True)):
        entries = [
            f"{'Crib' if showing.crib else names[showing.seat]} {move.claim}"
            for showing, move in deal.counts
            if move.claim is not None and move.muggins == is_muggins
        ]
        if entries:
            yield f"{label}: {', '.join(entries)}"
    if deal.showing:
        in_turn = [*(names[seat] for seat in round_from(deal.dealer, len(names))), "Crib"]
        yield f"Not counted: {', '.join(in_turn[len(deal.counts) :])}"


def _play_words(deal_events: list[events.Event]) -> Iterator[str]:
    """Yield each card, any note such as (15-2), and any go that does not end the count."""
    pile: list[Card] = []
    for play, effects in _plays_with_effects(deal_events):
        starts_a_count = play.count == play.card.value
        pile = [play.card] if starts_a_count else [*pile, play.card]
        takes_the_go = any(
            isinstance(event, events.Score | events.Stinkhole) and event.source == "go"
            for event in effects
        )
        points = total(pile_parts(pile)) + (GO if takes_the_go else 0)
        yield play.card.label
        if points:
            yield f"({play.count}-{points})"
        if not takes_the_go:
            yield from ("go" for event in effects if isinstance(event, events.Go))


def _plays_with_effects(
    deal_events: list[events.Event],
) -> list[tuple[events.Play, list[events.Event]]]:
    """Return each card that is played, with the events between it and the next."""
    plays: list[tuple[events.Play, list[events.Event]]] = []
    for event in deal_events:
        if isinstance(event, events.Play):
            plays.append((event, []))
        elif plays:
            _, effects = plays[-1]
            effects.append(event)
    return plays


def _sorted_labels(cards: Cards) -> str:
    return labels(in_order(cards))
