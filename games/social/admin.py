from collections.abc import Iterator

from django.contrib import admin
from django.db.models import Q

from games.admin.desk import Desk, ReadOnly
from games.models import Player
from games.social.models import FriendRequest


@admin.register(FriendRequest)
class FriendRequestAdmin(ReadOnly, Desk[FriendRequest]):
    list_display = ["sender", "recipient", "created_at"]
    list_select_related = ["sender", "recipient"]
    search_fields = ["sender__name"]
    ordering = ["-pk"]

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        named = Player.objects.named(term)
        yield Q(sender__in=named) | Q(recipient__in=named)
