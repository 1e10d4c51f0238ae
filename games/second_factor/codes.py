"""Keys and codes, as they are made, shown and typed."""

import unicodedata
from base64 import b32decode, b32encode
from secrets import token_bytes
from string import digits
from urllib.parse import quote, urlencode

import regex
from django.utils.crypto import get_random_string

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Player, SiteSettings

KEY_BYTES = 20
APP_DIGITS = 6
RECOVERY_DIGITS = 12
"""Digits alone, so that a phone's number pad can type either kind of code."""

# Spaces, dashes and invisible marks. A Japanese keyboard's hyphen key types U+30FC.
_SEPARATORS = regex.compile(r"[\s\p{Dash}\p{Format}\u30fc]")


def new_key() -> str:
    """A random key in base 32, which is how authenticator apps take it."""
    return b32encode(token_bytes(KEY_BYTES)).decode()


def read_key(key: str) -> bytes:
    if not regex.fullmatch(r"[A-Z2-7]{32}", key):
        raise Refused(_("That isn't a key that this site gave out."), code="bad_key")
    return b32decode(key)


def key_uri(player: Player, key: str) -> str:
    """What the QR code holds. The app lists the account under the site's name."""
    issuer = SiteSettings.current().name.replace(":", " ")
    query = urlencode({"secret": key, "issuer": issuer}, quote_via=quote)
    return f"otpauth://totp/{quote(issuer, safe='')}:{quote(player.name, safe='')}?{query}"


def new_recovery_code() -> str:
    return get_random_string(RECOVERY_DIGITS, digits)


def in_fours(text: str, separator: str = " ") -> str:
    return separator.join(text[start : start + 4] for start in range(0, len(text), 4))


def typed_digits(typed: str) -> str:
    """Convert digits of any script to ASCII.

    Return "" if the text has anything else but separators.
    """
    text = _SEPARATORS.sub("", typed)
    return "".join(str(unicodedata.decimal(each)) for each in text) if text.isdecimal() else ""
