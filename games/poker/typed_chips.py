"""A number of chips, as people type it. static/poker/raise.js reads it in the same way."""

import re

from django.utils.formats import get_format

from games.engine.typed_text import typed_lines

LONGEST = 40
SEPARATORS = ", '\N{RIGHT SINGLE QUOTATION MARK}"


def read_chips(text: str) -> int | None:
    """None unless it is plainly a whole number: "1,5" isn't, and nor is "1.000" in English."""
    lines = typed_lines(text) if len(text) <= LONGEST else []
    between = re.escape(SEPARATORS + get_format("THOUSAND_SEPARATOR"))
    whole = rf"(\d+|\d{{1,3}}(?:[{between}]\d{{3}})+)(?:\.0{{1,2}})?"
    found = re.fullmatch(whole, "\n".join(lines))
    return int(re.sub(r"\D", "", found[1])) if found else None
