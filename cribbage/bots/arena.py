"""Plays two bots against each other, on the same cards from every seat."""

import multiprocessing
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path

from cribbage.bots.program import Misbehaved, Program
from cribbage.bots.results import Results
from cribbage.engine.levels import choose
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import side_count
from cribbage.rules.setup import Setup
from cribbage.rules.terms import LEVELS
from cribbage.rules.view import View

Player = Callable[[View], Cards]
_EXPERT_FROM = "expert:"
"""Before a folder: the expert with the tables generated there."""
_ENDINGS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
"""A request to stop, and a closed terminal."""


@dataclass(frozen=True)
class Fixture:
    bots: tuple[str, str]
    games: int
    seed: str
    players: int
    target: int
    timeout: float

    @property
    def rounds(self) -> int:
        """In a round, the first bot plays each side once. The second has the other seats."""
        return -(-self.games // side_count(self.players))


def command_of(bot: str) -> list[str] | str:
    """An `exec:` bot's command, in words except on Windows, which splits it itself."""
    if bot in LEVELS or (
        bot.startswith(_EXPERT_FROM) and Path(bot.removeprefix(_EXPERT_FROM)).is_dir()
    ):
        return []
    with suppress(ValueError):
        if bot.startswith("exec:") and (words := shlex.split(bot.removeprefix("exec:"))):
            return bot.removeprefix("exec:") if sys.platform == "win32" else words
    raise Unreadable(
        f"A bot is {', '.join(LEVELS)}, expert:FOLDER or exec:COMMAND (quotes closed)."
    )


def run(fixture: Fixture, jobs: int, played: Callable[[int], None]) -> Results:
    """Play the match on `jobs` processes, and tell `played` of each few games finished."""
    context = multiprocessing.get_context("spawn")
    results, pipes = Results(), []
    with ExitStack() as stack:
        for number in _ENDINGS:
            stack.callback(signal.signal, number, signal.signal(number, _leave))
        for job in range(min(jobs, fixture.rounds)):
            pipe, far_end = context.Pipe(duplex=False)
            rounds = range(job, fixture.rounds, jobs)
            worker = context.Process(target=_work, args=(fixture, rounds, far_end))
            with _holding_ctrl_c():
                worker.start()
                stack.callback(worker.join)
                stack.callback(worker.terminate)
            far_end.close()
            pipes.append(stack.enter_context(pipe))
        while pipes:
            ready = wait(pipes)
            for pipe in [pipe for pipe in pipes if pipe in ready]:
                try:
                    message = pipe.recv()
                except EOFError:
                    pipes.remove(pipe)
                    continue
                if isinstance(message, CribbageError):
                    raise message
                results.merge(message)
                played(message.games)
    if results.games < fixture.games:
        raise CribbageError("One of the arena's processes was killed before it had finished.")
    return results


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A new process inherits the hold, and so cannot be interrupted before it ignores Ctrl-C."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it later would lift the hold.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_UNBLOCK, [signal.SIGINT])
        yield


def _on_ending(handler: Callable[[int, object], None]) -> None:
    for number in _ENDINGS:
        signal.signal(number, handler)


def _leave(number: int, _frame: object) -> None:
    """Unwind, so that every program is closed."""
    _on_ending(lambda *_: None)
    sys.exit(128 + number)


def _work(fixture: Fixture, rounds: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _on_ending(_leave)
    with suppress(BrokenPipeError):
        try:
            with ExitStack() as stack:
                # Each seat has a process of its own, so that partners cannot pool their cards.
                seats = (
                    fixture.players // side_count(fixture.players),
                    min(fixture.players - 1, 2),
                )
                players = [
                    [_start(stack, bot, fixture.timeout) for _ in range(count)]
                    for bot, count in zip(fixture.bots, seats, strict=True)
                ]
                stack.callback(_on_ending, lambda *_: None)
                for number in rounds:
                    pipe.send(_round(fixture, number, players))
        except CribbageError as error:
            pipe.send(error)


@contextmanager
def _blaming(bot: str) -> Iterator[None]:
    try:
        yield
    except Misbehaved as error:
        raise CribbageError(f"The bot {bot} {error}.") from None
    except Illegal as error:
        raise CribbageError(f"The bot {bot} made an illegal move. {error}") from None


def _start(stack: ExitStack, bot: str, timeout: float) -> Player:
    if bot in LEVELS:
        return partial(choose, bot)
    if bot.startswith(_EXPERT_FROM):
        return partial(choose, "expert", folder=Path(bot.removeprefix(_EXPERT_FROM)))
    with _blaming(bot):
        return stack.enter_context(closing(Program(command_of(bot), timeout))).choose


def _round(fixture: Fixture, number: int, players: list[list[Player]]) -> Results:
    sides = side_count(fixture.players)
    games = min(sides, fixture.games - number * sides)
    results, wins = Results(), 0
    for side in range(games):
        bots = [int(seat % sides != side) for seat in range(fixture.players)]
        seated = [players[bot][bots[:seat].count(bot)] for seat, bot in enumerate(bots)]
        game = Game(Setup(f"{fixture.seed}/{number}", fixture.players, fixture.target))
        while not game.end:
            seat = game.waiting[0]
            if game.ask == "show":
                game.apply(Move(seat, "show"))
                continue
            with _blaming(fixture.bots[bots[seat]]):
                view, started = game.view(seat), time.perf_counter()
                cards = seated[seat](view)
                results.figures[bots[seat]].add_move(time.perf_counter() - started)
                game.apply(Move(seat, game.ask, cards))
        wins += bots[game.end.winner] == 0
        for seat, bot in enumerate(bots):
            results.figures[bot].add_game(game.events, seat)
    results.rounds[wins, games] += 1
    return results
