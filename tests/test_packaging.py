"""The wheel must run on its own, away from the checkout."""

import re
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from importlib.metadata import distribution

from packaging.requirements import Requirement

from tests.commands.test_serve import fetch
from tests.server import ROOT, Server


def installed(requirements, extras=()):
    for wanted in map(Requirement, requirements):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield (found := distribution(wanted.name))
            yield from installed(found.requires or (), wanted.extras)


def make_environment(folder):
    """With links to the declared dependencies and to nothing else, which spares a download."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for each in {each.name: each for each in installed(declared)}.values():
        for top in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(each.locate_file(top))
    return folder / "bin"


def as_in_git(folder):
    """The source without its compiled translations, which the build then has to make."""
    for name in ("cardsite", "games", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.mo", "*.pyc"))
    for name in (".gitignore", "LICENSE", "README.md", "hatch_build.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


def test_the_wheel_serves_styled_pages_from_a_new_environment(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    build = ["wheel", "--no-deps", "--no-build-isolation", "--check-build-dependencies"]
    subprocess.run([*pip, *build, "-w", tmp_path, as_in_git(tmp_path / "clone")], check=True)
    [wheel] = tmp_path.glob("cardsite-*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())
    compiled = [name for name in packed if name.endswith(".mo")]
    assert len(compiled) == len(list(ROOT.glob("cardsite/locale/*/*/*.po")))
    for pattern in ("games/**/*.np[yz]", "games/**/*.py"):  # The bots' weights, and the migrations.
        files = {str(file.relative_to(ROOT)) for file in ROOT.glob(pattern)}
        assert len(files) > 1
        assert files <= packed
    programs = make_environment(tmp_path / "env")
    install = ["--python", programs / "python", "install", "--no-index", "--no-compile", wheel]
    subprocess.run([*pip, *install], check=True)
    assert subprocess.run([programs / "python", "-c", "import pytest"], capture_output=True).stderr

    with Server(tmp_path, command=[str(programs / "cardsite")]) as server:
        pages = [fetch(server.url + path).read().decode() for path in ("/", "/rules/hearts/")]
        files = set(re.findall(r'(?:href|src)="(/static/[^"#]+|/deck.svg)', "".join(pages)))
        assert {fetch(server.url + path).headers.get_content_type() for path in files} == {
            "text/css",
            "text/javascript",
            "image/png",
            "image/svg+xml",
        }
        assert "Kopiert" in fetch(server.url + "/text/de.js").read().decode()
    assert "shoot the" in pages[1]
    assert server.log.read_text() == ""
