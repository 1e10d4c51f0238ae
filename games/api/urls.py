from csp.decorators import csp_update
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from games.api import (
    accounts,
    guests,
    invitations,
    matches,
    preferences,
    records,
    reset_links,
    second_factor,
)
from games.shortcuts import members_only_exempt

router = SimpleRouter(use_regex_path=False)
router.register("matches", matches.Matches, basename="api-matches")

version_1 = [
    path("accounts/", members_only_exempt(accounts.sign_up)),
    path("accounts/password/", accounts.change_password),
    path("accounts/email/", accounts.change_email),
    path("accounts/preferences/", preferences.Preferences.as_view()),
    path("accounts/emblem/", accounts.change_emblem),
    path("accounts/export/", members_only_exempt(accounts.export)),
    path("accounts/delete/", members_only_exempt(accounts.delete)),
    path("accounts/claim/", members_only_exempt(guests.claim)),
    path("accounts/reset/", members_only_exempt(reset_links.use)),
    path("accounts/second-factor/", second_factor.status),
    path("accounts/second-factor/key/", second_factor.new_key),
    path("accounts/second-factor/set-up/", second_factor.set_up),
    path("accounts/second-factor/verify/", second_factor.verify),
    path("accounts/second-factor/recovery-codes/", second_factor.renew_recovery_codes),
    path("accounts/second-factor/remove/", second_factor.remove),
    path("site/invitations/", invitations.Invitations.as_view()),
    path("site/invitations/<slug:id>/", invitations.one),
    path("site/invitations/<slug:id>/revoke/", invitations.revoke),
    path("guests/", guests.create),
    path("tokens/", members_only_exempt(accounts.Tokens.as_view())),
    path("tokens/<slug:key>/", accounts.revoke),
    path("games/", records.games),
    *router.urls,
    path("leaderboards/<slug:game>/", records.leaderboard),
    path("players/<str:name>/", records.player),
    path("players/<str:name>/reset-links/", reset_links.ResetLinks.as_view()),
    path("players/<str:name>/second-factor/remove/", second_factor.remove_for),
    path("referee/", records.referee),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    re_path("", records.nothing),
]

docs = SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="games/api.html")

urlpatterns = [
    path("v1/", include(version_1)),
    # Swagger UI loads its icons from data: URLs.
    path("docs/", csp_update({"img-src": ["'self'", "data:"]})(docs), name="api-docs"),
]
