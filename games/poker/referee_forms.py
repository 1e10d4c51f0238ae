"""The referee page's form for a poker showdown."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.cards import Card, Rank
from games.models.refusals import as_validation_error
from games.poker import hand_reader, typed_showdown
from games.poker.dealer import hand_name
from games.poker.rankings import RANKINGS, winners
from games.poker.strength import Strength, Tiebreak, tiebreak
from games.registry import RefereeForm

MOST_HANDS = hand_reader.MOST_HANDS
_CARD = re.compile(r"(?:10|[2-9tjqka])(?:[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)?", re.IGNORECASE)
_RANKINGS = {
    "": _("Go by the cards"),
    "full": _("Full: usual poker, 5 to 7 cards"),
    "sets": _("Sets: five cards, no straights or flushes"),
    "trips": _("Trips: two or three cards"),
    "pairs": _("Pairs: two cards"),
}
_BY_RANKING = {
    "full": _("By the full ranking, as in usual poker."),
    "sets": _("By the sets ranking, which has no straights or flushes."),
    "trips": _("By the trips ranking, which counts only pairs and three of a kind."),
    "pairs": _("By the pairs ranking, which counts only pairs."),
}


@dataclass(frozen=True)
class JudgedHand:
    name: str
    cards: list[Card | Rank]
    """Its own cards, and then the shared ones."""
    holds: str
    wins: bool
    strength: Strength | None = None


def split_cards(text: str) -> list[str]:
    """The words of a plain list of cards, where some may run together, as in "AsKd"."""
    cards = []
    for word in re.findall(r"[^\s,]+", text):
        parts = _CARD.findall(word)
        cards += parts if "".join(parts) == word else [word]
    return cards


class ShowdownForm(RefereeForm):
    ranking = forms.ChoiceField(label=_("Ranking"), required=False, choices=list(_RANKINGS.items()))
    hands = forms.CharField(
        label=_("Hands"),
        widget=forms.Textarea(
            {"rows": 4, "placeholder": _("Ann: A♠ 10h\nBob: Kd Kc"), "spellcheck": "false"}
        ),
        help_text=_("One hand a line, after a name if you like. Suits matter only for flushes."),
    )
    board = forms.CharField(
        label=_("Shared cards"), required=False, help_text=_("If there are any, as in Hold'em.")
    )

    understood: hand_reader.TypedShowdown | None = None
    """The cards as they were read, even if they can't be judged."""

    def clean_board(self) -> list[str]:
        with as_validation_error():
            self._board = hand_reader.read_board(self.cleaned_data["board"])
        return [str(card) if isinstance(card, Card) else card.index for card in self._board]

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
    def tiebreak(self) -> Tiebreak | None:
        best = self.winners[0].strength if self.winners else None
        return tiebreak(best, (hand.strength for hand in self.verdict))

    @property
    def by_kicker(self) -> bool:
        return bool(self.tiebreak and self.tiebreak.is_kicker)

    @property
    def by_ranking(self) -> str:
        return str(_BY_RANKING[self.ranking_used.key])

    def _judge(self) -> list[JudgedHand]:
        given = self.cleaned_data
        showdown = self.understood = hand_reader.read_showdown(given["hands"], self._board)
        ranking = RANKINGS.get(given["ranking"]) or typed_showdown.fitting_ranking(showdown)
        strengths = typed_showdown.strengths(showdown, ranking)
        self.ranking_used = ranking
        self.ignores_flushes = ranking.uses_suits and not typed_showdown.has_suits(showdown)
        best = winners(strengths)
        return [
            JudgedHand(
                hand.name, [*hand.cards, *showdown.board], hand_name(each), index in best, each
            )
            for index, (hand, each) in enumerate(zip(showdown.hands, strengths, strict=True))
        ]
