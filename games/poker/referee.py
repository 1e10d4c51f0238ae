"""Judging a showdown, or a whole hand of Hold'em, that was played elsewhere."""

from dataclasses import asdict

from games.engine.cards import repeated
from games.engine.errors import Refused, quoted
from games.engine.reading import Json, located, read_card_list, read_list, read_object, read_word
from games.engine.translation import gettext_lazy as _
from games.engine.translation import in_english
from games.poker import betting, dealer
from games.poker.facts import Action, Bet
from games.poker.rankings import RANKINGS, winners
from games.poker.rules import RULES
from games.poker.showdown import read_strengths
from games.poker.state import Hand, Player
from games.poker.variants import VARIANTS, PokerOptions

HOLDEM = VARIANTS["holdem"]
MOST_CHIPS = 10**15
"""Beyond about this, programs that read JSON numbers as floats would lose chips."""


def judge(record: Json) -> Json:
    if "ranking" in record or "hands" in record:
        return _showdown(record)
    return _holdem(record)


def _showdown(record: Json) -> Json:
    read_object(record, _("A showdown"), must=["game", "ranking", "hands"])
    strengths = read_strengths(record["hands"], read_word(record["ranking"], "ranking", RANKINGS))
    names = [in_english(dealer.hand_name(strength)) for strength in strengths]
    return {"winners": winners(strengths), "names": names}


def _holdem(record: Json) -> Json:
    keys = ["game", "stacks", "blinds", "hole", "board", "actions"]
    read_object(record, _("A Hold'em hand"), must=keys, may=["variant", "ante"])
    read_word(record.get("variant", HOLDEM.key), "variant", {HOLDEM.key: HOLDEM})
    hand, offers = _dealer_goes_on(_dealt(record)), []
    for number, given in enumerate(read_list(record["actions"], "actions"), 1):
        with located(_("Action %(number)s") % {"number": number}):
            seat, bet = _read_action(given)
            if hand.is_done:
                raise Refused(_("The hand has already ended."), code="record_too_long")
            [on_turn] = RULES.waiting(hand)
            if seat != on_turn:
                raise Refused(
                    _("It is seat %(on_turn)s's turn, not seat %(given)s's."),
                    code="not_your_turn",
                    on_turn=on_turn,
                    given=quoted(seat),
                )
            offer = betting.offer(hand, seat)
            offers.append({"seat": seat, "can_fold": offer.can_fold, **asdict(offer)})
            hand = _dealer_goes_on(RULES.after(hand, RULES.play(hand, seat, bet)))
    if not hand.is_done:
        raise Refused(
            _("The record stops early: seat %(seat)s is still to act."),
            code="record_too_short",
            seat=RULES.waiting(hand)[0],
        )
    if len(hand.board) < len(hand.opened.stock):
        raise Refused(
            _("The hand ended with %(count)s board cards, but more are listed."),
            code="record_too_long",
            count=len(hand.board),
        )
    return {"finishing_stacks": list(RULES.scores(hand)), "offers": offers}


def _dealt(record: Json) -> Hand:
    stacks = [_read_chips(each, _("A stack")) for each in read_list(record["stacks"], "stacks")]
    if len(stacks) not in HOLDEM.seats:
        raise Refused(
            _("Hold'em is for 2 to %(most)s players, not %(given)s."),
            code="wrong_seat_count",
            most=HOLDEM.seats[-1],
            given=len(stacks),
        )
    small, big = (
        _read_chips(each, _("A blind")) for each in read_list(record["blinds"], "blinds", 2)
    )
    if small > big:
        raise Refused(_("The blinds are written [small, big]."), code="blinds_reversed")
    ante = _read_chips(record.get("ante", 0), _("The ante"), least=0)
    hole = [
        read_card_list(cards, _("The hole of seat %(seat)s") % {"seat": seat}, HOLDEM.cards)
        for seat, cards in enumerate(read_list(record["hole"], "hole", len(stacks)))
    ]
    board = read_card_list(record["board"], "board")
    if twice := repeated(card for cards in (*hole, board) for card in cards):
        raise Refused(_("The %(card)s is dealt twice."), code="repeated_card", card=twice.name)
    table = Hand(PokerOptions(HOLDEM.key), tuple(map(Player, stacks)))
    facts = dealer.open_hand(table, len(stacks) - 1, (small, big), hole, board, ante=ante)
    return RULES.after(table, facts)


def _dealer_goes_on(hand: Hand) -> Hand:
    while not hand.is_done and not RULES.waiting(hand):
        before = len(hand.board), hand.stage
        hand = RULES.after(hand, dealer.go_on(hand))
        if hand.stage is not before[1] and len(hand.board) < before[0] + hand.stage.board_cards:
            raise Refused(
                _("The hand reaches the %(stage)s, but the board stops before it."),
                code="record_too_short",
                stage=hand.stage.label,
            )
    return hand


def _read_action(given: object) -> tuple[int, Bet]:
    seat, word, amount = read_list(given, _("An action"), 3)
    if type(seat) is not int:
        raise Refused(
            _("A seat is a whole number, not %(given)s."),
            code="not_a_whole_number",
            given=quoted(seat),
        )
    action = read_word(word, _("An action"), {each.value: each for each in Action})
    return seat, Bet(action, None if amount is None else _read_chips(amount, _("An amount")))


def _read_chips(value: object, what: str, least: int = 1) -> int:
    if type(value) is not int or not least <= value <= MOST_CHIPS:
        raise Refused(
            _("%(what)s must be a whole number from %(least)s to 10^15, not %(given)s."),
            code="invalid_chips",
            what=what,
            least=least,
            given=quoted(value),
        )
    return value
