"""Keeps the save, the game put aside and the history in step, even if a command fails or dies.

When a new game takes the place of an unfinished one, there are three steps:

1. The old game is copied to `game.json.leaving`.
2. One rename puts the new game in `game.json`. Until then, a player can see no change.
3. The copy becomes `game.json.previous`, from where `resume --previous` brings it back.

The files alone show whether step 2 happened. So if a command is cut short, the next one either
finishes step 3 or deletes the copy.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cribbage.errors import CribbageError
from cribbage.store import history, paths
from cribbage.store.record import Record
from cribbage.store.save_file import SaveFile


class SavedGames:
    """The game in play and the game that was last put aside, at one path or at the usual one."""

    def __init__(self, path: Path | None) -> None:
        self.save = SaveFile(path or paths.usual_save())
        self._previous = SaveFile(self.save.beside("previous"))
        self._leaving = SaveFile(self.save.beside("leaving"))

    @property
    def is_usual(self) -> bool:
        """Return whether this is the save that a command uses when it is given no `--save`."""
        return self.save.path == SaveFile(paths.usual_save()).path

    def is_untouched(self) -> bool:
        """Return whether nobody has played here yet, so that there is no save and no history."""
        return not (self.save.path.exists() or paths.history_file().exists())

    @contextmanager
    def playing(self) -> Iterator[Record | None]:
        """Lock the save against other terminals, and yield the game in it, if there is one."""
        self.save.read()  # A file that is no save is refused now, so no lock file is left by it.
        with self._locked():
            record = self.save.read()
            # The last command may have died before it had done either of these.
            self.archive(record)
            self._finish_putting_aside()
            yield record

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the save's lock, or raise an error at once if another terminal has it."""
        from filelock import FileLock, Timeout  # It loads slowly.

        lock_path = self.save.beside("lock")
        with ExitStack() as stack:
            with self.save.explaining_failures():
                try:
                    stack.enter_context(FileLock(lock_path, timeout=0))
                except Timeout:
                    # FileLock also times out if it cannot make its file. This raises the cause.
                    lock_path.touch()
                    cause = "This game is already open in another terminal."
                    advice = "Leave it there with q, or choose another file with --save."
                    raise self.save.failure(cause, advice) from None
            yield

    def read_if_possible(self) -> Record | None:
        """Return the saved game, or None if there is none or it cannot be opened."""
        with suppress(CribbageError):
            return self.save.read()
        return None

    def last_played(self) -> tuple[Record, str]:
        """Return the game that a player means by "my last game", and a remark to show with it.

        That is the saved game, with no remark, unless the history has a likelier one: a game
        from a private table, or the game before the unfinished one in a match.
        """
        saved = self.save.read()
        with suppress(CribbageError), history.reading() as games:
            newest = next(games.latest(), None) if self.is_usual else None
            if newest and newest.sat_at is not None:  # Only a private table's game has `sat_at`.
                return newest, "This is your last finished game, from a private table."
            if saved and saved.match and saved.match.number > 1 and not saved.game.end:
                for earlier in games.latest():
                    if saved.follows(earlier):
                        return earlier, f"This is game {saved.match.number - 1} of the match."
        if saved is None:
            raise CribbageError(
                "There is no saved game. `cribbage stats --games` lists your games."
            )
        return saved, ""

    def archive(self, record: Record | None) -> None:
        """Add a game to the history, if it is finished and is not there yet."""
        if record is None or not record.game.end:
            return
        # Look first, so that a read-only history that has the game already is no error.
        with history.reading() as games:
            is_stored = games.number_of(record) is not None
        if not is_stored:
            with history.writing() as games:
                games.add_finished(record)

    def replace(self, old: Record | None, new: Record) -> bool:
        """Save `new` in place of `old`. Return whether `old` was under way, and so is put aside."""
        if old and old.under_way:
            self._switch_games(old, new, put_in_save=lambda: self.save.write(new))
            return True
        self.save.write(new)
        return False

    def bring_back(self, current: Record | None) -> tuple[Record, bool]:
        """Move the game that was put aside back into the save, or raise if there is none.

        Return that game, and whether `current` has been put aside in its place. It is not if it is
        finished or not yet begun, or is only an earlier copy of the game that comes back.
        """
        previous = self._previous.read()
        # An earlier copy of the game in play must not replace it.
        if previous is None or (current and current.includes(previous)):
            raise CribbageError("No game has been put aside.")
        outgoing = None
        if current and current.under_way and not previous.includes(current):
            outgoing = current
        self._switch_games(
            outgoing, previous, put_in_save=lambda: self._previous.rename_to(self.save)
        )
        return previous, outgoing is not None

    def _switch_games(
        self, outgoing: Record | None, incoming: Record, put_in_save: Callable[[], None]
    ) -> None:
        """Put `incoming` in play and any `outgoing` game aside, by the module's three steps.

        `put_in_save` does the rename of step 2. A failure up to then is raised, and changes
        nothing. A later one is not raised, because the next command will finish the job.
        """
        self._finish_putting_aside()
        is_switched = False
        try:
            with history.writing() as games:
                games.unmark_abandoned(incoming)
                if outgoing:
                    games.add_abandoned(outgoing)
                    self._leaving.write(outgoing, mode_from=self.save.path)
                put_in_save()
                is_switched = True
            self._finish_putting_aside()
        except CribbageError:
            if not is_switched:
                with suppress(CribbageError):
                    self._leaving.remove()
                raise

    def _finish_putting_aside(self) -> None:
        """Deal with any `game.json.leaving`: make it the previous game, or else delete it."""
        leaving = self._leaving.read()
        if leaving is None:
            return
        in_play = self.save.read()
        if in_play and in_play.includes(leaving):
            self._leaving.remove()  # The save was never replaced, so this game is not leaving.
            return
        # The history may have missed the switch, and it does no harm to tell it twice.
        with history.writing() as games:
            games.add_abandoned(leaving)
            if in_play:
                games.unmark_abandoned(in_play)
        with suppress(CribbageError):  # A previous game that cannot be read is simply replaced.
            previous = self._previous.read()
            if previous and previous.includes(leaving):
                self._leaving.remove()  # A copy that is as new or newer is put aside already.
                return
        self._leaving.rename_to(self._previous)
