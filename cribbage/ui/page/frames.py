"""Turns each move of a game into frames: whole pictures of the table, which the page draws."""

from collections.abc import Sequence

from cribbage.notation.reading import in_words
from cribbage.rules import events
from cribbage.rules.cards import Card, in_order
from cribbage.rules.scoring import MAX_SHOW, fits, total
from cribbage.rules.seats import discard_size
from cribbage.rules.setup import SKUNK_LINES
from cribbage.rules.view import Showing, View
from cribbage.table import questions
from cribbage.table.messages import Update
from cribbage.table.questions import Question
from cribbage.ui.page import tips
from cribbage.ui.page.tabletop import Tabletop
from cribbage.ui.page.transcript import Json, Transcript
from cribbage.ui.terminal import text
from cribbage.ui.words import aloud, narration, question_words
from cribbage.ui.words.names import Names
from cribbage.ui.words.scene import Scene

_READ_SECONDS, _PEG_SECONDS, _PART_SECONDS = 1.8, 0.8, 0.9
"""How long a frame stays: to read a result, to see a peg move, and for each part of a count."""
NAME_WIDTH = 10
"""In letters. It is what a plate holds, with four seats on the smallest phone."""
_CONTINUE = {"kind": "continue", "label": "Continue"}


def face(card: Card) -> Json:
    return {"card": card, "spoken": in_words(card)}


class Frames:
    """For one game. The scene has told each update before it comes here."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._top = scene, Tabletop(scene.names.players)
        self._first_deal: int | None = None
        self._last_call = ""

    @property
    def _names(self) -> Names:
        return self._scene.names.shortened(NAME_WIDTH)

    def of(self, update: Update, new: Sequence[events.Event]) -> list[Json]:
        """What the move brought about, if that needs a frame of its own, and then the position.

        A call stays until the card after next, so that a quick reply does not wipe it.
        """
        view, frames, call = update.view, [], ""
        dealt = next((at for at, e in enumerate(new) if isinstance(e, events.Deal)), len(new))
        for event in new[:dealt]:
            self._top.follow(event)
        if self._first_deal and _is_one_move(new) and not update.answered:
            call = self._call(new)
            if result := self._result(new, view):
                frames.append(result | {"call": call})
                call = self._last_call = ""
        for event in new[dealt:]:
            self._top.follow(event)
        self._first_deal = self._first_deal or self._top.deal
        if not view.pile:
            self._top.turn_over()
        frames.append(self._position(update) | {"call": call or self._last_call})
        self._last_call = call
        if call and frames[-1]["seconds"]:
            frames[-1]["seconds"] = _READ_SECONDS
        return frames

    def _result(self, new: Sequence[events.Event], view: View) -> Json | None:
        if score := next(filter(_is_show_score, new), None):
            assert isinstance(score, events.Score)
            return self._pegged(score, new, view)
        if view.ask == "over" or (isinstance(new[0], events.Play) and not view.pile):
            status = "The count starts again from 0" if view.ask == "play" else "The play is over"
            hand = [] if view.showing else _hand(view)
            frame = self._picture(view) | {"hand": hand, "status": status}
            return frame | {"seconds": _READ_SECONDS, "tip": self._tip("play", view)}
        return None

    def _pegged(self, score: events.Score, new: Sequence[events.Event], view: View) -> Json:
        assert self._top.starter
        first = new[0]
        showing = Showing(score.seat, score.cards, self._top.starter, score.source == "crib")
        show = self._show(showing, is_counted=True)
        frame = self._picture(view, show) | {"tip": self._tip("show", view)}
        if not isinstance(first, events.Claim):
            show["counts"] = False
            status = f"{self._names.does(score.seat, 'peg')} {score.points}"
            return frame | {"status": status, "seconds": _PEG_SECONDS}
        frame["status"] = self._verdict(first, new)
        if first.claimed != first.actual:
            return frame | {"choice": _CONTINUE}
        return frame | {"seconds": _READ_SECONDS + _PART_SECONDS * len(show["parts"])}

    def _verdict(self, claim: events.Claim, new: Sequence[events.Event]) -> str:
        claimed = f"{self._names.does(claim.seat, 'count')} {claim.claimed}"
        if claim.claimed == claim.actual:
            return f"{claimed}, which is right"
        words = f"{claimed}, but it is {claim.actual}"
        for event in new:
            if isinstance(event, events.Score) and event.source == "muggins":
                return f"{words}. {self._names.does(event.seat, 'take')} {event.points}."
        return words

    def _position(self, update: Update) -> Json:
        view, question = update.view, questions.in_game(update.view, update.terms)
        show = self._show(view.showing, is_counted=not question.awaited) if view.showing else None
        frame = self._picture(view, show, view.waiting)
        stage = update.terms.counting if question.kind == "claim" else view.ask
        frame |= {"hand": _hand(view), "tip": self._tip(stage, view)}
        if question.kind == "another":
            return frame | self._end()
        if update.answered or (question.is_move and update.replayed):
            return frame
        seconds = (
            0 if question.is_move and not question.is_forced else question_words.SECONDS[view.ask]
        )
        if show:
            seconds = _READ_SECONDS + _PART_SECONDS * len(show["parts"]) if show["counts"] else 0
        return frame | {"seconds": seconds} | self._asking(question, view)

    def _picture(self, view: View, show: Json | None = None, to_move: Sequence[int] = ()) -> Json:
        names, top, lanes = self._names, self._top, self._scene.narrator.lanes()
        seats = [
            {
                "name": names[seat],
                "partner": seat != view.seat and seat in names.side(view.seat),
                "score": view.scores[seat],
                "lane": names.sides.index(names.side(seat)),
                "held": 0 if show else top.held[seat],
                "crib": top.in_crib if seat == top.dealer else None,
                "moves": seat in to_move,
                "go": seat in top.said_go and not show,
                "played": [] if show else self._played(seat),
            }
            for seat in range(names.players)
        ]
        return {
            "you": view.seat,
            "seats": seats,
            "board": board(view.target, [(lane.front, lane.rear) for lane in lanes]),
            "count": top.count if top.starter and not show else None,
            "starter": top.starter and face(top.starter),
            "show": show,
            "end": None,
            "hand": [],
            "status": "",
            "choice": None,
            "forced": None,
            "seconds": 0,
        }

    def _played(self, seat: int) -> list[Json]:
        return [
            face(play.card) | {"turned": number < self._top.turned}
            for number, play in enumerate(self._top.plays)
            if play.seat == seat
        ]

    def _show(self, showing: Showing, is_counted: bool) -> Json:
        """Until it is claimed, nothing of its count is sent."""
        parts = showing.parts if is_counted else ()
        owner = self._names.whose(showing.seat, opening=True)
        return {
            "title": f"{owner} {'crib' if showing.crib else 'hand'}",
            "cards": [face(card) for card in in_order(showing.cards)],
            "starter": face(showing.starter),
            "parts": [
                {"cards": part.cards, "calls": aloud.in_the_show(parts[:so_far])}
                for so_far, part in enumerate(parts, 1)
            ],
            "total": text.plural(total(parts), "point") if is_counted else "",
            "counts": is_counted,
        }

    def _asking(self, question: Question, view: View) -> Json:
        """The line that says what is wanted, and any choice that goes with it."""
        names, size = self._names, discard_size(view.players)
        if question.kind == "discard":
            status = f"Pick {text.plural(size, 'card')} for {question_words.crib(view, names)}"
            return {
                "status": status,
                "choice": {"kind": "cards", "label": "To the crib", "most": size},
            }
        if question.is_forced:
            card = in_order(view.playable)[0]
            return {"status": f"No choice: your {Transcript().cards([card])} plays", "forced": card}
        if question.kind == "play":
            status = "Your turn: tap a card to play it" if view.pile else "Your lead: tap any card"
            return {"status": status, "choice": {"kind": "card", "label": ""}}
        if not (showing := view.showing):
            others = [names.whom(seat) for seat in view.waiting]
            return {"status": f"Waiting for {text.listed(others)} to {view.ask}"}
        cards = f"{names.whose(showing.seat)} {'crib' if showing.crib else 'hand'}"
        if question.kind == "claim":
            choice = {"kind": "number", "label": "Claim", "most": MAX_SHOW}
            return {"status": f"Count {cards}. {question_words.CLAIM}", "choice": choice}
        if question.awaited:
            return {"status": question_words.waiting(question, names)}
        choice_or_none = _CONTINUE if question.kind == "confirm" else None
        return {"status": f"Counting {cards}", "choice": choice_or_none}

    def _end(self) -> Json:
        scene, terms = self._scene, self._scene.seats[0].terms
        end, goes_on = scene.events()[-1], scene.match_goes_on()
        assert isinstance(end, events.End)
        lines = [scene.names.standing(end.scores)]
        if end.skunk:
            lines.append(narration.skunk(end, terms.target))
        if terms.match:
            lines.append(scene.match_standing(terms.match.after(end)))
        return {
            "end": {"title": narration.result(end, scene.names), "lines": lines},
            "hand": [],
            "status": question_words.another(goes_on),
            "choice": {"kind": "again", "label": "Next game" if goes_on else "Play again"},
        }

    def _call(self, new: Sequence[events.Event]) -> str:
        """What one move pegs before the show, which always goes to one seat."""
        scored = [event for event in new if isinstance(event, events.Score | events.Stinkhole)]
        if not scored or any(map(_is_show_score, scored)):
            return ""
        items = [item for event in scored for item in self._items(event)]
        points = sum(event.points for event in scored if isinstance(event, events.Score))
        in_all = f" makes {aloud.number(points)}" if len(items) > 1 else ""
        return f"{self._names[scored[0].seat]}: {' plus '.join(items)}{in_all}"

    def _items(self, event: events.Score | events.Stinkhole) -> list[str]:
        if isinstance(event, events.Stinkhole):
            return ["no point from the stinkhole"]
        if event.source == "go":
            return ["one for the go" if any(self._top.held) else "one for the last card"]
        if event.source == "heels":
            return ["two for his heels"]
        return [aloud.in_the_play(part) for part in event.parts]

    def _tip(self, stage: str, view: View) -> Json | None:
        if self._top.deal != self._first_deal:
            return None
        return tips.for_stage(stage, self._top, self._names, view)


def board(target: int, pegs: Sequence[tuple[int, int]]) -> Json:
    lanes = [{"front": front, "rear": rear} for front, rear in pegs]
    return {"target": target, "skunk": SKUNK_LINES[target][0], "lanes": lanes}


def _is_show_score(event: events.Event) -> bool:
    return isinstance(event, events.Score) and event.source in ("hand", "crib")


def _is_one_move(new: Sequence[events.Event]) -> bool:
    choices = sum(isinstance(event, events.Discard | events.Play) for event in new)
    return choices + sum(map(_is_show_score, new)) == 1


def _hand(view: View) -> list[Json | None]:
    """A played card leaves its gap, so that the others do not move under a finger."""
    if view.showing:
        is_still_to_show = view.place > view.place_of(view.showing.seat)
        return [face(card) for card in in_order(view.kept)] if is_still_to_show else []
    slots: list[Json | None] = []
    for card in in_order(view.kept):
        if card not in view.hand:
            slots.append(None)
        elif view.seat not in view.waiting or fits(card, view.pile):
            slots.append(face(card))
        else:
            slots.append(face(card) | {"refusal": "That card would take the count over 31"})
    return slots
