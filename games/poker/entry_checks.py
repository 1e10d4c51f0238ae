"""Refuses an entry of a typed showdown whose cards could be read in two ways."""

from itertools import groupby, pairwise

import regex

from games.engine.cards import Card
from games.poker.card_tokens import (
    Kind,
    Token,
    describes_a_hand,
)
from games.poker.doubts import article_or_ace, is_like_a_name, is_spelled, name_or_card
from games.poker.hand_entries import Entry

_COUNTS = {"2", "3", "4", "two", "three", "four"}
_HAND_SIZES = {2, 3, 5, 6, 7}


def check_cards(entry: Entry) -> None:
    """Refuses a card that could just as well be a count, or a name with no colon."""
    words = [token for token in entry.body if token.cards]
    for token, following in pairwise(words):
        if token.word in _COUNTS and regex.fullmatch(r"\w\w?s", following.word):
            raise describes_a_hand(f"{token.text} {following.text}")
    if not entry.has_colon and not entry.is_continued:
        _check_first_word(words)
    _check_middle_word(entry)


def check_articles(entry: Entry) -> None:
    """Refuses a small "a" that reads as an article: "K K and a 5", or "Ann has a 5 6 7 8 9"."""
    runs = [list(run) for is_cards, run in groupby(entry.body, _is_cards) if is_cards]
    is_rest_a_hand = not entry.street and len(entry.cards) - 1 in _HAND_SIZES
    for first, *others in runs:
        is_set_apart = len(runs) > 1 and len(others) == 1
        follows_verb = entry.has_verb and first is runs[0][0] and is_rest_a_hand
        if first.text == "a" and others and (is_set_apart or follows_verb):
            raise article_or_ace(first, others[0])


def _is_cards(token: Token) -> bool:
    return token.kind is Kind.CARDS


def _check_first_word(words: list[Token]) -> None:
    """Refuse a first card that could be a name, as in "Jack 9 9", where the rest is a hand by
    itself.
    """
    first, *others = words
    rest = [card for token in others for card in token.cards]
    has_suit = isinstance(first.cards[0], Card)
    is_odd_one_out = not has_suit and all(isinstance(card, Card) for card in rest)
    is_shouted = has_suit and all(token.text.isupper() for token in words)
    if len(rest) in _HAND_SIZES and (is_odd_one_out or (is_like_a_name(first) and not is_shouted)):
        raise name_or_card(first)


def _check_middle_word(entry: Entry) -> None:
    """Refuse a card that could be a name between two equal hands, as in "5 5, Jack 9 9"."""
    before, after = 0, len(entry.cards)
    for index, token in enumerate(entry.body):
        after -= len(token.cards)
        if token.cards and before == after > 1 and is_like_a_name(token):
            earlier = [each.word for each in entry.body[: index - 1]]
            previous, following = entry.body[index - 1], entry.body[index + 1]
            is_like_the_rest = previous.word in earlier and previous.word == following.word
            is_set_apart = previous.kind is Kind.SEPARATOR and not is_like_the_rest
            is_only_word = sum(map(is_spelled, entry.body)) == is_spelled(token)
            if is_set_apart or (is_only_word and len(token.text) > 2):
                raise name_or_card(token)
        before += len(token.cards)
