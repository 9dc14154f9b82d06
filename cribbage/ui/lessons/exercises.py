"""Asks the exercises of the lessons. The rules and the expert work out the answer where they can.

An exercise is one line of a course's file, and its first word is its kind:

    sum CARDS                   What do the cards add up to?
    fifteen, pair or run CARDS  How many points of that kind do they hold?
    pile CARDS                  What does the last card peg?
    hand or crib CARDS STARTER  What does it score?
    board REAR FRONT            How far apart are the pegs?
    play PILE / HELD            Which card pegs?
    ask SETTING. QUESTION = ANSWER = WHY    The answer is yes, no or a number.
    discard SCORES / DEALT = CHOICE
    peg SCORES / KEPT / THROWN STARTER / PLAYED = CHOICE

The expert grades the last two. Their CHOICE is there so that a test can check that it agrees.
"""

import re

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
from cribbage.ui.reports import position_words, puzzle_prompt
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import aloud, board, counting

Verdict = bool | NoAnswer
"""An exercise returns whether its answer was right, or why there was none."""
_DIGITS_FOR_WORD = {aloud.number(points): str(points) for points in range(MAX_SHOW + 1)}
_DIGITS_FOR_WORD |= {"none": "0", "zero": "0"}


def ask(prompter: Prompter, written: str) -> Verdict:
    """Ask the exercise that a line of a course describes, and explain its answer."""
    kind, _, details = written.partition(" ")
    match kind:
        case "ask":
            words, right_answer, why = details.split(" = ")
            return _plain_question(prompter, words, right_answer, why)
        case "board":
            rear, front = details.split()
            return _read_the_board(prompter, int(rear), int(front))
        case "play":
            pile, held = details.split("/")
            return _find_the_points(prompter, read_cards(pile), read_cards(held))
        case "discard" | "peg":
            written_position, _, _ = details.partition(" = ")
            return _choose_cards(prompter, position(written_position))
        case "sum":
            return _add_up(prompter, read_cards(details))
        case "pile":
            return _count_the_pile(prompter, read_cards(details))
        case "hand" | "crib":
            return _count_the_show(prompter, read_cards(details), is_crib=kind == "crib")
        case _:
            return _count_one_kind(prompter, read_cards(details), kind)


def position(written: str) -> View:
    """Return the view in a `discard` or `peg` exercise, from what stands before its `=`."""
    written_scores, *written_cards = written.split(" / ")
    scores, dealer = read_scores(written_scores)
    assert dealer is not None
    hand, *later_groups = [read_cards(cards) for cards in written_cards]
    if not later_groups:
        return View("discard", seat=0, dealer=dealer, scores=scores, target=TARGETS[0], hand=hand)
    *thrown, starter = later_groups[0]
    played = later_groups[1] if len(later_groups) > 1 else ()
    before_the_lead = View(
        "play",
        seat=0,
        dealer=dealer,
        scores=scores,
        target=TARGETS[0],
        hand=hand,
        discarded=tuple(thrown),
        starter=starter,
    )
    return positions.in_the_play(before_the_lead, played)


def _read_number(line: str) -> int:
    """Return the total that a line gives, in digits or in words."""
    numbers = []
    for word in re.findall(r"twenty[- ][a-z]+|[a-z]+|[0-9]{1,3}", line):
        digits = _DIGITS_FOR_WORD.get(word.replace(" ", "-"), word)
        if digits.isdecimal():
            numbers.append(int(digits))
    if not numbers:
        raise Unreadable("Type a number, or q to stop for now.")
    # "6 (2 fifteens, 1 pair)" opens with its total, but "15 2, 15 4, and a pair is 6" ends with it.
    opens_with_total = line[0].isdecimal() and numbers[0] != 15
    return numbers[0] if opens_with_total else numbers[-1]


def _read_yes_or_no(line: str) -> bool:
    """Read a yes or a no. Enter alone is no answer to an exercise."""
    if not line:
        raise Unreadable("Type y for yes, or n for no.")
    return answers.read_yes_or_no(line, default=False)


def _ask_number(prompter: Prompter, question: str, right: int) -> int | NoAnswer:
    """Ask for a number, say whether it is the `right` one, and return it."""
    answer = prompter.ask(question, _read_number)
    if not isinstance(answer, NoAnswer):
        prompter.screen.say("Right." if answer == right else f"Not quite. It is {right}.")
    return answer


def _plain_question(prompter: Prompter, words: str, right_answer: str, why: str) -> Verdict:
    """Show all but the last sentence of `words`, ask that one, and then say `why`."""
    setting, _, question = words.rpartition(". ")
    topics.show_line(prompter.screen, f"{setting}.")
    if right_answer.isdecimal():
        expected = int(right_answer)
        answer = prompter.ask(question, _read_number)
    else:
        expected = right_answer == "yes"
        answer = prompter.ask(f"{question} [y/n]", _read_yes_or_no)
    if isinstance(answer, NoAnswer):
        return answer
    is_right = answer == expected
    prompter.screen.say(f"{'Right.' if is_right else 'Not quite.'} {why}")
    return is_right


def _add_up(prompter: Prompter, cards: Cards) -> Verdict:
    """Ask what the cards add up to, and give each one's value after a wrong answer."""
    screen = prompter.screen
    right = count_of(cards)
    screen.say(f"The cards are {screen.cards(cards)}.")
    answer = _ask_number(prompter, "What do they add up to?", right)
    if isinstance(answer, NoAnswer):
        return answer
    if answer != right:
        screen.say(f"They count {text.listed([str(card.value) for card in cards])}.")
    return answer == right


def _count_one_kind(prompter: Prompter, cards: Cards, kind: str) -> Verdict:
    """Ask for the points that some cards hold in fifteens, in pairs or in runs alone."""
    screen = prompter.screen
    parts = [part for part in rank_parts(cards) if part.kind == kind]
    screen.say(f"The cards are {screen.cards(cards)}.")
    answer = _ask_number(prompter, f"How many points in {kind}s alone?", total(parts))
    if isinstance(answer, NoAnswer):
        return answer
    counting.show_count(screen, parts)
    return answer == total(parts)


def _count_the_pile(prompter: Prompter, pile: Cards) -> Verdict:
    """Ask what the last card of a pile pegs."""
    screen = prompter.screen
    parts = pile_parts(pile)
    screen.say(f"After {screen.cards(pile[:-1])}, you play {screen.cards(pile[-1:])}.")
    answer = _ask_number(prompter, "How many points does it peg?", total(parts))
    if isinstance(answer, NoAnswer):
        return answer
    screen.say(f"The count is {count_of(pile)}.")
    counting.show_count(screen, parts)
    _point_out_what_was_missed(screen, parts, answer)
    return answer == total(parts)


def _count_the_show(prompter: Prompter, cards: Cards, is_crib: bool) -> Verdict:
    """Ask what a hand or crib scores, and show how it is counted aloud. The starter is last."""
    screen = prompter.screen
    showing = Showing(seat=0, cards=cards[:-1], starter=cards[-1], crib=is_crib)
    parts = showing.parts
    counting.lay_out(screen, "Your", showing)
    answer = _ask_number(prompter, "How many points in all?", total(parts))
    if isinstance(answer, NoAnswer):
        return answer
    counting.show_count(screen, parts)
    # The course's only cribs that score nothing are those that look like a flush.
    if is_crib and not parts and answer > 0:
        screen.say("Four cards of a suit are no flush in the crib.")
    _point_out_what_was_missed(screen, parts, answer)
    if parts:
        screen.say(f'Aloud: "{", ".join(aloud.in_the_show(parts))}".')
    return answer == total(parts)


def _point_out_what_was_missed(screen: Display, parts: tuple[Part, ...], claimed: int) -> None:
    """If a count is short, and just one of several kinds of points explains it, name that kind."""
    if claimed >= total(parts):
        return
    kinds = problems.kinds_missed(parts, claimed)
    missed = [part for part in parts if part.kind in kinds]
    if len(kinds) == 1 and len(missed) < len(parts):
        what = "nobs" if kinds == ["nobs"] else f"a {kinds[0]}"
        cards = text.listed([screen.cards(part.cards) for part in missed])
        screen.say(f"You may have missed {what}: look at {cards}.")


def _find_the_points(prompter: Prompter, pile: Cards, held: Cards) -> Verdict:
    """Ask which of the cards held pegs most on a pile, and say what is called for it."""
    screen = prompter.screen
    view = View("play", seat=0, dealer=0, scores=(0, 0), target=TARGETS[0], hand=held, pile=pile)
    best = max(view.playable, key=lambda card: total(pile_parts((*pile, card))))
    what = "rank" if prompter.numbers.are_ranks else "number"
    screen.say(f"So far: {screen.cards(pile)}. Find the card that pegs, and type its {what}.")
    chooser = CardChooser(prompter, position_words.names_for(view), view)
    chosen = chooser.ask()
    if isinstance(chosen, NoAnswer):
        return chosen
    chooser.print_choice()
    is_right = chosen == (best,)
    verdict = "Right." if is_right else "Not quite."
    calls = text.listed([aloud.in_the_play(part) for part in pile_parts((*pile, best))])
    screen.say(f'{verdict} Play {screen.cards([best])}, and call "{calls}".')
    return is_right


def _choose_cards(prompter: Prompter, view: View) -> Verdict:
    """Ask for a discard or a play, which is right unless the expert calls it an error."""
    puzzle = problems.Puzzle(view, grading.rate(view))
    graded = puzzle_prompt.ask(prompter, position_words.names_for(view), puzzle)
    return graded if isinstance(graded, NoAnswer) else not graded.is_error


def _read_the_board(prompter: Prompter, rear: int, front: int) -> Verdict:
    """Show two pegs on a board to 61, and ask how many points were last pegged."""
    screen = prompter.screen
    if screen.draws:
        board.draw(screen, [board.Lane("You", front=front, rear=rear)], target=61)
    else:
        screen.say(f"Your pegs are in holes {rear} and {front}.")
    answer = _ask_number(prompter, "How many points did you last peg?", front - rear)
    if isinstance(answer, NoAnswer):
        return answer
    screen.say(f"You had {rear}, and now have {front}.")
    return answer == front - rear
