"""Who sits where, and what the guest can do about it, for the page."""

from cribbage.rules.seats import side_count, side_of
from cribbage.table import messages
from cribbage.table.messages import Chair, Lobby, Notice
from cribbage.table.questions import CommandName
from cribbage.ui.page import frames
from cribbage.ui.page.transcript import Json
from cribbage.ui.words import lobby_words
from cribbage.ui.words.names import Names


def describe(lobby: Lobby, commands: frozenset[CommandName]) -> Json:
    players, me = len(lobby.chairs), lobby.own_chair
    seats = tuple(chair.name for chair in lobby.chairs)
    names = Names(seats, lobby.seat).shortened(frames.NAME_WIDTH)
    withdraw = _button(
        "Leave for good", messages.Withdraw(), "Give up your seat? You cannot come back to it."
    )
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
        "withdraw": withdraw,
        "ready": me.ready,
        "hints": lobby.terms.hints,
        "stand_in": me.stand_in,
        "seems_idle": me.may_stand_in or me.stand_in,
    }


def _button(label: str, request: messages.Request, sure: str = "") -> Json:
    """`sure` is a question to ask first."""
    return {"label": label, "send": request, "sure": sure}


def _chair(lobby: Lobby, seat: int, name: str, commands: frozenset[CommandName]) -> Json:
    chair, sit, lane = lobby.chairs[seat], None, side_of(seat, len(lobby.chairs))
    if "sit" in commands and chair.filler == "open":
        sit = _button("Sit here", messages.Sit(seat))
    elif "sit" in commands and _has_owner(chair) and seat != lobby.seat and len(lobby.chairs) > 2:
        label = "Asked to swap" if lobby.own_chair.wants_seat == seat else "Ask to swap"
        sit = _button(
            "Agree to swap" if chair.wants_seat == lobby.seat else label, messages.Sit(seat)
        )
    return {
        "name": "Open seat" if chair.filler == "open" else name,
        "partner": seat != lobby.seat and lane == side_of(lobby.seat, len(lobby.chairs)),
        "label": lobby_words.chair(lobby, seat),
        "note": lobby_words.absence(chair),
        "is_open": chair.filler == "open",
        "lane": lane,
        "sit": sit,
        "buttons": _buttons(lobby, seat, commands),
    }


def _has_owner(chair: Chair) -> bool:
    return bool(chair.name) and not chair.vacated


def _buttons(lobby: Lobby, seat: int, commands: frozenset[CommandName]) -> list[Json]:
    chair, me, buttons = lobby.chairs[seat], lobby.own_chair, []
    taker = "Whoever opens the link next takes it, and sees its cards."
    if seat == lobby.seat:
        sure = f"Free your seat for another phone or browser? {taker}"
        return [_button("Move to another device", messages.AskPass(seat), sure)]
    if me.is_host and chair.name and not chair.present:
        sure = f"Reopen {chair.name}'s seat? {taker}"
        buttons.append(_button("Reopen", messages.AskPass(seat), sure))
    if "remove" in commands and chair.name and not chair.vacated:
        buttons.append(_button("Remove", messages.Remove(seat), f"Send {chair.name} away?"))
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
