"""Invitations to the site: `admin:games_invitation_changelist` and `admin:games_invitation_add`."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.accounts import sign_ups
from games.admin import search
from games.admin.desk import Desk, link, minute
from games.forms.invitations import InvitationForm
from games.models import Arrival, Invitation, Player, SiteSettings
from games.models.codes import read_code
from games.models.invitation import MAY_SEE
from games.shortcuts import origin, posted

NAMES_LISTED = 5


@admin.register(Invitation)
class InvitationAdmin(Desk[Invitation]):
    list_display = ["__str__", "state", "used", "players", "expires"]
    search_fields = ["note"]
    search_help_text = _("Part of a note, the name of someone who came by it, or a link.")
    actions = ["revoke"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return super().get_queryset(request).prefetch_related("arrivals__player")

    def readings(self, user: Player, term: str) -> Iterator[Q]:
        yield from search.text("note", term)
        yield Q(code=read_code(term))
        came = Arrival.objects.filter(player__in=Player.objects.named(term))
        yield Q(pk__in=came.values("invitation"))

    def has_view_permission(self, request: Any, obj: Invitation | None = None) -> bool:
        return any(map(request.user.has_perm, MAY_SEE))

    def has_change_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Invitation | None = None) -> bool:
        return False

    def has_revoke_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("games.change_invitation"))

    @admin.display(description=_("state"))
    def state(self, invitation: Invitation) -> str:
        return str(invitation.state.label)

    @admin.display(description=_("used"))
    def used(self, invitation: Invitation) -> str:
        return _("%(used)s of %(uses)s") % {"used": invitation.times_used, "uses": invitation.uses}

    @admin.display(description=_("who came by it"))
    def players(self, invitation: Invitation) -> str:
        arrivals = list(invitation.arrivals.all())
        names = [link(each.player) for each in arrivals[:NAMES_LISTED]]
        names += ["…"] if arrivals[NAMES_LISTED:] else []
        return format_html_join(", ", "{}", zip(names))

    @admin.display(description=_("expires"), ordering="expires_at")
    def expires(self, invitation: Invitation) -> str:
        return minute(invitation.expires_at)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.revoke_view))
        name = "games_invitation_revoke"
        return [path("<object_id>/revoke/", view, name=name), *super().get_urls()]

    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = InvitationForm(posted(request))
        if form.is_valid():
            invitation = sign_ups.invite(request.user, **form.cleaned_data)
            return redirect("admin:games_invitation_change", invitation.pk)
        context = {"title": _("Invite people"), "form": form, "sign_ups": _sign_ups()}
        return self.page(request, "admin/new_invitation.html", context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        invitation = self._or_404(request, object_id)
        context = {
            "title": str(invitation),
            "invitation": invitation,
            "link": origin(request) + invitation.path,
            "used": self.used(invitation),
            "sign_ups": _sign_ups(),
        }
        return self.page(request, "admin/invitation.html", context)

    def revoke_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_revoke_permission(request):
            raise PermissionDenied
        self.revoke(request, [self._or_404(request, object_id)])
        return redirect("admin:games_invitation_change", object_id)

    @admin.action(description=_("Revoke the open ones"), permissions=["revoke"])
    def revoke(self, request: Any, invitations: Iterable[Invitation]) -> None:
        count = sum(sign_ups.revoke(request.user, each) for each in invitations)
        text = ngettext(
            "%(count)s invitation was revoked.", "%(count)s invitations were revoked.", count
        )
        messages.info(request, text % {"count": count})

    def _or_404(self, request: HttpRequest, object_id: str) -> Invitation:
        if invitation := self.get_object(request, unquote(object_id)):
            return invitation
        raise Http404


def _sign_ups() -> str:
    return SiteSettings.current().sign_ups
