"""Keeps the save, the game put aside and the history in step, wherever the process is killed.

The save is always written first. Whoever next finds a finished game in it adds that to the
history, which takes each game once.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from cribbage.errors import CribbageError
from cribbage.store import history, places
from cribbage.store.record import Record
from cribbage.store.save_file import SaveFile


class SavedGames:
    def __init__(self, path: Path | None) -> None:
        self.save = SaveFile(path or places.usual_save())
        self._previous = SaveFile(self.save.beside("previous"))
        self._leaving = SaveFile(self.save.beside("leaving"))
        """Holds the game in play while it changes places with the previous one."""

    @property
    def is_usual(self) -> bool:
        return self.save.path == SaveFile(places.usual_save()).path

    def history(self) -> AbstractContextManager[history.History]:
        return history.opened(places.history_file())

    @contextmanager
    def playing(self) -> Iterator[Record | None]:
        """Hold the save against other terminals, and give the game in it."""
        from filelock import FileLock, Timeout

        self.save.read()  # Leave no lock beside a file that is not a save.
        with ExitStack() as stack:
            with self.save.writing():
                # FileLock would report some failures to make its file as a lock that is taken.
                lock = self.save.beside("lock")
                lock.parent.mkdir(parents=True, exist_ok=True)
                lock.touch()
                try:
                    stack.enter_context(FileLock(lock, timeout=0))
                except Timeout:
                    cause = "This game is already open in another terminal."
                    way_out = "Leave it there with q, or choose another file with --save."
                    raise self.save.failure(cause, way_out) from None
            record = self.save.read()
            self.archive(record)
            self._settle(record)
            yield record

    def catch_up(self) -> None:
        """Archive the saved game if need be. A bad save must not bar the way to the history."""
        record = None
        with suppress(CribbageError):
            record = self.save.read()
        self.archive(record)

    def archive(self, record: Record | None) -> None:
        if record and record.game.end:
            with self.history() as games:
                games.add_finished(record)

    def replace(self, old: Record | None, new: Record) -> bool:
        """Start `new`. Say whether `old` had to be put aside."""
        aside = old is not None and old.under_way
        if old and aside:
            self._previous.write(old)
            self._abandon(old)
        self.save.write(new)
        return aside

    def bring_back(self, current: Record | None) -> tuple[Record, bool]:
        """Give the game that was put aside, and say whether `current` has taken its place."""
        record = self._previous.read()
        if record is None:
            raise CribbageError("No game has been put aside.")
        with self.history() as games:
            games.reclaim(record)
        aside = current is not None and current.under_way and current.id != record.id
        if current and aside:
            self._leaving.write(current)
            self._abandon(current)
        self.save.write(record)
        with self.save.writing():
            self._previous.path.unlink()
        self._settle(record)
        return record, aside

    def _settle(self, in_play: Record | None) -> None:
        """Finish a change of places, or undo one that never reached the save."""
        if leaving := self._leaving.read():
            with self.save.writing():
                if in_play and in_play.id == leaving.id:
                    self._leaving.path.unlink()
                else:
                    self._leaving.path.replace(self._previous.path)

    def _abandon(self, record: Record) -> None:
        if record.game.moves and not record.game.end:
            with self.history() as games:
                games.add_abandoned(record)
