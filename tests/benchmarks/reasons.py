"""Fresh positions with the coach's reasons, for someone to judge who has not seen the code.

python -m tests.benchmarks.reasons COUNT SEED

A third are near home, and a fifth at three or four seats. Half are hints. The rest explain an
error that the `easy` or the `normal` level made.
"""

import sys
from itertools import count
from random import Random

from cribbage.coach import grading
from cribbage.coach.review import position_commands
from cribbage.engine.levels import choose
from cribbage.rules.cards import in_order
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import side_count
from cribbage.rules.setup import Setup
from cribbage.ui.reports import advice, position_words, reason_words
from cribbage.ui.terminal.screen import Screen

NEAR_HOME, EARLIER = range(104, 120), range(90)
APART = 14


def views(seed, players, near_home):
    """The open choices of one deal, in which the `normal` level plays every seat."""
    random = Random(seed)
    middle = random.choice(EARLIER)
    among = NEAR_HOME if near_home else range(max(middle - APART, 0), middle + APART)
    by_side = random.choices(among, k=side_count(players))
    game = Game(Setup(seed, players, scores=tuple(by_side * (players // len(by_side)))))
    while game.ask in ("discard", "play"):
        view = game.view(game.waiting[0])
        if view.has_choice:
            yield view
        game.apply(Move(view.seat, view.ask, choose("normal", view)))


def case(seed, number):
    """A view, and the grade of an error in it, or None for a hint."""
    players = {3: 3, 8: 4}.get(number % 10, 2)
    ask = "discard" if number % 7 < 3 else "play"
    for attempt in count():
        name = f"{seed}/{number}/{attempt}"
        random = Random(name)
        if found := [view for view in views(name, players, number % 3 == 0) if view.ask == ask]:
            view = random.choice(found)
            if number % 4 < 2:
                return view, None
            graded = grading.grade(view, choose(random.choice(["easy", "normal"]), view))
            if graded.is_error:
                return view, graded


def main(how_many, seed):
    screen = Screen()
    for number in range(int(how_many)):
        view, graded = case(seed, number)
        names = position_words.names_for(view)
        print(f"\n## {number + 1}. {view.players} players", flush=True)
        print(
            number + 1,
            *position_commands.arguments_for(view, graded.made.cards if graded else ()),
            file=sys.stderr,
        )
        screen.draws = False
        position_words.situation(screen, names, view)
        count_now = f" The count is {view.count}." if view.starter else ""
        screen.say(f"You hold {screen.cards(in_order(view.hand))}.{count_now}")
        if graded:
            chosen = screen.cards(graded.made.cards)
            screen.say(f"You chose {chosen}. COACH: {reason_words.better(screen, graded)}")
        else:
            ratings = grading.rate(view)
            why = advice.why_best(screen, view, ratings)
            screen.say(f"COACH: Hint: {view.ask} {screen.cards(ratings[0].cards)}. {why}")


if __name__ == "__main__":
    main(*sys.argv[1:])
