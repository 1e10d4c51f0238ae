"""The caller's language, and how they like the tables to look, sound and move."""

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.calls import caller
from games.api.serializers.inputs import Input
from games.models.preferences import Pace, Theme


class PreferencesSerializer(Input):
    language = serializers.ChoiceField(
        [code for code, _name in settings.LANGUAGES],
        required=False,
        allow_blank=True,
        help_text="For pages, messages and mail. While it is empty, `Accept-Language` decides.",
    )
    theme = serializers.ChoiceField(Theme.values, required=False)
    four_colours = serializers.BooleanField(required=False)
    sound = serializers.BooleanField(required=False)
    pace = serializers.ChoiceField(Pace.values, required=False, help_text="The bots' speed.")
    plays_forced_cards = serializers.BooleanField(required=False)
    lists_played_cards = serializers.BooleanField(required=False)


class Preferences(APIView):
    @extend_schema(responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """The caller's preferences."""
        return Response(PreferencesSerializer(caller(request)).data)

    @extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
    def post(self, request: Request) -> Response:
        """Change some of them. One that is left out stays as it is."""
        player, chosen = caller(request), PreferencesSerializer.read(request.data)
        for name, value in chosen.items():
            setattr(player, name, value)
        player.save(update_fields=chosen)
        return self.get(request)
