"""What programs send. It is read strictly: "5" is no number, and an unknown key is an error."""

from collections.abc import Mapping
from typing import IO, Any

from django import forms
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ParseError, ValidationError
from rest_framework.parsers import BaseParser

from games.api.details import detail_of
from games.api.schema import reference
from games.engine.errors import Refused, quoted
from games.engine.reading import read_json, read_word
from games.engine.rules import Level
from games.engine.translation import alternatives, pgettext_lazy
from games.engine.translation import gettext_lazy as _
from games.models.emblems import Colour, Figure, Pattern
from games.models.match import LONGEST_CLOCK
from games.registry import GAMES, Game

MOST_INVITED = 20
_JSON_TYPES: dict[type, tuple[type, str]] = {
    serializers.BooleanField: (bool, _("true or false")),
    serializers.IntegerField: (int, _("a whole number")),
    serializers.CharField: (str, _("a string")),
    serializers.ChoiceField: (str, _("a string")),
}


def parse(text: str) -> object:
    try:
        return read_json(text)
    except Refused as refusal:
        raise ParseError(detail_of(refusal)) from None


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        try:
            return parse(stream.read().decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise ParseError(_("The body isn't UTF-8 text."), "not_utf8") from None


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: object) -> dict[str, Any]:
        if not isinstance(data, Mapping):
            message = _("The body must be a JSON object, not %(given)s.")
            raise ParseError(str(message % {"given": quoted(data)}), "not_an_object")
        serializer = cls(data=data)
        errors = {}
        for key, value in data.items():
            kind, name = _JSON_TYPES.get(type(serializer.fields.get(key)), (type(value), ""))
            if key not in serializer.fields:
                known = ", ".join(serializer.fields) or pgettext_lazy("known keys", "none")
                message = _("There is no key %(key)s. The known keys are: %(known)s.")
                raise ParseError(str(message % {"key": quoted(key), "known": known}), "unknown_key")
            if value is not None and type(value) is not kind:
                values = {"type": name, "given": quoted(value)}
                message = _("It must be %(type)s, not %(given)s.") % values
                errors[key] = [ErrorDetail(str(message), "wrong_type")]
        if errors:
            raise ValidationError(errors)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def check(form: forms.BaseForm, **renamed: str) -> None:
    """Raise the errors of one of the pages' forms, under the API's names for its fields."""
    names = {"__all__": "non_field_errors", **renamed}
    if form.errors:
        raise ValidationError(
            {
                names.get(key, key): [
                    ErrorDetail(str(each["message"]), each["code"] or "invalid") for each in errors
                ]
                for key, errors in form.errors.get_json_data().items()
            }
        )


def password_field() -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, style={"input_type": "password"})


class Credentials(Input):
    name = serializers.CharField()
    password = password_field()


class NewToken(Credentials):
    code = serializers.CharField(
        required=False,
        help_text="For staff with a second factor. Without a code, the token can only play.",
    )


def invitation_field() -> serializers.CharField:
    return serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The code of an invitation to the site, or its whole link.",
    )


class NewAccount(Credentials):
    invitation = invitation_field()
    is_bot = serializers.BooleanField(default=False, help_text="It can't be changed later.")


class Password(Input):
    password = password_field()


class Farewell(Input):
    password = serializers.CharField(
        required=False, trim_whitespace=False, help_text="Only a guest may leave it out."
    )


class NewPassword(Password):
    new_password = password_field()


class NewEmail(Password):
    email = serializers.CharField(allow_blank=True, help_text="An empty one removes it.")


class NewEmblem(Input):
    figure = serializers.ChoiceField(Figure.values, required=False)
    colour = serializers.ChoiceField(Colour.values, required=False)
    pattern = serializers.ChoiceField(Pattern.values, required=False)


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


class Name(Input):
    name = serializers.CharField()


class Mute(Name):
    muted = serializers.BooleanField(default=True)


class NewLine(Input):
    text = serializers.CharField()


class Reason(Input):
    reason = serializers.CharField()


class NewMove(Input):
    turn = TurnField(allow_null=True, help_text="As the match gave it.")
    move = MoveField()
