from django.urls import include, path

from games.rooms.web import actions, opening, past_hands, views

room_urls = [
    path("", views.page, name="room"),
    path("guest/", views.accept_invitation, name="room-invitation"),
    path("hand/", past_hands.page, name="room-hand"),
    *(path(f"{name}/", view, name=f"room-{name}") for name, view in actions.BY_NAME.items()),
]

urlpatterns = [
    path("rooms/new/", opening.page, name="new-room"),
    path("rooms/<slug:room_id>/", include(room_urls)),
    path("matches/<slug:match_id>/room/", views.of_hand, name="room-of-hand"),
]
