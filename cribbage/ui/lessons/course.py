"""The lessons of `cribbage learn`, in course.txt. The rules and the expert work out each answer.

After `# a title` comes a paragraph, and then exercises: `? KIND CARDS`.
"""

from pathlib import Path
from typing import NamedTuple

from cribbage.coach import grading
from cribbage.coach.drills import Puzzle
from cribbage.errors import Unreadable
from cribbage.rules.cards import Cards, count_of
from cribbage.rules.notation import read_cards
from cribbage.rules.scoring import Part, pile_parts, rank_parts, show_parts, total
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import View
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.lessons import quiz, topics
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import board, counting


class Lesson(NamedTuple):
    title: str
    words: str
    exercises: list[str]


def lessons() -> list[Lesson]:
    blocks = Path(__file__).with_name("course.txt").read_text("utf-8").strip().split("\n\n")
    return [Lesson(title[2:], words, rest) for title, words, *rest in map(str.splitlines, blocks)]


def give(prompter: Prompter, lesson: Lesson) -> bool:
    """Say whether the player stayed to the end, as each kind of exercise does."""
    topics.show_line(prompter.screen, lesson.words)
    return all(_set(prompter, exercise) for exercise in lesson.exercises)


def _set(prompter: Prompter, exercise: str) -> bool:
    prompter.screen.gap()
    _, kind, given = exercise.split(" ", 2)
    if kind == "board":
        return _read_the_board(prompter, *map(int, given.split()))
    if kind == "play":
        return _find_the_points(prompter, *map(read_cards, given.split("/")))
    if kind.endswith("crib"):
        view = View("discard", 0, int(kind == "their-crib"), (0, 0), TARGETS[0], read_cards(given))
        return quiz.choose(prompter, Puzzle(view, grading.rate(view))) is not NoAnswer.LEFT
    return _count(prompter, kind, read_cards(given))


def _number(line: str) -> int:
    words = line.removesuffix(".").split()
    if not (words and words[0].isdecimal()):
        raise Unreadable("Type a number, or q to stop for now.")
    return int(words[0])


def _ask_number(prompter: Prompter, question: str, right: int) -> bool:
    """A wrong answer gets a second try."""
    for after_a_miss in ("Not quite. Try once more.", f"It is {right}."):
        answer = prompter.ask(question, _number)
        if isinstance(answer, NoAnswer):
            return False
        prompter.screen.say("Right." if answer == right else after_a_miss)
        if answer == right:
            break
    return True


def _count(prompter: Prompter, kind: str, cards: Cards) -> bool:
    screen, (*before, last) = prompter.screen, cards
    parts: tuple[Part, ...] = ()
    if kind == "sum":
        screen.say(f"The cards are {screen.cards(cards)}.")
        return _ask_number(prompter, "What do they add up to?", count_of(cards))
    if kind == "hand":
        screen.say(f"Your hand: {counting.with_starter(screen, before, last)}")
        parts, question = show_parts(before, last), "How many points in all?"
    elif kind == "pile":
        screen.say(f"After {screen.cards(before)}, you play {screen.cards([last])}.")
        parts, question = pile_parts(cards), "How many points does it peg?"
    else:
        screen.say(f"The cards are {screen.cards(cards)}.")
        parts = tuple(part for part in rank_parts(cards) if part.kind == kind)
        question = f"How many points in {kind}s?"
    if stayed := _ask_number(prompter, question, total(parts)):
        counting.show_count(screen, parts)
    return stayed


def _find_the_points(prompter: Prompter, pile: Cards, held: Cards) -> bool:
    screen = prompter.screen
    view = View("play", 0, 0, (0, 0), TARGETS[0], held, pile=pile)
    best = max(view.playable, key=lambda card: total(pile_parts((*pile, card))))
    screen.say(f"So far: {screen.cards(pile)}. Find the card that pegs, and type its number.")
    chosen = CardChooser(prompter, quiz.names_for(view), view).ask()
    if isinstance(chosen, NoAnswer):
        return False
    calls = text.listed([counting.call(part) for part in pile_parts((*pile, best))])
    screen.say(
        f"{'Right.' if chosen == (best,) else 'Not quite.'} {screen.cards([best])} pegs {calls}."
    )
    return True


def _read_the_board(prompter: Prompter, rear: int, front: int) -> bool:
    if prompter.screen.draws:
        board.draw(prompter.screen, [board.Lane("You", front, rear)], TARGETS[1])
        if not _ask_number(prompter, "What is your score?", front):
            return False
    else:
        prompter.screen.say(f"Your pegs are in holes {rear} and {front}.")
    return _ask_number(prompter, "What did you last peg?", front - rear)
