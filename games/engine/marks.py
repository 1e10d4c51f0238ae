"""Removes characters from typed text that would cover or reverse the text around them."""

import regex

MOST_MARKS = 12
"""The most combining marks on one letter. Burmese needs up to six, and Tibetan up to eight."""
MOST_REPEATS = 3
"""The most times that one combining mark may appear in a row."""

# A stack of combining marks continues across any invisible characters between them.
_STACK = regex.compile(r"\p{M}[\p{M}\p{Default_Ignorable_Code_Point}]*")
_REPEATS = regex.compile(rf"(\p{{M}})\1{{{MOST_REPEATS},}}")
# Control characters, surrogates, and characters that change the direction of the text.
_UNWANTED = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_VISIBLE = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}]")


def one_line(given: str) -> str:
    """Make typed text safe to show on one line beside other text.

    The result is empty if the text has no visible character.
    """
    text = without_towers(_UNWANTED.sub("", " ".join(given.split())))
    return text if _VISIBLE.search(text) else ""


def without_towers(text: str) -> str:
    """Trim excessive stacks of combining marks. Text in any real script is left unchanged."""
    text = _REPEATS.sub(lambda run: run[1] * MOST_REPEATS, text)
    return _STACK.sub(lambda stack: stack[0][:MOST_MARKS], text)
