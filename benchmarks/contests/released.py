"""The experts of release 0.1.0, which are read from Git's history."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from release import COMMIT


@cache
def expert_package(game: str) -> ModuleType:
    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parent, text=True)

    tree, renamed = f"{COMMIT}:games/{game}/expert", f"released_{game}_expert"
    with TemporaryDirectory() as folder:
        (package := Path(folder, renamed)).mkdir()
        for name in git("ls-tree", "--full-tree", "--name-only", tree).split():
            source = git("show", f"{tree}/{name}")
            (package / name).write_text(source.replace(f"games.{game}.expert", renamed))
        sys.path.insert(0, folder)
        try:
            return import_module(renamed)
        finally:
            sys.path.remove(folder)
