"""Turns one seat's reports into all that the guest's page shows, and the choices it offers."""

from collections.abc import Callable, Iterator, Sequence

from cribbage.errors import Illegal
from cribbage.rules.cards import Card, in_order
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import MAX_SHOW
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import SKUNK_LINES
from cribbage.rules.view import View
from cribbage.store.tickets import Ticket
from cribbage.table import messages, questions
from cribbage.table.messages import Hello, Lobby, Notice, Report
from cribbage.table.questions import Question
from cribbage.table.session import Seated, Session, Step
from cribbage.ui.lessons import topics
from cribbage.ui.page.transcript import Json, Transcript, face
from cribbage.ui.reports import advice
from cribbage.ui.words import lobby_words, question_words
from cribbage.ui.words.scene import Scene


class Presenter:
    def __init__(self, hello: Hello) -> None:
        self._screen = Transcript()
        self._session = Session(Ticket("guest", "", hello.token, ""))
        self._scene: Scene | None = None

    def retell(self, reports: Sequence[Report]) -> list[Json]:
        return [message for report in reports for message in self._retell(report)]

    def _retell(self, report: Report) -> Iterator[Json]:
        """The page sets its own pace, so every step is read at once."""
        session = self._session
        if isinstance(report, messages.Error):
            closed = report.refusal == "closed"
            final = report.is_final and not closed
            yield {"type": "error", "message": report.message, "final": final, "closed": closed}
            return
        session.receive(report)
        for news in session.news():
            assert session.lobby
            if isinstance(news, Seated):
                yield self._seating(news.lobby)
            elif isinstance(news, Step):
                yield self._step(news, session.lobby)
                session.read_on()
            elif isinstance(news, Notice) and (words := lobby_words.notice(news, session.lobby)):
                self._screen.say(words)
                yield {"type": "lines", "lines": self._screen.take()}

    def answer(self, asked: messages.Ask) -> Callable[[], Json]:
        screen, scene, question = Transcript(), self._scene, self._session.question

        def rules() -> Json:
            topics.teach(screen, asked.topic or "summary", list_topics=False)
            return {"type": "rules", "lines": screen.take(), "topics": topics.FOR_GUESTS}

        def hint() -> Json:
            if scene:
                advice.hint(screen, scene.names, question.view if question.is_move else None)
            return {"type": "lines", "lines": screen.take()}

        return rules if asked.about == "rules" else hint

    def _seating(self, lobby: Lobby) -> Json:
        chairs, stand_ins = [], []
        for seat, chair in enumerate(lobby.chairs):
            sit = _button("Sit here", messages.Sit(seat)) if chair.filler == "open" else None
            chairs.append({"label": lobby_words.chair(lobby, seat), "button": sit})
            if chair.may_stand_in:
                label = f"Let a computer play for {chair.name}"
                stand_ins.append(_button(label, messages.StandIn(seat)))
        return {
            "type": "lobby",
            "code": lobby.code,
            "started": lobby.game > 0,
            "terms": lobby_words.terms(lobby),
            "chairs": chairs,
            "buttons": stand_ins,
            "ready": lobby.chairs[lobby.seat].ready,
            "status": lobby_words.waiting(lobby),
            "lines": self._screen.take(),
        }

    def _step(self, step: Step, lobby: Lobby) -> Json:
        update, fresh = step.game.shown, step.is_first
        if fresh or not self._scene:
            self._scene = Scene(self._screen, [step.game])
            self._scene.introduce("Cribbage")
            if lobby.fixed_cards:
                self._screen.say(lobby_words.FIXED_CARDS)
        scene = self._scene
        view, names = update.view, scene.names
        question = questions.in_game(view, update.terms)
        scene.catch_up()
        if view.showing:
            scene.narrator.lay_out(view.showing, counted=not question.awaited)
        scene.outcome()
        lanes = [
            {"name": names.team(side[0]), "front": lane.front, "rear": lane.rear}
            for side, lane in zip(names.sides, scene.narrator.lanes(), strict=True)
        ]
        choice = _choice(question, update.game, scene)
        return {
            "type": "step",
            "fresh": fresh,
            "game": update.game,
            "turn": update.turn,
            "lines": self._screen.take(),
            "board": {"target": view.target, "skunk": SKUNK_LINES[view.target][0], "lanes": lanes},
            "crib": f"({names.does(view.dealer, 'deal')})",
            "starter": view.starter and face(view.starter),
            "pile": [face(card) for card in view.pile],
            "count": view.count if view.ask == "play" else None,
            "hand": [face(card) | {"refusal": _refusal(card, view)} for card in _on_show(view)],
            "choice": choice,
            "status": choice["question"] if choice else question_words.waiting(question, names),
            "hints": question.is_move and "hint" in question.commands,
            "pause": question_words.SECONDS[view.ask] if question.kind == "pause" else 0,
        }


def _button(label: str, request: messages.Request) -> Json:
    return {"label": label, "send": request}


def _on_show(view: View) -> tuple[Card, ...]:
    """At the bottom of the page: the cards being counted, or else the seat's own."""
    return in_order(view.showing.cards if view.showing else view.hand)


def _refusal(card: Card, view: View) -> str:
    try:
        check_fits(card, view.pile if view.ask == "play" else ())
    except Illegal as refusal:
        return str(refusal)
    return ""


def _choice(question: Question, game: int, scene: Scene) -> Json | None:
    view = question.view
    assert view
    if question.kind == "another":
        words = f"{scene.narrator.result} {question_words.another(scene.match_goes_on())}"
        return {"kind": "again", "question": words, **_button("Yes", messages.Ready(game))}
    if question.kind == "confirm" and view.showing:
        whose = scene.names.whose(view.showing.seat, opening=True)
        words = f"{whose} {'crib' if view.showing.crib else 'hand'}"
        label = question_words.confirm(view.showing)[0]
        return {"kind": "continue", "question": words, "label": label}
    if question.kind == "claim":
        words = question_words.CLAIM
        return {"kind": "number", "question": words, "label": "Claim", "most": MAX_SHOW}
    if question.kind == "play":
        return {"kind": "card", "question": question_words.play(view)}
    if question.kind == "discard":
        size = discard_size(view.players)
        words = f"Discard {size} to {question_words.crib(view, scene.names)}"
        return {"kind": "cards", "question": words, "label": "Send to the crib", "most": size}
    return None
