"""How PokerStars' text format writes players, hands and levels."""

import re
from collections.abc import Sequence

from games.engine.cards import Cards, Rank
from games.poker.rankings import FULL
from games.poker.strength import Kind

MARK = "~"
"""No account's name contains this, so an altered name can never be somebody else's."""
_SYNTAX = re.compile(r"[:\[\]()*#]|[^\S ]")
_PHRASES = re.compile(
    r"Dealt to|Seat \d|PokerStars |Uncalled bet|Total pot| in chips| is the button"
    r"| (collected|folded|showed|mucked)\b"
)
_ACTION = re.compile(r"folds|checks|calls|(bets|raises|posts|shows|mucks)\b")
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
    """The format has no quoting, so a name must hold nothing that a reader looks for.

    With no-break spaces, a name such as "Dealt to Ann" looks the same and matches no phrase. A name
    that starts like an action is marked, or "Seat 1: folds" would be read as a fold.
    """
    name = (MARK if _ACTION.match(name) else "") + _SYNTAX.sub(MARK, name)
    return name.replace(" ", "\N{NO-BREAK SPACE}") if _PHRASES.search(name) else name


def player_names(names: Sequence[str]) -> list[str]:
    """Safe names that are all different, because the format's lines name a player and not a
    seat."""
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
