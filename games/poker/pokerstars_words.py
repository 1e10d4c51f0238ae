"""How PokerStars' text format writes players, hands and levels."""

import re
import unicodedata
from collections.abc import Sequence

from games.engine.cards import Cards, Rank
from games.poker.rankings import FULL
from games.poker.strength import Kind

MARK = "~"
"""No account's name has it, so a name that was changed is never somebody else's."""
_PUNCTUATION = " .-_'\N{RIGHT SINGLE QUOTATION MARK}"
_FORMAT_WORDS = re.compile(
    r"\b(PokerStars|Hand|Table|Seat|Dealt|Uncalled|Total|Board|Tournament|Limit|Rake|posts|folds"
    r"|checks|calls|bets|raises|shows|mucks|collected|returned|folded|showed|mucked|won|lost|wins"
    r"|finished|said|joins|leaves|is|has|was|will|chips|button|pot)\b"
)
_HANDS = {
    Kind.HIGH_CARD: "high card {high}",
    Kind.PAIR: "a pair of {highs}",
    Kind.TWO_PAIRS: "two pair, {highs} and {others}",
    Kind.THREE_OF_A_KIND: "three of a kind, {highs}",
    Kind.STRAIGHT: "a straight, {low} to {high}",
    Kind.FLUSH: "a flush, {high} high",
    Kind.FULL_HOUSE: "a full house, {highs} full of {others}",
    Kind.FOUR_OF_A_KIND: "four of a kind, {highs}",
    Kind.STRAIGHT_FLUSH: "a straight flush, {low} to {high}",
}
_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def safe_name(name: str) -> str:
    """The format has no quoting, so whatever a reader could take for its own is marked."""
    kept = "".join(
        char if char in _PUNCTUATION or unicodedata.category(char)[0] in "LMN" else MARK
        for char in name.strip()
    )
    return kept.replace(" ", MARK) + MARK if not kept or _FORMAT_WORDS.search(kept) else kept


def player_names(names: Sequence[str]) -> list[str]:
    """Lines name their player and not the seat, so no two may be alike."""
    written: list[str] = []
    for name in map(safe_name, names):
        unique = name
        while unique in written:
            unique += MARK
        written.append(unique)
    return written


def hand_words(cards: Cards) -> str:
    strength = FULL.of(cards)
    assert strength
    kind, ranks = strength
    high = ranks[0]
    if (kind, high) == (Kind.STRAIGHT_FLUSH, Rank.ACE):
        return "a Royal Flush"
    other = next((rank for rank in ranks if rank is not high), high)
    return _HANDS[kind].format(
        high=_rank(high), low=_rank(ranks[-1]), highs=_plural(high), others=_plural(other)
    )


def roman(number: int) -> str:
    written = ""
    for numeral, value in _NUMERALS.items():
        count, number = divmod(number, value)
        written += numeral * count
    return written


def _rank(rank: Rank) -> str:
    return "Deuce" if rank is Rank.TWO else rank.name.title()


def _plural(rank: Rank) -> str:
    return _rank(rank) + ("es" if rank is Rank.SIX else "s")
