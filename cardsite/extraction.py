"""Collects the text that is marked for translation. `make messages` runs it."""

import io
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir, extract_python
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize, to_locale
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
HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: Cardsite\n"
"Language: {language}\n"
"Plural-Forms: {plural_forms}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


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


def update(catalog: Catalog, path: Path, language: str) -> None:
    """Brings one language's file in line with the source, and keeps what it has translated.

    The file is sorted and has no dates or line numbers, so it changes only when a message does.
    """
    own = Catalog(locale=to_locale(language))
    if path.exists():
        own = read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
    own.update(catalog)  # A reworded message keeps its translation, marked as fuzzy.
    body = io.BytesIO()
    write_po(
        body, own, 0, no_location=True, omit_header=True, ignore_obsolete=True, sort_output=True
    )
    header = HEADER.format(language=own.locale_identifier, plural_forms=own.plural_forms)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def write_templates(root: Path, folder: Path, languages: Collection[str] = ()) -> None:
    """The `.pot` files say where each message is used. Each language's files are updated too."""
    folder.mkdir(parents=True, exist_ok=True)
    for domain in DOMAINS:
        catalog = extract(root, domain)
        with (folder / f"{domain}.pot").open("wb") as file:
            write_po(file, catalog)
        for language in languages:
            update(catalog, folder / to_locale(language) / f"LC_MESSAGES/{domain}.po", language)


if __name__ == "__main__":
    from cardsite.settings import LANGUAGE_CODE, LANGUAGES

    translated = [code for code, _name in LANGUAGES if code != LANGUAGE_CODE]
    write_templates(Path.cwd(), Path(sys.argv[1]), translated)
