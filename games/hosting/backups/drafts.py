"""Backups are written as drafts and then renamed, so a file with a backup's name is always
complete.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".cardsite-draft-"


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """Yield an empty private file, and rename it to `file` unless the block raises."""
    discard_abandoned(file.parent)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=file.parent) as folder,
        _lock(Path(folder)),
    ):
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        draft.replace(file)
    _sync(file.parent)


def discard_abandoned(folder: Path) -> None:
    """Remove the drafts of killed processes.

    Those are the drafts whose locks are no longer held.
    """
    for drafts in folder.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is still being written, or isn't ours to remove.
            if not drafts.is_symlink():
                with _lock(drafts):
                    pass
                shutil.rmtree(drafts)


def _lock(drafts: Path) -> FileLock:
    return FileLock(drafts / "lock", blocking=False)


def _sync(folder: Path) -> None:
    """Flush the folder, so that a power cut can't undo the rename once an older backup is
    deleted."""
    if sys.platform != "win32":
        with suppress(OSError):  # Some file systems can't flush a folder.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
