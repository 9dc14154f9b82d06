"""Plays two bots against each other, on the same cards from every seat.

The games come in rounds. A round is one seed, played once with the first bot on each side, so
that the luck of the cards cancels out. Worker processes share the rounds, and each sends the
results of every round back through a pipe.
"""

import multiprocessing
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from math import ceil
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pathlib import Path

from cribbage.bots.program import Misbehaved, Program
from cribbage.bots.results import Results
from cribbage.engine.levels import choose
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.rules import autoplay
from cribbage.rules.autoplay import Player
from cribbage.rules.game import Game
from cribbage.rules.seats import side_count, side_of
from cribbage.rules.setup import Setup
from cribbage.rules.terms import LEVELS

_EXPERT_PREFIX = "expert:"
"""This comes before a folder, for the expert with the tables that were generated there."""
_PROGRAM_PREFIX = "exec:"
_STOP_SIGNALS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
"""These are sent by a request to stop, and by a terminal that closes."""
_FIRST_BOT = 0
_SECOND_BOT = 1


@dataclass(frozen=True)
class ArenaMatch:
    """The games that `cribbage arena` has been asked to play."""

    bots: tuple[str, str]
    games: int
    seed: str
    players: int
    target: int
    timeout: float
    """How many seconds a program may take over a move."""

    @property
    def rounds(self) -> int:
        """Return how many rounds the games make. The last may be cut short."""
        return ceil(self.games / side_count(self.players))


def check_bot(bot: str) -> None:
    """Raise Unreadable unless this is a level, the expert with a folder, or a program to run."""
    folder = bot.removeprefix(_EXPERT_PREFIX)
    is_expert_with_folder = bot.startswith(_EXPERT_PREFIX) and Path(folder).is_dir()
    if bot in LEVELS or is_expert_with_folder:
        return
    _command_of(bot)  # This raises unless the bot is a program.


def _command_of(bot: str) -> list[str] | str:
    """Return an `exec:` bot's command, split into words except on Windows, which splits its own.

    Raise Unreadable for any other bot, or if the command is empty or has an open quote.
    """
    command = bot.removeprefix(_PROGRAM_PREFIX)
    words = []
    if bot.startswith(_PROGRAM_PREFIX):
        with suppress(ValueError):  # A quote was left open.
            words = shlex.split(command)
    if not words:
        raise Unreadable(
            f"A bot is {', '.join(LEVELS)}, expert:FOLDER or exec:COMMAND (quotes closed)."
        )
    return command if sys.platform == "win32" else words


def run(match: ArenaMatch, jobs: int, on_progress: Callable[[int], None]) -> Results:
    """Play the match on `jobs` processes, and tell `on_progress` how many games each round adds."""
    results = Results()
    with ExitStack() as cleanup:
        for number in _STOP_SIGNALS:
            usual_handler = signal.signal(number, _exit_cleanly)
            cleanup.callback(signal.signal, number, usual_handler)
        # The rounds are dealt out to the workers in turn.
        pipes = [
            _start_worker(cleanup, match, rounds=range(job, match.rounds, jobs))
            for job in range(min(jobs, match.rounds))
        ]
        for round_results in _receive_all(pipes):
            results.merge(round_results)
            on_progress(round_results.games)
    if results.games < match.games:
        raise CribbageError("One of the arena's processes was killed before it had finished.")
    return results


def _start_worker(cleanup: ExitStack, match: ArenaMatch, rounds: range) -> Connection:
    """Start a process that plays these rounds, and return the pipe that brings its results.

    The process is ended when `cleanup` closes.
    """
    context = multiprocessing.get_context("spawn")
    receiving_end, sending_end = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(match, rounds, sending_end))
    with _ctrl_c_blocked():
        worker.start()
        cleanup.callback(worker.join)
        cleanup.callback(worker.terminate)  # Callbacks run last to first, so this precedes `join`.
    sending_end.close()  # Now only the worker has it, so the pipe ends when the worker does.
    return cleanup.enter_context(receiving_end)


def _receive_all(pipes: list[Connection]) -> Iterator[Results]:
    """Yield each round's results until every worker has ended, or raise an error that one sends."""
    open_pipes = list(pipes)
    while open_pipes:
        ready = wait(open_pipes)
        for pipe in pipes:
            if pipe not in ready:
                continue
            try:
                message = pipe.recv()
            except EOFError:
                open_pipes.remove(pipe)
                continue
            if isinstance(message, CribbageError):
                raise message
            yield message


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Hold back Ctrl-C while a worker starts.

    The worker inherits the block, and so cannot be interrupted before it has set Ctrl-C aside.
    """
    with ExitStack() as cleanup:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Starting it later would lift the block.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            cleanup.callback(signal.pthread_sigmask, signal.SIG_UNBLOCK, [signal.SIGINT])
        yield


def _handle_stop_signals(handler: Callable[[int, object], None]) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, handler)


def _ignore_stop_signals() -> None:
    """Keep a second signal from cutting short the closing of the bots' programs."""
    _handle_stop_signals(lambda _number, _frame: None)


def _exit_cleanly(signal_number: int, _frame: object) -> None:
    """Exit by an exception, so that every program is closed, with the code that a shell gives."""
    _ignore_stop_signals()
    sys.exit(128 + signal_number)


def _work(match: ArenaMatch, rounds: range, pipe: Connection) -> None:
    """Play these rounds in a worker process, and send each one's results, or else an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent ends its workers.
    _handle_stop_signals(_exit_cleanly)
    with suppress(BrokenPipeError):  # The parent has gone, so there is nobody to tell.
        try:
            with ExitStack() as cleanup:
                players_by_bot = _start_players(cleanup, match)
                cleanup.callback(_ignore_stop_signals)
                for number in rounds:
                    pipe.send(_play_round(match, number, players_by_bot))
        except CribbageError as error:
            pipe.send(error)


def _start_players(cleanup: ExitStack, match: ArenaMatch) -> list[list[Player]]:
    """Start each bot once for every seat that it fills, so that no two seats can pool cards.

    Return a list of players for each bot. It fills as many seats whichever side it is on.
    """
    bot_by_seat = _bot_by_seat(match.players, first_bots_side=0)
    return [
        [_start_player(cleanup, bot, match.timeout) for _ in range(bot_by_seat.count(number))]
        for number, bot in enumerate(match.bots)
    ]


def _start_player(cleanup: ExitStack, bot: str, timeout: float) -> Player:
    """Return a player for this bot. Any program that it runs is ended when `cleanup` closes."""
    if bot in LEVELS:
        return partial(choose, bot)
    if bot.startswith(_EXPERT_PREFIX):
        return partial(choose, "expert", folder=Path(bot.removeprefix(_EXPERT_PREFIX)))
    with _blaming(bot):
        program = Program(_command_of(bot), timeout)
    cleanup.enter_context(closing(program))
    return program.choose


@contextmanager
def _blaming(bot: str) -> Iterator[None]:
    """Turn a bot's misbehaviour or illegal move into an error that names the bot."""
    try:
        yield
    except Misbehaved as error:
        raise CribbageError(f"The bot {bot} {error}.") from None
    except Illegal as error:
        raise CribbageError(f"The bot {bot} made an illegal move. {error}") from None


def _bot_by_seat(players: int, first_bots_side: int) -> list[int]:
    """Return which bot fills each seat. The first has one side, and the second has the rest."""
    return [
        _FIRST_BOT if side_of(seat, players) == first_bots_side else _SECOND_BOT
        for seat in range(players)
    ]


def _play_round(match: ArenaMatch, number: int, players_by_bot: list[list[Player]]) -> Results:
    """Play one seed with the first bot on each side in turn, and return the results."""
    sides = side_count(match.players)
    games = min(sides, match.games - number * sides)  # The match may end in mid-round.
    results = Results()
    wins = 0
    for side in range(games):
        bot_by_seat = _bot_by_seat(match.players, first_bots_side=side)
        unseated = [iter(players) for players in players_by_bot]
        player_by_seat = [next(unseated[bot]) for bot in bot_by_seat]
        game = Game(
            Setup(seed=f"{match.seed}/{number}", players=match.players, target=match.target)
        )
        for view in autoplay.turns(game):
            bot = bot_by_seat[view.seat]
            with _blaming(match.bots[bot]):
                started = time.perf_counter()
                cards = player_by_seat[view.seat](view)
                results.figures[bot].add_move(time.perf_counter() - started)
                autoplay.make_move(game, view, cards)
        assert game.end
        if bot_by_seat[game.end.winner] == _FIRST_BOT:
            wins += 1
        for seat, bot in enumerate(bot_by_seat):
            results.figures[bot].add_game(game.events, seat)
    results.rounds[wins, games] += 1  # Rounds are counted by how they ended.
    return results
