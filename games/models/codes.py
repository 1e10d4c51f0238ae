"""The secret at the end of a link that is handed to someone."""

import secrets
import unicodedata
from urllib.parse import unquote

import regex

from games.models.match import ID_ALPHABET

CODE_LENGTH = 20

_IN_A_LINK = regex.compile(r"(?:/join/|/reset-link/|[?&]invitation=)([^/?#&]*)")
_SIGNS = regex.compile(r"[^\p{Letter}\p{Number}]")


def new_code() -> str:
    """100 random bits, written in lower case only so that the code can be read aloud."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(pasted: str) -> str:
    """Extract a code from a pasted code or link, ignoring what a chat app or a keyboard added."""
    text = unicodedata.normalize("NFKC", unquote(pasted)).lower()
    if found := _IN_A_LINK.search("".join(text.split())):
        return _SIGNS.sub("", found[1])[:CODE_LENGTH]  # The rest of a message may follow it.
    return _SIGNS.sub("", text)
