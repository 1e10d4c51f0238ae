"""What the readers of typed hands and throws have in common."""

import regex

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma

LONGEST_TEXT = 10_000

# Variation selectors, skin tones, soft hyphens, zero-width spaces and direction marks.
_INVISIBLE = regex.compile(
    r"[\p{Variation_Selector}\p{Emoji_Modifier}\p{Bidi_Control}\xad\u200b\u2060\ufeff]"
)
# Only full-width characters are folded. NFKC would also turn "K²" into two cards.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def typed_lines(text: str) -> list[str]:
    """Split the text into its non-blank lines, without the invisible characters that keyboards
    add."""
    if len(text) > LONGEST_TEXT:
        raise Refused(
            _("That is too long: the limit is %(most)s characters."),
            code="too_long",
            most=intcomma(LONGEST_TEXT),
        )
    lines = _INVISIBLE.sub("", text).translate(_FULL_WIDTH).splitlines()
    return [" ".join(line.split()) for line in lines if line.strip()]
