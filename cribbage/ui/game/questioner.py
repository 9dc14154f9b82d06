"""Puts a game's questions to the person at the keyboard, wherever the game's host is."""

from collections.abc import Callable
from functools import partial

from cribbage.errors import Illegal
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.moves import Offer
from cribbage.rules.view import View
from cribbage.table.questions import NO_HINTS, Question
from cribbage.ui.asking import answers
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.game import commands
from cribbage.ui.terminal.keyboard import Check, NoAnswer
from cribbage.ui.words import hand, question_words, situation
from cribbage.ui.words.scene import Scene


class Questioner:
    def __init__(
        self,
        scene: Scene,
        prompter: Prompter,
        has_tutor: bool = False,
        note_help: Callable[[View, Cards], None] = lambda _view, _first: None,
    ) -> None:
        self._note_help = note_help
        self._scene, self._prompter, self._has_tutor = scene, prompter, has_tutor
        self._screen, self._is_shared = scene.screen, len(scene.seats) > 1
        self._question = Question("wait")
        self._chooser: CardChooser | None = None
        self._helped = self._has_warned = False
        self._first: Cards = ()
        self._said: list[str] = []
        """What a screen reader was last told of the situation."""

    @property
    def commands(self) -> list[Command]:
        return commands.for_game(self._scene, self._hint, self._why, self._repeat_hand)

    @property
    def answers_itself(self) -> bool:
        """After a pause. A pipe is still asked for a forced card, as scripts expect."""
        question = self._question
        return question.kind == "pause" or (question.is_forced and self._screen.is_terminal)

    def forced_card(self) -> Offer:
        assert self._question.view
        card = self._scene.narrator.forced = in_order(self._question.view.playable)[0]
        return Offer((card,))

    def open(self, question: Question) -> None:
        """Draw what a new question is about."""
        self._question, self._chooser, self._helped = question, None, False
        self._first = ()
        if question.view and question.view.showing:
            self._lay_out()
        elif question.view and question.is_move and not self.answers_itself:
            self._chooser = self._new_chooser(question.view)

    def ask(self, stop: Check | None = None) -> Offer | NoAnswer:
        """For a move, or to confirm a count. After an interruption, it can be called again."""
        ask, view = partial(self._prompter.ask, stop=stop), self._question.view
        assert view
        if not view.showing:
            cards = self._cards(view, stop)
            if isinstance(cards, NoAnswer):
                return cards
            return Offer(cards, helped=self._helped, first=self._first)
        if self._question.kind == "claim":
            claim = ask(question_words.CLAIM, answers.claim, self._lay_out)
            return claim if isinstance(claim, NoAnswer) else Offer(claim=claim)
        words, points = question_words.confirm(view.showing)
        go_on = partial(answers.go_on, also=("add", str(points)))
        return ask(f"{words} [Enter]", go_on, self._lay_out) or Offer()

    def _lay_out(self) -> None:
        view = self._question.view
        assert view and view.showing
        self._scene.narrator.lay_out(view.showing, counted=not self._question.awaited)

    def _new_chooser(self, view: View) -> CardChooser:
        screen, names = self._screen, self._scene.names
        is_pinned = screen.is_terminal and screen.draws

        def draw_hand() -> None:
            if is_pinned:
                screen.gap()
                situation.draw(screen, names, view)
            if self._is_shared:
                screen.say(f"{names.whose(view.seat, opening=True)} cards:")
            hand.draw(screen, view)

        if screen.is_terminal and screen.is_spoken and view.starter:
            said, self._said = self._said, situation.sentences(screen, names, view)
            if changed := [fact for fact in self._said if fact not in said]:
                screen.say(" ".join(changed))
        return CardChooser(self._prompter, names, view, draw_hand, is_pinned)

    def _cards(self, view: View, stop: Check | None) -> Cards | NoAnswer:
        """A choice that is made again after a warning stands."""
        reminder = " (h hint, ? help)" if "hint" in self._question.commands else " (? help)"
        warned: set[Cards] = set()
        while True:
            assert self._chooser
            cards = self._chooser.ask(reminder, stop)
            if isinstance(cards, NoAnswer) or not self._has_tutor or cards in warned:
                return cards
            from cribbage.ui.game import tutor  # Like a hint, it is not loaded at start-up.

            if not (graded := tutor.costly(view, cards)):
                return cards
            self._note_help(view, cards)
            if not self._helped:
                self._first = cards
            self._helped = True
            warned.add(cards)
            goes_ahead = tutor.warn(
                self._prompter, graded, self._chooser.pinned, not self._has_warned
            )
            self._has_warned = True
            if isinstance(goes_ahead, NoAnswer):
                return goes_ahead
            if goes_ahead:
                return cards
            self._chooser = self._new_chooser(view)

    def _hint(self) -> None:
        view = self._take_help()
        from cribbage.ui.reports import advice

        advice.hint(self._screen, view)

    def _why(self) -> None:
        view = self._take_help()
        from cribbage.ui.reports import advice

        advice.working(self._screen, view)

    def _take_help(self) -> View | None:
        """The view to advise on, if a move is asked for."""
        if not self._scene.seats[0].terms.hints:
            raise Illegal(NO_HINTS)
        view = self._question.view if self._question.is_move else None
        if view and not view.showing:
            self._note_help(view, ())
        self._helped = True
        return view

    def _repeat_hand(self) -> None:
        """Where the screen draws, an open choice draws its hand again by itself."""
        question = self._question
        view = None if self._is_shared else self._scene.seats[0].view()
        if self._chooser:
            view = question.view
        if not (view and view.hand):
            self._screen.say("There is no hand to show just now.")
        elif self._chooser and self._screen.draws:
            self._screen.gap()
        else:
            hand.draw(self._screen, view)
