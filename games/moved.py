"""Keeps the module paths of earlier releases importable after their code has moved.

If a module was renamed, its old path gives the very same module object. If it was split, a name
that it no longer has is looked up in the modules that `MOVED` lists for it.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

MOVED: dict[str, tuple[str, ...]] = {
    "games.api.inputs": (
        "games.api.serializers.inputs",
        "games.api.serializers.account_inputs",
        "games.api.serializers.match_inputs",
    ),
    "games.api.match_outputs": ("games.api.serializers.matches",),
    "games.api.outputs": ("games.api.serializers.outputs",),
    "games.hearts.expert.clues": ("games.hearts.legacy.clues",),
    "games.hearts.expert.decisions": ("games.hearts.legacy.decisions",),
    "games.hearts.expert.moon_play": ("games.hearts.legacy.moon_play",),
    "games.hearts.expert.ordinary_play": ("games.hearts.legacy.ordinary_play",),
    "games.hearts.expert.pass_shortlist": ("games.hearts.legacy.pass_shortlist",),
    "games.hearts.expert.playout": ("games.hearts.legacy.playout",),
    "games.hearts.expert.position": ("games.hearts.legacy.position",),
    "games.hearts.expert.sampling": ("games.hearts.legacy.sampling",),
    "games.hearts.expert.search": ("games.hearts.legacy.search",),
    "games.hearts.figures": ("games.hearts.stats",),
    "games.live.callers": ("games.live.auth",),
    "games.live.errands": ("games.live.executor",),
    "games.poker.figures": ("games.poker.stats",),
    "games.poker.front": ("games.poker.public",),
    "games.poker.typed": ("games.poker.referee_forms",),
    "games.records.rounds": ("games.records.visibility",),
    "games.rps.figures": ("games.rps.stats",),
    "games.rps.front": ("games.rps.public",),
    "games.rps.typed": ("games.rps.referee_forms",),
    "games.tables.accounts": ("games.accounts.services",),
    "games.tables.lobby": ("games.tables.create", "games.tables.rematches"),
    "games.tables.news": ("games.tables.signals",),
    "games.tables.ratings": ("games.ratings.skills",),
    "games.tables.recent": ("games.tables.cache",),
    "games.tables.rows": ("games.tables.sql",),
    "games.tables.rulings": ("games.moderation.rulings", "games.records.visibility"),
    "games.tables.stakes": ("games.tables.policy",),
    "games.tables.totals": ("games.ratings.totals",),
    "games.tables.transactions": ("games.transactions",),
    "games.web.accounts": ("games.forms.accounts",),
    "games.web.drawing": ("games.rendering.drawing",),
    "games.web.forms": ("games.forms.base",),
    "games.web.history": ("games.forms.history",),
    "games.web.jinja": ("games.rendering.jinja",),
    "games.web.limits": ("games.limits",),
    "games.web.lobby": ("games.forms.clocks",),
    "games.web.lockout": ("games.accounts.lockout",),
    "games.web.markup": ("games.rendering.markup",),
    "games.web.moves": ("games.forms.moves",),
    "games.web.passwords": ("games.forms.passwords",),
    "games.web.recovery": ("games.forms.accounts",),
    "games.web.screen": ("games.rendering.screen",),
    "games.web.sessions": ("games.accounts.sessions",),
    "games.web.shortcuts": ("games.shortcuts",),
}
"""Each old module path, and the modules that hold its names today."""


class MovedModuleFinder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in MOVED:
            return None
        spec = PathFinder.find_spec(fullname, path) or ModuleSpec(fullname, None)
        spec.loader = _MovedModuleLoader(spec.loader)
        return spec


class _MovedModuleLoader(Loader):
    def __init__(self, file_loader: Loader | None) -> None:
        """There is a `file_loader` only if the old file still exists."""
        self._file_loader = file_loader

    def exec_module(self, module: ModuleType) -> None:
        targets = MOVED[module.__name__]
        if self._file_loader:
            self._file_loader.exec_module(module)
        elif len(targets) == 1:
            sys.modules[module.__name__] = import_module(targets[0])
            return
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


def _look_up(old_path: str, name: str) -> Any:
    # Find a name in the modules that it moved to. | Tools probe every module for private names such
    # as `__path__`, so those must import nothing.
    for target in () if name.startswith("_") else MOVED[old_path]:
        if name in (names := vars(import_module(target))):
            return names[name]
    raise AttributeError(f"module {old_path!r} has no attribute {name!r}")
