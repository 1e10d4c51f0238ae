#!/usr/bin/env python3
"""The site under load, scene by scene. The last line is JSON, with the figures of all of them.

Each scene is a module in `scenes`. `lost` is added up over the scenes that were run.
"""

import json
import resource
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import scenes

SCENES = {
    name.replace("_", "-"): import_module(f"scenes.{name}")
    for _, name, _ in iter_modules(scenes.__path__)
    if not name.startswith("_")
}
USUAL = [name for name, scene in SCENES.items() if not getattr(scene, "IS_LONG", False)]


def read_arguments() -> Namespace:
    summaries = [f"  {name:14}{str(each.__doc__).splitlines()[0]}" for name, each in SCENES.items()]
    parser = ArgumentParser(
        description=__doc__,
        epilog="\n".join(["scenes:", *summaries]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--scene",
        action="extend",
        nargs="+",
        choices=SCENES,
        help=f"one or more (default: {' '.join(USUAL)})",
    )
    parser.add_argument("--seconds", type=float, default=15, help="of each flat-out run")
    parser.add_argument("--turns", type=int, default=5, help="flat-out runs of each")
    parser.add_argument("--tables", type=int, default=2500, help="in the large run")
    parser.add_argument("--watchers", type=int, default=1000, help="in each crowd")
    for scene in SCENES.values():
        if hasattr(scene, "add_arguments"):
            scene.add_arguments(parser)
    return parser.parse_args()


def main(given: Namespace) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    lost = 0
    for name in dict.fromkeys(given.scene or USUAL):
        found = SCENES[name].run(given)
        lost += found.pop("lost", 0)
        assert not figures.keys() & found.keys(), f"Another scene has a figure that {name} has."
        figures |= found
    return figures | {"lost": lost}


if __name__ == "__main__":
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(json.dumps(main(read_arguments())))
