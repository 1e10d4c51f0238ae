"""Guests, through the pages' own forms."""

from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.guests import keep_login
from games.accounts.services import make_token
from games.api.calls import caller
from games.api.serializers.account_inputs import Password, invitation_field
from games.api.serializers.inputs import Input, check
from games.api.serializers.outputs import Output, TokenSerializer
from games.forms.guests import ClaimForm, GuestForm
from games.limits import CLAIM, GUEST


class NewGuest(Input):
    name = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class Claim(Password, NewGuest):
    invitation = invitation_field()


class GuestSerializer(TokenSerializer):
    name = serializers.CharField()


class ClaimedSerializer(Output):
    name = serializers.CharField()


@extend_schema(request=NewGuest, responses={201: GuestSerializer})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
def create(request: Request) -> Response:
    """Make an account with no password, and its token. Its matches are unrated."""
    GUEST.hit(request)
    form = GuestForm(NewGuest.read(request.data))
    form.full_clean()
    with translation.override("en"):  # A name that is made up is a value, and not a message.
        guest = form.create()
    check(form)
    assert guest
    return Response({"token": make_token(guest), "name": guest.name}, 201)


@extend_schema(request=Claim, responses=ClaimedSerializer)
@api_view(["POST"])
def claim(request: Request) -> Response:
    """Make the calling guest a full account. It keeps its matches, and its tokens still work."""
    CLAIM.hit(caller(request))
    given = Claim.read(request.data)
    form = ClaimForm(caller(request), given)
    player = form.claim(given.get("invitation") or "")
    check(form)
    assert player
    if request.auth is None:
        keep_login(request._request, player)
    return Response({"name": player.name})
