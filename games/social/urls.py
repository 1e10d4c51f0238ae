from django.urls import include, path

from games.social import api, views

api_urls = [
    path("matches/quick/", api.quick),
    path("friends/", api.Friends.as_view()),
    path("friends/<str:name>/", api.part),
    path("friend-requests/received/", api.requests_received),
    path("friend-requests/sent/", api.requests_sent),
    path("blocks/", api.Blocks.as_view()),
    path("blocks/<str:name>/", api.unblock),
    path("invitations/", api.invitations),
]

urlpatterns = [
    path("friends/", views.friends_page, name="friends"),
    path("challenge/<path:name>/", views.challenge, name="challenge"),
    path("quick/<slug:game_key>/<slug:variant_key>/", views.quick, name="quick"),
    path("api/v1/", include(api_urls)),
]
