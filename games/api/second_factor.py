"""The second factor of staff. Each route acts on the token, or the login, that calls it."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.calls import caller
from games.api.serializers import account_inputs, inputs
from games.api.serializers.inputs import check
from games.api.serializers.outputs import Output
from games.forms.accounts import PasswordForm
from games.limits import LOG_IN
from games.models.rulings import LONGEST_REASON
from games.moderation import rulings
from games.second_factor import codes, services
from games.second_factor.credentials import Credential, credential_of
from games.shortcuts import player_or_404


class SecondFactorSerializer(Output):
    is_set_up = serializers.BooleanField()
    is_required = serializers.BooleanField(help_text="The site requires one of the caller.")
    is_verified = serializers.BooleanField(help_text="This token or login has given a code.")
    recovery_codes_left = serializers.IntegerField()


class AppKeySerializer(Output):
    key = serializers.CharField(help_text="In base 32. The codes are TOTP: SHA-1, 30 s, 6 digits.")
    uri = serializers.CharField(help_text="What a QR code for an authenticator app would hold.")


class RecoveryCodesSerializer(Output):
    recovery_codes = serializers.ListField(
        child=serializers.CharField(), help_text="Shown only this once."
    )


class NewApp(account_inputs.Password):
    key = serializers.CharField(help_text="From `accounts/second-factor/key/`.")
    code = serializers.CharField(help_text="What the app shows for that key.")


class SecondFactorCode(inputs.Input):
    code = serializers.CharField(help_text="From the app, or a recovery code.")


class RemovalReason(inputs.Input):
    reason = serializers.CharField(max_length=LONGEST_REASON)


@extend_schema(responses=SecondFactorSerializer)
@api_view(["GET"])
def status(request: Request) -> Response:
    """Whether the caller has a second factor, and whether this token has given a code."""
    return Response(SecondFactorSerializer(services.status(caller(request))).data)


@extend_schema(request=None, responses=AppKeySerializer)
@api_view(["POST"])
def new_key(request: Request) -> Response:
    """For staff: a key to give to an authenticator app. Nothing is stored yet."""
    inputs.Input.read(request.data)
    services.check_offered(caller(request))
    key = codes.new_key()
    return Response(AppKeySerializer({"key": key, "uri": codes.key_uri(caller(request), key)}).data)


@extend_schema(request=NewApp, responses=RecoveryCodesSerializer)
@api_view(["POST"])
def set_up(request: Request) -> Response:
    """Set up an app, which verifies this token. Only a verified token can replace one."""
    credential, given = _confirmed(request, NewApp)
    return Response({"recovery_codes": services.set_up(credential, given["key"], given["code"])})


@extend_schema(request=SecondFactorCode, responses=SecondFactorSerializer)
@api_view(["POST"])
def verify(request: Request) -> Response:
    """Give a code, after which this token has the caller's powers as staff."""
    LOG_IN.hit(request)
    services.check_offered(caller(request))
    services.verify(credential_of(caller(request)), SecondFactorCode.read(request.data)["code"])
    return Response(SecondFactorSerializer(services.status(caller(request))).data)


@extend_schema(request=account_inputs.Password, responses=RecoveryCodesSerializer)
@api_view(["POST"])
def renew_recovery_codes(request: Request) -> Response:
    """Make new recovery codes, which cancels the old ones. For a verified token."""
    credential, _ = _confirmed(request, account_inputs.Password)
    return Response({"recovery_codes": services.renew_recovery_codes(credential)})


@extend_schema(request=account_inputs.Password, responses={204: None})
@api_view(["POST"])
def remove(request: Request) -> Response:
    """Remove the caller's second factor, unless the site requires one. For a verified token."""
    credential, _ = _confirmed(request, account_inputs.Password)
    services.remove(credential)
    return Response(status=204)


@extend_schema(request=RemovalReason, responses={204: None})
@api_view(["POST"])
def remove_for(request: Request, name: str) -> Response:
    """For superusers: remove another's lost second factor. It ends their logins and tokens."""
    if not caller(request).is_superuser:
        raise PermissionDenied
    reason = RemovalReason.read(request.data)["reason"]
    rulings.remove_second_factor(caller(request), player_or_404(name), reason)
    return Response(status=204)


def _confirmed(
    request: Request, shape: type[account_inputs.Password]
) -> tuple[Credential, dict[str, str]]:
    """The caller's credential and the body, once its password has been checked."""
    LOG_IN.hit(request)
    services.check_offered(caller(request))
    given = shape.read(request.data)
    check(PasswordForm(caller(request), data=given))
    return credential_of(caller(request)), given
