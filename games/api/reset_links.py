"""Password reset links: an admin makes one, and whoever holds it sets a new password."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts import reset_links
from games.api.calls import PAGE, admin_caller, paged
from games.api.serializers.account_inputs import Password
from games.api.serializers.inputs import Input, check
from games.api.serializers.outputs import Output, page_of
from games.engine.errors import blaming
from games.forms.passwords import ResetForm
from games.limits import LOG_IN
from games.shortcuts import origin, player_or_404

PERMISSION = "games.add_resetlink"


class Reset(Password):
    link = serializers.CharField(help_text="The whole link, or its last part.")


class ResetAccountSerializer(Output):
    name = serializers.CharField()


class NewResetLinkSerializer(Output):
    url = serializers.CharField(help_text="Shown only this once.")
    expires_at = serializers.DateTimeField()


class ResetLinkSerializer(Output):
    state = serializers.CharField(help_text="open, used, expired, revoked or replaced.")
    made_by = serializers.CharField(allow_null=True, help_text="Null if a command made it.")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


ResetLinkPage = page_of(ResetLinkSerializer)


class ResetLinks(APIView):
    @extend_schema(parameters=[PAGE], responses=ResetLinkPage)
    def get(self, request: Request, name: str) -> Response:
        """The record of a player's password reset links, newest first. For admins."""
        admin_caller(request, PERMISSION)
        links = player_or_404(name).reset_links.select_related("made_by")
        return Response(ResetLinkPage(paged(request, links)).data)

    @extend_schema(request=None, responses={201: NewResetLinkSerializer})
    def post(self, request: Request, name: str) -> Response:
        """Make a link to hand over, which replaces any earlier one. For admins."""
        admin = admin_caller(request, PERMISSION)
        Input.read(request.data)
        link = reset_links.make(admin, player_or_404(name))
        made = {"url": origin(request) + link.path, "expires_at": link.expires_at}
        return Response(NewResetLinkSerializer(made).data, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Revoke the player's open link. For admins."""
        if not reset_links.revoke(admin_caller(request, PERMISSION), player_or_404(name)):
            raise NotFound
        return Response(status=204)


@extend_schema(request=Reset, responses=ResetAccountSerializer)
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
def use(request: Request) -> Response:
    """Set a new password with an admin's link. It ends the account's logins and tokens."""
    LOG_IN.hit(request)
    given = Reset.read(request.data)
    typed = dict.fromkeys(["new_password1", "new_password2"], given["password"])
    with blaming("link"):
        form = ResetForm(reset_links.find(given["link"]).player, typed)
        check(form, new_password1="password", new_password2="password")
        return Response({"name": reset_links.use(given["link"], given["password"]).name})
