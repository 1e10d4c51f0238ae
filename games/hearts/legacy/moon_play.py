"""How a play-out's players shoot the moon, and stop one."""

from games.hearts.expert.masks import HEARTS, PENALTIES, QUEEN, SUITS, Mask, highest, lowest

MOST_LOSERS = 2
ALARMING_HEARTS = 6
ALARMING_HEARTS_WITH_QUEEN = 4


def is_tempted(hand: Mask, unseen: Mask) -> bool:
    """Whether the only seat with points has the cards to go for the rest."""
    if _losers(hand & HEARTS, unseen & HEARTS):
        return False
    return sum(_losers(hand & suit, unseen & suit) for suit in SUITS) <= MOST_LOSERS


def is_alarming(taken: Mask) -> bool:
    """Whether the only seat with points has enough of them for the others to notice."""
    enough = ALARMING_HEARTS_WITH_QUEEN if taken & QUEEN else ALARMING_HEARTS
    return (taken & HEARTS).bit_count() >= enough


def shoot(legal: Mask, unseen: Mask, trick: Mask, best: Mask, led: Mask) -> Mask:
    if not trick:
        return _lead(legal, unseen)
    if not legal & led:
        return _weakest(legal & ~PENALTIES or legal, unseen)
    if trick & PENALTIES:
        return highest(legal)
    if trick.bit_count() == 3 or not _losers(legal, unseen & led):
        return lowest(legal & -best or legal & ~QUEEN or legal)
    return lowest(legal & ~QUEEN or legal) if unseen.bit_count() > 27 else highest(legal)


def defend(
    legal: Mask, unseen: Mask, trick: Mask, best: Mask, led: Mask, shooter_may_win: bool
) -> Mask:
    """Take a point, or give one to anyone else."""
    if legal & led:
        if trick & PENALTIES and shooter_may_win and (takers := legal & -best & ~QUEEN):
            return highest(takers)
        return lowest(legal)
    if not shooter_may_win and legal & PENALTIES:
        return legal & QUEEN or highest(legal & HEARTS)
    return _weakest(legal, unseen)


def _lead(legal: Mask, unseen: Mask) -> Mask:
    """Lose what must be lost while tricks are still clean, and then run the winners."""
    choice, most = 0, -100
    for suit in SUITS:
        if not (mine := legal & suit):
            continue
        card, theirs = highest(mine), unseen & suit
        if card > theirs:
            worth = 20 + mine.bit_count() - 10 * (suit == HEARTS) - _losers(mine, theirs)
        else:
            worth = theirs.bit_count() - 20 * (suit == HEARTS)
            card = highest(mine & ~QUEEN or mine)
        if worth > most:
            choice, most = card, worth
    return choice


def _weakest(legal: Mask, unseen: Mask) -> Mask:
    choice, most = 0, -1
    for suit in SUITS:
        if mine := legal & suit:
            card = mine & -mine
            if (over := (unseen & suit & -card).bit_count()) > most:
                choice, most = card, over
    return choice


def _losers(mine: Mask, theirs: Mask) -> int:
    """In one suit. Enough top cards draw all of theirs, and then the low ones win too."""
    tops = (mine >> theirs.bit_length()).bit_count()
    return 0 if 2 * tops > theirs.bit_count() else mine.bit_count() - tops
