"""Turns one seat's reports into the messages that the guest's page is sent.

The page's `types.d.ts` gives the form of each message.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from cribbage.rules import events, json_form
from cribbage.store import save_format
from cribbage.store.tickets import Bookmark, Identity, Ticket
from cribbage.table import messages, questions
from cribbage.table.messages import Hello, Lobby, Notice, Report
from cribbage.table.news import GameAdvanced, GameFinished, LobbyChanged, News, SeatTakenBack
from cribbage.table.seen_game import SeenGame, last_choice_index
from cribbage.table.session import Session
from cribbage.ui.page import coaching, rules_pane
from cribbage.ui.page.frame_maker import FrameMaker
from cribbage.ui.page.lobby_message import how_to_give_link, lobby_message
from cribbage.ui.page.transcript import Json, Transcript
from cribbage.ui.words import lobby_words
from cribbage.ui.words.scene import Scene

_Prominence = Literal["quiet", "passing", "lasting"]
"""A notice is only listed with the chat, or is also shown for a moment, or until it is closed."""
_SHOWN_BY_THE_SEATS = ("sat", "away", "back", "ready", "may_stand_in", "stand_in")
"""The name plates or a banner already show these kinds of notice, so they are quiet."""


class Presenter:
    """Stands between the table and one browser's connection.

    It runs on the server the same `Session` that a terminal runs for itself, and turns that
    session's news into messages. The page sends its requests to the table directly.
    """

    def __init__(self, hello: Hello) -> None:
        # The browser keeps the real ticket. This one is never saved.
        ticket = Ticket(
            role="guest",
            code="",
            url="",
            identity=Identity(hello.token),
            bookmark=Bookmark(game=hello.game, last_recorded=hello.recorded),
        )
        self._session = Session(ticket)
        self._game_presenter: _GamePresenter | None = None

    @property
    def has_review(self) -> bool:
        """Return whether the table's latest game is over, so that the page shows its review."""
        lobby = self._session.lobby
        return lobby is not None and lobby.game_number in self._session.endings

    def translate(self, reports: Sequence[Report]) -> list[Json]:
        """Return the messages to send to the page in place of these reports."""
        return [message for report in reports for message in self._messages_for_report(report)]

    def _messages_for_report(self, report: Report) -> Iterator[Json]:
        """Yield an answer to the page's own request as it is, and the news of any other report."""
        if isinstance(report, messages.Error):
            yield json_form.plain(report) | {"final": report.is_final}
        elif isinstance(report, messages.Done):
            yield json_form.plain(report)
        else:
            self._session.receive(report)
            for news in self._session.news():
                assert self._session.lobby
                yield from self._messages_for_news(news, self._session.lobby)

    def _messages_for_news(self, news: News, lobby: Lobby) -> Iterator[Json]:
        """Yield the messages that show one piece of the session's news on the page."""
        match news:
            case LobbyChanged():
                if news.before is None:
                    sections = rules_pane.sections(lobby.terms, players=len(lobby.chairs))
                    yield {"type": "rules", "sections": sections}
                yield lobby_message(lobby, self._session.question.commands)
            case GameAdvanced():
                if news.is_first or self._game_presenter is None:
                    self._game_presenter = _GamePresenter(news.game, lobby.fixed_cards)
                yield self._game_presenter.step_message()
                self._session.read_on()  # Nothing is held back, as the page sets its own pace.
            case Notice():
                yield from _messages_for_notice(news, lobby)
            case messages.Pass():
                yield json_form.plain(news) | {"words": lobby_words.seat_link(lobby, news.seat)}
            case SeatTakenBack():
                words = lobby_words.stand_ins_choices(news, Transcript())
                yield _notice_message(words, "lasting", news.notice_number)
            case GameFinished() if news.number < lobby.game_number:
                # A later game has begun, so this one ended while the guest was away.
                yield _notice_message(lobby_words.missed_game(news), "lasting")
            case GameFinished():
                yield {"type": "reviewable", "game": news.number}

    def job_for(self, asked: messages.Ask) -> Callable[[], Json]:
        """Return the job that makes a hint or a review. It can be pickled, for a worker to run."""
        session = self._session
        if asked.about == "review":
            last_finished = max(session.endings, default=0)
            record = session.endings.get(last_finished)
            saved = save_format.encode(record) if record else None
            return partial(coaching.review, last_finished, saved)
        if session.game is None:
            return _empty_hint
        question = session.question
        view = question.view if question.is_move else None
        return partial(coaching.hint, view, session.game.shown.turn)


class _GamePresenter:
    """Makes the `step` messages of one game. Each has one update's frames, log lines and speech."""

    def __init__(self, game: SeenGame, fixed_cards: bool) -> None:
        self._game = game
        self._fixed_cards = fixed_cards
        self._events_told = 0
        # The game is narrated twice: once for the log, and once in words for a screen reader.
        self._log = Transcript()
        self._speech = Transcript(is_spoken=True)
        log_scene = Scene(self._log, [game])
        self._scenes = [log_scene, Scene(self._speech, [game])]
        for scene in self._scenes:
            scene.introduce("Cribbage")
        self._frame_maker = FrameMaker(log_scene)

    def step_message(self) -> Json:
        """Return the message for the update that the game has just moved on to."""
        update = self._game.shown
        is_first = self._events_told == 0
        new_events = self._game.events(self._events_told)
        self._events_told += len(new_events)
        self._narrate(update)
        spoken = self._speech.take_as_text()
        has_discards = any(isinstance(event, events.Discard) for event in new_events)
        if is_first and has_discards:
            spoken = ""  # After a reload, a screen reader must not read out the whole game so far.
        # Once the guest has chosen again, no earlier frame is worth pausing on.
        has_own_choice = last_choice_index(new_events, update.view.seat) >= 0
        return {
            "type": "step",
            "fresh": is_first,
            "game": update.game,
            "turn": update.turn,
            "read": self._game.events_shown,
            "overtakes": has_own_choice,
            "lines": self._log.take(),
            "spoken": spoken,
            "fair_deal": self._fair_deal_lines(new_events),
            "frames": self._frame_maker.frames_for(update, new_events),
        }

    def _narrate(self, update: messages.Update) -> None:
        """Write the new events, and any hand that is now laid out, to both transcripts."""
        view = update.view
        for scene in self._scenes:
            scene.catch_up()
            if view.showing:
                is_yet_to_be_claimed = questions.in_game(view, update.terms).awaited
                scene.narrator.lay_out(view.showing, counted=not is_yet_to_be_claimed)
            scene.outcome()

    def _fair_deal_lines(self, new_events: Sequence[events.Event]) -> list[str]:
        """Return the words on the fingerprint at a game's start, and on the seed at its end."""
        lines = []
        first = new_events[0]
        if isinstance(first, events.Start):
            lines.append(
                "Every card of this game was fixed before the first move, by a secret seed. "
                f"Its fingerprint is {first.fingerprint}, so it cannot be changed unnoticed."
            )
            if self._fixed_cards:
                lines.append(lobby_words.FIXED_CARDS)
        last = new_events[-1]
        if isinstance(last, events.End):
            lines.append(f"The seed was {last.seed}. The fingerprint is the start of its SHA-256.")
        return lines


def _messages_for_notice(notice: Notice, lobby: Lobby) -> Iterator[Json]:
    """Yield the message for a table's notice, unless it is no news to this guest."""
    words = lobby_words.notice(notice, lobby)
    if not words:
        return
    seat = lobby.seat_of(notice.name)
    if notice.kind == "wants_link" and seat is not None:
        yield _notice_message(f"{words} {how_to_give_link(lobby, seat)}", "lasting", notice.number)
    else:
        is_quiet = notice.name == lobby.own_chair.name or notice.kind in _SHOWN_BY_THE_SEATS
        prominence: _Prominence = "quiet" if is_quiet else "passing"
        yield _notice_message(words, prominence, notice.number, is_chat=notice.kind == "said")


def _notice_message(
    words: str, prominence: _Prominence, number: int = 0, is_chat: bool = False
) -> Json:
    return {"type": "notice", "words": words, "kind": prominence, "number": number, "chat": is_chat}


def _empty_hint() -> Json:
    """Return the answer to a hint that is asked for before any game has begun."""
    return {"type": "hint", "turn": None, "words": "", "cards": []}
