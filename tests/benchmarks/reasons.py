"""Fresh positions with the coach's reasons, for someone to judge who has not seen the code.

python -m tests.benchmarks.reasons COUNT SEED

A third are near the end, and a fifth at three or four seats. Half are hints. The rest explain an
error that the `easy` or the `normal` level made.
"""

import sys
from itertools import count
from random import Random

from cribbage.coach import grading
from cribbage.coach.review import position_commands
from cribbage.engine.levels import choose
from cribbage.rules import autoplay
from cribbage.rules.cards import in_order
from cribbage.rules.game import Game
from cribbage.rules.seats import side_count
from cribbage.rules.setup import Setup
from cribbage.ui.reports import advice, position_words, reason_words
from cribbage.ui.terminal.screen import Screen

NEAR_THE_END = range(104, 120)
EARLIER = range(90)
APART = 14
"""Earlier in a game, each score is within this of one hole."""


def views(seed, players, near_the_end):
    """Yield the open choices of one deal, in which the `normal` level plays every seat."""
    random = Random(seed)
    middle = random.choice(EARLIER)
    among = NEAR_THE_END if near_the_end else range(max(middle - APART, 0), middle + APART)
    by_side = random.choices(among, k=side_count(players))
    game = Game(Setup(seed, players, scores=tuple(by_side * (players // len(by_side)))))
    for view in autoplay.turns(game, until=lambda game: game.ask == "show"):
        if view.has_choice:
            yield view
        autoplay.make_move(game, view, choose("normal", view))


def case(seed, number):
    """Return a view, with the grade of an error in it or, for a hint, with None."""
    # These go round in cycles of different lengths, so that every mixture comes up.
    players = {3: 3, 8: 4}.get(number % 10, 2)
    ask = "discard" if number % 7 < 3 else "play"
    is_near_the_end = number % 3 == 0
    is_a_hint = number % 4 < 2
    for attempt in count():
        name = f"{seed}/{number}/{attempt}"
        random = Random(name)
        found = [view for view in views(name, players, is_near_the_end) if view.ask == ask]
        if not found:
            continue
        view = random.choice(found)
        if is_a_hint:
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
