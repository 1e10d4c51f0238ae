from django.urls import path

from games.rooms.records import api, downloads, views

urlpatterns = [
    path("rooms/<slug:room_id>/ledger/", views.ledger, name="room-ledger"),
    path("rooms/<slug:room_id>/ledger.csv", views.spreadsheet, name="room-ledger-csv"),
    path("rooms/<slug:room_id>/hands/", views.hands, name="room-hands"),
    path("rooms/<slug:room_id>/report/", views.report, name="room-report"),
    path("api/v1/rooms/history/", api.history),
    path("api/v1/rooms/<slug:id>/summary/", api.summary),
    path("api/v1/rooms/<slug:id>/hands/", api.hands),
    path("api/v1/rooms/<slug:id>/ledger.csv", downloads.Spreadsheet.as_view()),
    path("api/v1/rooms/<slug:id>/hands.txt", downloads.HandsText.as_view(), name="room-hands-text"),
    path("api/v1/rooms/<slug:id>/hands.phhs", downloads.HandsPhh.as_view(), name="room-hands-phh"),
    path("api/v1/rooms/<slug:id>/report/", api.report),
]
