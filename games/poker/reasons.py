"""The reasons for a poker hint, and what a review says about the pot odds."""

from collections.abc import Iterator

from games.engine.cards import Cards, Rank, name_cards, read_card, without
from games.engine.coach import reason
from games.engine.reading import Json
from games.engine.translation import Text, intcomma, ngettext_lazy
from games.engine.translation import gettext_lazy as _
from games.poker.expert.choose_opening import is_unopened
from games.poker.expert.hand_ladders import starting_standing
from games.poker.facts import Action, Bet
from games.poker.stakes import opponents
from games.poker.strength import Kind
from games.poker.view import View

_SENTENCES = {
    "opens": _("From this seat, a raise is the usual play with it."),
    "does_not_open": _("From this seat, a raise isn't the usual play with it."),
    "price": _(
        "To call %(call)s for a pot of %(pot)s takes %(pot_odds)s%% equity, "
        "and you have about %(equity)s%%."
    ),
    "worth_the_price": _("That is enough."),
    "not_worth_the_price": _("That isn't enough."),
    "may_win_more": _("That falls short, but there is more to win in the betting to come."),
    "may_cost_more": _("But there is betting still to come, which may cost you more."),
    "others_to_answer": _("But that leaves out those who have yet to match the bet."),
    "too_close": _("The two are too close for the coach to fault a call or a fold."),
    "value": _("That is more than an even share, so you gain from a bigger pot."),
    "bluff": _("That is no more than an even share, so the gain is in making others fold."),
    "free": _("Checking costs nothing."),
    "keep_all": _("You hold a straight or better, and no draw did better in its trials."),
    "stand_pat": _("No draw did better in its trials."),
    "flush_draw": _("It keeps four cards of one suit, and one more would make a flush."),
    "straight_draw": _("It keeps four in a row, and a card at either end would make a straight."),
    "keep_matched": _("It keeps the cards that match in rank, and swaps the rest."),
    "keep_best": _("Of the draws that it tried, keeping %(cards)s did best."),
    "swap_all": _("Of the draws that it tried, a whole new hand did best."),
}


def for_bet(view: View, bet: Bet, odds: Json, has_later_bets: bool) -> list[Json]:
    """The reasons for a bet.

    `odds` are the coach's findings on it, so a review shows the same figures.
    """
    if is_unopened(view):
        better = int(100 * starting_standing(view.own.cards, view.variant.key))
        return [
            reason("opening", opponents=len(opponents(view)), percent=better),
            reason("opens" if bet.action is Action.RAISE else "does_not_open"),
            *([price(odds)] if bet.action is Action.CALL else []),
        ]
    equity = reason("equity", equity=odds["equity"], rivals=odds["rivals"])
    if bet.action is Action.CHECK:
        return [equity, reason("free")]
    if bet.action is Action.RAISE:
        is_ahead = round(odds["equity"]) * (odds["rivals"] + 1) > 100
        return [equity, reason("value" if is_ahead else "bluff")]
    return [price(odds), reason(_conclusion(bet.action, odds, has_later_bets))]


def price(odds: Json) -> Json:
    return reason("price", **{key: odds[key] for key in ("call", "pot", "pot_odds", "equity")})


def _conclusion(action: Action, odds: Json, has_later_bets: bool) -> str:
    margin = round(odds["equity"]) - round(odds["pot_odds"])
    if action is Action.CALL:
        if margin >= 0:
            return "worth_the_price"
        return "may_win_more" if has_later_bets else "too_close"
    if margin < 0:
        return "not_worth_the_price"
    if odds["opponents"] > odds["rivals"]:
        return "others_to_answer"
    return "may_cost_more" if has_later_bets else "too_close"


def for_swap(view: View, gone: Cards) -> Json:
    cards, ranking = view.own.cards, view.variant.ranking
    kept, ranks = sorted(without(cards, gone)), [card.rank for card in cards]
    if not gone:
        strength = ranking.of(cards)
        return reason("keep_all" if strength and strength.kind >= Kind.STRAIGHT else "stand_pat")
    if not kept:
        return reason("swap_all")
    if ranking.uses_suits and len(kept) == 4:
        if len({card.suit for card in kept}) == 1:
            return reason("flush_draw")
        lowest = kept[0].rank
        if [card.rank - lowest for card in kept] == [0, 1, 2, 3] and kept[-1].rank < Rank.ACE:
            return reason("straight_draw")
    if set(kept) == {card for card in cards if ranks.count(card.rank) > 1}:
        return reason("keep_matched")
    return reason("keep_best", cards=list(map(str, kept)))


def sentences(reasons: list[Json]) -> Iterator[Text]:
    for each in reasons:
        yield _sentence(each) % _in_words(each)


def _sentence(found: Json) -> Text:
    if found["code"] == "opening":
        return ngettext_lazy(
            "Nobody has raised, %(opponents)s opponent is still in, "
            "and your hand ranks above about %(percent)s%% of starting hands.",
            "Nobody has raised, %(opponents)s opponents are still in, "
            "and your hand ranks above about %(percent)s%% of starting hands.",
            found["opponents"],
        )
    if found["code"] == "equity":
        return ngettext_lazy(
            "Your equity is about %(equity)s%% in a showdown with %(rivals)s opponent.",
            "Your equity is about %(equity)s%% in a showdown with %(rivals)s opponents.",
            found["rivals"],
        )
    return _SENTENCES[found["code"]]


def _in_words(facts: Json) -> Json:
    words = facts | {key: intcomma(facts[key]) for key in facts.keys() & {"call", "pot"}}
    words |= {key: round(facts[key]) for key in facts.keys() & {"equity", "pot_odds"}}
    if "cards" in facts:
        words["cards"] = name_cards(map(read_card, facts["cards"]))
    return words
