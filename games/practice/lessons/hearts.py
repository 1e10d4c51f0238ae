"""A first deal of Hearts.

The medium bots play without randomness, so a learner who follows the tips meets each idea in a
planned order. Every tip is worked out from the view, so it is also right for a learner who doesn't.
"""

from dataclasses import replace

from games.engine.cards import Card, Cards, Suit, name_cards, read_cards, without
from games.engine.rules import Level, NewRound
from games.engine.translation import Text, ngettext_lazy
from games.engine.translation import gettext_lazy as _
from games.hearts.options import SINGLE_DEAL, HeartsOptions
from games.hearts.scoring import best_play, trick_points
from games.hearts.state import (
    QUEEN_OF_SPADES,
    SEATS,
    Dealt,
    PassCards,
    Passing,
    PlayCard,
    plays_of,
)
from games.hearts.view import View
from games.practice.lessons.base import Lesson, Tip
from games.records.scene import Scene

HANDS = (
    "3c Td Jd Ad 4s 7s 9s Qs 3h 6h 7h Kh Ah",
    "5c 9c Jc 5d 6d Qd 2s Ts Ks 2h 5h 8h Qh",
    "2c 6c 8c Kc Ac 2d 3d 8d 5s 6s 8s As Th",
    "4c 7c Tc Qc 4d 7d 9d Kd 3s Js 4h 9h Jh",
)
TO_PASS = read_cards("Ah Kh Ad")


def guide(scene: Scene) -> Tip:
    view: View = scene.view
    if view.is_done:
        return _summary(view)
    if scene.is_settled:
        text = _("No card can change the score any more, so the table plays the rest for you.")
        tip = Tip(_("Nothing left to decide"), text)
    elif view.legal:
        tip = advise(view)
    elif view.is_passing:
        text = _("The player on your right is choosing three cards for you.")
        tip = Tip(_("Everyone passes at once"), text)
    else:
        text = _(
            "Each player adds one card, going clockwise. Those four cards are a trick, and the "
            "highest card of the suit that was led takes it."
        )
        tip = Tip(_("Watch the trick"), text)
    return replace(tip, recap=_recap(scene, view))


def advise(view: View) -> Tip:
    """The tip for the learner's turn."""
    if view.is_passing:
        text = _(
            "You want to avoid taking cards, and high cards take them. So give three away: choose "
            "%(cards)s, and press “Pass left”."
        )
        return Tip(_("Pass three cards"), text % {"cards": name_cards(TO_PASS)}, PassCards(TO_PASS))
    if not view.trick:
        return _lead(view)
    if view.legal[0].suit is view.trick[0].card.suit:
        return _follow(view)
    return _discard(view)


def _lead(view: View) -> Tip:
    if not view.tricks:
        text = _(
            "The first card of a trick is called the lead. Whoever holds the two of clubs starts "
            "the deal with it, and that is you. Play %(card)s."
        )
        return _play(_("The two of clubs starts"), text, view.legal[0])
    spades = _of_suit(view.legal, Suit.SPADES)
    if spades and max(spades) < QUEEN_OF_SPADES and _is_queen_out(view):
        text = _(
            "Someone holds the queen of spades, worth 13 points. Low spades can't take her, and "
            "may force her out. Lead %(card)s."
        )
        return _play(_("Hunt the queen"), text, min(spades))
    if len(view.legal) < len(view.hand):
        text = _(
            "Whoever takes a trick leads the next. You can't lead a heart until one has been "
            "played. Low cards seldom take tricks, so lead %(card)s."
        )
    else:
        text = _(
            "Whoever takes a trick leads the next, with any card. The lower it is, the likelier "
            "that someone else takes this one. Lead %(card)s."
        )
    return _play(_("Your lead"), text, min(_without_queen(view.legal)))


def _follow(view: View) -> Tip:
    best, cards = best_play(view.trick).card, _without_queen(view.legal)
    lower = [card for card in view.legal if card < best]
    is_last = len(view.trick) == SEATS - 1
    if not view.tricks:
        text = _(
            "Clubs were led, so you must play a club. No points may be thrown on the first trick, "
            "so it is a safe time to be rid of your highest. Play %(card)s."
        )
        return _play(_("Follow suit"), text, max(cards))
    if len(view.legal) == 1:
        text = _(
            "You must follow suit if you can, and %(card)s is your last of them. The next "
            "time that this suit is led, you may play anything."
        )
        return _play(_("Only one card fits"), text, view.legal[0])
    if QUEEN_OF_SPADES in lower:
        text = _("Your queen loses to %(best)s, so her 13 points go there. Play %(card)s.")
        return _play(_("Drop the queen"), text, QUEEN_OF_SPADES, best=best.definite_name)
    if is_last and not trick_points(view.trick, view.options) and max(cards) > best:
        text = _(
            "You play last, and this trick holds no points, so taking it costs nothing. Use it to "
            "be rid of a high card: play %(card)s."
        )
        return _play(_("A trick that is safe to take"), text, max(cards))
    if lower:
        text = _(
            "So far %(best)s is winning. Stay under it, and this trick can't be yours. Play "
            "%(card)s, the highest that does, and keep any lower for later."
        )
        return _play(_("Duck"), text, max(lower), best=best.definite_name)
    if is_last:
        text = _(
            "All your cards of this suit beat %(best)s, so the trick is yours anyway. Be rid "
            "of a high one: play %(card)s."
        )
        return _play(_("This one is yours"), text, max(cards), best=best.definite_name)
    text = _("You can't stay under %(best)s. Play %(card)s, and hope that it is beaten.")
    return _play(_("Play low"), text, min(cards), best=best.definite_name)


def _discard(view: View) -> Tip:
    led = view.trick[0].card.suit.plural
    hearts, spades = _of_suit(view.legal, Suit.HEARTS), _of_suit(view.legal, Suit.SPADES)
    if QUEEN_OF_SPADES in view.legal:
        text = _(
            "You have no %(suit)s, so you may play any card, and it can't take the trick. This is "
            "the moment: give away %(card)s, and her 13 points."
        )
        return _play(_("Give the queen away"), text, QUEEN_OF_SPADES, suit=led)
    if spades and max(spades) > QUEEN_OF_SPADES and _is_queen_out(view):
        text = _(
            "You have no %(suit)s, so another suit will do, and it can't take the trick. Throw "
            "away %(card)s, which could catch the queen later."
        )
        return _play(_("Throw a dangerous card"), text, max(spades), suit=led)
    if hearts and not view.hearts_broken:
        text = _(
            "You have no %(suit)s, so give the taker a point with %(card)s. The first heart "
            "“breaks” hearts: from then on they may be led."
        )
        return _play(_("Break hearts"), text, max(hearts), suit=led)
    text = _(
        "You have no %(suit)s, and no other suit can take this trick. Throw away %(card)s, "
        "since high cards are the ones that take points later."
    )
    return _play(_("Throw a high card"), text, max(view.legal), suit=led)


def _recap(scene: Scene, view: View) -> str:
    if not (taken := view.last_trick):
        return _("You were passed the cards marked “new”.") if view.received else ""
    chair, card = scene.chairs[taken.winner], best_play(taken.plays).card
    told = {"name": chair.name, "card": card.name, "count": taken.points}
    if not taken.points:
        if chair.is_me:
            return _("Your %(card)s took the last trick, with no points in it.") % told
        return _("%(name)s took the last trick, with no points in it.") % told
    if chair.is_me:
        text = ngettext_lazy(
            "Your %(card)s took the last trick, and %(count)s point.",
            "Your %(card)s took the last trick, and %(count)s points.",
            taken.points,
        )
    else:
        text = ngettext_lazy(
            "%(name)s took the last trick, and %(count)s point.",
            "%(name)s took the last trick, and %(count)s points.",
            taken.points,
        )
    return text % told


def _summary(view: View) -> Tip:
    if view.moon is None:
        text = _(
            "The fewest points win, and a full game goes on until someone has 100. One twist: take "
            "every heart and the queen, and the others get 26 each instead."
        )
    else:
        text = _(
            "One player took every heart and the queen. That is “shooting the moon”: they score "
            "nothing, and the others get 26 each. The fewest points win."
        )
    points = view.points[0]
    title = ngettext_lazy("You scored %(count)s point", "You scored %(count)s points", points)
    return Tip(title % {"count": points}, text)


def _play(title: Text, text: Text, card: Card, **more: Text) -> Tip:
    return Tip(title, text % {"card": card.definite_name, **more}, PlayCard(card))


def _of_suit(cards: Cards, suit: Suit) -> Cards:
    return tuple(card for card in cards if card.suit is suit)


def _without_queen(cards: Cards) -> Cards:
    """These cards without the queen of spades, unless she is the only one."""
    return without(cards, (QUEEN_OF_SPADES,)) or cards


def _is_queen_out(view: View) -> bool:
    """Whether another player still holds the queen of spades."""
    played = [play.card for play in plays_of(view.tricks, view.trick)]
    return QUEEN_OF_SPADES not in (*played, *view.hand)


LESSON = Lesson(
    key="hearts",
    game_key="hearts",
    title=_("Learn Hearts"),
    summary=_("One deal, with a tip for every card."),
    options=HeartsOptions(target=SINGLE_DEAL),
    position=(
        NewRound(1),
        *(
            Dealt(seat, tuple(sorted(read_cards(hand))), Passing.LEFT, 0)
            for seat, hand in enumerate(HANDS)
        ),
    ),
    bots=(Level.MEDIUM,) * (SEATS - 1),
    guide=guide,
)
