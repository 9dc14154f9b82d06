"""Prints what a session has to show."""

from cribbage import user_text
from cribbage.errors import Unreadable
from cribbage.table.messages import (
    AskPass,
    Error,
    Lobby,
    Notice,
    Say,
    SeatRequest,
    StandIn,
    type_of,
)
from cribbage.table.news import (
    ConnectionChanged,
    GameAdvanced,
    GameFinished,
    LobbyChanged,
    News,
    RequestRefused,
    SeatTakenBack,
)
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import lobby_words
from cribbage.ui.words.scene import Scene

LONGEST_REMARK = 400


class TableNews:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.scene: Scene | None = None

    def tell(self, news: News, lobby: Lobby) -> None:
        match news:
            case GameAdvanced():
                self._step(news, lobby)
            case LobbyChanged():
                self._seating(news.lobby, news.before)
            case Notice():
                self._notice(news, lobby)
            case SeatTakenBack():
                self._screen.say(lobby_words.stood_in(news, self._screen))
            case GameFinished(was_missed=True):
                self._screen.say(lobby_words.missed(news))
            case ConnectionChanged(is_up=True):
                self._screen.say("Connected again.")
            case ConnectionChanged():
                self._screen.say("The connection has dropped. Trying again; nothing is lost.")
            case RequestRefused(request=Say() as said):
                self.remark(f"{news.error.message} Not sent: {as_typed(said)}")
            case RequestRefused():
                self.remark(news.error.message)
            case Error():
                self.remark(news.message)

    def remark(self, words: str, rest: str = "") -> None:
        """Print the server's own text, which may be anything."""
        try:
            words = user_text.checked_text(words, "", LONGEST_REMARK)
        except Unreadable:
            words = text.printable(words[:LONGEST_REMARK])
        self._screen.say(words, rest=rest)

    def _step(self, step: GameAdvanced, lobby: Lobby) -> None:
        if self.scene and not step.is_first:
            self.scene.catch_up()
        else:
            self.scene = Scene(self._screen, [step.game], proves_fair=True)
            self.scene.introduce("Cribbage")
            if lobby.fixed_cards:
                self._screen.say(lobby_words.FIXED_CARDS)
            self.scene.begin()
        self.scene.outcome()

    def _notice(self, notice: Notice, lobby: Lobby) -> None:
        if not (words := lobby_words.notice(notice, lobby)):
            return
        words = f"{words} {_what_to_type(notice, lobby)}".rstrip()
        self.remark(words, rest="  " if notice.kind == "said" else "")

    def _seating(self, lobby: Lobby, before: Lobby | None) -> None:
        screen = self._screen
        if not before:
            screen.gap()
            screen.say(" ".join(lobby_words.terms(lobby)))
        if not before or self._is_worth_listing(lobby, before):
            for seat in range(len(lobby.chairs)):
                screen.say(lobby_words.chair(lobby, seat), f"  {seat + 1}  ")
        if not before:
            screen.say(" ".join(_tips(lobby)))
        elif lobby.own_chair.is_deputy and not (before.own_chair.is_deputy or lobby.game):
            screen.say("While the host is away, you can type start.")

    def _is_worth_listing(self, lobby: Lobby, before: Lobby) -> bool:
        """While friends still come, a list for each would scroll the QR code away."""
        pairs = zip(before.chairs, lobby.chairs, strict=False)
        changed = [old for old, new in pairs if old.name != new.name]
        only_arrivals = all(old.filler == "open" for old in changed)
        return bool(changed) and not (
            only_arrivals and lobby.has_vacancy and self._screen.is_terminal
        )


def as_typed(request: SeatRequest) -> str:
    if isinstance(request, Say):
        return f"say {request.text}"
    command = {AskPass: "reopen", StandIn: "computer"}.get(type(request), type_of(request))
    return f"{command} {request.seat + 1}" if hasattr(request, "seat") else command


def _tips(lobby: Lobby) -> list[str]:
    tips = ["Type say and your words to talk."]
    if not lobby.game and len(lobby.chairs) == 4:
        tips.append("Type sit and a number to change seats.")
    if (
        not lobby.game
        and lobby.has_vacancy
        and (lobby.own_chair.is_host or lobby.own_chair.is_deputy)
    ):
        tips.append("Type start to begin now, with computers in the open seats.")
    return tips


def _what_to_type(notice: Notice, lobby: Lobby) -> str:
    me = lobby.own_chair
    if notice.name == me.name:
        is_passed_over = notice.kind == "stand_in" and me.stand_in
        return "Press any key to play again." if is_passed_over else ""
    if notice.kind == "may_stand_in":
        return "Type computer to let it."
    for seat, chair in enumerate(lobby.chairs, 1):
        if notice.kind == "wants_swap" and (chair.name, chair.wants_seat) == (
            notice.name,
            lobby.seat,
        ):
            return f"Type sit {seat} to agree."
    return ""
