"""A throwaway language in which every marked message is its English inside «guillemets»."""

from babel.messages.mofile import write_mo

from cardsite.extraction import DOMAINS, extract
from tests.server import ROOT

PSEUDO = "qaa"  # ISO 639 keeps this code for private use.


def compile_pseudo_language(folder):
    """Gives the catalogues that it compiled, by domain."""
    catalogs = {domain: extract(ROOT, domain) for domain in DOMAINS}
    messages = folder / PSEUDO / "LC_MESSAGES"
    messages.mkdir(parents=True)
    for domain, catalog in catalogs.items():
        for message in catalog:
            if message.pluralizable:
                message.string = [f"«{form}»" for form in message.id]
            elif message.id:
                message.string = f"«{message.id}»"
        with (messages / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalog)
    return catalogs
