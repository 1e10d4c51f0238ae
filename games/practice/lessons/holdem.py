"""A first hand of Hold'em, in which the learner starts with little and ends with the best hand.

The cards are fixed, so each street has its own text. The bots' bets vary, so the advice about them
is worked out from the view.
"""

from dataclasses import replace

from games.engine.cards import DECK, read_cards, without
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.poker.dealer import open_hand
from games.poker.facts import Action, Bet
from games.poker.state import Hand, Player
from games.poker.variants import PokerOptions, Stage
from games.poker.view import View
from games.practice.lessons.base import Lesson, Tip
from games.records.scene import Scene

OPTIONS = PokerOptions("holdem")
BLINDS = (10, 20)
HANDS = [tuple(sorted(read_cards(hand))) for hand in ("Ks Td", "8c 7s", "Ah 9h")]
"""The hands, starting from the left of the button. The learner has the button, and so the last."""
BOARD = read_cards("Kh 7h 2c As 4h")

TITLES = {
    Stage.FIRST_BETS: _("Your two cards"),
    Stage.FLOP: _("The flop: three shared cards"),
    Stage.TURN: _("The turn: a fourth card"),
    Stage.RIVER: _("The river: the last card"),
}
HOLDINGS = {
    Stage.FIRST_BETS: _("Your cards are secret, and an ace is a good start."),
    Stage.FLOP: _("Counting the shared cards, you have four hearts. Five make a flush."),
    Stage.TURN: _("The new ace pairs yours, and no pair is higher."),
    Stage.RIVER: _("A fifth heart! With the ace, your flush can't be beaten."),
}
DEEDS = {
    "fold": _("%(name)s folded, and is out of this hand."),
    "check": _("%(name)s checked."),
    "call": _("%(name)s called."),
    "bet": _("%(name)s bet %(amount)s."),
    "raise": _("%(name)s raised to %(amount)s."),
}


def guide(scene: Scene) -> Tip:
    view: View = scene.view
    if view.pots:
        return _summary(view)
    if view.offer:
        tip = advise(view)
    elif not view.own.is_in:
        text = _("You pay no more, but can't win the pot. The others play the hand to its end.")
        tip = Tip(_("You folded"), text)
    elif not view.own.stack:
        text = _(
            "All your chips are in the pot. You can't be made to fold, and will see every card."
        )
        tip = Tip(_("You are all-in"), text)
    else:
        text = _(
            "Each player in turn must match the highest bet, raise it or fold. When the bets are "
            "level, the hand goes on."
        )
        tip = Tip(_("A round of betting"), text)
    return replace(tip, recap=_recap(scene, view))


def advise(view: View) -> Tip:
    """The tip for the learner's turn."""
    assert view.offer
    offer, stage, move = view.offer, view.stage, view.offer.stay
    if stage is Stage.FIRST_BETS and not view.raises_made:
        advice = _("Call to match the %(call)s. Folding gives up, and raising bets more.")
    elif stage is Stage.RIVER and offer.call and offer.raises:
        advice = _("Don't just call. Raise, so that they must pay more to see your cards.")
        move = Bet(Action.RAISE, offer.raises[0])
    elif offer.call:
        advice = _("You can't check after a bet. Call %(call)s to stay in, since this is worth it.")
    elif stage in (Stage.TURN, Stage.RIVER) and len(offer.raises) > 1:
        advice = _("Bet, so that worse hands must pay or fold. Press “Half pot”, and then “Bet”.")
        move = Bet(Action.RAISE, view.raise_by(0.5))
    else:
        advice = _("There is no bet to match, so you can check: stay in for free.")
    told = {"holding": HOLDINGS[stage], "advice": advice % {"call": intcomma(offer.call)}}
    return Tip(TITLES[stage], _("%(holding)s %(advice)s") % told, move)


def _recap(scene: Scene, view: View) -> str:
    """The latest thing that another player did in this round of betting."""
    for event in reversed(view.events):
        if event.stage is view.stage and event.seat not in (None, view.seat):
            name = scene.chairs[event.seat or 0].name
            return DEEDS[event.verb] % {"name": name, "amount": intcomma(event.amount)}
    if view.stage is not Stage.FIRST_BETS:
        return ""
    small, big = view.blinds
    text = _("The others began the pot with %(small)s and %(big)s, the blinds.")
    return text % {"small": small, "big": big}


def _summary(view: View) -> Tip:
    if view.own.showed:
        text = _(
            "Those still in show their cards, and the best five win the pot. Your flush beats any "
            "pair. In a full game the blinds move on, and you play until one player has every chip."
        )
        return Tip(_("The showdown"), text)
    if view.own.is_in:
        text = _(
            "Everyone else folded, so you win the pot without showing your cards. That is why a "
            "bluff can work. Otherwise, the best five cards win at the showdown."
        )
        return Tip(_("Nobody called"), text)
    text = _(
        "Folding a weak hand saves chips, and good players do it often. This one was worth "
        "playing, though. Start again to see how it ends."
    )
    return Tip(_("You folded"), text)


LESSON = Lesson(
    key="holdem",
    game_key="poker",
    title=_("Learn Hold'em"),
    summary=_("One hand, with a tip for every bet."),
    options=OPTIONS,
    position=tuple(
        open_hand(
            Hand(OPTIONS, (Player(),) * len(HANDS)),
            button=0,
            blinds=BLINDS,
            hands=HANDS,
            stock=BOARD + without(DECK, sum(HANDS, BOARD)),
            is_last=True,
        )
    ),
    bots=(Level.EASY,) * (len(HANDS) - 1),
    guide=guide,
)
