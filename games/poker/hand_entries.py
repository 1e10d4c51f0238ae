"""The second step in reading typed hands: tokens become entries, each a label and its cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from games.engine.cards import Card
from games.engine.translation import pgettext_lazy, typed_words
from games.engine.typed_text import typed_lines
from games.poker.card_tokens import (
    RANK_WORDS,
    Kind,
    Token,
    TypedCard,
    is_poker_term,
    not_a_card,
    tokens,
)
from games.poker.doubts import (
    article_or_ace,
    is_like_a_name,
    is_spelled,
    name_or_card,
    number_or_card,
)

_STREETS = {
    **dict.fromkeys(["board", "table", "community", "shared", "middle"], "board"),
    **{street: street for street in ("flop", "turn", "river")},
}
_AROUND_A_STREET = {"the", "on", "in", "card", "cards"}
# Translators: Every word that someone may type for the shared cards, with spaces between them.
_OWN_BOARD = pgettext_lazy("typed words", "board table")
# Translators: Words that may stand beside one of those, as in "on the table".
_OWN_AROUND = pgettext_lazy("typed words", "the on in cards")
_ARTICLES = {"the", "an", "a"}
_NUMBERED_NAMES = {"player", "hand", "seat"}
_LIST_NUMBER = regex.compile(r"(?|#([0-9]{1,3})\b[.):]?|\(?([0-9]{1,3}) ?[.)])")


@dataclass
class Entry:
    label: str = ""
    body: list[Token] = field(default_factory=list)
    """Its cards, and the separators among them."""
    has_colon: bool = False
    has_verb: bool = False
    """Whether a word such as "has" takes the place of the colon."""
    is_continued: bool = False
    """Whether its cards are on the lines below its label."""

    @property
    def cards(self) -> tuple[TypedCard, ...]:
        return tuple(card for token in self.body for card in token.cards)

    @property
    def street(self) -> str | None:
        """For shared cards: "board", "flop", "turn" or "river"."""
        around = _AROUND_A_STREET.union(typed_words(_OWN_AROUND))
        name = " ".join(word for word in self.label.lower().split() if word not in around)
        return "board" if name in typed_words(_OWN_BOARD) else _STREETS.get(name)


def read_entries(text: str) -> list[Entry]:
    entries: list[Entry] = []
    is_column = False
    for line in _without_list_numbers(typed_lines(text)):
        for entry in _entries_of(line):
            # A label that ends its line takes the next line, or a column of single cards.
            is_single = len(entry.cards) == 1
            is_awaited = entries and ((is_column and is_single) or not entries[-1].cards)
            if is_awaited and not entry.label:
                entries[-1].body += entry.body
                entries[-1].is_continued = True
                is_column = is_single
            else:
                entries.append(entry)
                is_column = False
    return entries


def _without_list_numbers(lines: list[str]) -> Iterator[str]:
    """Strip the numbers of a list. "2." counts as such a number only if the list counts up from
    1."""
    expected = 1
    for line in lines:
        if marker := _LIST_NUMBER.match(line):
            line = line[marker.end() :]
            if int(marker[1]) != expected:
                raise number_or_card(marker[0])
            expected += 1
            if inside := regex.search(rf"\b{expected} ?[.)](?=.*\w)", line):
                raise number_or_card(inside[0])
        yield line


def _entries_of(line: str) -> Iterator[Entry]:
    """Split a line at its colons.

    The text before each is the previous hand's cards and then a name.
    """
    entry = Entry()
    pending: list[Token] = []
    for token in tokens(line):
        if token.kind is not Kind.COLON:
            pending.append(token)
        elif pending := _trimmed(pending):
            start = _start_of_name(pending, is_first=not entry.has_colon)
            yield from _filled(entry, pending[:start], line)
            label = line[pending[start].start : token.start].strip(' "“”')
            entry = Entry(label, has_colon=True, has_verb=token.text.isalpha())
            pending = []
    yield from _filled(entry, pending, line)


def _trimmed(run: list[Token]) -> list[Token]:
    kept = [index for index, token in enumerate(run) if token.kind is not Kind.SEPARATOR]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _start_of_name(run: list[Token], *, is_first: bool) -> int:
    """Where the name starts, among the tokens that lead up to a colon."""
    if is_first and not _holds_a_hand(run):
        return 0
    start = len(run) - 1
    if start and run[start].text.isdecimal() and run[start - 1].kind is Kind.WORD:
        start -= 1
    # Several words are one name only if something other than a space comes before them.
    for index in range(start, 0, -1):
        before = run[index - 1]
        is_hyphen = before.text == "-" and before.end == run[index].start
        if before.kind in (Kind.SEPARATOR, Kind.VERSUS) and not is_hyphen:
            if not any(each.cards for each in run[index:start]):
                return index
            break
    while start and run[start - 1].word in _AROUND_A_STREET | _STREETS.keys():
        start -= 1
    if start and run[start - 1].word in RANK_WORDS and is_like_a_name(run[start - 1]):
        raise name_or_card(run[start - 1])
    return start


def _holds_a_hand(run: Sequence[Token]) -> bool:
    """Whether these tokens hold more cards than a name such as "Player 2" or "Jack King" would."""
    match [token for token in run if token.cards and not is_like_a_name(token)]:
        case [_, _, *_]:
            return True
        case [only] if len(only.cards) > 1 and only is not run[-1]:
            return True
    return any(a.cards and b.kind in (Kind.SEPARATOR, Kind.VERSUS) for a, b in pairwise(run))


def _filled(entry: Entry, run: list[Token], line: str) -> Iterator[Entry]:
    """Gives the entry its cards, and then finds any hands whose names have no colon."""
    run = _without_articles(run)
    index = 0
    while index < len(run):
        token = run[index]
        end = index + 1
        if token.kind in (Kind.CARDS, Kind.SEPARATOR):
            entry.body.append(token)
        else:
            following = Entry()
            if token.kind is not Kind.VERSUS:
                end = _end_of_name(run, index)
                following = Entry(line[token.start : run[end - 1].end])
                if not following.street and not _may_follow(entry, token, run[end : end + 3]):
                    raise not_a_card(token)
            if entry.label or entry.cards:
                yield entry
            entry = following
        index = end
    if entry.label or entry.cards:
        yield entry


def _end_of_name(run: list[Token], start: int) -> int:
    """A name with no colon is a run of ordinary words, or a word like "Player" and a number."""
    end = start
    while end < len(run) and run[end].kind in (Kind.WORD, Kind.SUIT):
        token = run[end]
        end += 1
        if token.word in _NUMBERED_NAMES and end < len(run) and run[end].text.isdecimal():
            return end + 1
        is_word = token.kind is Kind.WORD and token.text[0].isalpha()
        if not is_word or is_poker_term(token) or (len(token.text) == 1 and token.text.isascii()):
            raise not_a_card(token)
        if end + 1 < len(run) and run[end].text == "-" and run[end + 1].kind is Kind.WORD:
            end += 1
    return end


def _may_follow(entry: Entry, word: Token, ahead: list[Token]) -> bool:
    """Whether a word is the next hand's name, rather than a typo among this entry's cards."""
    if not entry.label:
        return not entry.cards
    if not entry.cards or not any(token.cards for token in ahead):
        return False
    is_set_apart = entry.body[-1].kind is Kind.SEPARATOR
    if entry.has_colon:
        return is_set_apart and len(word.text) > 2
    return is_set_apart or (word.text.istitle() and len(word.text) > 2)


def _without_articles(run: list[Token]) -> list[Token]:
    """Drops the "the" of "the ace of spades", and refuses "a king" as doubtful."""
    kept = []
    for token, following in pairwise(run):
        is_word = bool(following.cards) and is_spelled(following)
        has_suit = is_word and isinstance(following.cards[0], Card)
        is_figure_of_a_suit = not is_word and " of " in following.word
        if token.word == "a" and ((is_word and not has_suit) or is_figure_of_a_suit):
            raise article_or_ace(token, following)
        if not (is_word and token.word in _ARTICLES):
            kept.append(token)
    return kept + run[-1:]
