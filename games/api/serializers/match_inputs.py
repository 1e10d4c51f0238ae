"""What programs send to open a match, and to play it."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.details import detail_of
from games.api.schema import reference
from games.api.serializers.inputs import Input, Name
from games.engine.errors import Refused, quoted
from games.engine.reading import read_word
from games.engine.rules import Level
from games.engine.translation import alternatives
from games.engine.translation import gettext_lazy as _
from games.models.match import LONGEST_CLOCK
from games.registry import GAMES, Game

MOST_INVITED = 20


@extend_schema_field(reference("Options"))
class OptionsField(serializers.JSONField):
    pass


@extend_schema_field(reference("Move"))
class MoveField(serializers.JSONField):
    pass


@extend_schema_field({"type": ["string", "integer"]})
class TurnField(serializers.JSONField):
    pass


def will_add_value_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        default=False, help_text="The first deal waits a few seconds for the caller's value."
    )


class Sit(Input):
    will_add_value = will_add_value_field()


class GameField(serializers.ChoiceField):
    """Lists the games for each serializer, since one may be added after this module is imported."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(list(GAMES), **kwargs)


class GameChoice(Input):
    game = GameField()
    variant = serializers.CharField(
        required=False, allow_null=True, help_text="The key of one of the game's variants."
    )
    options = OptionsField(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        game, given = GAMES[attrs["game"]], attrs.get("options")
        fixed = _fixed_options(game, attrs.pop("variant", None))
        if given is None or isinstance(given, Mapping):
            given = {**fixed, **(given or {})}
        try:
            options = game.rules.options.read(given)
        except Refused as refusal:
            raise ValidationError({"options": [detail_of(refusal)]}) from None
        for name, value in fixed.items():
            if getattr(options, name) != value:
                message = _("In this variant, %(option)s is %(value)s. The options say %(given)s.")
                values = {"option": name, "value": quoted(value), "given": quoted(given[name])}
                raise ValidationError({"variant": [str(message % values)]}, "variant_conflict")
        return attrs | {"game": game, "options": options}


class NamesField(serializers.ListField):
    child = serializers.CharField()

    def run_child_validation(self, data: Any) -> Any:
        """Report one sentence, as other fields do.

        REST framework would nest an error for each item.
        """
        if not all(isinstance(name, str) for name in data):
            raise ValidationError(str(_("Each name must be a string.")), "wrong_type")
        return data


class NewMatch(GameChoice):
    seats = serializers.IntegerField(required=False, min_value=2)
    bots = serializers.IntegerField(default=0, min_value=0, help_text="How many built-in bots.")
    bot_level = serializers.ChoiceField(
        [each.value for each in Level], required=False, allow_null=True
    )
    clock = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=LONGEST_CLOCK,
        help_text="Seconds a move, or null for none. Left out: 30, or none against bots alone.",
    )
    private = serializers.BooleanField(default=False)
    casual = serializers.BooleanField(default=False)
    allows_bot_accounts = serializers.BooleanField(default=False)
    checkable = serializers.BooleanField(
        default=False, help_text="For poker: reveal the seed, and so every card, at the end."
    )
    will_add_value = will_add_value_field()
    invite = NamesField(
        default=list,
        max_length=MOST_INVITED,
        help_text="Their seats are reserved, and they are told.",
    )


def _fixed_options(game: Game, variant_key: str | None) -> Mapping[str, object]:
    """The option values that select a variant."""
    if variant_key is None:
        return {}
    variants = {variant.key: variant for variant in game.rules.variants}
    try:
        return read_word(variant_key, _("The variant"), variants).fixed
    except Refused as refusal:
        raise ValidationError({"variant": [str(refusal.message)]}, "unknown_variant") from None


class LevelsField(serializers.ListField):
    def run_child_validation(self, data: Any) -> Any:
        """Report one sentence, as other fields do.

        REST framework would nest an error for each item.
        """
        if any(level not in [None, *Level] for level in data):
            message = _("Each level is %(levels)s, or null.") % {"levels": alternatives(Level)}
            raise ValidationError(str(message), "invalid_choice")
        return data


class Start(Input):
    with_bots = serializers.BooleanField(
        default=True, help_text="If false, the free seats are taken away instead."
    )
    bot_levels = LevelsField(
        child=serializers.ChoiceField([each.value for each in Level], allow_null=True),
        default=list,
        help_text="By seat. Null, or a seat that is left out, gets the table's own level.",
    )


class Value(Input):
    value = serializers.CharField(help_text="Random letters and digits.")
    hash = serializers.CharField(help_text="The match's `seed_hash`.")


class Mute(Name):
    muted = serializers.BooleanField(default=True)


class NewMove(Input):
    turn = TurnField(allow_null=True, help_text="As the match gave it.")
    move = MoveField()
