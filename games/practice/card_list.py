"""The list of the cards that have been played in a deal of Hearts."""

from games.engine.cards import Cards, Suit
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.hearts.state import plays_of
from games.hearts.view import View
from games.practice.refusals import why_no_card_list
from games.records.scene import Scene
from games.tables.errors import NotSeated


def has_tricks(scene: Scene) -> bool:
    return isinstance(scene.view, View)


def played_cards(scene: Scene) -> dict[Suit, Cards]:
    """The cards played in each suit, highest first.

    Raises `Refused` where the list isn't allowed.
    """
    if scene.me is None:
        raise NotSeated(_("You don't have a seat at this table."))
    if refusal := why_no_card_list(scene.match):
        raise refusal
    if not has_tricks(scene):
        raise Refused(_("Only a deal of Hearts has a list of the cards played."), code="no_tricks")
    plays = plays_of(scene.view.tricks, scene.view.trick)
    cards = sorted((play.card for play in plays), reverse=True)
    return {suit: tuple(card for card in cards if card.suit is suit) for suit in Suit}
