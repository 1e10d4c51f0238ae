"""A throwaway language in which every marked message stands inside «guillemets»."""

import re
from functools import cache
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.mofile import read_mo, write_mo

from cardsite import catalogues
from cardsite.extraction import DOMAINS, extract
from tests.server import ROOT

PSEUDO = "qaa"  # ISO 639 keeps this code for private use.
DJANGO = Path(django.__file__).parent
DJANGO_FOLDERS = ["conf", "contrib/admin", "contrib/auth", "contrib/humanize"]
NOT_WORDS = re.compile(r"(<[^>]*>|%\(\w+\)[sdr]|%[sd%]|\{\w*\}|&\w+;)")


@cache
def marked(domain):
    """Every message in the source."""
    return extract(ROOT, domain)


def compile_pseudo_language(folder):
    """Each message is its English, so that a test can look for it."""
    for domain in DOMAINS:
        _write(folder, domain, marked(domain), lambda message, english: english)


def compile_long_pseudo_language(folder):
    """Each message is a third longer than its English, or else is its longest real translation.

    Django's own messages are there too, so that all text outside guillemets is unmarked.
    """
    for domain in DOMAINS:
        compiled = f"LC_MESSAGES/{domain}.mo"
        real = [_read(path) for path in sorted(catalogues.FOLDER.glob(f"*/{compiled}"))]
        djangos = [DJANGO / name / "locale/es" / compiled for name in DJANGO_FOLDERS]
        borrowed = [each for path in djangos if path.exists() for each in _read(path)]

        def longest(message, english, real=real):
            found = filter(None, (each.get(message.id, message.context) for each in real))
            wordings = [each.string[-1] if each.pluralizable else each.string for each in found]
            return re.sub("[«»]", "”", max([_stretched(english), *wordings], key=len))

        _write(folder, domain, [*borrowed, *marked(domain)], longest)


def _stretched(english):
    """Doubling the vowels makes English about a third longer."""
    parts = NOT_WORDS.split(english)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", words) for words in parts[::2]]
    return "".join(parts)


def _read(path):
    with path.open("rb") as file:
        return read_mo(file)


def _write(folder, domain, messages, wording):
    catalog = Catalog()
    for message in messages:
        if message.pluralizable:
            string = [f"«{wording(message, form)}»" for form in message.id]
        else:
            string = f"«{wording(message, message.id)}»"
        if message.id:
            catalog.add(message.id, string, context=message.context)
    path = folder / PSEUDO / f"LC_MESSAGES/{domain}.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalog)
