"""Compiles the translations. Each `.po` file is the source of the `.mo` file beside it.

A build does this for the wheel, and the site does it on starting, as Python does for bytecode. So
Git holds no compiled file, and none is ever stale.
"""

import hashlib
import io
import logging
import os
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "locale"

logger = logging.getLogger(__name__)


def compile_changed(folder: Path = FOLDER) -> None:
    """A compiled file holds the hash of its source, since installing doesn't keep files' dates."""
    for source in sorted(folder.glob("*/LC_MESSAGES/*.po")):
        text, target = source.read_bytes(), source.with_suffix(".mo")
        digest = hashlib.sha256(text).hexdigest()
        if not target.exists() or digest.encode() not in target.read_bytes():
            draft = target.with_suffix(f".{os.getpid()}.mo")
            draft.write_bytes(_compiled(text, digest))
            draft.replace(target)  # Another server may be reading it.


def compile_if_allowed(folder: Path = FOLDER) -> None:
    """A site whose own files are read-only still starts, with the translations that it has."""
    try:
        compile_changed(folder)
    except OSError as error:
        logger.warning("The translations have changed, but can't be compiled: %s", error)


def _compiled(text: bytes, digest: str) -> bytes:
    from babel.messages.mofile import write_mo  # Most starts are spared the import.
    from babel.messages.pofile import read_po

    catalog, compiled = read_po(io.BytesIO(text), abort_invalid=True), io.BytesIO()
    catalog.version = digest
    write_mo(compiled, catalog)
    return compiled.getvalue()
