"""Hold'em hands in the Poker Hand History format, written from one seat's views."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import tomli_w

from games.engine.cards import Cards
from games.engine.seats import clockwise
from games.poker.hand_records import HandRecord
from games.poker.variants import Stage
from games.poker.view import View

UNSEEN = "????"


def write_hands(views: Iterable[View], names: Sequence[str]) -> str:
    """A `.phhs` file. A hand that the end of the match cut short is left out."""
    seats = range(1, len(names) + 1)
    hands = {
        str(view.number): _hand(view, names, view.number, seats, len(view.players))
        for view in views
        if view.pots
    }
    return tomli_w.dumps(hands)


def write_records(records: Iterable[HandRecord]) -> str:
    """A `.phhs` file, whose hands may come from many matches."""
    hands = {
        str(key): _hand(each.view, each.names, each.number, each.seats, each.seat_count)
        for key, each in enumerate(records, 1)
    }
    return tomli_w.dumps(hands)


def _hand(
    view: View, names: Sequence[str], number: int, places: Sequence[int], seat_count: int
) -> dict[str, Any]:
    everyone = clockwise(view.button + 1, len(view.players))
    seats = [seat for seat in everyone if view.players[seat].was_dealt_in]
    completions = _completions(view)
    labels = {seat: f"p{order}" for order, seat in enumerate(seats, 1)}
    return {
        "variant": "NT",
        # Without this, a player who is all-in for part of the ante could win the others' antes in
        # full.
        **({"ante_trimming_status": True} if view.ante else {}),
        "antes": [view.ante] * len(seats),
        # The order is the same heads-up, although the first player then posts the big blind.
        # Readers of the format swap them.
        "blinds_or_straddles": [*view.blinds, *[0] * (len(seats) - 2)],
        "min_bet": 1 if completions else view.blinds[1],
        "starting_stacks": [view.players[seat].first_stack for seat in seats],
        "actions": list(_actions(view, labels, completions)),
        "hand": number,
        "seats": [places[seat] for seat in seats],
        "seat_count": seat_count,
        "players": [names[seat] for seat in seats],
        "finishing_stacks": [view.players[seat].stack for seat in seats],
    }


def _completions(view: View) -> dict[int, int]:
    """Find the calls of a full big blind over a short one. Return their totals, keyed by event
    index.

    In PHH a call only matches what was posted, so these are written as completing the bet.
    """
    dealt_in = [(seat, each) for seat, each in enumerate(view.players) if each.was_dealt_in]
    stacks = {seat: max(each.first_stack - view.ante, 0) for seat, each in dealt_in}
    blinds = zip((view.small_seat, view.big_seat), view.blinds, strict=True)
    bets = {seat: min(blind, stacks[seat]) for seat, blind in blinds}
    totals = {}
    for index, (stage, seat, verb, amount, _) in enumerate(view.events):
        if seat is None or stage is not Stage.FIRST_BETS or verb == "raise":
            break
        stack, highest = stacks.pop(seat), max(bets.values())
        bets[seat] = bets.get(seat, 0) + amount
        if bets[seat] > highest and max(stacks.values()) > highest:
            totals[index] = bets[seat]
        if verb != "fold":
            stacks[seat] = stack
    return totals


def _actions(view: View, labels: dict[int, str], completions: dict[int, int]) -> Iterator[str]:
    for seat, label in labels.items():
        yield f"d dh {label} {_joined(view.players[seat].cards) or UNSEEN}"
    # After an all-in, the format shows the hands before the rest of the board is dealt.
    moves = [index for index, event in enumerate(view.events) if event.seat is not None]
    betting_ends = moves[-1] + 1 if moves else 0
    for index, event in enumerate(view.events[:betting_ends]):
        if event.seat is None:
            yield f"d db {_joined(event.cards)}"
        elif event.is_raise or index in completions:
            yield f"{labels[event.seat]} cbr {completions.get(index, event.amount)}"
        else:
            yield f"{labels[event.seat]} {'f' if event.verb == 'fold' else 'cc'}"
    for seat, label in labels.items():
        # A reader treats a hand with no `sm` line as mucked, and would pay someone else.
        if view.players[seat].showed:
            yield f"{label} sm {_joined(view.players[seat].cards)}"
    for event in view.events[betting_ends:]:
        yield f"d db {_joined(event.cards)}"


def _joined(cards: Cards) -> str:
    return "".join(map(str, cards))
