from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet

from games.admin.desk import Desk, ReadOnly
from games.models import Player
from games.social.models import FriendRequest


@admin.register(FriendRequest)
class FriendRequestAdmin(ReadOnly, Desk[FriendRequest]):
    list_display = ["sender", "recipient", "created_at"]
    list_select_related = ["sender", "recipient"]
    search_fields = ["sender__name"]
    ordering = ["-pk"]

    def get_search_results(
        self, request: Any, queryset: QuerySet[FriendRequest], search_term: str
    ) -> tuple[QuerySet[FriendRequest], bool]:
        named = Player.objects.named(search_term)
        found = queryset.filter(Q(sender__in=named) | Q(recipient__in=named))
        return found if search_term.strip() else queryset, False
