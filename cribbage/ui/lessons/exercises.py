"""The exercises of the lessons. The rules and the expert work out the answer wherever they can.

sum, fifteen, pair, run, pile CARDS     hand, crib CARDS STARTER     board REAR FRONT
play PILE / HELD                        ask QUESTION = yes, no or a number = WHY
discard SCORES / DEALT = LESSON'S       peg SCORES / KEPT / THROWN STARTER / PLAYED = LESSON'S

The lesson's own choice is there so that a test can check that the expert agrees with it.
"""

import re

from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.drills import problems
from cribbage.errors import Unreadable
from cribbage.notation import positions
from cribbage.notation.reading import read_cards, read_scores
from cribbage.rules.cards import Cards, count_of
from cribbage.rules.scoring import MAX_SHOW, Part, pile_parts, rank_parts, total
from cribbage.rules.setup import TARGETS
from cribbage.rules.view import Showing, View
from cribbage.ui.asking import answers
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.lessons import topics
from cribbage.ui.reports import position_words, puzzle
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import aloud, board, counting

Verdict = bool | NoAnswer
"""Whether the answer was right."""
_FIFTEEN = 15
_SPELLED = {aloud.number(n): str(n) for n in range(MAX_SHOW + 1)} | {"none": "0", "zero": "0"}


def ask(prompter: Prompter, written: str) -> Verdict:
    kind, _, given = written.partition(" ")
    match kind:
        case "ask":
            return _question(prompter, *given.split(" = "))
        case "board":
            return _read_the_board(prompter, *map(int, given.split()))
        case "play":
            return _find_the_points(prompter, *map(read_cards, given.split("/")))
        case "discard" | "peg":
            return _choose(prompter, position(given.partition(" = ")[0]))
        case "sum":
            return _add_up(prompter, read_cards(given))
    return _count(prompter, kind, read_cards(given))


def position(written: str) -> View:
    scores_written, *groups = written.split(" / ")
    (scores, dealer), (hand, *play) = read_scores(scores_written), map(read_cards, groups)
    assert dealer is not None
    if not play:
        return View("discard", 0, dealer, scores, TARGETS[0], hand)
    (*thrown, starter), *played = play
    start = View("play", 0, dealer, scores, TARGETS[0], hand)
    start = replace(start, discarded=tuple(thrown), starter=starter)
    return positions.in_the_play(start, played[0] if played else ())


def _number(line: str) -> int:
    """In digits or words. A count that is spoken out ends in its total."""
    words = re.findall(r"twenty[- ][a-z]+|[a-z]+|[0-9]{1,3}", line)
    spelled = [_SPELLED.get(word.replace(" ", "-"), word) for word in words]
    numbers = [int(word) for word in spelled if word.isdecimal()]
    if not numbers:
        raise Unreadable("Type a number, or q to stop for now.")
    return numbers[0] if line[0].isdecimal() and numbers[0] != _FIFTEEN else numbers[-1]


def _yes_or_no(line: str) -> bool:
    if not line:
        raise Unreadable("Type y for yes, or n for no.")
    return answers.read_yes_or_no(line, default=False)


def _ask_number(prompter: Prompter, question: str, right: int) -> int | NoAnswer:
    answer = prompter.ask(question, _number)
    if not isinstance(answer, NoAnswer):
        prompter.screen.say("Right." if answer == right else f"Not quite. It is {right}.")
    return answer


def _question(prompter: Prompter, words: str, right: str, why: str) -> Verdict:
    screen = prompter.screen
    setting, _, question = words.rpartition(". ")
    topics.show_line(screen, f"{setting}.")
    if right.isdecimal():
        answer, expected = prompter.ask(question, _number), int(right)
    else:
        answer, expected = prompter.ask(f"{question} [y/n]", _yes_or_no), right == "yes"
    if isinstance(answer, NoAnswer):
        return answer
    screen.say(f"{'Right.' if answer == expected else 'Not quite.'} {why}")
    return answer == expected


def _add_up(prompter: Prompter, cards: Cards) -> Verdict:
    screen, right = prompter.screen, count_of(cards)
    screen.say(f"The cards are {screen.cards(cards)}.")
    answer = _ask_number(prompter, "What do they add up to?", right)
    if isinstance(answer, NoAnswer):
        return answer
    if answer != right:
        screen.say(f"They count {text.listed([str(card.value) for card in cards])}.")
    return answer == right


def _count(prompter: Prompter, kind: str, cards: Cards) -> Verdict:
    screen, (*before, last) = prompter.screen, cards
    is_show = kind in ("hand", "crib")
    if is_show:
        showing = Showing(0, tuple(before), last, kind == "crib")
        counting.lay_out(screen, "Your", showing)
        parts, question = showing.parts, "How many points in all?"
    elif kind == "pile":
        screen.say(f"After {screen.cards(before)}, you play {screen.cards([last])}.")
        parts, question = pile_parts(cards), "How many points does it peg?"
    else:
        screen.say(f"The cards are {screen.cards(cards)}.")
        parts = tuple(part for part in rank_parts(cards) if part.kind == kind)
        question = f"How many points in {kind}s alone?"
    answer = _ask_number(prompter, question, total(parts))
    if isinstance(answer, NoAnswer):
        return answer
    if kind == "pile":
        screen.say(f"The count is {count_of(cards)}.")
    counting.show_count(screen, parts)
    if answer and kind == "crib" and not parts:
        screen.say("Four cards of a suit are no flush in the crib.")
    if answer < total(parts):
        _point_out(screen, parts, answer)
    if is_show and parts:
        screen.say(f'Aloud: "{", ".join(aloud.in_the_show(parts))}".')
    return answer == total(parts)


def _point_out(screen: Display, parts: tuple[Part, ...], claimed: int) -> None:
    """Where one kind of points explains a short count."""
    kinds = problems.kinds_missed(parts, claimed)
    missed = [part for part in parts if part.kind in kinds]
    if len(kinds) == 1 and len(missed) < len(parts):
        what = "nobs" if kinds == ["nobs"] else f"a {kinds[0]}"
        cards = text.listed([screen.cards(part.cards) for part in missed])
        screen.say(f"You may have missed {what}: look at {cards}.")


def _find_the_points(prompter: Prompter, pile: Cards, held: Cards) -> Verdict:
    screen = prompter.screen
    view = View("play", 0, 0, (0, 0), TARGETS[0], held, pile=pile)
    best = max(view.playable, key=lambda card: total(pile_parts((*pile, card))))
    screen.say(f"So far: {screen.cards(pile)}. Find the card that pegs, and type its number.")
    chosen = CardChooser(prompter, position_words.names_for(view), view).ask()
    if isinstance(chosen, NoAnswer):
        return chosen
    calls = text.listed([aloud.in_the_play(part) for part in pile_parts((*pile, best))])
    verdict = "Right." if chosen == (best,) else "Not quite."
    screen.say(f'{verdict} Play {screen.cards([best])}, and call "{calls}".')
    return chosen == (best,)


def _choose(prompter: Prompter, view: View) -> Verdict:
    question = problems.Puzzle(view, grading.rate(view))
    graded = puzzle.ask(prompter, position_words.names_for(view), question)
    return graded if isinstance(graded, NoAnswer) else not graded.is_error


def _read_the_board(prompter: Prompter, rear: int, front: int) -> Verdict:
    screen = prompter.screen
    if screen.draws:
        board.draw(screen, [board.Lane("You", front, rear)], TARGETS[1])
    else:
        screen.say(f"Your pegs are in holes {rear} and {front}.")
    answer = _ask_number(prompter, "How many points did you last peg?", front - rear)
    if isinstance(answer, NoAnswer):
        return answer
    screen.say(f"You had {rear}, and now have {front}.")
    return answer == front - rear
