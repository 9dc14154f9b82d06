"""Puts a game's questions to the person at the keyboard, wherever the game's host is."""

from collections.abc import Callable
from functools import partial

from cribbage.errors import Illegal
from cribbage.rules.cards import Cards, in_order
from cribbage.rules.moves import Offer
from cribbage.rules.scoring import total
from cribbage.rules.view import Showing, View
from cribbage.table.questions import NO_HINTS, Question
from cribbage.ui.asking import answers
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.playing import commands
from cribbage.ui.playing.tabletop import Tabletop
from cribbage.ui.terminal.keyboard import Check, NoAnswer
from cribbage.ui.words import hand, question_words, situation
from cribbage.ui.words.scene import Scene

_MOST_ROWS_OF_A_PROMPT = 2
_ROWS_TO_TELL_A_PLAY = 8
"""This is room for a card, the goes and the points that follow it, a new count, and a prompt."""


class Questioner:
    """Turns each `Question` of a game into prompts, and the answers into an `Offer`.

    `open` draws what a question is about, and `ask` gets its answer. They are apart because, at a
    private table, news may interrupt the asking, which then starts again.

    It also gives hints and the tutor's warnings, and marks the move that follows one as helped.
    The coach is imported only when one is wanted, since it is slow to load.
    """

    def __init__(
        self,
        scene: Scene,
        prompter: Prompter,
        has_tutor: bool = False,
        note_help: Callable[[View, Cards], None] = lambda _view, _first: None,
    ) -> None:
        """Get ready for a game's first question.

        `note_help` is called just before a hint or a warning, with any choice that drew it, so that
        the help can be saved even if the player then leaves.
        """
        self._scene = scene
        self._prompter = prompter
        self._screen = prompter.screen
        self.tabletop = Tabletop(scene, self._screen)
        self._has_tutor = has_tutor
        self._note_help = note_help
        self._is_shared_keyboard = len(scene.seats) > 1
        self._facts_spoken: list[str] = []
        """What a screen reader was last told of the situation."""
        # The rest are of the question that is open.
        self._question = Question("wait")
        self._chooser: CardChooser | None = None
        self._was_helped = False
        self._first_choice: Cards = ()

    @property
    def commands(self) -> list[Command]:
        return commands.for_game(self._scene, self._hint, self._why, self._repeat_hand)

    @property
    def answers_itself(self) -> bool:
        """Say whether the open question needs only a pause, and no prompt.

        On a terminal, a forced card plays itself. A pipe is still asked for it, as scripts expect.
        """
        question = self._question
        return question.kind == "pause" or (question.is_forced and self._screen.is_terminal)

    def forced_card(self) -> Offer:
        """Return the play of the only rank that fits, and have it told as forced."""
        assert self._question.view
        card = in_order(self._question.view.playable)[0]
        self._scene.narrator.forced = card
        return Offer(cards=(card,))

    def would_hide_unread_text(self, question: Question) -> bool:
        """Say whether going on to this question could scroll away cards that were just played.

        A player who has the hands counted without waiting is not held up in the show.
        """
        screen = self._screen
        view = question.view
        if not (view and screen.is_terminal and screen.draws):
            return False
        if view.ask == "play" and (question.kind == "pause" or question.is_forced):
            return screen.free_rows() < _ROWS_TO_TELL_A_PLAY
        if not view.showing or question.kind == "pause":
            return False
        lay_out = partial(self._scene.narrator.lay_out, view.showing, counted=not question.awaited)
        return screen.free_rows() < len(screen.captured(lay_out)) + _MOST_ROWS_OF_A_PROMPT

    def open(self, question: Question) -> None:
        """Move on to a new question, and draw what it is about: a show, or the player's hand."""
        self._question = question
        self._chooser = None
        self._was_helped = False
        self._first_choice = ()
        if question.view and question.view.showing:
            self._lay_out()
        elif question.view and question.is_move and not self.answers_itself:
            self._chooser = self._new_chooser(question.view)

    def ask(self, stop: Check | None = None) -> Offer | NoAnswer:
        """Get the answer to the open question. If `stop` interrupts it, it can be called again."""
        view = self._question.view
        assert view
        if not view.showing:
            return self._ask_for_cards(view, stop)
        if self._question.kind == "claim":
            return self._ask_for_claim(stop)
        return self._ask_to_confirm(view.showing, stop)

    def _ask_for_claim(self, stop: Check | None) -> Offer | NoAnswer:
        claim = self._prompter.ask(
            question_words.CLAIM, answers.read_claim, redraw=self._lay_out, stop=stop
        )
        return claim if isinstance(claim, NoAnswer) else Offer(claim=claim)

    def _ask_to_confirm(self, showing: Showing, stop: Check | None) -> Offer | NoAnswer:
        """Wait for the player to have read a count. Typing "add", or the points, does as Enter."""
        points = total(showing.parts)
        # A pipe is not told whose score it is, because scripts match its prompts word for word.
        whose = self._scene.names.whose(showing.seat) if self._screen.is_terminal else "the"
        question = f"{question_words.confirm(points, whose)} [Enter]"
        read = partial(answers.read_enter, also=("add", str(points)))
        no_answer = self._prompter.ask(question, read, redraw=self._lay_out, stop=stop)
        return no_answer or Offer()  # An empty offer only lets the host peg the hand.

    def _lay_out(self) -> None:
        """Show the hand or crib that is up, with its count unless a person has yet to claim it."""
        view = self._question.view
        assert view and view.showing
        self._scene.narrator.lay_out(view.showing, counted=not self._question.awaited)

    def _new_chooser(self, view: View) -> CardChooser:
        """Return a chooser for this view, with the hand drawn in the way that suits the screen."""
        screen = self._screen
        names = self._scene.names
        title = f"{names.whose(view.seat, opening=True)} cards:" if self._is_shared_keyboard else ""
        if screen.is_terminal and screen.is_spoken and view.starter:
            self._speak_what_has_changed(view)
        return CardChooser(self._prompter, names, view, title=title)

    def _speak_what_has_changed(self, view: View) -> None:
        """Tell a screen reader those facts of the situation that it did not hear last time."""
        facts = situation.sentences(self._screen, self._scene.names, view)
        new_facts = [fact for fact in facts if fact not in self._facts_spoken]
        self._facts_spoken = facts
        if new_facts:
            self._screen.say(" ".join(new_facts))

    def _ask_for_cards(self, view: View, stop: Check | None) -> Offer | NoAnswer:
        """Ask for a discard or a play, and ask again whenever the tutor changes the player's mind.

        The tutor warns of a choice only once, so one that is made again stands.
        """
        reminder = " (h hint, ? help)" if "hint" in self._question.commands else " (? help)"
        chosen_before: set[Cards] = set()
        while True:
            assert self._chooser
            cards = self._chooser.ask(reminder, stop)
            if isinstance(cards, NoAnswer):
                return cards
            stands: bool | NoAnswer = True
            if self._has_tutor and cards not in chosen_before:
                stands = self._passes_the_tutor(view, cards)
            if isinstance(stands, NoAnswer):
                return stands
            if stands:
                return Offer(cards, helped=self._was_helped, first=self._first_choice)
            chosen_before.add(cards)
            self._chooser = self._new_chooser(view)

    def _passes_the_tutor(self, view: View, cards: Cards) -> bool | NoAnswer:
        """Say whether a choice stands: it is not costly, or the player keeps it when warned."""
        from cribbage.ui.playing import tutor

        graded = tutor.grade_if_costly(view, cards)
        if not graded:
            return True
        self._note_help(view, cards)
        if not self._was_helped:  # Only a choice that was made alone shows the player's skill.
            self._first_choice = cards
        self._was_helped = True
        assert self._chooser
        return tutor.warn(self._prompter, graded, self._chooser.pinned)

    def _hint(self) -> None:
        view = self._start_helping()
        from cribbage.ui.reports import advice

        advice.hint(self._screen, view, self._prompter.numbers.are_ranks)

    def _why(self) -> None:
        view = self._start_helping()
        from cribbage.ui.reports import advice

        advice.working(self._screen, view)

    def _start_helping(self) -> View | None:
        """Mark the open move as helped, and return the view to advise on, if a move is open.

        It raises Illegal at a table that does not allow hints.
        """
        if not self._scene.seats[0].terms.hints:
            raise Illegal(NO_HINTS)
        view = self._question.view if self._question.is_move else None
        if view and not view.showing:
            self._note_help(view, ())
        self._was_helped = True
        return view

    def _repeat_hand(self) -> None:
        """Show the player's cards again, if there are any that this screen may show."""
        if self._chooser:
            view = self._question.view
        elif self._is_shared_keyboard:
            view = None  # Between moves, anyone may be looking.
        else:
            view = self._scene.seats[0].view()
        if not (view and view.hand):
            self._screen.say("There is no hand to show just now.")
        elif self._chooser and self._screen.draws:
            self._screen.gap()  # Any output makes the open prompt draw its hand again.
        else:
            hand.draw(self._screen, view, self._prompter.numbers.are_ranks)
