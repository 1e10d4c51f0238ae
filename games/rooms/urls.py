from django.urls import include, path
from rest_framework.routers import SimpleRouter

from games.rooms import api

router = SimpleRouter(use_regex_path=False)
router.register("rooms", api.Rooms, basename="api-rooms")

urlpatterns = [
    path("", include("games.rooms.web.urls")),
    path("", include("games.rooms.records.urls")),
    path("api/v1/", include(router.urls)),
]
