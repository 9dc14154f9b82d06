"""A private table's terms and seating in words, for the terminal and the guest's page."""

from cribbage.rules.events import Discard, Play
from cribbage.table.messages import Chair, Lobby, Notice, NoticeKind
from cribbage.table.news import GameFinished, SeatTakenBack
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import house_rule_words
from cribbage.ui.words.names import Names

FIXED_CARDS = "The host fixed the cards with a seed, and so may know them."
_COUNTING = {
    "confirm": "Hands are counted for you.",
    "auto": "Hands are counted for you, without a stop.",
    "self": "You count your own hands.",
    "muggins": "You count your own hands, with muggins.",
}
_NOTICES: dict[NoticeKind, str] = {
    "said": "{name} says: {text}",
    "sat": "{name} sits down.",
    "away": "{name_and_role} is away. The seat is held.",
    "back": "{name} is back.",
    "may_stand_in": "{name} has been away for a minute. A computer can stand in.",
    "stand_in": "A computer is playing for {name}.",
    "ready": "{name} is ready for the next game.",
    "took_back": "{name} is back, and takes over from the computer.",
    "removed": "{name} is no longer at the table.",
    "withdrew": "{name} has left the table for good.",
    "reopened": "{other} has made a link that takes {name}'s seat.",
    "took_over": "{name} takes {other}'s seat, and can see its cards.",
    "wants_swap": "{name} asks to swap seats with {other}.",
    "host": "{name} is now the host.",
}
_ABOUT_YOU: dict[NoticeKind, str] = {
    "said": _NOTICES["said"],
    "may_stand_in": "The others have waited three minutes for you, and may let a computer play.",
    "stand_in": "A computer is playing for you.",
    "wants_swap": "You ask to swap seats with {other}.",
    "host": "You are now the host.",
}
"""Any other would only tell players what they have just done."""
_ABOUT_ONE_PERSON: dict[NoticeKind, str] = {
    "reopened": "{name} has made a link, to move to another device.",
    "took_over": "{name} is back on another device, which can see that seat's cards.",
}
_CHOICES_NAMED = 5
"""One deal's worth. More are only counted."""


def terms(lobby: Lobby) -> list[str]:
    asked, players = lobby.terms, len(lobby.chairs)
    games = f"A match to {asked.match}, of games" if asked.match else "A game"
    table = {2: "for two", 3: "for three", 4: "in partnerships: seats 1 and 3 against 2 and 4"}
    sentences = [
        f"{games} to {asked.target}, {table[players]}.",
        _COUNTING[asked.counting],
        *(f"The {rule.title} is on." for rule in house_rule_words.in_force(asked)),
        f"Hints are {'allowed' if asked.hints else 'off'}.",
    ]
    if lobby.fixed_cards:
        sentences.append(FIXED_CARDS)
    return sentences


def chair(lobby: Lobby, seat: int) -> str:
    at = lobby.chairs[seat]
    if not at.name:
        return "open" if at.filler == "open" else f"computer ({lobby.terms.level})"
    facts = {"you": seat == lobby.seat, "host": at.is_host}
    notes = [note for note, is_true in facts.items() if is_true]
    if note := absence(at):
        notes.append(note)
    return f"{at.name} ({', '.join(notes)})" if notes else at.name


def absence(at: Chair) -> str:
    if at.stand_in:
        return "computer plays"
    return "away" if at.name and not at.present else ""


def notice(told: Notice, lobby: Lobby) -> str:
    own_name = lobby.own_chair.name
    seat = next((at for at, chair in enumerate(lobby.chairs) if chair.name == told.name), None)
    their_chair = Chair("open") if seat is None else lobby.chairs[seat]
    words = _NOTICES[told.kind]
    if told.kind == "reopened" and told.name == own_name != told.other:
        words = "{other} made a link to your seat while you were away."
    elif told.name == own_name:
        words = _ABOUT_YOU.get(told.kind, "")
    elif told.name == told.other:
        words = _ABOUT_ONE_PERSON.get(told.kind, words)
    elif told.kind == "reopened" and told.other == own_name:
        words = "You have made a link that takes {name}'s seat."
    elif told.kind == "may_stand_in" and their_chair.present:
        words = "{name} has kept the table waiting for three minutes. A computer can stand in."
    elif told.kind == "withdrew" and told.game:
        words += " A computer takes the seat."
    elif told.kind == "sat" and seat is not None and len(lobby.chairs) > 2:
        words = f"{{name}} sits down in seat {seat + 1}."
    return words.format(
        name=told.name,
        name_and_role=f"{told.name}, the host," if their_chair.is_host else told.name,
        other="you" if told.other == own_name and told.kind == "wants_swap" else told.other,
        text=told.text,
    )


def seat_link(lobby: Lobby, seat: int) -> str:
    """What goes with the link to one seat."""
    if seat == lobby.seat:
        return "This link takes your own seat and cards, once. Open it on your other device:"
    owner = lobby.chairs[seat].name or lobby.chairs[seat].left_by
    return f"This link takes {owner}'s seat and cards, once. Send it to nobody else:"


def stood_in(news: SeatTakenBack, screen: Screen) -> str:
    """What a computer did in the player's place."""
    thrown = [card for one in news.choices if isinstance(one, Discard) for card in one.cards or ()]
    played = [one.card for one in news.choices if isinstance(one, Play)]
    named = len(news.choices) <= _CHOICES_NAMED
    deeds = []
    if news.began_earlier:
        deeds.append("took you into this game")
    if thrown:
        cards = screen.cards(thrown) if named else text.plural(len(thrown), "card")
        deeds.append(f"put {cards} in the crib")
    if played:
        deeds.append(
            f"played {screen.cards(played) if named else text.plural(len(played), 'card')}"
        )
    if not deeds:
        return "The seat is yours again. The computer chose no cards for you."
    return f"The seat is yours again. A computer stood in for you: it {text.listed(deeds)}."


def missed(news: GameFinished) -> str:
    record, end = news.record, news.record.game.end
    assert end
    names = Names(record.seats, record.you)
    skunk = ", a skunk" if end.skunk else ""
    winners = " & ".join(names.whom(seat) for seat in names.side(end.winner))
    result = f"{winners} won game {news.number}{skunk}"
    return f"While you were away, {result}: {names.standing(end.scores)}."


def waiting(lobby: Lobby) -> str:
    if not lobby.game:
        if wanted := sum(chair.filler == "open" for chair in lobby.chairs):
            return f"Waiting for {text.plural(wanted, 'more player')}"
        if lobby.own_chair.is_host or lobby.own_chair.is_deputy:
            return "Everyone is here"
        starters = [chair for chair in lobby.chairs if chair.is_deputy or chair.is_host]
        starter = max(starters, key=lambda chair: chair.is_deputy, default=None)
        return f"Waiting for {starter.name if starter else 'the host'} to start"
    others = (chair for seat, chair in enumerate(lobby.chairs) if seat != lobby.seat)
    late = [chair.name for chair in others if chair.name and not (chair.ready or chair.stand_in)]
    return f"Waiting for {text.listed(late)} to say yes" if late else ""
