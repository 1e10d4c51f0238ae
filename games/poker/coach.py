"""The poker coach, which compares the pot odds of each bet that a player faced with their
equity."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.engine.cards import write_cards
from games.engine.coach import Hint, Note, ReasoningCoach, paragraph
from games.engine.reading import Json
from games.engine.translation import Text, pgettext_lazy
from games.engine.translation import gettext_lazy as _
from games.poker import reasons
from games.poker.expert import expert
from games.poker.expert.briefing import Briefing, briefed
from games.poker.expert.showdowns import pot_shares, sample_showdowns
from games.poker.facts import Action, Bet, Move, Swap
from games.poker.stakes import committed, opponents, paid_after, pot_within_reach
from games.poker.variants import Stage
from games.poker.view import View

BATCHES, BATCH_SIZE = 10, 200
# A move is questioned only when its equity and pot odds differ by more than the sum of these:
STANDARD_ERRORS = 3
FOR_THE_RANGES = 0.05
FOR_LATER_BETS = 0.1
FOR_EACH_TO_ANSWER = 0.04
MOST_SHOWN = 5
HANDS_IN_A_CHAPTER = 20

_LABELS: dict[str, dict[str, Text]] = {
    "street": {stage: stage.label for stage in Stage},
    "action": {
        "bet": pgettext_lazy("poker action", "bet"),
        **{each: each.label for each in Action},
    },
    "flag": {"loose call": _("loose call"), "tight fold": _("tight fold")},
}


@dataclass(frozen=True)
class HandNotes:
    number: int
    notes: list[Note]

    @property
    def is_questioned(self) -> bool:
        return any(note.findings["flag"] for note in self.notes)


@dataclass(frozen=True)
class Lesson:
    chapters: list[list[HandNotes]]
    """The hands in small groups, so that a long match's review can be shown collapsed."""
    decisions: int
    calls: int
    folds: int
    loose_calls: int
    tight_folds: int
    costliest: list[Note]


class PokerCoach(ReasoningCoach[View, Move]):
    def seed(self, view: View) -> str:
        return f"{write_cards(sorted(view.own.cards))} / {view.pot} / {len(view.events)}"

    def advise(self, view: View, rng: Random) -> Hint:
        """The expert's usual move, unless it is a call or a fold that a review would question."""
        move = expert(briefed(view, Briefing(mixes=False)), Random(copy(rng).random()))
        if not isinstance(move, Bet):
            assert isinstance(move, Swap)
            return Hint(move, {"reasons": [reasons.for_swap(view, move.cards)]})
        odds = _findings(view, move, rng)
        if odds["flag"]:
            move = Bet(Action.FOLD if move.action is Action.CALL else Action.CALL)
        return Hint(move, {"reasons": reasons.for_bet(view, move, odds, _has_later_bets(view))})

    def study(self, view: View, move: Move, rng: Random) -> Json | None:
        return _findings(view, move, rng) if isinstance(move, Bet) else None

    def explain(self, findings: Json) -> str:
        """The reason in words.

        A review's note has only figures, so it has a reason only if it faced a bet.
        """
        if "reasons" in findings:
            return paragraph(reasons.sentences(findings["reasons"]))
        return paragraph(reasons.sentences([reasons.price(findings)] if findings["call"] else []))

    def sum_up(self, notes: Sequence[Note]) -> Lesson:
        notes = [_labelled(note) for note in notes]
        actions = [note.findings["action"] for note in notes]
        flags = [note.findings["flag"] for note in notes]
        questioned = [note for note in notes if note.findings["flag"]]
        hands = [HandNotes(n, list(each)) for n, each in groupby(notes, lambda note: note.round)]
        starts = range(0, len(hands), HANDS_IN_A_CHAPTER)
        return Lesson(
            chapters=[hands[start : start + HANDS_IN_A_CHAPTER] for start in starts],
            decisions=len(notes),
            calls=actions.count("call"),
            folds=actions.count("fold"),
            loose_calls=flags.count("loose call"),
            tight_folds=flags.count("tight fold"),
            costliest=sorted(questioned, key=lambda note: -note.findings["cost"])[:MOST_SHOWN],
        )


def _findings(view: View, move: Bet, rng: Random) -> Json:
    """The pot odds, the equity and its standard error are percentages.

    The equity is against `rivals`: those of the `opponents` who have nothing more to pay.
    Findings that release 0.1.0 stored have neither `opponents` nor `all_in`.
    """
    assert view.offer
    call, rivals = view.offer.call, committed(view)
    paid, stake = paid_after(view, rivals, view.current_bet), view.own.paid + call
    pot = pot_within_reach(paid, stake)
    equity, error = _equity(view, rivals, paid, stake, rng)
    gap, doubt = equity - call / pot, _doubt(view, rivals, error)
    is_loose = move.action is Action.CALL and gap < -doubt
    is_tight = move.action is Action.FOLD and gap > doubt
    is_first_bet = move.action is Action.RAISE and not view.current_bet
    return {
        "cards": list(map(str, view.own.cards)),
        "board": list(map(str, view.board)),
        "street": view.stage.value,
        "opponents": len(opponents(view)),
        "rivals": len(rivals),
        "pot": pot - call,
        "call": call,
        "pot_odds": round(100 * call / pot, 1),
        "equity": round(100 * equity, 1),
        "error": round(100 * error, 1),
        "action": "bet" if is_first_bet else move.action.value,
        "amount": move.amount,
        "all_in": view.is_all_in(move),
        "flag": "loose call" if is_loose else "tight fold" if is_tight else None,
        "cost": round(abs(gap) * pot) if is_loose or is_tight else 0,
    }


def _labelled(note: Note) -> Note:
    """Replace the findings' stored English words with equal `Text` values, which can be
    translated."""
    words = {key: note.findings[key] for key in _LABELS}
    labels = {key: _LABELS[key].get(word, word) for key, word in words.items()}
    return note._replace(findings=note.findings | labels)


def _equity(
    view: View, rivals: list[int], paid: dict[int, int], stake: int, rng: Random
) -> tuple[float, float]:
    """The equity and its standard error.

    After a draw, each range is itself a sample, and only the spread between batches shows that
    error.
    """
    batches = [
        pot_shares(
            sample_showdowns(view, rivals, BATCH_SIZE, rng), dict(enumerate(rivals)), paid, stake
        )
        for _batch in range(BATCHES)
    ]
    every, means = [share for batch in batches for share in batch], list(map(fmean, batches))
    return fmean(means), max(stdev(each) / sqrt(len(each)) for each in (every, means))


def _has_later_bets(view: View) -> bool:
    assert view.offer
    others = opponents(view)
    is_all_in = view.offer.call == view.own.stack or not any(view.players[s].stack for s in others)
    return not is_all_in and view.stage is not view.variant.course[-1]


def _doubt(view: View, rivals: list[int], error: float) -> float:
    return (
        STANDARD_ERRORS * error
        + FOR_THE_RANGES
        + FOR_LATER_BETS * _has_later_bets(view)
        + FOR_EACH_TO_ANSWER * (len(opponents(view)) - len(rivals))
    )


COACH = PokerCoach()
