"""Hold'em hands in PokerStars' text format, for play money. Programs read it, so it is English."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from games.engine.cards import Cards
from games.engine.seats import clockwise
from games.poker.hand_records import HandRecord
from games.poker.pokerstars_words import hand_words, player_names, roman
from games.poker.state import Event
from games.poker.variants import Stage
from games.poker.view import View

_ALL_IN = " and is all-in"
_FOLDED = {
    Stage.FIRST_BETS: "folded before Flop",
    Stage.FLOP: "folded on the Flop",
    Stage.TURN: "folded on the Turn",
    Stage.RIVER: "folded on the River",
}


def write_records(records: Iterable[HandRecord]) -> str:
    return "".join("\n".join(_hand(record)) + "\n\n\n\n" for record in records)


def _hand(record: HandRecord) -> Iterator[str]:
    view, names = record.view, player_names(record.names)
    dealt_in = [seat for seat, player in enumerate(view.players) if player.was_dealt_in]
    dealt_in.sort(key=record.seats.__getitem__)
    labels = {seat: f"Seat {record.seats[seat]}: {names[seat]}" for seat in dealt_in}
    yield from _heading(record)
    for seat, label in labels.items():
        yield f"{label} ({view.players[seat].first_stack} in chips)"
    yield from _posts(view, names)
    yield "*** HOLE CARDS ***"
    if view.seat in dealt_in:
        yield f"Dealt to {names[view.seat]} {_cards(view.own.cards)}"
    yield from _play(view, names)
    yield from _ending(view, names)
    for seat in dealt_in:
        if view.players[seat].has_revealed:
            yield f"{names[seat]}: shows {_cards(view.players[seat].cards)}"
    yield "*** SUMMARY ***"
    yield _total(view)
    if view.board:
        yield f"Board {_cards(view.board)}"
    for seat, label in labels.items():
        yield f"{label}{_roles(view, seat)} {_outcome(view, seat)}"


def _heading(record: HandRecord) -> Iterator[str]:
    blinds = "({}/{})".format(*record.view.blinds)
    if event := record.tournament:
        game = f"Tournament #{record.table_id}, {event.buy_in}+0 Hold'em No Limit"
        game += f" - Level {roman(event.level)} {blinds}"
        table = f"'{record.table_id} 1' {record.seat_count}-max"
    else:
        game = f" Hold'em No Limit {blinds}"
        table = f"'Cardsite {record.table_id}' {record.seat_count}-max (Play Money)"
    yield f"PokerStars Hand #{record.id}: {game} - {_time(record.started_at)}"
    yield f"Table {table} Seat #{record.seats[record.view.button]} is the button"


def _time(moment: datetime) -> str:
    """The time in UTC and in New York. Trackers read the second."""
    utc, eastern = (
        f"{each:%Y/%m/%d} {each.hour}:{each:%M:%S}"
        for each in map(moment.astimezone, (UTC, ZoneInfo("America/New_York")))
    )
    return f"{utc} UTC [{eastern} ET]"


def _posts(view: View, names: Sequence[str]) -> Iterator[str]:
    stacks = [player.first_stack for player in view.players]
    for _, seat, verb, chips, _ in view.forced_bets:
        assert seat is not None
        stacks[seat] -= chips
        what = "the ante" if verb == "ante" else verb
        yield f"{names[seat]}: posts {what} {chips}{'' if stacks[seat] else _ALL_IN}"


def _play(view: View, names: Sequence[str]) -> Iterator[str]:
    board: Cards = ()
    bet = view.blinds[1]
    for event in view.log:
        if event.seat is None:
            earlier = f" {_cards(board)}" if board else ""
            yield f"*** {event.stage.upper()} ***{earlier} {_cards(event.cards)}"
            board += event.cards
        elif event.verb == "return":
            yield f"Uncalled bet ({event.amount}) returned to {names[event.seat]}"
        else:
            all_in = _ALL_IN if view.went_all_in(event) else ""
            yield f"{names[event.seat]}: {_action(event, bet)}{all_in}"
            bet = event.amount if event.is_raise else bet


def _action(event: Event, bet: int) -> str:
    if event.verb == "raise":
        return f"raises {event.amount - bet} to {event.amount}"
    return f"{event.verb}s {event.amount}" if event.amount else f"{event.verb}s"


def _ending(view: View, names: Sequence[str]) -> Iterator[str]:
    still_in = [
        seat for seat in clockwise(view.button + 1, len(view.players)) if view.players[seat].is_in
    ]
    if len(still_in) > 1:
        yield "*** SHOW DOWN ***"
        for seat in still_in:
            yield f"{names[seat]}: {_shows(view, seat)}"
    for pot in reversed(view.pots):
        for award in pot.awards:
            yield f"{names[award.seat]} collected {award.amount} from {_pot_name(view, pot.number)}"
    if len(still_in) == 1 and not view.players[still_in[0]].has_revealed:
        yield f"{names[still_in[0]]}: doesn't show hand"


def _shows(view: View, seat: int) -> str:
    cards = view.players[seat].cards
    return f"shows {_cards(cards)} ({hand_words(cards + view.board)})"


def _pot_name(view: View, number: int) -> str:
    if len(view.pots) == 1:
        return "pot"
    if number == 0:
        return "main pot"
    return "side pot" if len(view.pots) == 2 else f"side pot-{number}"


def _total(view: View) -> str:
    parts = [f" {_pot_name(view, pot.number).capitalize()} {pot.chips}." for pot in view.pots]
    return f"Total pot {view.pot}{''.join(parts) if len(parts) > 1 else ''} | Rake 0"


def _roles(view: View, seat: int) -> str:
    roles = {"button": view.button, "small blind": view.small_seat, "big blind": view.big_seat}
    return "".join(f" ({role})" for role, holder in roles.items() if holder == seat)


def _outcome(view: View, seat: int) -> str:
    player = view.players[seat]
    if player.showed:
        result = f"won ({player.won})" if player.won else "lost"
        hand = hand_words(player.cards + view.board)
        return f"showed {_cards(player.cards)} and {result} with {hand}"
    if player.is_in:
        return f"collected ({player.won})"
    fold = next(event for event in view.events if (event.seat, event.verb) == (seat, "fold"))
    is_idle = fold.stage is Stage.FIRST_BETS and player.paid <= view.ante
    return _FOLDED[fold.stage] + (" (didn't bet)" if is_idle else "")


def _cards(cards: Cards) -> str:
    return f"[{' '.join(map(str, cards))}]"
