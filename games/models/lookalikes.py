"""When two different names look alike, by Unicode's list of confusable characters (UTS #39).

A name has two skeletons, and looks like any name that shares either. One skeleton for all cases
would not do: "I" is the capital of "i" and looks like "l", so "Ali" would be "All".
"""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.categories import alias as script_of
from confusable_homoglyphs.confusables import confusables_data

from games.engine.names import bare_name, name_key

_DIRECTION_MARK = "\N{LEFT-TO-RIGHT MARK}"  # The list has it around right-to-left characters.
# Within other scripts, the list pairs letters that tell ordinary names apart, as in Thai.
_COMPARED_WITH = {"LATIN", "GREEK", "CYRILLIC", "HAN", "COMMON", "INHERITED"}
_PERSIAN_AS_ARABIC = {
    "\N{ARABIC LETTER FARSI YEH}": "\N{ARABIC LETTER YEH}",
    "\N{ARABIC LETTER KEHEH}": "\N{ARABIC LETTER KAF}",
}


def skeleton(name: str) -> str:
    """Of the name as it is written: "Bill" and "BiII" share it."""
    return "".join(map(_prototype, unicodedata.normalize("NFD", bare_name(name))))


def folded_skeleton(name: str) -> str:
    """Of the name in small letters. Turkish has a capital I with a dot, which folding keeps."""
    return skeleton(name_key(name).replace("i\N{COMBINING DOT ABOVE}", "i"))


@lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    """The one character that stands for all that look like this one.

    The list also pairs "m" with "rn". Such pairs are left out, or Amie would rule out Arnie.
    """
    # The list links each character only with the head of its group, so the rest are two steps off.
    near = {character, *_listed_with(character)}
    group = {each for each in near.union(*map(_listed_with, near)) if len(each) == 1}
    if _COMPARED_WITH.isdisjoint(map(script_of, group)):
        return _PERSIAN_AS_ARABIC.get(character, character)
    return min(group)


def _listed_with(text: str) -> set[str]:
    spellings = (text, f"{_DIRECTION_MARK}{text}{_DIRECTION_MARK}")
    listed = (each for spelling in spellings for each in confusables_data.get(spelling, ()))
    return {each["c"].strip(_DIRECTION_MARK) for each in listed}
