"""Judging a deal that was played elsewhere."""

from games.engine.cards import repeated
from games.engine.errors import Refused
from games.engine.reading import Json, located, read_card_list, read_list, read_object, read_word
from games.engine.rules import NewRound
from games.engine.translation import gettext_lazy as _
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import SEATS, TRICKS, Deal, Dealt, PassCards, Passing, PlayCard
from games.hearts.turns import legal_cards


def judge(record: Json) -> Json:
    read_object(
        record, _("The record"), must=["game", "hands", "plays"], may=["options", "pass", "passes"]
    )
    deal = _after_passing(_dealt(record), record.get("passes"))
    turns = []
    for number, card in enumerate(read_card_list(record["plays"], "plays", SEATS * TRICKS), 1):
        [seat] = RULES.waiting(deal)
        turns.append([seat, [str(legal) for legal in sorted(legal_cards(deal, seat))]])
        where = _("Play %(number)s, %(card)s by seat %(seat)s")
        with located(where % {"number": number, "card": card, "seat": seat}):
            deal = RULES.after(deal, RULES.play(deal, seat, PlayCard(card)))
    return {"points": list(deal.points), "moon": deal.moon, "turns": turns}


def _dealt(record: Json) -> Deal:
    options = HeartsOptions.read(record.get("options"))
    passing = _passing(record.get("pass"), options)
    hands = [
        read_card_list(hand, _("The hand of seat %(seat)s") % {"seat": seat}, TRICKS)
        for seat, hand in enumerate(read_list(record["hands"], "hands", SEATS))
    ]
    if twice := repeated(card for hand in hands for card in hand):
        raise Refused(_("The %(card)s is dealt twice."), code="repeated_card", card=twice.name)
    facts = [Dealt(seat, hand, passing, total=0) for seat, hand in enumerate(hands)]
    return RULES.after(RULES.start(options, SEATS), [NewRound(1), *facts])


def _passing(given: object, options: HeartsOptions) -> Passing:
    if not options.simple:
        return read_word(given, "pass", {each.value: each for each in Passing})
    if given not in (None, Passing.NONE):
        raise Refused(
            _("Simple Hearts has no passing, so leave out pass and passes."), code="unexpected_pass"
        )
    return Passing.NONE


def _after_passing(deal: Deal, passes: object) -> Deal:
    if not deal.is_passing:
        if passes is not None:
            raise Refused(
                _("No cards are passed in this deal, so passes must be null."),
                code="unexpected_pass",
            )
        return deal
    for seat, given in enumerate(read_list(passes, "passes", SEATS)):
        with located(_("The pass of seat %(seat)s") % {"seat": seat}):
            move = PassCards(read_card_list(given, _("A pass")))
            deal = RULES.after(deal, RULES.play(deal, seat, move))
    return deal
