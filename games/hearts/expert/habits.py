"""How everyone plays in a play-out, unless a moon is on. No habit looks into another hand.

`out` is what the other three hold between them, and `queen` is empty once she is taken.
"""

from games.hearts.expert.masks import (
    HEARTS,
    LOW_SPADES,
    SPADES,
    SUITS,
    TOP_SPADES,
    Mask,
    highest,
)

W = [10, 0.3, 2, 2, 0, -4, 5, 15, 0, 0, 10, 4, 4, 2, -6, -6, 8, 0, 0, 0, 6, 0, 4, 0]


def lead(legal: Mask, out: Mask, queen: Mask, jack: Mask, shown_voids: Mask) -> Mask:
    """The lowest card of the suit that is least likely to come back with points."""
    choice, least = 0, 1000.0
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card = mine & -mine
        if theirs := out & suit:
            count = theirs.bit_count()
            under = (theirs & (card - 1)).bit_count()
            risk = W[0] * under / count + W[1] * mine.bit_count() + W[4] * count
            if under:
                risk += W[8]
                if suit & shown_voids:
                    risk += W[2]
                if queen & out and count < 7:
                    risk += W[9]
            if card > theirs:
                risk += W[3]
            if suit == HEARTS:
                risk += W[17] + W[18] * under
            elif suit & queen:
                if card >= queen:
                    risk += W[7] if card != queen or under else -10
                elif mine & queen:
                    risk += W[6]
                elif mine & TOP_SPADES:
                    risk += W[22]
                else:
                    risk += W[5]
                    card = highest(mine)
            elif mine & jack and theirs < jack:
                return jack
        else:
            risk = 100.0
        if risk < least:
            choice, least = card, risk
    return choice


def follow(
    legal: Mask, out: Mask, queen: Mask, jack: Mask, trick: Mask, best: Mask, is_last: bool
) -> Mask:
    """Duck, unless the trick looks free. Here `out` is only the suit led."""
    ducks = legal & (best - 1)
    if ducks & queen:
        return queen
    takers = (legal ^ ducks) & ~queen
    if takers and not trick & queen:
        if takers & jack and (is_last or out < jack):
            return jack
        if trick & jack:
            return highest(takers)
        if not trick & HEARTS:
            if is_last:
                return highest(takers)
            if out & queen:
                if takers & LOW_SPADES:
                    return highest(takers & LOW_SPADES)
            elif out.bit_count() + trick.bit_count() >= (W[16] if queen & ~legal else W[20]):
                return highest(takers & ~jack or takers)
    if ducks:
        return 1 << (ducks & ~jack or ducks).bit_length() - 1
    if not takers:
        return queen
    card = takers & -takers
    return highest(takers) if is_last or card > out else card


def discard(legal: Mask, out: Mask, queen: Mask, jack: Mask) -> Mask:
    """The queen, or the top of the suit that is most likely to take tricks."""
    if legal & queen:
        return queen
    if out & queen and legal & TOP_SPADES:
        return highest(legal & SPADES)
    legal = legal & ~jack or legal
    choice, most = 0, -1000.0
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card = 1 << mine.bit_length() - 1
        if theirs := out & suit:
            under_top = (theirs & (card - 1)).bit_count()
            under_bottom = (theirs & ((mine & -mine) - 1)).bit_count()
            danger = (W[10] * under_top + W[11] * under_bottom) / theirs.bit_count()
            danger += W[12] / mine.bit_count() + W[19] * under_bottom + W[21] * under_top
            if suit == HEARTS:
                danger += W[13]
            elif suit & queen:
                danger += W[14]
        else:
            danger = W[15]
        if danger > most:
            choice, most = card, danger
    return choice
