"""The notifications' routes in the API. The pages' scripts use them too."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.calls import PAGE, caller, paged
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.notifications import addresses, preferences, serializers, services, subscriptions
from games.notifications.models import Notification


@extend_schema(parameters=[PAGE], responses=serializers.NotificationPage)
@api_view(["GET"])
def inbox(request: Request) -> Response:
    """The caller's inbox, newest first, with one entry at most for each match."""
    page = paged(request, Notification.objects.inbox(caller(request)).with_tables())
    return Response(serializers.NotificationPage(page, context={"request": request}).data)


@extend_schema(responses=serializers.UnreadSerializer)
@api_view(["GET"])
def unread(request: Request) -> Response:
    """How many in the inbox are unread."""
    return Response({"unread": services.unread_count(caller(request))})


@extend_schema(request=serializers.ReadNotifications, responses=serializers.UnreadSerializer)
@api_view(["POST"])
def read(request: Request) -> Response:
    """Mark notifications as read."""
    services.mark_read(caller(request), serializers.ReadNotifications.read(request.data).get("ids"))
    return Response({"unread": services.unread_count(caller(request))})


@extend_schema(request=serializers.NotificationKinds, responses=serializers.NotificationKinds)
class Preferences(APIView):
    def get(self, request: Request) -> Response:
        """The kinds that go by each channel."""
        return Response(preferences.kinds_by_channel(caller(request)))

    def post(self, request: Request) -> Response:
        """Choose the kinds for some channels. The others stay as they are."""
        preferences.choose(caller(request), serializers.NotificationKinds.read(request.data))
        return self.get(request)


class Push(APIView):
    @extend_schema(responses=serializers.PushSerializer)
    def get(self, request: Request) -> Response:
        """The site's public key, and the caller's subscriptions."""
        key, current = subscriptions.vapid_key(), subscriptions.current(caller(request))
        push = {"public_key": key.public, "subscriptions": current}
        return Response(serializers.PushSerializer(push).data)

    @extend_schema(
        request=serializers.NewPushSubscription,
        responses={201: serializers.PushSubscriptionSerializer},
    )
    def post(self, request: Request) -> Response:
        """Subscribe a device, for as long as the caller's login or token lasts."""
        token_key = getattr(request.auth, "token_key", "")
        subscription = subscriptions.subscribe(
            caller(request),
            **serializers.NewPushSubscription.read(request.data),
            session_key="" if token_key else request.session.session_key or "",
            token_key=token_key,
        )
        return Response(serializers.PushSubscriptionSerializer(subscription).data, 201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def remove_device(request: Request, subscription: UUID) -> Response:
    """End a push subscription."""
    if not subscriptions.unsubscribe(caller(request), subscription):
        raise NotFound
    return Response(status=204)


class Mail(APIView):
    @extend_schema(responses=serializers.MailAddressSerializer)
    def get(self, request: Request) -> Response:
        """The caller's address, and whether notifications go to it."""
        player = caller(request)
        return Response({"email": player.email, "is_confirmed": bool(addresses.confirmed(player))})

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mail the caller a link that confirms their address."""
        addresses.ask_to_confirm(caller(request), request)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop all notifications by mail, until the address is confirmed again."""
        addresses.unsubscribe(caller(request))
        return Response(status=204)


@extend_schema(request=serializers.MailKey, responses={204: None})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
def confirm_address(request: Request) -> Response:
    """Confirm an address."""
    if not (address := addresses.to_confirm(serializers.MailKey.read(request.data)["key"])):
        raise Refused(_("This link has expired. Ask for a new one."), code="bad_link")
    addresses.confirm(address)
    return Response(status=204)
