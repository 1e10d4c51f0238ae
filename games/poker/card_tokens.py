"""The first step in reading typed hands: a line's words and symbols become tokens."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import regex

from games.engine.cards import Card, Rank, Suit, read_card, read_rank
from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy, typed_words

TypedCard = Card | Rank
"""A card that was typed without its suit is only a rank."""


class Kind(Enum):
    CARDS = auto()
    SUIT = auto()
    """A suit that follows no rank."""
    COLON = auto()
    SEPARATOR = auto()
    """It may stand between two cards or between two hands."""
    VERSUS = auto()
    WORD = auto()
    """Anything else, which is either part of a name or a mistake."""


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    start: int
    cards: tuple[TypedCard, ...] = ()

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def end(self) -> int:
        return self.start + len(self.text)


SEPARATORS = (";", "|", "]", ")", "/", ".", ",", "and", "&", "+", "-", "\u2013", "\u2014")
"""The separators, with those that are most likely to stand between hands first."""

RANK_WORDS = {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO, "trey": Rank.THREE}
_SUIT_WORDS = {
    spelling: suit
    for suit, symbols in {
        Suit.CLUBS: "♣♧",
        Suit.DIAMONDS: "♦♢",
        Suit.SPADES: "♠♤",
        Suit.HEARTS: "♥♡❤",
    }.items()
    for spelling in (suit.value, suit.name.lower(), suit.name.lower()[:-1], *symbols)
}
_KINDS = {
    **dict.fromkeys(_SUIT_WORDS, Kind.SUIT),
    **dict.fromkeys([*SEPARATORS, "[", "(", "!", "…", "•", "*"], Kind.SEPARATOR),
    **dict.fromkeys([":", "=", "has", "had", "have", "holds", "shows", "is", "was"], Kind.COLON),
    **dict.fromkeys(["vs", "v", "versus", "against"], Kind.VERSUS),
}
_DESCRIPTIONS = {
    *(f"{word}s" for word in RANK_WORDS),
    *("sixes", "pair", "pairs", "trips", "set", "quads", "kind", "straight", "flush", "royal"),
    *("full", "high", "kicker", "pocket", "suited", "offsuit"),
}
FOLDING_WORDS = {"fold", "folds", "folded", "mucks", "mucked"}
FLUSH_WORDS = {"flush", "suited", *(suit.name.lower() for suit in Suit)}
_POKER_TERMS = {*_DESCRIPTIONS, *FOLDING_WORDS, "joker", "wild", "bets", "calls"}
# Translators: The words for ranks, suits and hands, with spaces between them. The referee refuses
# one of these where it would otherwise take it for a player's name.
_OWN_TERMS = pgettext_lazy("typed words", "pair straight flush")

_RANK = r"(?:10|[2-9tjqka])"
_LEXEME = regex.compile(r"\w+(?:['\u2019]\w+)*|[^\s'\"`\p{Pi}\p{Pf}„]")
_SHORT_CARD = regex.compile(rf"{_RANK}[cdhs]?")
_SHORT_CARDS = regex.compile(rf"(?:{_RANK}[cdhs])+|{_RANK}+")
_SHORTHAND = regex.compile(rf"{_RANK}{{2}}[so]")
_PLURAL = regex.compile(rf"{_RANK}['\u2019]s")
_ANY_SUIT = regex.compile(rf"{_RANK}x")


def tokens(line: str) -> list[Token]:
    """Quotation marks are dropped, and a rank is joined to the suit that follows it."""
    found: list[Token] = []
    for match in _LEXEME.finditer(line):
        token = _token(match[0], match.start())
        back = 2 if found and found[-1].word == "of" else 1
        is_name = back == 1 and token.text.isalpha() and line.startswith(":", token.end)
        if token.kind is Kind.SUIT and len(found) >= back and not is_name:
            match found[-back]:
                case Token(start=start, cards=(Rank() as rank,)):
                    del found[-back:]
                    card = Card(rank, _SUIT_WORDS[token.word])
                    token = Token(Kind.CARDS, line[start : token.end], start, (card,))
        elif token.kind is Kind.COLON and token.text.isalpha() and not found:
            token = replace(token, kind=Kind.WORD)
        found.append(token)
    return found


def _token(text: str, start: int) -> Token:
    word = text.lower()
    if word in RANK_WORDS:
        return Token(Kind.CARDS, text, start, (RANK_WORDS[word],))
    # Cards that are typed together either all have suits or all have none, so "Ada" and "AKs" are
    # words and not cards.
    if _SHORT_CARDS.fullmatch(word):
        cards = tuple(read_rank(each) or read_card(each) for each in _SHORT_CARD.findall(word))
        return Token(Kind.CARDS, text, start, cards)
    return Token(_KINDS.get(word, Kind.WORD), text, start)


def is_poker_term(token: Token) -> bool:
    """Whether a word says something about the cards, and so can't be assumed to be a name."""
    is_listed = token.word in _POKER_TERMS or token.word in typed_words(_OWN_TERMS)
    return is_listed or any(
        pattern.fullmatch(token.word) for pattern in (_SHORTHAND, _PLURAL, _ANY_SUIT)
    )


def describes_a_hand(text: str) -> Refused:
    return Refused(
        _("%(given)s describes a hand. Type each of its cards instead, like K K 9 5 2."),
        code="hand_described",
        given=quoted(text),
    )


def not_a_card(token: Token) -> Refused:
    """The refusal that best explains why this token can't be read as cards."""
    if token.word in _DESCRIPTIONS or _PLURAL.fullmatch(token.word):
        return describes_a_hand(token.text)
    if _SHORTHAND.fullmatch(token.word):
        code = "suits_in_doubt"
        message = _(
            "%(given)s doesn't say which suit each card has. "
            "Give both suits, like As Ks, or neither, like A K."
        )
    elif token.kind is Kind.SUIT:
        code = "suits_in_doubt"
        message = _("It isn't clear which card %(given)s belongs to. Put a suit after each rank.")
    elif token.text in ("0", "1"):
        code = "not_a_card"
        message = _(
            "%(given)s is not a card. Write an ace as A, a ten as 10 with no space, "
            "and a list's numbers as 1. and 2."
        )
    else:
        code = "not_a_card"
        message = _("%(given)s is not a card. Write the rank and then the suit, like Qs or 10h.")
    return Refused(message, code=code, given=quoted(token.text))
