"""Who sits where, and what the guest can do about it, for the page."""

from cribbage.rules.seats import side_count, side_of
from cribbage.table import messages
from cribbage.table.messages import Lobby, Notice
from cribbage.table.questions import CommandName
from cribbage.ui.page import frames
from cribbage.ui.page.transcript import Json
from cribbage.ui.words import lobby_words
from cribbage.ui.words.names import Names


def describe(lobby: Lobby, commands: frozenset[CommandName]) -> Json:
    players, me = len(lobby.chairs), lobby.own_chair
    seats = tuple(chair.name for chair in lobby.chairs)
    names = Names(seats, lobby.seat).shortened(frames.NAME_WIDTH)
    after = "A computer takes it, and only a link from the host can bring you back."
    sure = f"Give up your seat? {after if lobby.game else 'Anyone with the link can then take it.'}"
    start = _button("Start", messages.Start())
    if any(chair.filler == "open" for chair in lobby.chairs):
        start["sure"] = "Start now, with computers in the open seats?"
    return {
        "type": "lobby",
        "code": lobby.code,
        "game": lobby.game,
        "you": lobby.seat,
        "terms": lobby_words.terms(lobby),
        "board": frames.board(lobby.terms.target, [(0, 0)] * side_count(players)),
        "chairs": [_chair(lobby, seat, names[seat], commands) for seat in range(players)],
        "banners": _banners(lobby),
        "status": lobby_words.waiting(lobby),
        "start": start if "start" in commands else None,
        "withdraw": _button("Leave for good", messages.Withdraw(), sure),
        "ready": me.ready,
        "hints": lobby.terms.hints,
        "stand_in": me.stand_in,
        "seems_idle": me.may_stand_in or me.stand_in,
    }


def _button(label: str, request: messages.Request, sure: str = "") -> Json:
    """`sure` is a question to ask first."""
    return {"label": label, "send": request, "sure": sure}


def _chair(lobby: Lobby, seat: int, name: str, commands: frozenset[CommandName]) -> Json:
    chair, lane = lobby.chairs[seat], side_of(seat, len(lobby.chairs))
    is_asked = lobby.own_chair.wants_seat == seat
    return {
        "name": "Open seat" if chair.filler == "open" else name,
        "partner": seat != lobby.seat and lane == side_of(lobby.seat, len(lobby.chairs)),
        "label": lobby_words.seat_label(lobby, seat),
        "note": "Asked to swap" if is_asked else lobby_words.absence(chair),
        "is_open": chair.filler == "open",
        "has_link": chair.reopened,
        "lane": lane,
        "sit": _sit(lobby, seat) if "sit" in commands and not is_asked else None,
        "buttons": _buttons(lobby, seat, commands),
    }


def _sit(lobby: Lobby, seat: int) -> Json | None:
    chair = lobby.chairs[seat]
    if chair.filler == "open":
        return _button("Sit here", messages.Sit(seat))
    if not chair.name or seat == lobby.seat or len(lobby.chairs) == 2:
        return None
    label = "Agree to swap" if chair.wants_seat == lobby.seat else "Ask to swap"
    return _button(label, messages.Sit(seat))


def _buttons(lobby: Lobby, seat: int, commands: frozenset[CommandName]) -> list[Json]:
    chair, buttons = lobby.chairs[seat], []
    if seat == lobby.seat:
        sure = "Make a link that takes your seat and cards? You stay seated until it is opened."
        return [_button("Move to another device", messages.AskPass(seat), sure)]
    if lobby.own_chair.is_host and (owner := chair.name or chair.left_by) and not chair.present:
        sure = f"Make a link that takes {owner}'s seat and cards? Everyone is told."
        buttons.append(_button(f"Make a link for {owner}", messages.AskPass(seat), sure))
    if "remove" in commands and chair.name and not chair.vacated:
        sure = f"Send {chair.name} away, and take the seat from them?"
        buttons.append(_button("Remove", messages.Remove(seat), sure))
    return buttons


def _banners(lobby: Lobby) -> list[Json]:
    """What is true just now, and calls for something."""
    banners: list[Json] = []
    for seat, chair in enumerate(lobby.chairs):
        words, button = lobby_words.notice(Notice("may_stand_in", chair.name or ""), lobby), None
        if seat == lobby.seat and chair.stand_in:
            words = "A computer is playing for you. Tap anywhere to play again."
        elif not chair.may_stand_in:
            continue
        elif seat != lobby.seat:
            button = _button("Let it play", messages.StandIn(seat))
        banners.append({"words": words, "button": button})
    return banners
