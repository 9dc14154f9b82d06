"""Replaces files atomically, and keeps them private.

A crash at any moment leaves the old file or the new. A private file is one that only its owner may
use. Games and seats must be private, since a seed gives away every card, and a token takes a seat.
"""

import os
import stat
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from cribbage.store import paths

PRIVATE_MODE = 0o600
"""The permissions of a file that only its owner may read or write."""
_OTHER_USERS_PERMISSIONS = stat.S_IRWXG | stat.S_IRWXO
_RETRY_PAUSE_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def make_private(path: Path) -> None:
    """Take away whatever other users may do with a file, and leave its owner's permissions."""
    # The file may be missing or someone else's, and some disks have no permissions.
    with suppress(OSError):
        mode = path.stat().st_mode
        if stat.S_ISREG(mode) and mode & _OTHER_USERS_PERMISSIONS:
            path.chmod(stat.S_IMODE(mode) & ~_OTHER_USERS_PERMISSIONS)


def make_stored_files_private() -> None:
    """Make private all the games and seats in the data folder. Earlier releases left them open.

    It is called whenever any of them is opened, since the others may not be opened for months.
    """
    for path in paths.files_with_secrets():
        make_private(path)


def write(path: Path, text: str, mode_from: Path | None = None, is_locked: bool = True) -> None:
    """Write `text` to a draft, flush it to the disk, and rename the draft over `path`.

    The file is private. Its owner keeps the permissions that they had on it, or on `mode_from`.
    `is_locked` says whether the caller holds a lock that keeps other processes from writing it.
    """
    # Without a lock, another process may be writing too, so each needs a draft of its own.
    draft = Path(f"{path}.draft" if is_locked else f"{path}.{os.getpid()}.draft")
    open_privately = partial(os.open, mode=PRIVATE_MODE)
    try:
        with open(draft, "w", encoding="utf-8", opener=open_privately) as file:
            file.write(text)
            file.flush()
            _flush_to_disk(file.fileno())
        move(draft, path, mode_from)
    finally:
        with suppress(OSError):
            draft.unlink()


def move(source: Path, target: Path, mode_from: Path | None = None) -> None:
    """Rename `source` over `target`, so that it survives a power cut, and make it private.

    Its owner gets the permissions that they had on `mode_from`, or else on the old `target`.
    """
    with suppress(OSError):  # There may be no such file yet, and some disks have no permissions.
        owners_permissions = (mode_from or target).stat().st_mode & stat.S_IRWXU
        source.chmod(owners_permissions)
    make_private(source)  # If there was no such file, it still has its own permissions.
    _rename_with_retries(source, target)
    # The rename has happened, so a failure here is not reported. Windows cannot flush a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _flush_to_disk(folder)
        finally:
            os.close(folder)


def _rename_with_retries(source: Path, target: Path) -> None:
    """Rename a file, waiting out the moment for which a virus scanner on Windows may hold it."""
    for seconds in _RETRY_PAUSE_SECONDS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(seconds)
    source.replace(target)  # This last try is allowed to raise.


def _flush_to_disk(descriptor: int) -> None:
    """Return once what was written to an open file or folder would survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A network disk may not support it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
