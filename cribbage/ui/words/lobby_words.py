"""A private table's terms and seating in words, for the terminal and the guest's page."""

from cribbage.table.messages import Lobby, Notice, NoticeKind
from cribbage.ui.terminal import text
from cribbage.ui.words import house_rule_words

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
    "removed": "{name} is no longer at the table.",
}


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
    facts = {"you": seat == lobby.seat, "host": at.is_host, "away": not at.present}
    notes = [note for note, is_true in facts.items() if is_true]
    return f"{at.name} ({', '.join(notes)})" if notes else at.name


def notice(told: Notice, lobby: Lobby) -> str:
    """Nothing, where it would only tell players what they have just done."""
    if told.name == lobby.chairs[lobby.seat].name and told.kind != "said":
        return ""
    is_host = any(chair.is_host and chair.name == told.name for chair in lobby.chairs)
    name_and_role = f"{told.name}, the host," if is_host else told.name
    return _NOTICES[told.kind].format(name=told.name, name_and_role=name_and_role, text=told.text)


def waiting(lobby: Lobby) -> str:
    if not lobby.game:
        wanted = sum(chair.filler == "open" for chair in lobby.chairs)
        return f"Waiting for {text.plural(wanted, 'more player')}"
    others = (chair for seat, chair in enumerate(lobby.chairs) if seat != lobby.seat)
    late = [chair.name for chair in others if chair.name and not (chair.ready or chair.stand_in)]
    return f"Waiting for {text.listed(late)} to say yes" if late else ""
