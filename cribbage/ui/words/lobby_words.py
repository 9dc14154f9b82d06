"""A private table's terms and seating in words, for the terminal and the guest's page."""

from cribbage.net.messages import Chair, Chat, Lobby
from cribbage.ui.terminal import text
from cribbage.ui.words import house_rule_words

FIXED_CARDS = "The host fixed the cards with a seed, and so may know them."
_COUNTING = {
    "confirm": "Hands are counted for you.",
    "auto": "Hands are counted for you, without a stop.",
    "self": "You count your own hands.",
    "muggins": "You count your own hands, with muggins.",
}


def terms(lobby: Lobby) -> list[str]:
    asked, players = lobby.terms, len(lobby.chairs)
    games = f"A match to {asked.match}, of games" if asked.match else "A game"
    table = {2: "for two", 3: "for three", 4: "in partnerships: seats 1 and 3 against 2 and 4"}
    return [
        f"{games} to {asked.target}, {table[players]}.",
        _COUNTING[asked.counting],
        *(f"The {rule.title} is on." for rule in house_rule_words.in_force(asked)),
        f"Hints are {'allowed' if asked.hints else 'off'}.",
        *[FIXED_CARDS] * lobby.fixed_cards,
    ]


def chair(lobby: Lobby, seat: int) -> str:
    at = lobby.chairs[seat]
    if not at.name:
        return "open" if at.filler == "open" else f"computer ({lobby.terms.level})"
    notes = [*["you"] * (seat == lobby.seat), *["host"] * at.is_host, *["away"] * (not at.present)]
    return f"{at.name} ({', '.join(notes)})" if notes else at.name


def chat(said: Chat) -> str:
    return f"{said.name} says: {said.text}"


def waiting(lobby: Lobby) -> str:
    if not lobby.game:
        wanted = sum(chair.filler == "open" for chair in lobby.chairs)
        return f"Waiting for {text.plural(wanted, 'more player')}"
    others = (chair for seat, chair in enumerate(lobby.chairs) if seat != lobby.seat)
    late = [chair.name for chair in others if chair.name and not (chair.ready or chair.stand_in)]
    return f"Waiting for {text.listed(late)} to say yes" if late else ""


def changes(old: Lobby | None, new: Lobby) -> list[str]:
    """What has become of the other people. A newcomer to a game hears only of absences."""
    others = {c.name: c for seat, c in enumerate(new.chairs) if c.name and seat != new.seat}
    if not old:
        before = {name: Chair("person", name, present=True) for name in others}
    else:
        before = {c.name: c for seat, c in enumerate(old.chairs) if c.name and seat != old.seat}
    gone = [f"{name} is no longer at the table." for name in before if name not in others]
    return [*gone, *filter(None, (_change(before.get(name), c) for name, c in others.items()))]


def _change(old: Chair | None, new: Chair) -> str:
    if not old:
        return f"{new.name} sits down."
    if new.stand_in and not old.stand_in:
        return f"A computer is playing for {new.name}."
    if new.present and not old.present:
        return f"{new.name} is back."
    if new.may_stand_in and not old.may_stand_in:
        return f"{new.name} has been away for a minute. A computer can stand in."
    if old.present and not new.present:
        return f"{new.name}{', the host,' * new.is_host} is away. The seat is held."
    return f"{new.name} is ready for the next game." * (new.ready and not old.ready)
