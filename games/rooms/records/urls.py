from django.urls import path

from games.rooms.records import views

urlpatterns = [
    path("rooms/<slug:room_id>/ledger/", views.ledger, name="room-ledger"),
]
