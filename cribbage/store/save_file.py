"""One save on disk: read whole, and replaced whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cribbage.errors import CribbageError
from cribbage.store import files, save_format
from cribbage.store.record import Record

SIZE_LIMIT = 1_000_000
_OTHER_FILE = "Move it aside, or choose another file with --save."


class SaveFile:
    def __init__(self, path: Path) -> None:
        # A link must stay a link, and two names for one save must share its lock.
        # Unlike Path's own methods, these two take an unknown user or a loop without raising.
        self.path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111

    def beside(self, suffix: str) -> Path:
        return Path(f"{self.path}.{suffix}")

    def failure(self, cause: str, way_out: str) -> CribbageError:
        return CribbageError(cause, self.path, way_out)

    def read(self) -> Record | None:
        """The saved game, or None if there is no file."""
        try:
            if not self.path.exists():
                return None
            if not self.path.is_file():
                raise CribbageError("it is not a file")
            if self.path.stat().st_size > SIZE_LIMIT:
                raise CribbageError("it is over 1 MB, too large for a save")
            return save_format.decode(self.path.read_bytes())
        except save_format.TooNew as error:
            cause, way_out = str(error), "Upgrade cribbage, or choose another file with --save."
        except CribbageError as error:
            cause, way_out = str(error).rstrip("."), _OTHER_FILE
        except OSError as error:
            cause, way_out = str(error.strerror), _OTHER_FILE
        raise self.failure(f"The save cannot be opened: {cause}.", way_out)

    def write(self, record: Record, like: Path | None = None) -> None:
        with self.writing():
            files.write(self.path, save_format.encode(record), like)

    def move_over(self, other: "SaveFile") -> None:
        with other.writing():
            files.move(self.path, other.path)

    def remove(self) -> None:
        with self.writing():
            self.path.unlink(missing_ok=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Report a full disk, a read-only folder and the like."""
        try:
            yield
        except OSError as error:
            way_out = "Any earlier save is unharmed. Make room or allow writing, then play on."
            raise self.failure(f"The game cannot be saved: {error.strerror}.", way_out) from None
