"""The code that runs in the backup process, which imports it before Django is set up.

Backups get a process of their own because copying from PostgreSQL runs a lot of Python, which in a
thread would slow every move. It also adds a database to the process's settings.
"""

from datetime import UTC, datetime
from pathlib import Path

import django
from django.apps import apps


def write(file: Path, replace: bool) -> dict[str, object]:
    """Returns how it went, as values for the fields of a `Backup`."""
    if not apps.ready:
        django.setup()
    from games.hosting.backups import writing

    try:
        is_new = writing.write(file, replace)
    except writing.BackupFailed as failure:
        return {"problem": str(failure.problem), "detail": failure.detail}
    found = file.stat()
    earlier = {} if is_new else {"made_at": datetime.fromtimestamp(found.st_mtime, UTC)}
    return {"size": found.st_size, **earlier}
