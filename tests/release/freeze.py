"""Keeps what this version stores, and what it offers to programs.

`make freeze` runs it in `cardsite shell`, on an empty site.
"""

import json
import lzma
import shutil
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from tests.release import entry_points, names
from tests.release.site import making
from tests.release.site.contents import contents
from tests.release.site.stage import staged
from tests.server import ROOT


def keep_site(folder):
    """Writes the stored site and what it showed beside the folder, or else nothing."""
    backup = settings.CARDSITE_DATA / "site"
    with staged(making.FIRST_DAY) as stage:
        logins = making.make(stage)
        if empty := making.models_without_rows():
            raise CommandError(f"tests/release/site makes no row of {', '.join(empty)}.")
        connection.cursor().execute("VACUUM")
        call_command("backup", backup)
        shown = contents(stage, logins)
    Path(f"{folder}.sqlite3.xz").write_bytes(lzma.compress(backup.read_bytes()))
    Path(f"{folder}.json").write_text(f"{_in_lines(shown)}\n", encoding="utf-8")


def freeze(folder):
    folder = Path(folder)
    folder.mkdir()  # Refuses a version that is already frozen.
    call_command("spectacular", format="openapi-json", file=str(folder / "openapi.json"))
    (folder / "names.txt").write_text(names.listing(names.load(ROOT)), encoding="utf-8")
    for name, lines in {"commands": entry_points.commands, "routes": entry_points.routes}.items():
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(set(lines()))))
    # The sample game imports itself as `tests.hunch`, so its copy has the same path.
    no_bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "tests/hunch", folder / "game/tests/hunch", ignore=no_bytecode)
    (folder / "game/tests/__init__.py").touch()
    (folder / "SHA256SUMS").write_text(checksums(folder))


def checksums(folder):
    """Of a release's folder and its stored site, as `sha256sum` would write them."""
    files = [*folder.rglob("*"), *folder.parent.glob(f"{folder.name}.[a-z]*")]
    return "".join(
        f"{sha256(file.read_bytes()).hexdigest()}  {file.relative_to(folder.parent).as_posix()}\n"
        for file in sorted(files)
        if file.is_file() and file.name != "SHA256SUMS" and "__pycache__" not in file.parts
    )


def _in_lines(value, depth=2):
    """JSON with a line for each match and each answer."""
    if not (depth and isinstance(value, dict)):
        return json.dumps(value, separators=(",", ":"))
    lines = (f"{json.dumps(key)}:{_in_lines(each, depth - 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + "\n}"
