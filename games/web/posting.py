"""How a form that posts from a live page is answered."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.forms.utils import flatatt
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from games.engine.errors import Refused
from games.limits import TooFast
from games.shortcuts import PlayerRequest, after_refusal
from games.web.expired import logged_out

Act = Callable[[PlayerRequest, str], HttpResponse | None]
"""An action. It is given the request and the id from the address."""


def posted_from(route: str, act: Act) -> Callable[..., HttpResponse]:
    """Make a view that runs `act` on a POST, then returns to the page, with any refusal's message.

    A GET only redirects to the page. Someone who had to log in first arrives that way.
    """

    @wraps(act)
    def view(request: PlayerRequest, **ids: str) -> HttpResponse:
        [key], page = ids.values(), reverse(route, kwargs=ids)
        if request.method != "POST":
            return redirect(page)
        if not request.user.is_authenticated:
            return logged_out(request, key, route)
        try:
            response = act(request, key)
        except (Refused, TooFast) as refusal:
            if isinstance(refusal, TooFast) and "HX-Request" not in request.headers:
                raise
            return after_refusal(refusal, back(request, page, str(refusal.message)))
        except ObjectDoesNotExist:
            raise Http404 from None
        if "then_home" in request.POST:
            return redirect("home")
        return response or back(request, page)

    view.posted_from = route  # type: ignore[attr-defined]
    return view


def back(request: HttpRequest, page: str, notice: str = "", hint: str = "") -> HttpResponse:
    """Redirect to the page with a notice.

    A live page stays where it is, and gets only the notice.
    """
    if "HX-Request" in request.headers:
        marked = flatatt({"data-hint": hint or None})
        return HttpResponse(format_html("<p{}>{}</p>", marked, notice) if notice else "")
    if notice:
        messages.info(request, notice)
    return redirect(page)
