"""Turns one seat's reports into all that the guest's page shows, and the choices it offers."""

from cribbage.errors import Illegal
from cribbage.net import messages
from cribbage.net.messages import Lobby, Report, Update
from cribbage.net.remote_seat import RemoteSeat
from cribbage.rules.cards import Card, in_order
from cribbage.rules.pegging import check_fits
from cribbage.rules.scoring import MAX_SHOW
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import SKUNK_LINES
from cribbage.rules.view import View
from cribbage.table.seat import must_choose
from cribbage.ui.lessons import topics
from cribbage.ui.page.transcript import Json, Transcript, face
from cribbage.ui.reports import advice
from cribbage.ui.words import lobby_words, questions
from cribbage.ui.words.scene import Scene


class Presenter:
    def __init__(self) -> None:
        self._screen = Transcript()
        self._lobby: Lobby | None = None
        self._game: tuple[RemoteSeat, Scene] | None = None

    def retell(self, report: Report) -> Json | None:
        match report:
            case Lobby():
                return self._seating(report)
            case Update():
                return self._step(report)
            case messages.Chat():
                self._screen.say(lobby_words.chat(report))
                return {"type": "lines", "lines": self._screen.take()}
            case messages.Error():
                final = report.reason not in (*messages.PASSING, "closed")
                return {
                    "type": "error",
                    "message": report.message,
                    "final": final,
                    "closed": report.reason == "closed",
                }
        return None

    def answer(self, question: messages.Ask) -> Json:
        screen = Transcript()
        if question.about == "rules":
            topics.teach(screen, question.topic or "summary", list_topics=False)
            return {"type": "rules", "lines": screen.take(), "topics": topics.FOR_GUESTS}
        if not (self._game and self._game[0].terms.hints):
            raise Illegal(questions.NO_HINTS)
        seat, scene = self._game
        view = seat.view()
        advice.hint(screen, scene.names, view if must_choose(view, seat.terms) else None)
        return {"type": "lines", "lines": screen.take()}

    def _seating(self, lobby: Lobby) -> Json:
        for change in lobby_words.changes(self._lobby, lobby):
            self._screen.say(change)
        self._lobby, chairs, stand_ins = lobby, [], []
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

    def _step(self, update: Update) -> Json:
        fresh = not self._game or self._game[0].game != update.game
        if self._game and not fresh:
            seat, scene = self._game
            seat.receive(update)
            seat.go_on()
        else:
            seat = RemoteSeat(update, deliver=lambda _: None)
            scene = Scene(self._screen, [seat])
            self._game = seat, scene
            scene.introduce("Cribbage")
            if self._lobby and self._lobby.fixed_cards:
                self._screen.say(lobby_words.FIXED_CARDS)
        view, terms, names = update.view, update.terms, scene.names
        scene.catch_up()
        people = questions.awaited(view, terms)
        if view.showing:
            scene.narrator.lay_out(view.showing, counted=not people)
        scene.outcome()
        lanes = [
            {"name": names.team(side[0]), "front": lane.front, "rear": lane.rear}
            for side, lane in zip(names.sides, scene.narrator.lanes(), strict=True)
        ]
        choice = _choice(update, scene)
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
            "status": choice["question"] if choice else questions.waiting(view, terms, names),
            "hints": terms.hints and must_choose(view, terms),
            "pause": 0 if choice or people else questions.SECONDS[view.ask],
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


def _choice(update: Update, scene: Scene) -> Json | None:
    view, terms = update.view, update.terms
    if view.ask == "over":
        question = f"{scene.narrator.result} {questions.another(scene.match_goes_on())}"
        return {
            "kind": "again",
            "question": question,
            **_button("Yes", messages.Ready(update.game)),
        }
    if view.showing and terms.counting == "confirm":
        whose = scene.names.whose(view.showing.seat, opening=True)
        question = f"{whose} {'crib' if view.showing.crib else 'hand'}"
        return {
            "kind": "continue",
            "question": question,
            "label": questions.confirm(view.showing)[0],
        }
    if not must_choose(view, terms):
        return None
    if view.showing:
        return {"kind": "number", "question": questions.CLAIM, "label": "Claim", "most": MAX_SHOW}
    if view.ask == "play":
        return {"kind": "card", "question": questions.play(view)}
    size = discard_size(view.players)
    question = f"Discard {size} to {questions.crib(view, scene.names)}"
    return {"kind": "cards", "question": question, "label": "Send to the crib", "most": size}
