"""Which names a player may take."""

import regex
from confusable_homoglyphs.categories import alias as script_of
from django.core.exceptions import ValidationError

from games.engine.marks import without_towers
from games.engine.names import JOINERS, SHORTEST_NAME, bare_name, tidy_name
from games.engine.translation import gettext_lazy as _

LONGEST_NAME = 24
NAME_LENGTH = _("A name has %(fewest)s to %(most)s characters.") % {
    "fewest": SHORTEST_NAME,
    "most": LONGEST_NAME,
}
_TOO_SHORT = _("%(length_rule)s If yours is shorter, add an initial.") % {
    "length_rule": NAME_LENGTH
}

# Catalan, Chinese and Japanese names can have a middle dot between two letters.
_SHAPE = regex.compile(
    r"(?![ ._'-])(?:\p{L}\p{M}*(?:[\u00b7\u30fb](?=\p{L}))?|[\p{Nd} ._'-])+",
)
_JOINER_AFTER_A_LETTER = regex.compile(rf"(?<=[\p{{L}}\p{{M}}])[{JOINERS}]")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_ANY_SCRIPT = {"COMMON", "INHERITED"}
_WRITTEN_TOGETHER = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})


def validate_name(given: str) -> None:
    name = tidy_name(given)
    if len(name) > LONGEST_NAME:
        raise ValidationError(NAME_LENGTH, code="length")
    if len(bare_name(name)) < SHORTEST_NAME:
        raise ValidationError(_TOO_SHORT, code="length")
    name = _JOINER_AFTER_A_LETTER.sub("", name)
    if _INVISIBLE.search(name):
        raise ValidationError(_("A name can't hold invisible characters."), code="invisible")
    if not _SHAPE.fullmatch(name):
        raise ValidationError(
            _("A name starts with a letter or digit, and may also hold spaces and . _ ' -"),
            code="characters",
        )
    if without_towers(name) != name:
        raise ValidationError(_("A letter can't carry so many marks."), code="characters")
    scripts = set(map(script_of, name)) - _ANY_SCRIPT
    if len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER):
        raise ValidationError(
            _("A name can't mix alphabets, because it could pass for someone else's."),
            code="scripts",
        )
