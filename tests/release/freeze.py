"""Keeps what this version offers to programs. `make freeze` runs it in `cardsite shell`."""

import shutil
from hashlib import sha256
from pathlib import Path

from django.core.management import call_command

from tests.release import entry_points, names
from tests.server import ROOT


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
