"""Keeps the save, the game put aside and the history in step, wherever a command fails or dies.

One rename over the save decides every change. Before it, nothing that a player can see has
changed. What follows it can be worked out from the files alone, so `_settle` does that, and does
it again at the next start if it was cut short.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cribbage.errors import CribbageError
from cribbage.store import history, paths
from cribbage.store.record import Record
from cribbage.store.save_file import SaveFile


class SavedGames:
    def __init__(self, path: Path | None) -> None:
        self.save = SaveFile(path or paths.usual_save())
        self._previous = SaveFile(self.save.beside("previous"))
        self._leaving = SaveFile(self.save.beside("leaving"))
        """A copy of the game on its way from the save to `previous`."""

    @property
    def is_usual(self) -> bool:
        return self.save.path == SaveFile(paths.usual_save()).path

    def is_untouched(self) -> bool:
        """Whether nobody has played here yet."""
        return not (self.save.path.exists() or paths.history_file().exists())

    @contextmanager
    def playing(self) -> Iterator[Record | None]:
        """Hold the save against other terminals, and give the game in it."""
        from filelock import FileLock, Timeout

        self.save.read()  # Leave no lock beside a file that is not a save.
        lock = self.save.beside("lock")
        with ExitStack() as stack:
            with self.save.writing():
                try:
                    stack.enter_context(FileLock(lock, timeout=0))
                except Timeout:
                    lock.touch()  # FileLock also times out if it cannot make its file. Say why.
                    cause = "This game is already open in another terminal."
                    way_out = "Leave it there with q, or choose another file with --save."
                    raise self.save.failure(cause, way_out) from None
            record = self.save.read()
            self.archive(record)
            self._settle()
            yield record

    def look(self) -> Record | None:
        """The saved game, for a command that can do without it."""
        with suppress(CribbageError):
            return self.save.read()
        return None

    def last_played(self) -> tuple[Record, str]:
        """The game that a player means by "my game", with a remark if it is not the saved one."""
        saved = self.save.read()
        match = saved.match if saved and not saved.game.end else None
        with suppress(CribbageError), history.reading() as games:
            newest = next(games.latest(), None) if self.is_usual else None
            if newest and newest.sat_at is not None:
                return newest, "This is your last finished game, from a private table."
            if saved and match and match.number > 1:
                for earlier in filter(saved.follows, games.latest()):
                    return earlier, f"This is game {match.number - 1} of the match."
        if saved is None:
            raise CribbageError(
                "There is no saved game. `cribbage stats --games` lists your games."
            )
        return saved, ""

    def archive(self, record: Record | None) -> None:
        """Add a finished game to the history. The save has it first, so a death loses nothing."""
        if record and record.game.end:
            with history.reading() as games:
                stored = games.number_of(record)
            if not stored:
                with history.writing() as games:
                    games.add_finished(record)

    def replace(self, old: Record | None, new: Record) -> bool:
        """Start `new`. Say whether `old` had to be put aside."""
        if not (old and old.under_way):
            self.save.write(new)
            return False
        self._exchange(old, new, lambda: self.save.write(new))
        return True

    def bring_back(self, current: Record | None) -> tuple[Record, bool]:
        """Give the game that was put aside, and say whether `current` has taken its place."""
        record = self._previous.read()
        if record is None or (current and current.includes(record)):
            raise CribbageError("No game has been put aside.")
        aside = current if current and current.under_way and not record.includes(current) else None
        self._exchange(aside, record, lambda: self._previous.move_over(self.save))
        return record, aside is not None

    def _exchange(self, old: Record | None, new: Record, decide: Callable[[], None]) -> None:
        """`decide` puts `new` in the save. A failure before that changes nothing."""
        self._settle()
        decided = False
        try:
            with history.writing() as games:
                games.reclaim(new)
                if old:
                    games.add_abandoned(old)
                    self._leaving.write(old, like=self.save.path)
                decide()
                decided = True
            self._settle()
        except CribbageError:
            if not decided:
                with suppress(CribbageError):
                    self._leaving.remove()
                raise

    def _settle(self) -> None:
        """Finish an exchange that reached the save, or forget one that did not."""
        if not (leaving := self._leaving.read()):
            return
        in_play = self.save.read()
        if in_play and in_play.includes(leaving):
            self._leaving.remove()
            return
        with history.writing() as games:
            games.add_abandoned(leaving)
            if in_play:
                games.reclaim(in_play)
        with suppress(CribbageError):
            if (previous := self._previous.read()) and previous.includes(leaving):
                self._leaving.remove()
                return
        self._leaving.move_over(self._previous)
