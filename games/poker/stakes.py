"""Who a seat is up against, and for how many chips, as the bots and the coach reckon it."""

from collections.abc import Mapping, Sequence

from games.poker.view import View


def opponents(view: View) -> list[int]:
    return [seat for seat, each in enumerate(view.players) if each.is_in and seat != view.seat]


def committed(view: View) -> list[int]:
    """The opponents who have nothing more to pay. The rest may yet fold."""
    seats = opponents(view)
    highest = max(view.players[seat].bet for seat in seats)
    return [s for s in seats if view.players[s].bet == highest or not view.players[s].stack]


def ante_factor(view: View) -> float:
    """The factor by which the antes enlarge the starting pot. With no antes, it is 1."""
    antes = sum(each.amount for each in view.forced_bets if each.verb == "ante")
    return 1 + antes / sum(view.blinds)


def blinds_deep(view: View, seat: int, others: list[int]) -> float:
    """The effective stack in big blinds. Antes make a stack shallower, as bigger blinds would."""
    deepest = max(view.players[other].first_stack for other in others)
    return min(view.players[seat].first_stack, deepest) / (view.blinds[1] * ante_factor(view))


def paid_after(view: View, seats: Sequence[int], total: int) -> dict[int, int]:
    """What everyone will have paid, once the viewer and these seats have bet up to a total."""
    return {
        seat: each.paid + (min(total - each.bet, each.stack) if seat in (view.seat, *seats) else 0)
        for seat, each in enumerate(view.players)
    }


def pot_within_reach(paid: Mapping[int, int], stake: int) -> int:
    """The pot that a player with this stake can win, which leaves out chips that they can't
    match."""
    return sum(min(chips, stake) for chips in paid.values())
