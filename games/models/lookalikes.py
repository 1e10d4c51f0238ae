"""When two different names look alike, by Unicode's list of confusable characters (UTS #39).

A name has two skeletons, and looks like any name that shares either. One skeleton for all cases
would not do: "I" is the capital of "i" and looks like "l", so "Ali" would be "All".
"""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.categories import alias as script_of
from confusable_homoglyphs.confusables import confusables_data

from games.engine.names import bare_name, name_key

# Unicode's list puts this around right-to-left characters.
_DIRECTION_MARK = "\N{LEFT-TO-RIGHT MARK}"
# Only these scripts are compared. In others, such as Thai, the list pairs up letters that
# distinguish ordinary names.
_COMPARED_WITH = {"LATIN", "GREEK", "CYRILLIC", "HAN", "COMMON", "INHERITED"}
_PERSIAN_AS_ARABIC = {
    "\N{ARABIC LETTER FARSI YEH}": "\N{ARABIC LETTER YEH}",
    "\N{ARABIC LETTER KEHEH}": "\N{ARABIC LETTER KAF}",
}


def skeleton(name: str) -> str:
    """The skeleton of the name as it is written. "Bill" and "BiII" have the same one."""
    return "".join(map(_prototype, unicodedata.normalize("NFD", bare_name(name))))


def folded_skeleton(name: str) -> str:
    """The skeleton of the name in lower case.

    Case folding keeps the dot of the Turkish dotted capital I, so that dot is removed here.
    """
    return skeleton(name_key(name).replace("i\N{COMBINING DOT ABOVE}", "i"))


@lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    """The one character that stands for all that look like this one.

    The list also pairs "m" with "rn". Such pairs are left out, or Amie would rule out Arnie.
    """
    # The list links each character only to the head of its group, so finding the rest of the group
    # takes two steps.
    near = {character, *_listed_with(character)}
    group = {each for each in near.union(*map(_listed_with, near)) if len(each) == 1}
    if _COMPARED_WITH.isdisjoint(map(script_of, group)):
        return _PERSIAN_AS_ARABIC.get(character, character)
    return min(group)


def _listed_with(text: str) -> set[str]:
    spellings = (text, f"{_DIRECTION_MARK}{text}{_DIRECTION_MARK}")
    listed = (each for spelling in spellings for each in confusables_data.get(spelling, ()))
    return {each["c"].strip(_DIRECTION_MARK) for each in listed}
