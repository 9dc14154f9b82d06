"""Turns one seat's reports into the page's messages. net/page/types.d.ts gives their form."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cribbage.rules import events, json_form
from cribbage.store import save_format
from cribbage.store.tickets import Bookmark, Identity, Ticket
from cribbage.table import messages, questions
from cribbage.table.messages import Hello, Lobby, Notice, Report
from cribbage.table.news import GameAdvanced, GameFinished, LobbyChanged, News, SeatTakenBack
from cribbage.table.seen_game import SeenGame, last_choice_index
from cribbage.table.session import Session
from cribbage.ui.page import coaching, rules, seating
from cribbage.ui.page.frames import Frames
from cribbage.ui.page.transcript import Json, Transcript
from cribbage.ui.words import lobby_words
from cribbage.ui.words.scene import Scene

_PLAIN_TO_SEE = ("sat", "away", "back", "ready", "may_stand_in", "stand_in")
"""The seats or a banner show these, so they are only listed."""


class Presenter:
    def __init__(self, hello: Hello) -> None:
        ticket = Ticket(
            role="guest",
            code="",
            url="",
            identity=Identity(hello.token),
            bookmark=Bookmark(game=hello.game, last_recorded=hello.recorded),
        )
        self._session = Session(ticket)
        self._telling: _Telling | None = None

    def translate(self, reports: Sequence[Report]) -> list[Json]:
        return [message for report in reports for message in self._retell(report)]

    def _retell(self, report: Report) -> Iterator[Json]:
        if isinstance(report, messages.Error):
            yield json_form.plain(report) | {"final": report.is_final}
            return
        if isinstance(report, messages.Done):
            yield json_form.plain(report)
        self._session.receive(report)
        for news in self._session.news():
            assert self._session.lobby
            yield from self._tell(news, self._session.lobby)

    def _tell(self, news: News, lobby: Lobby) -> Iterator[Json]:
        match news:
            case LobbyChanged():
                if not news.before:
                    yield {
                        "type": "rules",
                        "sections": rules.of_table(lobby.terms, len(lobby.chairs)),
                    }
                yield seating.describe(lobby, self._session.question.commands)
            case GameAdvanced():
                if news.is_first or not self._telling:
                    self._telling = _Telling(news.game, lobby)
                yield self._telling.step()
                self._session.read_on()  # The page sets its own pace.
            case Notice() if words := lobby_words.notice(news, lobby):
                is_own = news.name == lobby.own_chair.name
                kind = "quiet" if is_own or news.kind in _PLAIN_TO_SEE else "passing"
                yield _notice(words, kind, news.number) | {"chat": news.kind == "said"}
            case messages.Pass():
                yield json_form.plain(news) | {"words": lobby_words.seat_link(lobby, news.seat)}
            case SeatTakenBack():
                words = lobby_words.stand_ins_choices(news, Transcript())
                yield _notice(words, "lasting", news.notice_number)
            case GameFinished() if news.number < lobby.game:
                yield _notice(lobby_words.missed_game(news), "lasting")
            case GameFinished():
                yield {"type": "reviewable", "game": news.number}

    def job_for(self, asked: messages.Ask) -> Callable[[], Json]:
        """The work can be pickled, for another process to do."""
        session = self._session
        if asked.about == "review":
            number = max(session.endings, default=0)
            record = session.endings.get(number)
            return partial(coaching.review, number, save_format.encode(record) if record else None)
        if not (session.game and self._telling):
            return partial(dict, type="hint", turn=None, words="", cards=[])
        view = session.question.view if session.question.is_move else None
        return partial(coaching.hint, view, session.game.shown.turn)


class _Telling:
    """One game: its log, the same for a screen reader, and its frames."""

    def __init__(self, game: SeenGame, lobby: Lobby) -> None:
        self._game, self._fixed_cards, self._told = game, lobby.fixed_cards, 0
        self._log, self._speech = Transcript(), Transcript(is_spoken=True)
        self._scenes = [Scene(self._log, [game]), Scene(self._speech, [game])]
        for scene in self._scenes:
            scene.introduce("Cribbage")
        self._frames = Frames(self._scenes[0])

    def step(self) -> Json:
        update, new = self._game.shown, self._game.events(self._told)
        view, is_fresh = update.view, not self._told
        self._told += len(new)
        for scene in self._scenes:
            scene.catch_up()
            if view.showing:
                is_claimed = questions.in_game(view, update.terms).awaited
                scene.narrator.lay_out(view.showing, counted=not is_claimed)
            scene.outcome()
        spoken = self._speech.take_as_text()
        is_catching_up = is_fresh and any(isinstance(event, events.Discard) for event in new)
        return {
            "type": "step",
            "fresh": is_fresh,
            "game": update.game,
            "turn": update.turn,
            "read": self._game.events_shown,
            "overtakes": last_choice_index(new, view.seat) >= 0,
            "lines": self._log.take(),
            "spoken": "" if is_catching_up else spoken,
            "fair_deal": self._fair_deal(new),
            "frames": self._frames.of(update, new),
        }

    def _fair_deal(self, new: Sequence[events.Event]) -> list[str]:
        lines = []
        if isinstance(start := new[0], events.Start):
            lines.append(
                "Every card of this game was fixed before the first move, by a secret seed. "
                f"Its fingerprint is {start.fingerprint}, so it cannot be changed unnoticed."
            )
            if self._fixed_cards:
                lines.append(lobby_words.FIXED_CARDS)
        if isinstance(end := new[-1], events.End):
            lines.append(f"The seed was {end.seed}. The fingerprint is the start of its SHA-256.")
        return lines


def _notice(words: str, kind: str, number: int = 0) -> Json:
    """A quiet one is only listed. Any other is also shown, for a moment or until it is closed."""
    return {"type": "notice", "words": words, "kind": kind, "number": number, "chat": False}
