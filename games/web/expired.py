"""The responses to a form whose login or CSRF token has expired. The form isn't carried out."""

from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import RedirectURLMixin, redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.urls import ResolverMatch, reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

LOGIN_FORMS = ("login", "signup", "join-site", "guest", "admin-login")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in changes the CSRF token, so forms in tabs that were opened earlier end up here."""
    found = request.resolver_match
    context = {}
    if found and found.url_name in LOGIN_FORMS:
        onward = _safe_next(request)
        if request.user.is_authenticated:
            message = _("You are already logged in as %(name)s.")
            messages.info(request, message % {"name": request.user.get_username()})
            return redirect(onward or resolve_url("home"))
        query = urlencode(request.GET.dict() | {"next": onward})  # It may hold an invitation.
        context = {"form_url": f"{request.path}?{query}", "next": onward}
    elif found and (route := _live_page_of(found)):
        context = {"table_url": reverse(route, kwargs=found.kwargs)}
        if "HX-Request" in request.headers:
            return _notice(request, context)
    return render(request, "403_csrf.html", context, status=403)


def logged_out(request: HttpRequest, match_id: str, route: str = "match") -> HttpResponse:
    """Answer a form that was sent from a live page after its login had ended."""
    return _not_sent(request, reverse(route, args=[match_id]))


def to_login(request: HttpRequest) -> HttpResponse:
    """Send a visitor to the login page. A live page's form is answered as in `logged_out`."""
    found = request.resolver_match
    if request.method == "POST" and found and (route := _live_page_of(found)):
        return _not_sent(request, reverse(route, kwargs=found.kwargs))
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()  # A redirect would be swapped into this page.
    return redirect_to_login(request.get_full_path())


def _not_sent(request: HttpRequest, table_url: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return _notice(request, {"table_url": table_url})
    messages.info(request, _("You are logged out, so that wasn't sent. Log in to go back."))
    # A GET of the form's own address leads to the table.
    return redirect_to_login(request.path)


def _live_page_of(form: ResolverMatch) -> str:
    """The name of the route that a form belongs to, if that is a live page."""
    return getattr(form.func, "posted_from", "match" if form.kwargs.keys() == {"match_id"} else "")


def _notice(request: HttpRequest, context: dict[str, str]) -> HttpResponse:
    """A paragraph that a live page shows without reloading."""
    return render(request, "games/table/expired.html", context, status=403)


def _safe_next(request: HttpRequest) -> str:
    """The form's `next`, checked as the login page checks it. Empty if it leads off the site."""
    checker = RedirectURLMixin()
    checker.request = request  # type: ignore[attr-defined]
    return checker.get_redirect_url()
