"""Puts a private table's terms, seats and notices into words, for the terminal and the page."""

from collections.abc import Sequence

from cribbage.rules.cards import Card
from cribbage.rules.events import Discard
from cribbage.table.messages import Chair, Lobby, Notice, NoticeKind
from cribbage.table.news import GameFinished, SeatTakenBack
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import house_rule_words
from cribbage.ui.words.names import Names

FIXED_CARDS = "The host fixed the cards with a seed, and so may know them."
_TABLE_SIZES = {2: "for two", 3: "for three", 4: "in partnerships: seats 1 and 3 against 2 and 4"}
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
    "wants_partner": "{name} asks to be partners with {other}.",
    "partners": "{name} is now partners with {other}.",
    "stays": "{name} no longer asks to move.",
    "wants_link": "Someone who gives the name {name} wants that seat on another device.",
    "host": "{name} is now the host.",
}
_NOTICES_ABOUT_YOU: dict[NoticeKind, str] = {
    "said": _NOTICES["said"],
    "may_stand_in": "The others have waited three minutes for you, and may let a computer play.",
    "stand_in": "A computer is playing for you.",
    "wants_swap": "You ask to swap seats with {other}.",
    "wants_partner": "You ask to be partners with {other}.",
    "partners": "You and {other} are now partners.",
    "stays": "You no longer ask to move.",
    "wants_link": "Someone who gives your name wants your seat on another device.",
    "host": "You are now the host.",
}
"""The kinds that are missing here would only tell players what they have just done."""
_NOTICES_ABOUT_OWN_SEAT: dict[NoticeKind, str] = {
    "reopened": "{name} has made a link, to move to another device.",
    "took_over": "{name} is back on another device, which can see that seat's cards.",
}
"""These are for when `name` and `other` are the same person."""
_KINDS_THAT_CAN_END_IN_YOU = ("wants_swap", "wants_partner", "partners")
"""In these sentences, the second person's name can simply give way to "you"."""
_MOST_CHOICES_NAMED = 5
"""A stand-in's cards are named for up to one deal's choices. After that they are only counted."""


def terms(lobby: Lobby) -> list[str]:
    """Return the sentences that tell a guest what kind of game this table plays."""
    table = lobby.terms
    games = f"A match to {table.match}, of games" if table.match else "A game"
    sentences = [
        f"{games} to {table.target}, {_TABLE_SIZES[len(lobby.chairs)]}.",
        _COUNTING[table.counting],
        *(f"The {rule.title} is on." for rule in house_rule_words.in_force(table)),
        f"Hints are {'allowed' if table.hints else 'off'}.",
    ]
    if lobby.fixed_cards:
        sentences.append(FIXED_CARDS)
    return sentences


def seat_label(lobby: Lobby, seat: int) -> str:
    """Return a seat's entry in a list of them, such as "Ann (you, host)" or "open"."""
    chair = lobby.chairs[seat]
    if not chair.name:
        return "open" if chair.filler == "open" else f"computer ({lobby.terms.level})"
    notes = []
    if seat == lobby.seat:
        notes.append("you")
    if chair.is_host:
        notes.append("host")
    if absence(chair):
        notes.append(absence(chair))
    return f"{chair.name} ({', '.join(notes)})" if notes else chair.name


def absence(chair: Chair) -> str:
    """Return a word or two for a person who is not playing their seat, and otherwise nothing."""
    if chair.stand_in:
        return "computer plays"
    return "away" if chair.name and not chair.present else ""


def notice(news: Notice, lobby: Lobby) -> str:
    """Return a notice as this guest should read it, or nothing if it is no news to them."""
    # The person may have left since, and then has no seat.
    seat = lobby.seat_of(news.name)
    is_host = seat is not None and lobby.chairs[seat].is_host
    is_reader_second_person = news.other == lobby.own_chair.name
    ends_in_you = is_reader_second_person and news.kind in _KINDS_THAT_CAN_END_IN_YOU
    return _notice_template(news, lobby, seat).format(
        name=news.name,
        name_and_role=f"{news.name}, the host," if is_host else news.name,
        other="you" if ends_in_you else news.other,
        text=news.text,
    )


def _notice_template(news: Notice, lobby: Lobby, seat: int | None) -> str:
    """Choose the sentence for a notice, with its names left blank. `seat` is its subject's."""
    own_name = lobby.own_chair.name
    usual = _NOTICES[news.kind]
    if news.name == own_name:
        if news.kind == "reopened" and news.other != own_name:
            return "{other} made a link to your seat while you were away."
        return _NOTICES_ABOUT_YOU.get(news.kind, "")
    if news.name == news.other:
        return _NOTICES_ABOUT_OWN_SEAT.get(news.kind, usual)
    if news.kind == "reopened" and news.other == own_name:
        return "You have made a link that takes {name}'s seat."
    if news.kind == "may_stand_in" and seat is not None and lobby.chairs[seat].present:
        return "{name} has kept the table waiting for three minutes. A computer can stand in."
    if news.kind == "withdrew" and news.game:
        return usual + " A computer takes the seat."
    if news.kind == "sat" and news.seat is not None and len(lobby.chairs) > 2:
        return "{name} sits down in seat " + f"{news.seat + 1}."
    if news.kind == "wants_link" and not lobby.own_chair.is_host:
        return ""  # Only the host, or the seat's own player, can do anything about it.
    return usual


def how_to_give_link(lobby: Lobby, seat: int, action: str) -> str:
    """Return the advice that follows a `wants_link` notice about that seat.

    `action` is how this guest makes a link to it, such as "type reopen 2".
    """
    chair = lobby.chairs[seat]
    if seat == lobby.seat:
        return f"If that is you, {action} for a link."
    if chair.present:
        return (
            f"{chair.name} is still connected, and can move it from there. "
            f"Or, once {chair.name} is away, {action}."
        )
    return f"To let them, {action}, and send the link only to {chair.name}."


def seat_link(lobby: Lobby, seat: int) -> str:
    """Return the words that go above the link to one seat."""
    if seat == lobby.seat:
        return "This link takes your own seat and cards, once. Open it on your other device:"
    owner = lobby.chairs[seat].owner
    return f"This link takes {owner}'s seat and cards, once. Send it to nobody else:"


def stand_ins_choices(news: SeatTakenBack, display: Display) -> str:
    """Return the words that tell a returning player what a computer did in their place."""
    discarded: list[Card] = []
    played: list[Card] = []
    for choice in news.choices:
        if isinstance(choice, Discard):
            discarded += choice.cards or ()
        else:
            played.append(choice.card)

    def name_or_count(cards: Sequence[Card]) -> str:
        if len(news.choices) <= _MOST_CHOICES_NAMED:
            return display.cards(cards)
        return text.plural(len(cards), "card")

    deeds = []
    if news.began_earlier:
        deeds.append("took you into this game")
    if discarded:
        deeds.append(f"put {name_or_count(discarded)} in the crib")
    if played:
        deeds.append(f"played {name_or_count(played)}")
    if not deeds:
        return "The seat is yours again. The computer chose no cards for you."
    return f"The seat is yours again. A computer stood in for you: it {text.listed(deeds)}."


def missed_game(news: GameFinished) -> str:
    """Return the result of a game that was played while the player was away."""
    end = news.record.game.end
    assert end
    names = Names(news.record.seats, news.record.you)
    winners = " & ".join(names.whom(seat) for seat in names.side(end.winner))
    skunk = ", a skunk" if end.skunk else ""
    result = f"{winners} won game {news.number}{skunk}"
    return f"While you were away, {result}: {names.standing(end.scores)}."


def waiting(lobby: Lobby) -> str:
    """Return what the next game is waiting for, or nothing if it waits for nobody else."""
    if not lobby.has_play_begun:
        return _waiting_to_start(lobby)
    undecided = [
        chair.name
        for seat, chair in enumerate(lobby.chairs)
        if chair.name and seat != lobby.seat and not chair.ready and not chair.stand_in
    ]
    return f"Waiting for {text.listed(undecided)} to say yes" if undecided else ""


def _waiting_to_start(lobby: Lobby) -> str:
    """Return what the first game is waiting for: more players, or someone's `start`."""
    open_seats = [chair for chair in lobby.chairs if chair.filler == "open"]
    if open_seats:
        return f"Waiting for {text.plural(len(open_seats), 'more player')}"
    if lobby.may_start:
        return "Everyone is here"
    deputies = [chair.name for chair in lobby.chairs if chair.is_deputy]
    hosts = [chair.name for chair in lobby.chairs if chair.is_host]
    starters = deputies or hosts or ["the host"]
    return f"Waiting for {starters[0]} to start"
