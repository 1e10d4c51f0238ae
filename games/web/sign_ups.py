"""What the pages for signing up and for keeping a guest's account share."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.views import View

from games.accounts import sign_ups
from games.models import SiteSettings
from games.shortcuts import viewer


class AdmissionMixin(RedirectURLMixin, View):
    """Shows the form only to someone who could get an account, and tells anyone else why not."""

    next_page = "home"

    @property
    def invitation(self) -> str:
        """The invitation's code, from the address or from the form."""
        given = self.request.POST.get("invitation") or self.request.GET.get("invitation", "")
        return str(self.kwargs.get("code", given))

    def onward_to(self, route: str) -> str:
        """The address of another page, with this one's invitation and `next`."""
        kept = {"invitation": self.invitation, "next": self.get_redirect_url()}
        query = urlencode({key: value for key, value in kept.items() if value})
        return reverse(route) + (query and f"?{query}")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            sign_ups.check(self.invitation)
            return super().dispatch(request, *args, **kwargs)
        except sign_ups.REFUSALS as refusal:
            site = SiteSettings.stored()  # Uncached, to agree with the refusal.
            player = viewer(request)
            context = {
                "refusal": refusal,
                "sign_ups": site.sign_ups,
                "members_only": site.members_only,
                "is_member": player is not None and not player.is_guest,
                "onward": self.get_success_url(),
                "typed": self.invitation,
                "next": self.get_redirect_url(),
            }
            status = 403 if request.method == "POST" else 200
            return render(request, "accounts/not_admitted.html", context, status=status)
