"""How everyone plays in a play-out, unless a moon is on. Nobody looks into another hand.

`unseen` is what the other three hold between them, and `queen` is empty once she is taken.
The weights were fitted by self-play, and mean something only beside each other.
`lowest` and `highest` are written out here, to save the calls.
"""

from games.hearts.expert.masks import HEARTS, LOW_SPADES, SPADES, SUIT_OF, SUITS, TOP_SPADES, Mask

FRESH_SUIT = 11
"""With this many cards of a suit unplayed, everyone will probably follow."""
SHORT_SUIT = 6
"""With no more than this many in other hands, the queen may be thrown on it."""


def lead(legal: Mask, unseen: Mask, queen: Mask, jack: Mask, shown_voids: Mask) -> Mask:
    """From a suit that the others can follow, and whose high cards need no guarding."""
    choice, least = 0, 1000.0
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, risk = mine & -mine, 100.0
        if theirs := unseen & suit:
            top, count = 1 << mine.bit_length() - 1, theirs.bit_count()
            under = (theirs & (card - 1)).bit_count()
            risk = (22 * (theirs & (top - 1)).bit_count() - 10 * under) / count - 2.3 * count
            if suit == HEARTS:
                risk += 5
            else:
                if under and count <= SHORT_SUIT and queen & unseen:
                    risk += 10
                if suit & queen:
                    card, extra = _spade_lead(mine, under, queen)
                    risk += extra
                elif mine & jack and theirs < jack:
                    return jack
                elif count + mine.bit_count() > FRESH_SUIT and not suit & shown_voids:
                    card = top
        if risk < least:
            choice, least = card, risk
    return choice


def _spade_lead(mine: Mask, under: int, queen: Mask) -> tuple[Mask, int]:
    """Drive the queen out, unless she might land at home."""
    if mine < queen:
        return 1 << mine.bit_length() - 1, -5
    card = mine & -mine
    if card == queen and not under:
        return card, -10
    return card, 33 if card >= queen or mine & queen else 14


def follow(
    legal: Mask, unseen: Mask, queen: Mask, jack: Mask, trick: Mask, best: Mask, is_last: bool
) -> Mask:
    """Duck, unless the trick looks free, which is the time to spend a high card."""
    ducks = legal & (best - 1)
    if ducks & queen:
        return queen
    if not (takers := (legal ^ ducks) & ~queen):
        return 1 << (ducks & ~jack or ducks).bit_length() - 1
    theirs, top = unseen & SUIT_OF[best], 1 << takers.bit_length() - 1
    if not trick & queen:
        if takers & jack and (is_last or theirs < jack):
            return jack
        if trick & jack:
            return top
    if takers & jack and takers != jack:
        takers ^= jack
        top = 1 << takers.bit_length() - 1
    if not trick & (HEARTS | queen):
        if is_last:
            return top
        if theirs & queen:
            if safe := takers & LOW_SPADES:
                return 1 << safe.bit_length() - 1
        elif (theirs | trick).bit_count() > (SHORT_SUIT if queen & unseen else 4):
            return top
    if ducks:
        return 1 << (ducks & ~jack or ducks).bit_length() - 1
    card = takers & -takers
    if is_last or card > theirs:
        return top
    is_hopeless = 3 * (theirs & (card - 1)).bit_count() > theirs.bit_count()
    return top if is_hopeless and not theirs & queen else card


def discard(legal: Mask, unseen: Mask, queen: Mask, jack: Mask) -> Mask:
    """The queen, or what might catch her, or the top of a short suit that would take tricks."""
    if legal & queen:
        return queen
    if unseen & queen and legal & TOP_SPADES:
        return 1 << (legal & SPADES).bit_length() - 1
    if jack:
        legal = legal & ~jack or legal
    choice, most = 0, -1000.0
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, danger = 1 << mine.bit_length() - 1, -6.0
        if theirs := unseen & suit:
            danger = 32 * (theirs & (card - 1)).bit_count() / theirs.bit_count()
            danger += 32 / mine.bit_count()
            if suit == HEARTS:
                danger += 6 if queen else 12
            elif suit & queen:
                danger -= 15
        if danger > most:
            choice, most = card, danger
    return choice
