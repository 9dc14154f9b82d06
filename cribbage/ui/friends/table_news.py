"""Prints a session's news on the terminal: moves, chat, seats, and trouble with the connection."""

from cribbage import user_text
from cribbage.errors import Unreadable
from cribbage.table.messages import (
    AskPass,
    Error,
    Lobby,
    Notice,
    Say,
    SeatRequest,
    Sit,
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
from cribbage.table.seating import PLAYERS_IN_PARTNERSHIPS, across_from
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import lobby_words
from cribbage.ui.words.scene import Scene

LONGEST_SERVER_TEXT = 400
"""The most characters that are printed of any one text that came from the server."""


class TableNews:
    """Puts each piece of news into words on one screen."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.scene: Scene | None = None
        """It narrates the game that is on the screen, once there is one."""

    def show(self, news: News, lobby: Lobby) -> None:
        """Print one piece of news. A pass is left to the caller, which can make its link."""
        match news:
            case GameAdvanced():
                self._show_moves(news, lobby)
            case LobbyChanged(before=None):
                self._introduce_table(news.lobby)
            case LobbyChanged(before=Lobby() as before):
                self._show_change_of_seats(news.lobby, before)
            case Notice():
                self._show_notice(news, lobby)
            case SeatTakenBack():
                self._screen.say(lobby_words.stand_ins_choices(news, self._screen))
            case GameFinished(was_missed=True):
                self._screen.say(lobby_words.missed_game(news))
            case ConnectionChanged(is_up=True):
                self._screen.say("Connected again.")
            case ConnectionChanged(is_up=False):
                self._screen.say("The connection has dropped. Trying again; nothing is lost.")
            case RequestRefused(request=Say() as said):
                self.show_server_text(f"{news.error.message} Not sent: {as_typed(said)}")
            case RequestRefused():
                self.show_server_text(news.error.message)
            case Error():
                self.show_server_text(news.message)

    def show_server_text(self, words: str, indent: str = "") -> None:
        """Print text that cannot be trusted, cut to length and with any controls made harmless.

        `indent` goes before each line after the first.
        """
        try:
            words = user_text.checked_text(words, "", LONGEST_SERVER_TEXT)
        except Unreadable:  # It is too long or has controls, so it is mended rather than refused.
            words = text.printable(words[:LONGEST_SERVER_TEXT])
        self._screen.say(words, rest=indent)

    def _show_moves(self, news: GameAdvanced, lobby: Lobby) -> None:
        """Narrate what has happened in a game, introducing it first if it is new to the screen."""
        if self.scene and not news.is_first:
            self.scene.catch_up()
        else:
            self.scene = Scene(self._screen, [news.game], proves_fair=True)
            self.scene.introduce("Cribbage")
            if lobby.fixed_cards:
                self._screen.say(lobby_words.FIXED_CARDS)
            self.scene.begin()
        self.scene.outcome()  # This says nothing until the game is over.

    def _show_notice(self, notice: Notice, lobby: Lobby) -> None:
        words = lobby_words.notice(notice, lobby)
        if words:
            with_advice = f"{words} {_what_to_type(notice, lobby)}".rstrip()
            # Chat is indented where it folds, so that no part of it can pass for the game's own.
            self.show_server_text(with_advice, indent="  " if notice.kind == "said" else "")

    def _introduce_table(self, lobby: Lobby) -> None:
        self._screen.gap()
        self._screen.say(" ".join(lobby_words.terms(lobby)))
        self._list_seats(lobby)
        self._screen.say(" ".join(_command_tips(lobby)))

    def _show_change_of_seats(self, lobby: Lobby, before: Lobby) -> None:
        """List the seats again if need be, and tell a guest who may now start for the host."""
        if self.scene:
            self.scene.catch_up()  # There are no new events, but a seat may have a new name.
        if self._is_worth_listing(lobby, before):
            self._list_seats(lobby)
        has_become_deputy = lobby.own_chair.is_deputy and not before.own_chair.is_deputy
        if has_become_deputy and not lobby.has_play_begun:
            self._screen.say("While the host is away, you can type start.")

    def _is_worth_listing(self, lobby: Lobby, before: Lobby) -> bool:
        """Return whether a seat has changed hands, unless a terminal's lobby is just filling up."""
        pairs = zip(before.chairs, lobby.chairs, strict=False)
        changed = [old for old, new in pairs if old.name != new.name]
        if not changed:
            return False
        # While more are to come, a list for each arrival would scroll the QR code away.
        are_all_arrivals = all(old.filler == "open" for old in changed)
        if are_all_arrivals and lobby.has_vacancy:
            return not self._screen.is_terminal
        return True

    def _list_seats(self, lobby: Lobby) -> None:
        for seat in range(len(lobby.chairs)):
            self._screen.say(lobby_words.seat_label(lobby, seat), first=f"  {seat + 1}  ")


def as_typed(request: SeatRequest) -> str:
    """Return the command that a player would type to make this request."""
    if isinstance(request, Say):
        return f"say {request.text}"
    if isinstance(request, Sit) and request.as_partner:
        return f"partner {across_from(request.seat) + 1}"
    # Every other command has the same name as its request.
    command = {AskPass: "reopen", StandIn: "computer"}.get(type(request), type_of(request))
    return f"{command} {request.seat + 1}" if hasattr(request, "seat") else command


def _command_tips(lobby: Lobby) -> list[str]:
    """Return a sentence on each command that someone who has just sat down is likely to want."""
    tips = ["Type say and your words to talk."]
    can_choose_partners = not lobby.has_play_begun and len(lobby.chairs) == PLAYERS_IN_PARTNERSHIPS
    if can_choose_partners:
        tips.append("Type partner and a name to choose yours.")
    if lobby.may_start and lobby.has_vacancy:
        tips.append("Type start to begin now, with computers in the open seats.")
    return tips


def _what_to_type(notice: Notice, lobby: Lobby) -> str:
    """Return a sentence on how the player can act on a notice, or nothing if they cannot.

    It goes by how things stand now, since the notice may be old.
    """
    seat = lobby.seat_of(notice.name)
    if seat is None:
        return ""
    chair = lobby.chairs[seat]
    is_own = seat == lobby.seat
    has_asked_to_move = chair.wants_seat is not None or chair.wants_partner is not None
    match notice.kind:
        case "stand_in" if is_own and chair.stand_in:
            return "Press any key to play again."
        case "may_stand_in" if not is_own:
            return "Type computer to let it."
        case "wants_swap" | "wants_partner" if is_own and has_asked_to_move:
            return "To take that back, type stay."
        case "wants_swap" if chair.wants_seat == lobby.seat:
            return f"Type sit {seat + 1} to agree."
        case "wants_partner" if chair.wants_partner == lobby.seat:
            return f"Type partner {seat + 1} to agree."
        case "wants_link":
            return lobby_words.how_to_give_link(lobby, seat, action=f"type reopen {seat + 1}")
    return ""
