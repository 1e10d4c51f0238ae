"""The names of the files in the backups' folder, and which of them are kept."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.db import connection
from django.utils.crypto import salted_hmac


@dataclass(frozen=True)
class Series:
    """The daily backups, or the extra ones.

    They are pruned separately, so extras never displace a daily.
    """

    stamp: str
    """The date's part of a file's name, for `strftime`. Names sort by it."""
    pattern: str
    kept: int

    def name(self, moment: datetime) -> str:
        return f"cardsite-{moment.strftime(self.stamp)}-{_site_mark()}.sqlite3"

    def prune(self, newest: Path) -> list[Path]:
        """Delete the backups beyond `kept`, and return them.

        `newest` stays even if the clock was set back.
        """
        ours = re.compile(rf"cardsite-{self.pattern}-{_site_mark()}\.sqlite3")
        others = [
            each
            for each in newest.parent.iterdir()
            if ours.fullmatch(each.name)
            and each != newest
            and each.is_file()
            and not each.is_symlink()
        ]
        surplus = sorted(others, reverse=True)[self.kept - 1 :]
        for each in surplus:
            each.unlink(missing_ok=True)
        return surplus


DAILY = Series("%Y-%m-%d", r"\d{4}-\d\d-\d\d", kept=7)
EXTRA = Series("%Y-%m-%d-%H%M%S", r"\d{4}-\d\d-\d\d-\d{6}", kept=3)


def _site_mark() -> str:
    """A short hash that identifies this site in file names, so that it never deletes another's
    backups.
    """
    database = str(connection.settings_dict["NAME"])
    return salted_hmac("backups", database, algorithm="sha256").hexdigest()[:8]
