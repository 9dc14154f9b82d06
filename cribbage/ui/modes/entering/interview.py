"""Asks one question after another, saves each answer, and ends by offering the review."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.notation.reader import game_reader
from cribbage.store import files
from cribbage.ui.asking import answers
from cribbage.ui.modes.entering import answer_lines, wording
from cribbage.ui.modes.entering.draft import Draft, Question
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.terminal import keyboard, text
from cribbage.ui.terminal.display import GLUE
from cribbage.ui.terminal.keyboard import NoAnswer, Preview
from cribbage.user_text import checked_text

_ROOM_TO_TYPE = 20
"""If a question leaves less of its line than this, the answer is typed on the next."""
_BACK = ("back", "b", "undo", "oops")
_DONE = ("done", "end", "finish", "finished", "stop", "review")
_QUIT = ("quit", "q", "exit", "leave", "save")
_IN_MID_DEAL = (Question.DEALER, Question.DISCARD, Question.STARTER)
_MAY_BE_A_QUEEN = (Question.STARTER, Question.PLAY, Question.DISCARD)


class _Leaving(Exception):
    """The player has gone. Every answer is saved already."""


class Interview:
    """One sitting of `cribbage enter`, which adds to the written game in one file."""

    def __init__(self, path: Path, read_file: Callable[[], str], save: Path | None) -> None:
        """Open the file, or raise an error if it holds anything but a written game.

        `read_file` returns its text, or nothing if there is no such file yet.
        """
        self._path = path
        self._read_file = read_file
        self._save = save
        self._draft = Draft(read_file())
        if self._draft.game.passed_over and not self._draft.deals:
            raise Unreadable("That file holds no game. Give the name of a new one.")
        self._prompter = new_prompter(None, *_BACK[:1], *_DONE[:1])
        self._screen = self._prompter.screen
        self._headed_deal = 0
        """The number of the deal whose heading was shown last."""

    def run(self) -> None:
        """Ask until the game is over or the player stops, and then make the offers."""
        self._open()
        try:
            while not self._wants_to_finish():
                pass
            self._offer_review_and_keeping()
        except _Leaving:
            self._say_how_to_go_on()

    def _open(self) -> None:
        """Say what can be typed and, in a file that has been begun, where it stands."""
        self._screen.say(
            "Type ? for anything that you don't know, back to take an answer back, "
            "done when that is all, or help."
        )
        if self._draft.open_deal and not self._draft.open_deal.written.is_blank:
            self._show_heading()
            self._show_own_cards()
            self._tell(self._draft.open_deal.number, already_told=[])

    # One question.

    def _wants_to_finish(self) -> bool:
        """Ask one question and act on the answer. Return whether there is no more to enter."""
        question = self._draft.next_question()
        if question is Question.NOTHING:
            self._screen.gap()
            self._screen.say(wording.result(self._draft))
            answer = self._read("Is that how it ended? If not, type back or the scores [Y]")
            is_agreed = answer.lower() in ("", "y", "yes", "yeah", "yep", "ok")
            if re.match(r"\d", answer):
                answer = f"score {answer}"
        else:
            if question is Question.HAND and self._headed_deal != self._draft.deal_number:
                self._show_heading()
            preview = self._preview if question is Question.PLAY else None
            answer = self._read(wording.question(self._draft, question), preview)
            is_agreed = False
        if is_agreed or answer.lower() in _DONE:
            return True
        try:
            self._act_on(question, answer)
        except (Illegal, Unreadable) as refusal:
            self._screen.say(_without_line_number(refusal))
        return False

    def _read(self, question: str, preview: Preview | None = None) -> str:
        """Ask a question, and return the line that is typed, with single spaces."""
        lines = text.fold(question, self._screen.width - len(" > "))
        if self._screen.is_terminal and text.width(lines[-1]) > self._screen.width - _ROOM_TO_TYPE:
            lines.append("")
        lines[-1] = f"{lines[-1]} > ".lstrip()
        prompt = "\n".join(lines).replace(GLUE, " ")
        while True:
            line = self._prompter.keys.read(prompt, preview, stop=None, pinned=lambda _line: [])
            self._screen.prompted()
            if isinstance(line, NoAnswer):
                raise _Leaving
            try:
                return checked_text(line.replace("\t", " "), "An answer", keyboard.LINE_LIMIT)
            except Unreadable as refusal:
                self._screen.say(str(refusal))

    def _act_on(self, question: Question, answer: str) -> None:
        """Carry out a command, or save an answer. Raise an error if it is neither."""
        word = answer.lower()
        correction = re.fullmatch(r"scores?:? (.*\d.*)", answer, re.IGNORECASE)
        may_be_queen = question in _MAY_BE_A_QUEEN and (
            question is not Question.DISCARD or len(self._draft.game.names) > 2
        )
        if answer == "q" and may_be_queen:
            raise Unreadable("Type Q or queen for the card, or quit to leave.")
        if word in _QUIT and not (word == "q" and may_be_queen):
            raise _Leaving
        if word in _BACK:
            self._take_back()
        elif word in ("help", "h"):
            self._help()
        elif correction and question not in (Question.NAMES, Question.FIRST_SCORES):
            if question in _IN_MID_DEAL or not self._draft.has_cards:
                raise Illegal("Scores are put right between deals. Type back to get there.")
            self._add(answer_lines.scores_line(self._draft, correction[1]), Question.SCORES)
        elif question is Question.NOTHING:
            raise Unreadable("Press Enter if so. If not, type back, or scores such as 121-118.")
        else:
            self._add(answer_lines.line_for(self._draft, question, answer), question)

    def _help(self) -> None:
        self._screen.say(wording.HELP)
        for command, purpose in wording.COMMANDS.items():
            self._screen.say(purpose, first=f"  {command:13}")

    # Changing the file.

    def _with_line(self, line: str, question: Question) -> Draft:
        """Return the draft with an answer's line, or raise an error unless all of that is read."""
        old = self._draft
        new = old.with_line(line)
        if len(new.game.passed_over) > len(old.game.passed_over):
            raise Unreadable(f'"{new.game.passed_over[-1].words}" is not understood here.')
        if new.game.deals == old.game.deals and question is not Question.NAMES:
            is_go = question is Question.PLAY and re.search(r"\bgo\b", line, re.IGNORECASE)
            raise Unreadable(
                "That is known already." if is_go else "That adds nothing to the deal."
            )
        if len(new.game.assumptions) > len(old.game.assumptions):
            raise Unreadable("Give both scores, as in 45-52.")
        return new

    def _add(self, line: str, question: Question) -> None:
        """Save an answer's line, and show what follows from it."""
        old = self._draft
        new = self._with_line(line, question)
        if not self._write(new):
            return
        if question in (Question.SCORES, Question.FIRST_SCORES):
            self._headed_deal = 0
            if "scores" in new.game.deals[-1].forgotten:
                self._screen.say("Without its scores, a deal cannot be graded. A guess would do.")
        elif old.open_deal and question is not Question.HAND:
            told = wording.story(self._screen, old.game, old.open_deal)
            self._tell(old.open_deal.number, told)

    def _take_back(self) -> None:
        line = self._draft.last_line
        if line is None:
            raise Illegal("There is no answer here to take back.")
        if self._write(self._draft.without_last_line()):
            self._screen.say(f"Taken back: {text.printable(line)}")
            self._headed_deal = (
                0 if self._draft.next_question() is Question.HAND else self._headed_deal
            )

    def _write(self, new: Draft) -> bool:
        """Put a draft in the file, and return True, unless something else has changed the file."""
        on_disk = self._read_file()
        if on_disk != self._draft.text:
            try:
                self._draft = Draft(on_disk)
            except (Illegal, Unreadable) as error:
                raise CribbageError("The file has been changed meanwhile.", *error.args) from None
            self._screen.say("The file has been changed meanwhile, so this carries on from there.")
            self._headed_deal = 0
            return False
        try:
            files.write(self._path.resolve(), new.text, is_locked=False)
        except OSError as error:
            raise CribbageError(f"This cannot be written: {error.strerror}.", self._path) from None
        self._draft = new
        return True

    # Showing the deal.

    def _show_heading(self) -> None:
        words, scores = wording.heading(self._draft)
        self._screen.gap()
        self._screen.say(words, right=scores)
        self._headed_deal = self._draft.deal_number

    def _show_own_cards(self) -> None:
        """Remind the player of their cards in a deal that an earlier sitting began."""
        deal = self._draft.deals[-1].written
        hand = deal.hands[self._draft.game.seat]
        cards = self._screen.cards
        sentences = []
        if held := hand.kept + hand.undecided:
            sentences.append(f"You {'were dealt' if hand.undecided else 'kept'} {cards(held)}.")
        if hand.thrown:
            sentences.append(f"You threw {cards(hand.thrown)}.")
        if deal.starter:
            sentences.append(f"The starter is {cards([deal.starter])}.")
        if sentences:
            self._screen.say(" ".join(sentences))

    def _tell(self, deal_number: int, already_told: list[str]) -> None:
        """Show the lines of a deal's story from the first that has not been shown."""
        lines = wording.story(self._screen, self._draft.game, self._draft.deals[deal_number - 1])
        same = 0
        while same < min(len(lines), len(already_told)) and lines[same] == already_told[same]:
            same += 1
        for line in lines[same:]:
            self._screen.say(f"{line}.", first="  ", rest="    ")

    def _preview(self, typed: str) -> str:
        """Return what to show beside a play as it is typed: the count, or why it cannot be."""
        # Until a space follows it, the last word may be only half typed.
        finished_words, _, last_word = typed.rpartition(" ")
        for words in (typed, finished_words):
            try:
                return self._call_after(words)
            except (Illegal, Unreadable) as refusal:
                if not last_word:
                    return f"  {_without_line_number(refusal)}"
        return ""

    def _call_after(self, cards: str) -> str:
        """Return the count and any points, in brackets, if these were the next cards played."""
        if not cards.strip():
            return ""
        draft = self._draft.with_line(f"Play: {cards}")
        calls = wording.calls_of(draft.deals[self._draft.deal_number - 1])
        return f"  [{calls[-1]}]" if calls else ""

    # The end.

    def _offer_review_and_keeping(self) -> None:
        """Offer the review, and then to keep the game."""
        from cribbage.ui.modes import reviewing  # It loads numpy.

        if not self._draft.has_cards:
            raise _Leaving
        written = self._draft.text
        game = game_reader.read(written)
        if self._confirm("Review the game now?"):
            self._screen.gap()
            reviewing.show_review(
                reviewing.review_written(game), None, False, file=self._for_shell()
            )
            self._screen.gap()
        if self._confirm("Keep it, for your rating and your practice?"):
            self._screen.say(reviewing.keep(written, None, game, self._save))
        else:
            self._say_how_to_go_on()

    def _confirm(self, question: str) -> bool:
        """Ask for a yes or a no. Enter alone means yes."""
        answer = self._prompter.ask(
            f"{question} [Y/n]", partial(answers.read_yes_or_no, default=True)
        )
        if isinstance(answer, NoAnswer):
            raise _Leaving
        return answer

    def _for_shell(self) -> str:
        return text.for_shell(self._path)

    def _say_how_to_go_on(self) -> None:
        """Say that the answers are saved, and give the commands that go on from here."""
        if not self._draft.text.strip():
            return
        self._screen.gap()
        self._screen.say("Every answer is saved.")
        if self._draft.next_question() is not Question.NOTHING:
            self._screen.say("To carry on:")
            self._screen.line(f"  cribbage enter {self._for_shell()}")
        if self._draft.has_cards:
            self._screen.say("To review it and keep it:")
            self._screen.line(f"  cribbage review {self._for_shell()} --keep")


def _without_line_number(refusal: CribbageError) -> str:
    """Return the first cause of a refusal, less its advice on how to write a file."""
    cause = re.sub(r"^Line \d+: ", "", str(refusal.args[0]))
    return text.printable(re.split(r" (?:If this is another deal|Leave it out, or)", cause)[0])
