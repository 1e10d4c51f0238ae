"""Compiles the translations while a wheel is built, as it also is for an install from Git."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # By its path, because the package isn't installed yet.
        catalogues = runpy.run_path(str(Path(self.root, "cardsite", "catalogues.py")))
        catalogues["compile_changed"]()
