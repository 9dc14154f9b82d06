"""Reads and writes one save file, and puts its failures into plain words."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cribbage.errors import CribbageError
from cribbage.store import files, save_format
from cribbage.store.record import Record

SIZE_LIMIT = 1_000_000
"""The most bytes that a save may have."""
_USE_ANOTHER_FILE = "Move it aside, or choose another file with --save."


class SaveFile:
    """The place on disk of one saved game. The file is always read whole, and replaced whole."""

    def __init__(self, path: Path) -> None:
        # A link must stay a link, and two names for one save must share its lock.
        # Unlike Path's own methods, these two take an unknown user or a loop without raising.
        self.path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111

    def beside(self, suffix: str) -> Path:
        """Return the path of a file that goes with this one, such as `game.json.lock`."""
        return Path(f"{self.path}.{suffix}")

    def failure(self, cause: str, advice: str) -> CribbageError:
        """Return an error that names this file between its cause and what to do about it."""
        return CribbageError(cause, self.path, advice)

    def read(self) -> Record | None:
        """Return the saved game, or None if there is no file. Raise if it cannot be opened."""
        files.make_stored_files_private()
        advice = _USE_ANOTHER_FILE
        try:
            if not self.path.exists():
                return None
            if not self.path.is_file():
                raise CribbageError("it is not a file")
            if self.path.stat().st_size > SIZE_LIMIT:
                raise CribbageError("it is over 1 MB, too large for a save")
            return save_format.decode(self.path.read_bytes())
        except save_format.TooNew as error:
            cause = str(error)
            advice = "Upgrade cribbage, or choose another file with --save."
        except CribbageError as error:
            cause = str(error).rstrip(".")
        except OSError as error:
            cause = str(error.strerror)
        raise self.failure(f"The save cannot be opened: {cause}.", advice)

    def write(self, record: Record, mode_from: Path | None = None) -> None:
        """Save a game privately. Its owner's permissions stay, or become those on `mode_from`."""
        # An earlier release may have left the game put aside open to others. With `--save`, it is
        # outside the data folder, where nothing else would make it private.
        files.make_private(self.beside("previous"))
        with self.explaining_failures():
            files.write(self.path, save_format.encode(record), mode_from)

    def rename_to(self, other: "SaveFile") -> None:
        """Move this file to the path of `other`, replacing any file that is there."""
        with other.explaining_failures():
            files.move(self.path, other.path)

    def remove(self) -> None:
        with self.explaining_failures():
            self.path.unlink(missing_ok=True)

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        """Turn a full disk, a read-only folder or the like into a message for the player."""
        try:
            yield
        except OSError as error:
            advice = "Any earlier save is unharmed. Make room or allow writing, then play on."
            raise self.failure(f"The game cannot be saved: {error.strerror}.", advice) from None
