from django.contrib.auth import views as auth
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from games.registry import GAMES
from games.web import (
    accounts,
    actions,
    boards,
    coach,
    deals,
    deck,
    health,
    history,
    home,
    lobby,
    match,
    players,
    preferences,
    recovery,
    referee,
    replay,
    report,
    rules,
    script_text,
    tokens,
)

account_urls = [
    path("", tokens.page, name="account"),
    path("signup/", accounts.SignUp.as_view(), name="signup"),
    path("login/", accounts.LogIn.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
    path("preferences/", preferences.Preferences.as_view(), name="preferences"),
    path("email/", recovery.with_mail(recovery.ChangeEmail), name="email"),
    path("reset/", recovery.with_mail(recovery.AskForReset), name="reset"),
    path("reset/<uidb64>/<token>/", recovery.with_mail(recovery.Reset), name="reset-confirm"),
    path("delete/", accounts.DeleteAccount.as_view(), name="delete-account"),
]

match_urls = [
    path("", match.page, name="match"),
    path("moves/", actions.move, name="move"),
    path("join/", actions.join, name="join"),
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
    path("accounts/", include(account_urls)),
    path("play/<slug:game_key>/<slug:variant_key>/", lobby.new_table, name="new-table"),
    path("matches/<slug:match_id>/", include(match_urls)),
    path("history/", history.page, name="history"),
    path("history.csv", history.spreadsheet, name="history-csv"),
    path("players/<path:name>/", players.page, name="player"),
    path("leaderboards/", boards.overview, name="leaderboards"),
    path("leaderboards/<slug:game_key>/", boards.page, name="leaderboard"),
    path("referee/", referee.page, name="referee"),
    path("rules/", rules.page, name="rules"),
    path("rules/<slug:game_key>/", rules.page, name="rules"),
    path("favicon.ico", RedirectView.as_view(url=static("games/icon.svg"))),
    path("healthz", health.page),
    path("text/<slug:language>.js", script_text.catalog, name="script-text"),
    path("deck.svg", deck.sprite, name="deck"),
]
