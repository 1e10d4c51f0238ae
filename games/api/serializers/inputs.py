"""How what programs send is read: "5" is no number, and an unknown key is an error."""

from collections.abc import Mapping
from typing import IO, Any

from django import forms
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ParseError, ValidationError
from rest_framework.parsers import BaseParser

from games.api.details import detail_of
from games.engine.errors import Refused, quoted
from games.engine.reading import read_json
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy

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


class Name(Input):
    name = serializers.CharField()


class NewLine(Input):
    text = serializers.CharField()


class Reason(Input):
    reason = serializers.CharField()
