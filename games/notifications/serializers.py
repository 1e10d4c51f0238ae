"""What the notifications' routes take and give."""

from rest_framework import serializers

from games.api.serializers.inputs import Input
from games.api.serializers.outputs import Output, page_of
from games.notifications import wording
from games.notifications.models import LONGEST_ENDPOINT, Kind, Notification
from games.shortcuts import origin


class NotificationSerializer(Output):
    id = serializers.UUIDField()
    kind = serializers.CharField(help_text=f"{', '.join(Kind.values)}. More may be added.")
    title = serializers.SerializerMethodField()
    text = serializers.SerializerMethodField()
    url = serializers.SerializerMethodField()
    match = serializers.CharField(source="match_id")
    is_read = serializers.BooleanField()
    created_at = serializers.DateTimeField()

    def get_title(self, notification: Notification) -> str:
        return wording.title(notification)

    def get_text(self, notification: Notification) -> str:
        return wording.text(notification)

    def get_url(self, notification: Notification) -> str:
        return origin(self.context["request"]) + notification.get_absolute_url()


NotificationPage = page_of(NotificationSerializer)


class UnreadSerializer(Output):
    unread = serializers.IntegerField()


class ReadNotifications(Input):
    ids = serializers.ListField(
        child=serializers.UUIDField(), required=False, max_length=100, help_text="Left out: all."
    )


def _kinds() -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(Kind.values), required=False)


class NotificationKinds(Input):
    """The kinds that go by each channel."""

    inbox = _kinds()
    push = _kinds()
    mail = _kinds()


class NewPushSubscription(Input):
    endpoint = serializers.CharField(max_length=LONGEST_ENDPOINT)
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=100)


class PushSubscriptionSerializer(Output):
    id = serializers.UUIDField()
    service = serializers.CharField(help_text="The push service's host.")
    created_at = serializers.DateTimeField()


class PushSerializer(Output):
    public_key = serializers.CharField(help_text="The `applicationServerKey` to subscribe with.")
    subscriptions = PushSubscriptionSerializer(many=True)


class MailAddressSerializer(Output):
    email = serializers.CharField(allow_blank=True)
    is_confirmed = serializers.BooleanField()


class MailKey(Input):
    key = serializers.CharField(help_text="From the link in the mail.")
