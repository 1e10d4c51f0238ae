"""Reading typed names, and when two names are the same name."""

import re
import unicodedata

SHORTEST_NAME = 3
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Persian and some Indian scripts use them to choose a letter's shape."""

_TYPED_FOR_AN_APOSTROPHE = str.maketrans(dict.fromkeys("\u2018\u2019`\N{ACUTE ACCENT}", "'"))
_WITHOUT_JOINERS = str.maketrans("", "", JOINERS)


def tidy_name(name: str) -> str:
    """The name as it is stored and shown."""
    return _normalized(name.translate(_TYPED_FOR_AN_APOSTROPHE))


def bare_name(name: str) -> str:
    """The name without joiners, and with every kind of apostrophe replaced by a plain one."""
    bare = tidy_name(name.translate(_WITHOUT_JOINERS))
    return bare.replace("\N{MODIFIER LETTER APOSTROPHE}", "'")


def name_key(name: str) -> str:
    """A key that is the same for all of the ways of typing one name."""
    return literal_key(bare_name(name))


def literal_key(name: str) -> str:
    """Like `name_key`, but it tells apostrophes and joiners apart, as release 0.1.0 did."""
    # Case folding can undo the normalisation, so the name is normalised again afterwards.
    key = _normalized(_normalized(name).casefold())
    # PostgreSQL fails on a NUL. No name contains either of these characters.
    return key.replace("\0", "\ufffd")


def _normalized(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def split_names(text: str) -> list[str]:
    """Split a typed list of names at commas and semicolons, which no name can contain."""
    return [name.strip() for name in re.split("[,;\u060c\u3001\uff0c]", text) if name.strip()]
