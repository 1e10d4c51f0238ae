"""Typed words that could be a card or something else, and the refusals that say so."""

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.poker.card_tokens import (
    RANK_WORDS,
    Token,
)

_NUMBER_WORDS = {"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}


def is_spelled(token: Token) -> bool:
    return token.word.split()[0] in RANK_WORDS


def is_like_a_name(token: Token) -> bool:
    """Whether it could be a name, such as Jack, Kat (K A T), Asad (As Ad) or AJ, but not As, KK or
    AsKd.
    """
    text = token.text
    if not text.isalpha() or len(set(token.word)) == 1 or token.word in _NUMBER_WORDS:
        return False
    if len(text) == 2:
        return text.isupper() or len(token.cards) == 2
    return text.istitle() or text.islower() or token.word in RANK_WORDS


def name_or_card(token: Token) -> Refused:
    return Refused(
        _(
            "%(given)s could be a card or part of a name. "
            "Start each hand on its own line, with a name and a colon, like Jack: 9 9."
        ),
        code="name_or_card",
        given=quoted(token.text),
    )


def article_or_ace(article: Token, following: Token) -> Refused:
    return Refused(
        _("%(given)s could be one card, or an ace and another. Drop the a, or write ace."),
        code="article_or_ace",
        given=quoted(f"{article.text} {following.text}"),
    )


def number_or_card(text: str) -> Refused:
    return Refused(
        _(
            "%(given)s could be a card or a list's number. "
            "Number the hands from 1, one to a line, or leave the numbers out."
        ),
        code="number_or_card",
        given=quoted(text),
    )
