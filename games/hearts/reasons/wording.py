"""Turns each claim into a sentence.

Claims are stored, so never change the facts that a code takes.
"""

from collections.abc import Iterable, Iterator

from games.engine.cards import Suit, name_cards, read_card
from games.engine.coach import paragraph
from games.engine.reading import Json
from games.engine.translation import Text, decimal, ngettext_lazy
from games.engine.translation import gettext_lazy as _

_PLAYERS = {
    1: _("The player on your left"),
    2: _("The player across from you"),
    3: _("The player on your right"),
}

_SENTENCES = {
    "only_card": _("It is the only card that you may play."),
    "all_alike": _(
        "Your choices are all alike, since no card that is still out lies between them."
    ),
    "make_void": _("It is the last of your %(suit)s, so you can discard when they are next led."),
    "flush_queen": _(
        "You hold no spade above her, so you can lead spades to drive her out and not catch her."
    ),
    "under_the_queen": _("A spade below her can't catch her."),
    "win_jack": _("It wins the trick with the jack of diamonds, which takes off 10 points."),
    "sure_exit": _(
        "All the %(suit)s that are still out are higher, so someone else must take the trick."
    ),
    "low_lead": _(
        "Most of the %(suit)s that are still out are higher (%(higher)s of %(out)s), "
        "so it has a good chance to lose the trick."
    ),
    "spend_high": _(
        "Nobody still to play has shown out of %(suit)s, and %(out)s are still out, "
        "so this is a fair time to spend your highest."
    ),
    "dump_queen": _("You can't follow suit, so the queen's 13 points go to someone else."),
    "dump_top_spade": _(
        "You can't follow suit, so be rid of a spade that could catch the queen, who is still out."
    ),
    "dump_heart": _("You can't follow suit, so give a point away with your highest heart."),
    "dump_highest": _("You can't follow suit, so shed the highest of your %(suit)s."),
    "give_queen": _("The queen goes under %(under)s, so her 13 points go to someone else."),
    "duck_void": _(
        "%(player)s has no %(suit)s and can still throw points on this trick, "
        "so stay under %(under)s."
    ),
    "duck_high": _(
        "It is your highest card under %(under)s, so it loses the trick and saves a lower one."
    ),
    "duck": _("It stays under %(under)s, so someone else takes the trick."),
    "hold_queen": _("Your queen would be winning the trick, so keep her back."),
    "free_trick": _("You play last and the trick holds no points, so it costs none to win it."),
    "first_trick": _(
        "Nobody may throw points on the first trick unless they hold nothing else, "
        "so it is the time to spend your highest club."
    ),
    "must_take": _("You take this trick whatever you play, so spend the highest of your %(suit)s."),
    "cannot_duck": _(
        "You can't get under %(under)s, and your lowest card is the easiest to overtake."
    ),
    "keep_low": _("It spends a higher card now, and keeps %(kept)s to duck with later."),
    "pass_top_spades": _("It leaves you no spade above the queen, which could catch her."),
    "pass_void": _(
        "It leaves you no %(suit)s, so you can discard on them unless you are passed one."
    ),
    "pass_high": _("It sheds %(cards)s, and you keep nothing higher in the same suit."),
    "pass_for_moon": _("After this pass you shot the moon in %(percent)s%% of the play-outs."),
    "shoot_moon": _(
        "Nobody else has taken a heart or the queen, "
        "and after this you shot the moon in %(percent)s%% of the play-outs."
    ),
    "moon_wins": _("It is sure to win the trick, so no penalty in it gets away from you."),
    "moon_keeps": _("It keeps your penalty cards, since one thrown here would end your moon."),
    "ends_moon": _("Someone else then takes a penalty, so you can't shoot the moon."),
    "loses_trick": _("Your card can't win the trick, so you don't get the lead."),
    "may_be_beaten": _(
        "Your card loses to %(higher)s of the %(suit)s still out, so the trick may get away."
    ),
    "stop_moon": _(
        "They shot the moon in %(percent)s%% of the play-outs after this card, "
        "and in %(otherwise)s%% after %(cards)s."
    ),
    "spoil_by_taking": _("You take a penalty yourself, and that ends their moon."),
    "spoil_by_giving": _("This trick then holds a penalty that they can't take."),
    "clear_margin": _("On average it saves about %(cost)s points over %(cards)s."),
    "close_margin": _("It isn't clearly better than %(cards)s, though."),
    "close_pass": _("It isn't clearly better than the next best pass, though."),
    "for_the_match": _(
        "In the play-outs it cost more points than %(cards)s, but was better for winning the match."
    ),
    "may_catch_queen": _("The queen is still out, and could fall under your card."),
    "risks_queen": _("Your queen would be winning the trick, with her own 13 points in it."),
    "invites_discard": _(
        "Your card would be winning the trick. %(player)s has no %(suit)s, and can still discard."
    ),
    "keeps_queen": _("You could have been rid of the queen."),
    "wastes_low": _(
        "Your %(kept_name)s would have lost this trick too, and is harder to lose later."
    ),
    "keeps_the_lead": _("Your card is sure to win the trick, so you must lead to the next."),
    "high_lead": _(
        "Your card beats most of the %(suit)s that are still out (%(lower)s of %(out)s), "
        "so it may well take the trick."
    ),
    "passes_guard": _("You keep %(kept)s, but give away a low spade that guards it."),
}


def in_words(reasons: Iterable[Json]) -> str:
    return paragraph(
        sentence % _in_words(each) for each in reasons for sentence in _sentences(**each)
    )


def _sentences(code: str, **facts: int) -> Iterator[Text]:
    """The sentences for one claim. Those that depend on a number are chosen here."""
    match code:
        case "flush_queen" | "under_the_queen" if not facts["led"]:
            yield _("Spades haven't been led yet, and the queen is still out.")
        case "flush_queen" | "under_the_queen" if facts["led"] == 1:
            yield _("Spades have been led once, and the queen is still out.")
        case "flush_queen" | "under_the_queen" if facts["led"] == 2:
            yield _("Spades have been led twice, and the queen is still out.")
        case "flush_queen" | "under_the_queen":
            yield ngettext_lazy(
                "Spades have been led %(led)s time, and the queen is still out.",
                "Spades have been led %(led)s times, and the queen is still out.",
                facts["led"],
            )
        case "standing" if facts["lower"] + facts["higher"]:
            yield _(
                "Among the %(suit)s that are still out, it beats %(lower)s and loses to %(higher)s."
            )
        case "standing":
            yield _("Nobody else has any %(suit)s left.")
        case "dump_high" if facts["higher"]:
            yield _(
                "It beats most of the %(suit)s that are still out (%(lower)s of %(out)s), "
                "so be rid of it while it can't win the trick."
            )
        case "dump_high":
            yield _(
                "It beats all the %(suit)s that are still out, "
                "so be rid of it while it can't win the trick."
            )
        case "duck_points":
            yield ngettext_lazy(
                "The trick holds %(points)s point, so stay under %(under)s.",
                "The trick holds %(points)s points, so stay under %(under)s.",
                facts["points"],
            )
        case "stop_moon":
            yield ngettext_lazy(
                "%(player)s has the only penalty so far, %(points)s point.",
                "%(player)s has every penalty so far, %(points)s points.",
                facts["points"],
            )
        case "takes_points":
            yield ngettext_lazy(
                "Your card is sure to win the trick, which then holds %(points)s point.",
                "Your card is sure to win the trick, which then holds %(points)s points.",
                facts["points"],
            )
        case "pass_queen" if not facts["guards"]:
            yield _("It gives up the queen, who has no lower spade to guard her.")
        case "pass_queen":
            yield ngettext_lazy(
                "It gives up the queen, who has %(guards)s lower spade to guard her.",
                "It gives up the queen, who has %(guards)s lower spades to guard her.",
                facts["guards"],
            )
        case "keep_guarded_queen":
            yield ngettext_lazy(
                "It keeps the queen, with %(guards)s lower spade to guard her.",
                "It keeps the queen, with %(guards)s lower spades to guard her.",
                facts["guards"],
            )
        case "pass_leaves":
            yield ngettext_lazy(
                "It leaves you %(high)s card above a ten.",
                "It leaves you %(high)s cards above a ten.",
                facts["high"],
            )
        case "keeps_danger" if not facts["guards"]:
            yield _("You keep %(kept)s, with no low spade to guard it.")
        case "keeps_danger":
            yield ngettext_lazy(
                "You keep %(kept)s, with %(guards)s low spade to guard it.",
                "You keep %(kept)s, with %(guards)s low spades to guard it.",
                facts["guards"],
            )
    if code in _SENTENCES:
        yield _SENTENCES[code]


def _in_words(facts: Json) -> Json:
    words = dict(facts)
    for key in facts.keys() & {"under", "kept"}:
        card = read_card(facts[key])
        words[key], words[f"{key}_name"] = card.definite_name, card.name
    if "suit" in facts:
        words["suit"] = Suit(facts["suit"]).plural
    if "cards" in facts:
        words["cards"] = name_cards(map(read_card, facts["cards"]))
    if "place" in facts:
        words["player"] = _PLAYERS[facts["place"]]
    if "lower" in facts:
        words["out"] = facts["lower"] + facts["higher"]
    if "cost" in facts:
        words["cost"] = decimal(facts["cost"])
    return words
