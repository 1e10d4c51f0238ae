"""Serializers for accounts, games and records."""

from copy import deepcopy
from datetime import UTC
from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.api.shapes import option_schemas
from games.engine.reading import Json
from games.engine.translation import in_english
from games.registry import Game


class Output(serializers.Serializer[Any]):
    # This class has no docstring, because the schema would repeat it for every subclass.

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        """Times are in UTC. REST framework would give them in the request's zone, the site's."""
        fields = {name: _copy_of(field) for name, field in self._declared_fields.items()}
        for field in fields.values():
            if isinstance(field, serializers.DateTimeField):
                field.timezone = UTC
        return fields


def _copy_of(field: Any) -> Any:
    """REST framework builds every field anew, which only one that holds other fields needs."""
    if isinstance(field, serializers.BaseSerializer) or hasattr(field, "child"):
        return deepcopy(field)
    twin = object.__new__(type(field))
    vars(twin).update(vars(field))
    return twin


def maybe_int(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(allow_null=True, **kwargs)


class SecondsField(serializers.FloatField):
    def to_representation(self, value: Any) -> Any:
        return super().to_representation(value.total_seconds())


class EnglishField(serializers.CharField):
    """Programs may compare these values, so they don't follow the caller's language."""

    def to_representation(self, value: str) -> str:
        return super().to_representation(in_english(value))


class FiguresField(serializers.DictField):
    def to_representation(self, value: dict[str, str]) -> Any:
        english = {in_english(label): in_english(figure) for label, figure in value.items()}
        return super().to_representation(english)


class TokenSerializer(Output):
    token = serializers.CharField(help_text="Shown only this once.")


class TokenEntrySerializer(Output):
    key = serializers.CharField(source="token_key", help_text="The token's first characters.")
    created_at = serializers.DateTimeField(source="created")
    is_verified = serializers.BooleanField(help_text="A second factor's code was given for it.")


class VariantSerializer(Output):
    key = serializers.CharField()
    title = EnglishField()
    seats = serializers.ListField(child=serializers.IntegerField())
    options = serializers.DictField(source="fixed", help_text="The options that select it.")


class GameSerializer(Output):
    key = serializers.CharField()
    title = EnglishField()
    variants = VariantSerializer(source="rules.variants", many=True)
    options = serializers.SerializerMethodField(help_text="Each option's JSON Schema.")
    bot_levels = serializers.ListField(source="rules.bots", child=serializers.CharField())

    def get_options(self, game: Game) -> Json:
        return option_schemas(game.rules.options)


class BoardRowSerializer(Output):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    is_bot = serializers.BooleanField()
    wins = serializers.IntegerField()
    played = serializers.IntegerField()
    rating = maybe_int()
    provisional = serializers.BooleanField()


class HeadToHeadSerializer(Output):
    ahead = serializers.IntegerField(help_text="How often the caller placed higher.")
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class GameRecordSerializer(Output):
    game = serializers.CharField(source="game.key")
    played = serializers.IntegerField(source="record.played")
    won = serializers.IntegerField(source="record.won")
    tied = serializers.IntegerField(source="record.tied")
    lost = serializers.IntegerField(source="record.lost")
    rating = maybe_int(source="rating.points")
    provisional = serializers.BooleanField(source="rating.is_provisional", allow_null=True)
    counters = serializers.DictField(source="record.counters", child=serializers.IntegerField())
    figures = FiguresField(child=serializers.CharField(), help_text="As the page has them.")
    head_to_head = HeadToHeadSerializer(allow_null=True)


class EmblemSerializer(Output):
    figure = serializers.CharField()
    colour = serializers.CharField()
    pattern = serializers.CharField()


class ProfileSerializer(Output):
    name = serializers.CharField(source="player.name")
    emblem = EmblemSerializer(source="player.emblem")
    is_bot = serializers.BooleanField(source="player.is_bot")
    is_guest = serializers.BooleanField(source="player.is_guest")
    is_suspended = serializers.BooleanField(source="player.is_suspended")
    joined_at = serializers.DateTimeField(source="player.joined_at")
    games = GameRecordSerializer(many=True)


def page_of(item: type[Output]) -> type[Output]:
    fields = {
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": item(many=True),
    }
    name = item.__name__.removesuffix("Serializer") + "Page"
    page: type[Output] = extend_schema_serializer(many=False)(
        type(name, (serializers.Serializer,), fields)
    )
    return page


GamePage = page_of(GameSerializer)
BoardPage = page_of(BoardRowSerializer)
TokenPage = page_of(TokenEntrySerializer)
