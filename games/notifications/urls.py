from django.urls import include, path

from games.notifications import api, install, views

pages = [
    path("", views.inbox, name="notifications"),
    path("preferences/", views.choose, name="notification-preferences"),
    path("push/<uuid:subscription_id>/remove/", views.remove_device, name="remove-device"),
    path("mail/start/", views.start_mail, name="start-mail"),
    path("mail/stop/", views.stop_mail, name="stop-mail"),
    path("confirm/", views.confirm_address, name="confirm-address"),
    path("unsubscribe/", views.unsubscribe, name="unsubscribe"),
]

routes = [
    path("", api.inbox),
    path("unread/", api.unread),
    path("read/", api.read),
    path("preferences/", api.Preferences.as_view()),
    path("push/", api.Push.as_view()),
    path("push/<uuid:subscription>/", api.remove_device),
    path("mail/", api.Mail.as_view()),
    path("mail/confirm/", api.confirm_address),
]

urlpatterns = [
    path("notifications/", include(pages)),
    path("api/v1/notifications/", include(routes)),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("worker.<slug:language>.js", install.service_worker, name="service-worker"),
    path("offline/<slug:language>/", install.offline, name="offline"),
]
