"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("CARDSITE_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("cardsite", False)


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(folder: Path) -> str:
    """Generated once, and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists():
        make_folder(folder)
        # Moved into place whole, so that a crash never leaves half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        with suppress(FileExistsError):
            Path(draft.name).rename(path)
    return path.read_text().strip()
