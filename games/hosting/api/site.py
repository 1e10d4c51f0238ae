"""The site's settings and its first run, for programs."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.services import make_token
from games.api.calls import admin_caller, caller
from games.api.serializers.account_inputs import Credentials
from games.api.serializers.inputs import Input, check
from games.api.serializers.outputs import Output, TokenSerializer
from games.hosting.forms import FirstAdminForm, SettingsForm, set_up
from games.hosting.services import change_settings
from games.limits import SIGN_UP
from games.models import SiteSettings
from games.models.site import SignUps
from games.shortcuts import members_only_exempt


class SiteSerializer(Output):
    name = serializers.CharField()
    notice = serializers.CharField()
    about = serializers.CharField(help_text="Markdown.")
    time_zone = serializers.CharField()
    sign_ups = serializers.ChoiceField(SignUps.values)
    admits_guests = serializers.BooleanField()
    members_only = serializers.BooleanField()


class SiteSettingsSerializer(Input):
    name = serializers.CharField(required=False)
    notice = serializers.CharField(required=False, allow_blank=True)
    about = serializers.CharField(required=False, allow_blank=True)
    time_zone = serializers.CharField(required=False)
    sign_ups = serializers.ChoiceField(SignUps.values, required=False)
    guests = serializers.BooleanField(required=False)
    members_only = serializers.BooleanField(required=False)
    second_factor = serializers.BooleanField(required=False, help_text="Whether staff need one.")


class FirstAdmin(Credentials):
    code = serializers.CharField(help_text="The last part of the link that `serve` printed.")


@extend_schema(responses=SiteSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def site(request: Request) -> Response:
    """The site's name, notice and house rules, and who may join it."""
    return Response(SiteSerializer(SiteSettings.current()).data)


class Settings(APIView):
    def check_permissions(self, request: Request) -> None:
        admin_caller(request, "games.change_sitesettings")

    @extend_schema(responses=SiteSettingsSerializer)
    def get(self, request: Request) -> Response:
        """The site's settings. For admins."""
        return Response(SiteSettingsSerializer(SiteSettings.stored()).data)

    @extend_schema(request=SiteSettingsSerializer, responses=SiteSettingsSerializer)
    def post(self, request: Request) -> Response:
        """Change some of them. One that is left out stays as it is."""
        form = SettingsForm.of_some(SiteSettingsSerializer.read(request.data))
        check(form)
        changed = change_settings(form.cleaned_data, by=caller(request))
        return Response(SiteSettingsSerializer(changed).data)


@members_only_exempt
@extend_schema(request=FirstAdmin, responses={201: TokenSerializer})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
def first_run(request: Request) -> Response:
    """Make the site's first admin, and a token with which to change its settings."""
    SIGN_UP.hit(request)
    given = FirstAdmin.read(request.data)
    form = FirstAdminForm(given | dict.fromkeys(["password1", "password2"], given["password"]))
    admin = set_up(given["code"], SettingsForm.of_some({}), form)
    check(form, password1="password", password2="password")
    assert admin
    return Response({"token": make_token(admin)}, 201)
