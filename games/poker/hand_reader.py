"""Reads a showdown as people type it. Whatever could be read in two ways is refused.

`card_tokens` makes tokens of the text, `hand_entries` groups them under labels, and `entry_checks`
refuses doubtful ones. This module sorts the entries into the players' hands and the shared cards.
"""

from dataclasses import dataclass

from games.engine.cards import Card
from games.engine.errors import Refused, quoted
from games.engine.names import name_key
from games.engine.translation import gettext_lazy as _
from games.poker.card_tokens import (
    FLUSH_WORDS,
    FOLDING_WORDS,
    SEPARATORS,
    TypedCard,
    not_a_card,
    tokens,
)
from games.poker.entry_checks import check_articles, check_cards
from games.poker.hand_entries import Entry, read_entries

MOST_HANDS = 500

_STREET_SIZES = {"board": (3, 4, 5), "flop": (3,), "turn": (1,), "river": (1,)}
_CARDS_BEFORE = {"board": 0, "flop": 0, "turn": 3, "river": 4}
_NOT_PLAYERS = {"pot", "bet", "blinds", "burn", "burned", "discards", "wild", "winner"}

TypedCards = tuple[TypedCard, ...]


@dataclass(frozen=True)
class TypedHand:
    name: str
    cards: TypedCards


@dataclass(frozen=True)
class TypedShowdown:
    hands: tuple[TypedHand, ...]
    board: TypedCards = ()

    @property
    def is_uneven(self) -> bool:
        return len({len(hand.cards) for hand in self.hands}) > 1


def read_board(text: str) -> TypedCards:
    """Shared cards, with or without labels such as "Flop"."""
    entries = read_entries(text)
    for entry in entries:
        check_articles(entry)
        if entry.label and not entry.street:
            raise not_a_card(tokens(entry.label)[0])
    if any(entry.label for entry in entries):
        return _shared_cards(entries)
    return tuple(card for entry in entries for card in entry.cards)


def read_showdown(text: str, board: TypedCards = ()) -> TypedShowdown:
    """`board` holds any shared cards that were typed apart from the hands."""
    entries = read_entries(text)
    for entry in entries:
        if entry.label:  # A line without one may still be split into hands.
            check_articles(entry)
    shared = _shared_cards([entry for entry in entries if entry.street])
    if shared and board and shared != board:
        raise Refused(
            _("There are two different sets of shared cards. Type them in one place only."),
            code="two_boards",
        )
    held = _split_into_hands([entry for entry in entries if not entry.street])
    if not 0 < len(held) <= MOST_HANDS:
        raise Refused(_("Type from 1 to %(most)s hands."), code="hand_count", most=MOST_HANDS)
    for entry in held:
        _check_entry(entry)
    _check_boundaries(held)
    hands = tuple(
        TypedHand(entry.label or _("Hand %(number)s") % {"number": number}, entry.cards)
        for number, entry in enumerate(held, 1)
    )
    _check_names(hands)
    return TypedShowdown(hands, shared or board)


def _shared_cards(entries: list[Entry]) -> TypedCards:
    cards: TypedCards = ()
    for entry in entries:
        street = entry.street or "board"
        if len(entry.cards) not in _STREET_SIZES[street] or len(cards) != _CARDS_BEFORE[street]:
            raise Refused(
                _(
                    "%(given)s doesn't fit as shared cards, which are a board of three to five, "
                    "or a flop of three, a turn and a river. If it is a player, change the name."
                ),
                code="board_in_doubt",
                given=quoted(f"{entry.label} {_as_typed(entry)}".strip()),
            )
        cards += entry.cards
    return cards


def _split_into_hands(entries: list[Entry]) -> list[Entry]:
    """Split a lone line such as "As Kd, Qh Qc" into hands.

    Among other lines, it is refused as ambiguous.
    """
    if len(entries) == 1 and not entries[0].label:
        return _groups(entries[0]) or entries
    for entry in entries:
        if len({len(group.cards) for group in _groups(entry)}) == 1:
            raise Refused(
                _(
                    "%(given)s could be one hand or several. "
                    "Put each hand on its own line, with only spaces between its cards."
                ),
                code="one_hand_or_several",
                given=quoted(_as_typed(entry)),
            )
    return entries


def _groups(entry: Entry) -> list[Entry]:
    """The parts that one kind of separator cuts an entry into, if each could be a hand."""
    for separator in SEPARATORS:
        groups = [Entry()]
        for token in entry.body:
            if token.word == separator:
                groups.append(Entry())
            else:
                groups[-1].body.append(token)
        groups = [group for group in groups if group.cards]
        if len(groups) > 1 and all(len(group.cards) > 1 for group in groups):
            return groups
    return []


def _check_entry(entry: Entry) -> None:
    label_words = {token.word for token in tokens(entry.label)}
    if label_words & FOLDING_WORDS or entry.label.lower() in _NOT_PLAYERS:
        raise Refused(
            _("%(given)s doesn't seem to be in the showdown. Type only the hands that are."),
            code="not_a_player",
            given=quoted(entry.label),
        )
    if not entry.cards:
        raise Refused(
            _("%(given)s is not a card, and if it is a name, no cards follow it."),
            code="no_cards",
            given=quoted(entry.label),
        )
    if len(entry.cards) == 1 and not entry.has_colon:
        raise Refused(
            _("%(given)s is only one card. Put all of a hand's cards on one line."),
            code="lone_card",
            given=quoted(_as_typed(entry)),
        )
    if label_words & FLUSH_WORDS and not any(isinstance(card, Card) for card in entry.cards):
        raise Refused(
            _("%(given)s speaks of suits, but its cards have none. Put a suit after each rank."),
            code="suits_in_doubt",
            given=quoted(entry.label),
        )
    check_articles(entry)
    check_cards(entry)


def _check_boundaries(entries: list[Entry]) -> None:
    """Unless all the hands are labelled alike, their sizes must confirm where each one starts."""
    named = [entry for entry in entries if entry.label]
    nameless = [entry for entry in entries if not entry.label]
    is_even = len({len(entry.cards) for entry in entries}) == 1
    is_plain = all(entry.has_colon and not entry.is_continued for entry in named)
    if named and nameless and not (is_even and is_plain):
        raise Refused(
            _(
                "It isn't clear whose cards %(given)s are. "
                "Put a name and a colon before them, or Board: if they are shared."
            ),
            code="owner_in_doubt",
            given=quoted(_as_typed(nameless[0])),
        )
    if not is_even and (guessed := [entry for entry in named if not entry.has_colon]):
        raise Refused(
            _(
                "Taking %(given)s as a name leaves hands of different sizes. "
                "Check the cards, and put a colon after each name."
            ),
            code="name_in_doubt",
            given=quoted(guessed[0].label),
        )


def _check_names(hands: tuple[TypedHand, ...]) -> None:
    seen = set()
    for hand in hands:
        key = name_key(str(hand.name))
        if key in seen:
            raise Refused(
                _("Two hands are called %(name)s. Give each a name of its own."),
                code="same_name",
                name=quoted(str(hand.name)),
            )
        seen.add(key)


def _as_typed(entry: Entry) -> str:
    return " ".join(token.text for token in entry.body if token.cards)
