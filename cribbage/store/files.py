"""Replaces a file whole, so that a death at any moment leaves the old one or the new."""

import os
import shutil
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

_PRIVATE = 0o600
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""In seconds. On Windows a virus scanner holds each new file for a moment."""


def write(path: Path, text: str, like: Path | None = None, is_locked: bool = True) -> None:
    """The file keeps its permissions, or takes those of `like`. A new one is private.

    Without a lock, another process may be writing too, so each has a draft of its own.
    """
    draft = Path(f"{path}.draft" if is_locked else f"{path}.{os.getpid()}.draft")
    try:
        with open(draft, "w", encoding="utf-8", opener=partial(os.open, mode=_PRIVATE)) as file:
            file.write(text)
            file.flush()
            _sync(file.fileno())
        move(draft, path, like)
    finally:
        with suppress(OSError):
            draft.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A network disk may not take it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def move(source: Path, path: Path, like: Path | None = None) -> None:
    with suppress(OSError):  # There may be no such file yet, and some disks have no modes.
        shutil.copymode(like or path, source)
    for pause in _PAUSES:
        with suppress(PermissionError):
            source.replace(path)
            break
        time.sleep(pause)
    else:
        source.replace(path)
    with suppress(OSError):  # The rename has happened, and Windows cannot sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)
