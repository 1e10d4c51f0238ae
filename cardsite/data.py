"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("CARDSITE_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("cardsite", False)


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def setup_lock(folder: Path) -> FileLock:
    """A lock that lets one process set the folder up while others that started with it wait."""
    make_folder(folder)
    return FileLock(folder / "setup.lock", is_singleton=True)


@cache
def secret_key(folder: Path) -> str:
    """Generated once, and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists():
        with setup_lock(folder):
            if not path.exists():
                _write_key(path)
    return path.read_text().strip()


def _write_key(path: Path) -> None:
    """Write the key to a temporary file and rename it, so that a crash never leaves half a key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).rename(path)
