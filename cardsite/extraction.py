"""Collects the text that is marked for translation. `make messages` runs it.

It needs Babel, which is one of the development tools.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir, extract_python
from babel.messages.pofile import write_po
from django.utils.translation import templatize
from jinja2.ext import babel_extract

SOURCES = ("cardsite", "games", "templates")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
OPTIONS: dict[str, dict[str, Any]] = {
    "**.js": {"parse_template_string": True},
    "**.jinja": {
        "extensions": "games.rendering.regions.RegionExtension",
        "newstyle_gettext": "true",
        "silent": "false",
    },
}


def extract_django(file: IO[bytes], *args: Any, **kwargs: Any) -> Iterator[Any]:
    """`templatize` turns a template into gettext calls. Its indentation isn't valid Python."""
    calls = "\n".join(line.strip() for line in templatize(file.read().decode()).split("\n"))
    return extract_python(io.BytesIO(calls.encode()), *args, **kwargs)


DOMAINS: dict[str, list[tuple[str, Any]]] = {
    "django": [
        ("**.py", "python"),
        ("**.html", extract_django),
        ("**.txt", extract_django),
        ("**.jinja", babel_extract),
    ],
    "djangojs": [("**.js", "javascript")],
}


def extract(root: Path, domain: str) -> Catalog:
    catalog = Catalog(domain=domain, project="Cardsite", charset="utf-8")
    for source in SOURCES:
        found = extract_from_dir(
            root / source, DOMAINS[domain], OPTIONS, KEYWORDS, ["Translators:"]
        )
        for path, line, message, comments, context in found:
            place = f"{source}/{path}", line
            catalog.add(message, locations=[place], auto_comments=comments, context=context)
    return catalog


def write_templates(root: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for domain in DOMAINS:
        with (folder / f"{domain}.pot").open("wb") as file:
            write_po(file, extract(root, domain))


if __name__ == "__main__":
    write_templates(Path.cwd(), Path(sys.argv[1]))
