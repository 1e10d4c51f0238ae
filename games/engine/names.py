"""When two names are the same name."""

import unicodedata

SHORTEST_NAME = 3


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    # Folding the case can undo the normal form, so it is applied again.
    key = tidy_name(tidy_name(name).casefold())
    return key.replace("\0", "\ufffd")  # No name has either, but PostgreSQL fails on a NUL.
