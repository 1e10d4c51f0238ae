from django.templatetags.static import static
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from games.registry import GAMES
from games.shortcuts import members_only_exempt
from games.web import (
    accounts,
    actions,
    boards,
    coach,
    deals,
    deck,
    emblems,
    export,
    guests,
    health,
    history,
    home,
    language,
    lobby,
    match,
    players,
    preferences,
    qr,
    recovery,
    referee,
    replay,
    report,
    reset_links,
    rules,
    script_text,
    second_factor,
    tokens,
    turns,
)

sign_up = members_only_exempt(accounts.SignUp.as_view())

second_factor_urls = [
    path("", second_factor.overview, name="second-factor"),
    path("set-up/", second_factor.SetUp.as_view(), name="second-factor-set-up"),
    path("verify/", second_factor.Verify.as_view(), name="second-factor-verify"),
    path("recovery-codes/", second_factor.RenewRecoveryCodes.as_view(), name="second-factor-renew"),
    path("remove/", second_factor.Remove.as_view(), name="second-factor-remove"),
]

account_urls: list[URLPattern | URLResolver] = [
    path("", tokens.page, name="account"),
    path("signup/", sign_up, name="signup"),
    path("login/", members_only_exempt(accounts.LogIn.as_view()), name="login"),
    path("logout/", members_only_exempt(accounts.LogOut.as_view()), name="logout"),
    path("guest/", guests.Enter.as_view(), name="guest"),
    path("claim/", members_only_exempt(guests.Claim.as_view()), name="claim"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("preferences/", preferences.Preferences.as_view(), name="preferences"),
    path("emblem/", emblems.ChooseEmblem.as_view(), name="emblem"),
    path("email/", recovery.with_mail(recovery.ChangeEmail), name="email"),
    path("reset/", members_only_exempt(recovery.with_mail(recovery.AskForReset)), name="reset"),
    path(
        "reset/<uidb64>/<token>/",
        members_only_exempt(recovery.with_mail(recovery.Reset)),
        name="reset-confirm",
    ),
    path("reset-link/<path:code>", reset_links.page, name="reset-link"),
    path("export/", members_only_exempt(export.download), name="export-account"),
    path("delete/", members_only_exempt(accounts.DeleteAccount.as_view()), name="delete-account"),
    path("second-factor/", include(second_factor_urls)),
]

match_urls = [
    path("", guests.shows_invitation(match.page), name="match"),
    path("moves/", actions.move, name="move"),
    path("join/", actions.join, name="join"),
    path("guest/", guests.accept_invitation, name="accept-invitation"),
    path("invite/", actions.invite, name="invite"),
    path("start/", actions.start, name="start"),
    path("remove/", actions.remove, name="remove"),
    path("decline/", actions.decline, name="decline"),
    path("free/", actions.free_seats, name="free-seats"),
    path("value/", actions.add_value, name="add-value"),
    path("chat/", actions.say, name="say"),
    path("mute/", actions.mute, name="mute"),
    path("deals/", deals.page, name="deals"),
    path("deals.json", deals.file, name="deals-file"),
    path("leave/", actions.leave, name="leave"),
    path("return/", actions.take_seat_back, name="return"),
    path("rematch/", actions.rematch, name="rematch"),
    path("replay/", replay.page, name="replay"),
    path("hint/", actions.hint, name="hint"),
    path("coach/", coach.page, name="coach"),
    path("report/", report.page, name="report"),
    *(url for game in GAMES.values() for url in game.match_urls),
]

urlpatterns = [
    path("", home.page, name="home"),
    path("updates/", home.updates, name="home-updates"),
    path("accounts/", include(account_urls)),
    path("join/<path:code>", sign_up, name="join-site"),
    path("play/<slug:game_key>/<slug:variant_key>/", lobby.new_table, name="new-table"),
    path("matches/<slug:match_id>/", include(match_urls)),
    path("next/", turns.next_game, name="next-game"),
    path("history/", history.page, name="history"),
    path("history.csv", history.spreadsheet, name="history-csv"),
    path("players/<path:name>/", players.page, name="player"),
    path("leaderboards/", boards.overview, name="leaderboards"),
    path("leaderboards/<slug:game_key>/", boards.page, name="leaderboard"),
    path("referee/", referee.page, name="referee"),
    path("rules/", rules.page, name="rules"),
    path("rules/<slug:game_key>/", rules.page, name="rules"),
    path("favicon.ico", members_only_exempt(RedirectView.as_view(url=static("games/icon.svg")))),
    path("healthz", members_only_exempt(health.page)),
    path("language/", language.choose, name="language"),
    path("text/<slug:language>.js", members_only_exempt(script_text.catalog), name="script-text"),
    path("qr/<path:path>", qr.code, name="qr-code"),
    path("deck.svg", members_only_exempt(deck.sprite), name="deck"),
]
