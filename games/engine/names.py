"""Reading typed names, and when two names are the same name."""

import re
import unicodedata

SHORTEST_NAME = 3
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Persian and some Indian scripts use them to choose a letter's shape."""

_TYPED_FOR_AN_APOSTROPHE = str.maketrans(dict.fromkeys("\u2018\u2019`\N{ACUTE ACCENT}", "'"))
_WITHOUT_JOINERS = str.maketrans("", "", JOINERS)


def tidy_name(name: str) -> str:
    """As it is stored and shown."""
    return _normalized(name.translate(_TYPED_FOR_AN_APOSTROPHE))


def bare_name(name: str) -> str:
    """Without joiners, and with one kind of apostrophe, even where that is a letter."""
    bare = tidy_name(name.translate(_WITHOUT_JOINERS))
    return bare.replace("\N{MODIFIER LETTER APOSTROPHE}", "'")


def name_key(name: str) -> str:
    """Equal for all the ways of typing one name."""
    return literal_key(bare_name(name))


def literal_key(name: str) -> str:
    """Like `name_key`, but it tells apostrophes and joiners apart, as release 0.1.0 did."""
    # Folding the case can undo the normal form, so it is applied again.
    key = _normalized(_normalized(name).casefold())
    return key.replace("\0", "\ufffd")  # No name has either, but PostgreSQL fails on a NUL.


def _normalized(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def split_names(text: str) -> list[str]:
    """A typed list of names. No name holds any of the marks that part them."""
    return [name.strip() for name in re.split("[,;\u060c\u3001\uff0c]", text) if name.strip()]
