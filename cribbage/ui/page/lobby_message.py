"""Makes the page's `lobby` message: who sits where, and the buttons that the guest may press."""

from cribbage.rules.seats import side_count, side_of
from cribbage.table import messages
from cribbage.table.messages import Lobby, Notice
from cribbage.table.questions import CommandName
from cribbage.table.seating import PLAYERS_IN_PARTNERSHIPS, across_from
from cribbage.ui.page.frame import BoardPicture, Pegs
from cribbage.ui.page.transcript import Json
from cribbage.ui.terminal import text
from cribbage.ui.words import lobby_words
from cribbage.ui.words.names import Names

_NARROWEST_NAME = 5
"""So many of the widest letters fit on a name plate, with four seats on the smallest phone."""


def lobby_message(lobby: Lobby, commands: frozenset[CommandName]) -> Json:
    """Return a lobby as the page draws it, with a button for each of the guest's `commands`."""
    players = len(lobby.chairs)
    own_chair = lobby.own_chair
    name_forms = _name_forms(lobby)
    pegs_at_the_start = [Pegs(front=0, rear=0)] * side_count(players)
    return {
        "type": "lobby",
        "code": lobby.code,
        "game": lobby.game_number,
        "you": lobby.seat,
        "terms": lobby_words.terms(lobby),
        "board": BoardPicture.of(lobby.terms.target, pegs_at_the_start),
        "chairs": [_chair(lobby, seat, name_forms[seat], commands) for seat in range(players)],
        "banners": _banners(lobby),
        "status": lobby_words.waiting(lobby),
        "start": _start_button(lobby) if "start" in commands else None,
        "withdraw": _withdraw_button(lobby),
        "ready": own_chair.ready,
        "others_ready": _who_else_is_ready(lobby),
        "hints": lobby.terms.hints,
        "stand_in": own_chair.stand_in,
        "seems_idle": own_chair.may_stand_in or own_chair.stand_in,
    }


def how_to_give_link(lobby: Lobby, seat: int) -> str:
    """Return the advice for someone on the page who has been asked for a link to that seat."""
    return lobby_words.how_to_give_link(
        lobby, seat, action=f"choose Seats and then {_link_label(lobby, seat)}"
    )


def _name_forms(lobby: Lobby) -> list[list[str]]:
    """Return each seat's name, whole and then ever shorter. The page takes the first that fits."""
    names = Names(tuple(chair.name for chair in lobby.chairs), lobby.seat)
    seats = range(names.players)
    widest = max(text.width(names[seat]) for seat in seats)
    versions = [names]
    versions += [names.shortened(width) for width in reversed(range(_NARROWEST_NAME, widest))]
    # A short name is the same in several versions, and `dict.fromkeys` drops the repeats.
    return [list(dict.fromkeys(version[seat] for version in versions)) for seat in seats]


def _who_else_is_ready(lobby: Lobby) -> str:
    """Return a sentence on who else has agreed to another game, or nothing if nobody has."""
    ready = [
        str(chair.name)
        for seat, chair in enumerate(lobby.chairs)
        if chair.ready and seat != lobby.seat
    ]
    if not ready:
        return ""
    return f"{text.listed(ready)} {'is' if len(ready) == 1 else 'are'} ready."


def _button(label: str, request: messages.Request, question: str = "") -> Json:
    """Return a button that sends a request, after asking any yes-or-no `question`."""
    return {"label": label, "send": request, "sure": question}


def _start_button(lobby: Lobby) -> Json:
    question = "Start now, with computers in the open seats?" if lobby.has_vacancy else ""
    return _button("Start", messages.Start(), question)


def _withdraw_button(lobby: Lobby) -> Json:
    if lobby.has_play_begun:
        consequence = "A computer takes it, and only a link from the host can bring you back."
    else:
        consequence = "Anyone with the link can then take it."
    return _button("Leave for good", messages.Withdraw(), f"Give up your seat? {consequence}")


def _chair(
    lobby: Lobby, seat: int, name_forms: list[str], commands: frozenset[CommandName]
) -> Json:
    """Return one seat's name plate, and its row in the page's Seats pane."""
    chair = lobby.chairs[seat]
    players = len(lobby.chairs)
    side = side_of(seat, players)
    is_open = chair.filler == "open"
    was_asked = seat in (lobby.own_chair.wants_seat, lobby.own_chair.wants_partner)
    return {
        "names": ["Open seat"] if is_open else name_forms,
        "partner": seat != lobby.seat and side == side_of(lobby.seat, players),
        "label": lobby_words.seat_label(lobby, seat),
        "note": "Asked" if was_asked else lobby_words.absence(chair),
        "is_open": is_open,
        "has_link": chair.reopened,
        "lane": side,
        "sit": _sit_button(lobby, seat) if "sit" in commands else None,
        "buttons": _seat_buttons(lobby, seat, commands),
    }


def _sit_button(lobby: Lobby, seat: int) -> Json | None:
    """Return what a tap on this seat does in the lobby, if anything."""
    chair = lobby.chairs[seat]
    if chair.filler == "open":
        return _button("Sit here", messages.Sit(seat))
    if seat in (lobby.own_chair.wants_seat, lobby.own_chair.wants_partner):
        # Asking for one's own seat takes back a request to swap or to be partners.
        return _button("Take back", messages.Sit(lobby.seat))
    has_asked_to_swap = chair.wants_seat == lobby.seat
    if len(lobby.chairs) == PLAYERS_IN_PARTNERSHIPS and not has_asked_to_swap:
        return _partner_button(lobby, seat)
    return _swap_button(lobby, seat)


def _partner_button(lobby: Lobby, seat: int) -> Json | None:
    """Return the button that makes this seat's player the guest's partner, if they could be."""
    chair = lobby.chairs[seat]
    target = across_from(seat)
    is_on_own_side = lobby.seat in (seat, target)
    if not chair.name or is_on_own_side:
        return None
    if lobby.chairs[target].filler == "open":
        label = "Sit as partners"
    elif chair.wants_partner == lobby.seat:
        label = "Agree to be partners"
    else:
        label = "Ask to be partners"
    return _button(label, messages.Sit(target, as_partner=True))


def _swap_button(lobby: Lobby, seat: int) -> Json | None:
    """Return the button that swaps the guest with this seat's player, if they could be."""
    chair = lobby.chairs[seat]
    is_another_person = chair.name and seat != lobby.seat
    if not is_another_person or len(lobby.chairs) == 2:  # For two, a swap would change nothing.
        return None
    label = "Agree to swap" if chair.wants_seat == lobby.seat else "Ask to swap"
    return _button(label, messages.Sit(seat))


def _link_label(lobby: Lobby, seat: int) -> str:
    if seat == lobby.seat:
        return "Move to another device"
    return f"Make a link for {lobby.chairs[seat].owner}"


def _seat_buttons(lobby: Lobby, seat: int, commands: frozenset[CommandName]) -> list[Json]:
    """Return a seat's buttons in the Seats pane: to swap with it, make its link, or empty it."""
    if seat == lobby.seat:
        question = "Make a link that takes your seat and cards? You stay seated until it is opened."
        return [_button(_link_label(lobby, seat), messages.AskPass(seat), question)]
    chair = lobby.chairs[seat]
    buttons = []
    # Elsewhere a guest swaps by tapping the seat. With partners, that tap asks for a partner.
    swap = _swap_button(lobby, seat)
    has_partners = "partner" in commands
    if swap and has_partners and lobby.own_chair.wants_seat != seat:
        buttons.append(swap)
    if lobby.own_chair.is_host and chair.owner and not chair.present:
        question = f"Make a link that takes {chair.owner}'s seat and cards? Everyone is told."
        buttons.append(_button(_link_label(lobby, seat), messages.AskPass(seat), question))
    if "remove" in commands and chair.name and not chair.vacated:
        question = f"Send {chair.name} away, and take the seat from them?"
        buttons.append(_button("Remove", messages.Remove(seat), question))
    return buttons


def _banners(lobby: Lobby) -> list[Json]:
    """Return a banner for each player who is long away or idle, or if the guest has a stand-in."""
    banners: list[Json] = []
    for seat, chair in enumerate(lobby.chairs):
        is_own = seat == lobby.seat
        if is_own and chair.stand_in:
            words = "A computer is playing for you."
            banners.append({"words": words, "button": _button("I am back", messages.Here())})
        elif chair.may_stand_in:
            words = lobby_words.notice(Notice("may_stand_in", chair.name or ""), lobby)
            button = None if is_own else _button("Let it play", messages.StandIn(seat))
            banners.append({"words": words, "button": button})
    return banners
