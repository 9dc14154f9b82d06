"""Makes the page's `lobby` message: who sits where, and the buttons that the guest may press."""

from cribbage.rules.seats import side_count, side_of
from cribbage.table import messages
from cribbage.table.messages import Lobby, Notice
from cribbage.table.questions import CommandName
from cribbage.ui.page.frame import NAME_WIDTH, BoardPicture, Pegs
from cribbage.ui.page.transcript import Json
from cribbage.ui.words import lobby_words
from cribbage.ui.words.names import Names


def lobby_message(lobby: Lobby, commands: frozenset[CommandName]) -> Json:
    """Return a lobby as the page draws it, with a button for each of the guest's `commands`."""
    players = len(lobby.chairs)
    own_chair = lobby.own_chair
    names = Names(tuple(chair.name for chair in lobby.chairs), lobby.seat).shortened(NAME_WIDTH)
    pegs_at_the_start = [Pegs(front=0, rear=0)] * side_count(players)
    return {
        "type": "lobby",
        "code": lobby.code,
        "game": lobby.game,
        "you": lobby.seat,
        "terms": lobby_words.terms(lobby),
        "board": BoardPicture.of(lobby.terms.target, pegs_at_the_start),
        "chairs": [_chair(lobby, seat, names[seat], commands) for seat in range(players)],
        "banners": _banners(lobby),
        "status": lobby_words.waiting(lobby),
        "start": _start_button(lobby) if "start" in commands else None,
        "withdraw": _withdraw_button(lobby),
        "ready": own_chair.ready,
        "hints": lobby.terms.hints,
        "stand_in": own_chair.stand_in,
        "seems_idle": own_chair.may_stand_in or own_chair.stand_in,
    }


def _button(label: str, request: messages.Request, question: str = "") -> Json:
    """Return a button that sends a request, after asking any yes-or-no `question`."""
    return {"label": label, "send": request, "sure": question}


def _start_button(lobby: Lobby) -> Json:
    question = "Start now, with computers in the open seats?" if lobby.has_vacancy else ""
    return _button("Start", messages.Start(), question)


def _withdraw_button(lobby: Lobby) -> Json:
    if lobby.game:
        consequence = "A computer takes it, and only a link from the host can bring you back."
    else:
        consequence = "Anyone with the link can then take it."
    return _button("Leave for good", messages.Withdraw(), f"Give up your seat? {consequence}")


def _chair(lobby: Lobby, seat: int, short_name: str, commands: frozenset[CommandName]) -> Json:
    """Return one seat's name plate, and its row in the page's Seats pane."""
    chair = lobby.chairs[seat]
    players = len(lobby.chairs)
    side = side_of(seat, players)
    is_open = chair.filler == "open"
    has_asked_to_swap = lobby.own_chair.wants_seat == seat
    return {
        "name": "Open seat" if is_open else short_name,
        "partner": seat != lobby.seat and side == side_of(lobby.seat, players),
        "label": lobby_words.seat_label(lobby, seat),
        "note": "Asked to swap" if has_asked_to_swap else lobby_words.absence(chair),
        "is_open": is_open,
        "has_link": chair.reopened,
        "lane": side,
        "sit": _sit_button(lobby, seat) if "sit" in commands and not has_asked_to_swap else None,
        "buttons": _seat_buttons(lobby, seat, commands),
    }


def _sit_button(lobby: Lobby, seat: int) -> Json | None:
    """Return what a tap on this seat does in the lobby: move there, or swap with its player."""
    chair = lobby.chairs[seat]
    if chair.filler == "open":
        return _button("Sit here", messages.Sit(seat))
    is_another_person = chair.name and seat != lobby.seat
    if not is_another_person or len(lobby.chairs) == 2:  # For two, a swap would change nothing.
        return None
    label = "Agree to swap" if chair.wants_seat == lobby.seat else "Ask to swap"
    return _button(label, messages.Sit(seat))


def _seat_buttons(lobby: Lobby, seat: int, commands: frozenset[CommandName]) -> list[Json]:
    """Return a seat's buttons in the Seats pane, which make its link or remove its player."""
    if seat == lobby.seat:
        question = "Make a link that takes your seat and cards? You stay seated until it is opened."
        return [_button("Move to another device", messages.AskPass(seat), question)]
    chair = lobby.chairs[seat]
    buttons = []
    if lobby.own_chair.is_host and chair.owner and not chair.present:
        question = f"Make a link that takes {chair.owner}'s seat and cards? Everyone is told."
        buttons.append(_button(f"Make a link for {chair.owner}", messages.AskPass(seat), question))
    if "remove" in commands and chair.name and not chair.vacated:
        question = f"Send {chair.name} away, and take the seat from them?"
        buttons.append(_button("Remove", messages.Remove(seat), question))
    return buttons


def _banners(lobby: Lobby) -> list[Json]:
    """Return a banner for each seat that is overdue, and one if a computer plays for the guest."""
    banners: list[Json] = []
    for seat, chair in enumerate(lobby.chairs):
        is_own = seat == lobby.seat
        if is_own and chair.stand_in:
            words = "A computer is playing for you. Tap anywhere to play again."
            banners.append({"words": words, "button": None})
        elif chair.may_stand_in:
            words = lobby_words.notice(Notice("may_stand_in", chair.name or ""), lobby)
            button = None if is_own else _button("Let it play", messages.StandIn(seat))
            banners.append({"words": words, "button": button})
    return banners
