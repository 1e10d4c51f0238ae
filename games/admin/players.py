from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.hashers import make_password
from django.db.models import ManyToManyField, Q
from django.forms import CheckboxSelectMultiple, ModelForm
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator

from games.admin import search
from games.admin.desk import Power, link, minute
from games.admin.reset_links import ResetLinkPages
from games.admin.reviewers import REVIEWERS
from games.engine.names import name_key
from games.engine.translation import gettext_lazy as _
from games.forms import passwords
from games.limits import LOG_IN, limited
from games.models import Arrival, Match, Player
from games.moderation import rulings
from games.moderation.suspensions import disruptions
from games.records import visibility
from games.records.containers import commitments
from games.second_factor.credentials import device_of


@admin.register(Player)
@method_decorator(limited(LOG_IN), name="add_view")
@method_decorator(limited(LOG_IN), name="user_change_password")
class PlayerAdmin(ResetLinkPages, UserAdmin[Player]):
    list_display = ["name", "joined", "is_bot", "is_guest", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff", "is_guest"]
    search_fields = ["name"]
    search_help_text = _("A name or part of one, or the day of joining, such as 2026-03-14.")
    ordering = ["name_key"]
    change_password_form = passwords.AdminForm
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
    # `is_active` changes by a ruling, so that it is logged and the sessions end.
    readonly_fields = ["joined_at", "came_by", "last_login", "second_factor"]
    readonly_fields += ["is_bot", "is_guest", "is_active"]
    fieldsets = [
        (None, {"fields": ["name", "password", *readonly_fields]}),
        (_("Permissions"), {"fields": ["is_staff", "is_superuser", "groups"]}),
    ]
    add_fieldsets = ((None, {"fields": ["name", "usable_password", "password1", "password2"]}),)
    powers = (
        Power(
            "suspend",
            _("Suspend this player"),
            _("They are logged out everywhere, and come off the boards."),
            rulings.suspend,
            lambda player: player.is_active,
        ),
        Power(
            "reinstate",
            _("Reinstate this player"),
            _(
                "They can log in again, return to the boards, and take back their seat in any "
                "match that is still being played."
            ),
            rulings.reinstate,
            lambda player: player.is_suspended,
        ),
        Power(
            "remove-second-factor",
            _("Remove the second factor"),
            _(
                "For someone who has lost their phone and their recovery codes. Be sure that it is "
                "they who ask, because their password alone can then set up a new one. They are "
                "logged out everywhere, and their tokens end."
            ),
            rulings.remove_second_factor,
            lambda player: player.is_on_staff and device_of(player) is not None,
        ),
    )

    def may_rule(self, user: Player, row: Player) -> bool:
        return rulings.may_suspend(user, row)

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        name = search.account_name(term)
        if words := name_key(name).split():
            yield Q(*(Q(name_key__contains=word) for word in words))
        yield Q(pk__in=Player.objects.named(name))
        yield from search.times("joined_at", term)

    def rulings_about(self, row: Player) -> Q:
        return Q(player=row)

    def consequences(self, user: Player, power: Power, row: Player) -> dict[str, Any]:
        if power.rule is not rulings.suspend:
            return {}
        affected = disruptions(row)
        matches = Match.objects.filter(pk__in=[each.match.pk for each in affected])
        listed = set(matches.filter(visibility.listed_for(user)))
        shown = [each for each in affected if each.match in listed]
        return {
            "disruptions": shown,
            "unlisted": len(affected) - len(shown),
            "commitments": [(link(each.whole), each.effect) for each in commitments(row)],
        }

    def get_view_on_site_url(self, obj: Player | None = None) -> str | None:
        """A deleted account has no profile."""
        return None if obj and obj.deleted_at else super().get_view_on_site_url(obj)

    @admin.display(description=_("joined"), ordering="joined_at")
    def joined(self, player: Player) -> str:
        return minute(player.joined_at)

    @admin.display(description=_("came by"))
    def came_by(self, player: Player) -> str:
        arrival = Arrival.objects.filter(player=player).first()
        return link(arrival.invitation) if arrival else _("No invitation")

    @admin.display(description=_("second factor"), boolean=True)
    def second_factor(self, player: Player) -> bool:
        return device_of(player) is not None

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        """Hide the password from view-only staff, to whom Django would show part of its hash."""
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["name", *self.readonly_fields]})]
        return super().get_fieldsets(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def add_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django would hash inside its transaction, for which every move on SQLite waits."""
        if request.method == "POST" and self.has_add_permission(request):
            request.hashed_password = make_password(request.POST.get("password1"))
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: Any, form: Any, change: bool) -> Player:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        player: Player = ModelForm.save(form, commit=False)
        player.password = request.hashed_password
        return player

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        edited = ["name", "name_key", "is_staff", "is_superuser"]
        obj.save(update_fields=edited if change else None)

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        """Reviewers need staff status to open the admin, so grant and remove it with the group."""
        player = form.instance
        was_reviewer = player.groups.filter(name=REVIEWERS).exists()
        super().save_related(request, form, *args, **kwargs)
        is_reviewer = player.groups.filter(name=REVIEWERS).exists()
        if is_reviewer or (was_reviewer and not player.is_superuser):
            Player.objects.filter(pk=player.pk).update(is_staff=is_reviewer)
