"""A showdown as people type it, for the referee page."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms

from games.engine.cards import Card, Rank, read_card, read_rank
from games.engine.reading import located
from games.models.refusals import as_validation_error
from games.poker.dealer import hand_name
from games.poker.rankings import FULL, PAIRS, RANKINGS, SETS, TRIPS, Ranking, winners
from games.poker.showdown import read_strength
from games.registry import RefereeForm

MOST_HANDS = 500
_CARD = re.compile(r"(?:10|[2-9tjqka])(?:[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)?", re.IGNORECASE)
_RANKINGS = {
    "": "Go by the cards",
    "full": "Full: usual poker, 5 to 7 cards",
    "sets": "Sets: five cards, no straights or flushes",
    "trips": "Trips: two or three cards",
    "pairs": "Pairs: two cards",
}


@dataclass(frozen=True)
class JudgedHand:
    name: str
    cards: list[Card | Rank]
    holds: str
    wins: bool


def split_cards(text: str) -> list[str]:
    """Cards may also run together, as in "AsKd" or "KK"."""
    cards = []
    for word in re.findall(r"[^\s,]+", text):
        parts = _CARD.findall(word)
        cards += parts if "".join(parts) == word else [word]
    return cards


class ShowdownForm(RefereeForm):
    ranking = forms.ChoiceField(required=False, choices=list(_RANKINGS.items()))
    hands = forms.CharField(
        widget=forms.Textarea({"rows": 4, "placeholder": "Ann: A♠ 10h\nBob: Kd Kc"}),
        help_text="One hand a line, after a name if you like. Only the full ranking needs suits.",
    )
    board = forms.CharField(
        required=False, label="Shared cards", help_text="If there are any, as in Hold'em."
    )

    def clean_board(self) -> list[str]:
        board = split_cards(self.cleaned_data["board"])
        with as_validation_error():
            _read(board)
        return board

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                with as_validation_error():
                    self.verdict = self._judge()
            except forms.ValidationError as error:
                self.add_error("hands", error)
        return self.cleaned_data

    @property
    def winners(self) -> list[JudgedHand]:
        return [hand for hand in self.verdict if hand.wins]

    @property
    def by_kicker(self) -> bool:
        return any(not hand.wins and hand.holds == self.winners[0].holds for hand in self.verdict)

    def _judge(self) -> list[JudgedHand]:
        given = self.cleaned_data
        lines = [line for line in re.split(r"[\n\r/;|]", given["hands"]) if line.strip()]
        if not 0 < len(lines) <= MOST_HANDS:
            raise forms.ValidationError(f"Type from 1 to {MOST_HANDS} hands.")
        typed = [
            (name.strip() or f"Hand {number}", split_cards(text) + given["board"])
            for number, (name, _, text) in enumerate((line.rpartition(":") for line in lines), 1)
        ]
        self.ranking_used = RANKINGS.get(given["ranking"]) or _fitting(
            [cards for _, cards in typed]
        )
        hands, strengths = [], []
        for name, cards in typed:
            with located(name):
                hands.append((name, _read(cards)))
                strengths.append(read_strength(cards, self.ranking_used))
        best = winners(strengths)
        return [
            JudgedHand(name, cards, hand_name(strengths[index]), index in best)
            for index, (name, cards) in enumerate(hands)
        ]


def _fitting(hands: list[list[str]]) -> Ranking:
    longest = max(map(len, hands))
    if longest < SETS.sizes[0]:
        return PAIRS if longest in PAIRS.sizes else TRIPS
    return SETS if all(read_rank(text) for hand in hands for text in hand) else FULL


def _read(cards: list[str]) -> list[Card | Rank]:
    return [read_rank(text) or read_card(text) for text in cards]
