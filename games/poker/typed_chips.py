"""A number of chips, as people type it. static/poker/raise.js reads it in the same way."""

import re

from django.utils.formats import get_format

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.engine.typed_text import typed_lines

LONGEST = 40
BETWEEN_THOUSANDS = " '\N{RIGHT SINGLE QUOTATION MARK}"
"""These separate thousands in any language. Whether a comma or a point does depends on the
reader's."""


def read_chips(text: str) -> int | None:
    """Read a whole number, or return None. Refuse an ambiguous one, such as "1.000" in English."""
    typed = "\n".join(typed_lines(text)) if len(text) <= LONGEST else ""
    between = re.escape(BETWEEN_THOUSANDS + get_format("THOUSAND_SEPARATOR"))
    point = re.escape(get_format("DECIMAL_SEPARATOR"))
    number = rf"(\d+|[1-9]\d{{0,2}}(?:[{between}]\d{{3}})+)(?:{point}(\d{{0,2}}))?"
    if found := re.fullmatch(number, typed):
        return None if int(found[2] or 0) else int(re.sub(r"\D", "", found[1]))
    if re.fullmatch(rf"\d+(?:[.,{between}]\d+)+", typed):
        raise Refused(
            _("%(typed)s could mean more than one number. Type it in digits alone, such as 1500."),
            code="ambiguous_number",
            typed=quoted(typed),
        )
    return None
