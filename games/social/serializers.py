from typing import Any

from rest_framework import serializers

from games.api.serializers.match_inputs import GameChoice, will_add_value_field
from games.api.serializers.matches import MatchSummarySerializer
from games.api.serializers.outputs import Output, page_of


class QuickMatch(GameChoice):
    will_add_value = will_add_value_field()


class PersonSerializer(Output):
    name = serializers.CharField()
    is_guest = serializers.BooleanField()


class FriendSerializer(Output):
    name = serializers.CharField(source="player.name")
    is_guest = serializers.BooleanField(source="player.is_guest")
    is_online = serializers.BooleanField()
    is_at_table = serializers.BooleanField()
    match = serializers.CharField(
        source="match.pk", allow_null=True, help_text="That table, if the caller may see it."
    )


class InvitationSerializer(Output):
    match = MatchSummarySerializer()
    invited_by = serializers.CharField(source="invited_by.name", allow_null=True)


PersonPage: Any = page_of(PersonSerializer)
FriendPage: Any = page_of(FriendSerializer)
InvitationPage: Any = page_of(InvitationSerializer)
