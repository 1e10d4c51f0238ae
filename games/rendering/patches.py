"""New HTML, written in terms of the old. `games/patches.js` turns it back.

A move leaves most tags as they were, or moves them, as when a card goes from a hand to the trick.
So the HTML is cut at each `<`, and a run of pieces that the page already has is sent as
`<=first,count>`. Nobody's text can pass for that, since `<` and `>` are escaped.
"""

from collections.abc import Mapping, Sequence

BETWEEN_REGIONS = "<|>"
SHORTEST_COPY = 9
"""A shorter piece is quicker to send than to refer to."""


def patch(names: Sequence[str], old: Mapping[str, str], new: Mapping[str, str]) -> str:
    """The names of the regions on one line, and then their contents."""
    known = BETWEEN_REGIONS.join([old[name] for name in names]).split("<")
    places = dict(zip(known, range(len(known)), strict=True))
    known.append("<")  # No piece equals this, so it stands for "none", at the end and at -1.
    pieces, first, following = [], -1, -1
    for piece in BETWEEN_REGIONS.join([new[name] for name in names]).split("<"):
        if piece == known[following]:
            following += 1
            continue
        if following > 0:
            pieces.append(f"={first},{following - first}>")
        if piece in places and len(piece) >= SHORTEST_COPY:
            first = places[piece]
            following = first + 1
        else:
            pieces.append(piece)
            following = -1
    if following > 0:
        pieces.append(f"={first},{following - first}>")
    return f"{' '.join(names)}\n{'<'.join(pieces)}"
