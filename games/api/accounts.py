"""Accounts and tokens, through the pages' own forms."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.export import export_response
from games.accounts.mail import check_sends_mail
from games.accounts.services import delete_account, make_token, revoke_token, tokens_of
from games.api.calls import PAGE, caller, paged
from games.api.serializers import account_inputs, outputs
from games.api.serializers.inputs import check
from games.engine.translation import gettext_lazy as _
from games.forms import passwords
from games.forms.accounts import EmailForm, LogInForm, PasswordForm, SignUpForm
from games.forms.emblems import EmblemForm
from games.limits import LOG_IN, SIGN_UP
from games.second_factor.services import use_code
from games.tables.errors import NotAllowed


@extend_schema(request=account_inputs.NewAccount, responses={201: outputs.TokenSerializer})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
def sign_up(request: Request) -> Response:
    """Make an account, and its first token."""
    SIGN_UP.hit(request)
    given = account_inputs.NewAccount.read(request.data)
    form = SignUpForm(given | {"password1": given["password"], "password2": given["password"]})
    player = form.create(given.get("invitation") or "")
    check(form, password1="password", password2="password")
    assert player
    return Response({"token": make_token(player)}, 201)


@extend_schema(request=account_inputs.NewPassword, responses={204: None})
@api_view(["POST"])
def change_password(request: Request) -> Response:
    """It ends the account's logins in browsers. Its tokens go on working."""
    LOG_IN.hit(request)
    given = account_inputs.NewPassword.read(request.data)
    new = dict.fromkeys(["new_password1", "new_password2"], given["new_password"])
    form = passwords.ChangeForm(caller(request), {"old_password": given["password"], **new})
    check(form, old_password="password", new_password2="new_password")
    form.save()
    return Response(status=204)


@extend_schema(request=account_inputs.NewEmail, responses={204: None})
@api_view(["POST"])
def change_email(request: Request) -> Response:
    """Set or remove the caller's e-mail address."""
    LOG_IN.hit(request)
    check_sends_mail()
    if caller(request).is_guest:
        raise NotAllowed(_("A guest must choose a password first."), code="guest")
    form = EmailForm(caller(request), data=account_inputs.NewEmail.read(request.data))
    check(form)
    form.save()
    return Response(status=204)


@extend_schema(request=account_inputs.NewEmblem, responses=outputs.EmblemSerializer)
@api_view(["POST"])
def change_emblem(request: Request) -> Response:
    """Pick the caller's emblem. A part that is left out stays as it is."""
    player = caller(request)
    form = EmblemForm(player, player.emblem._asdict() | account_inputs.NewEmblem.read(request.data))
    check(form)
    form.save()
    return Response(outputs.EmblemSerializer(player.emblem).data)


@extend_schema(responses=OpenApiTypes.OBJECT)
@never_cache
@api_view(["GET"])
def export(request: Request) -> HttpResponse:
    """Everything that the site holds about the caller, with a key for each section."""
    return export_response(request, caller(request))


@extend_schema(request=account_inputs.Farewell, responses={204: None})
@api_view(["POST"])
def delete(request: Request) -> Response:
    """Delete the caller's account, for good."""
    LOG_IN.hit(request)
    check(PasswordForm(caller(request), data=account_inputs.Farewell.read(request.data)))
    delete_account(caller(request))
    return Response(status=204)


class Tokens(APIView):
    permission_classes = [AllowAny]

    def perform_authentication(self, request: Request) -> None:
        """Authenticate only on demand, so that a caller with a revoked token can still get a new
        one.
        """

    @extend_schema(parameters=[PAGE], responses=outputs.TokenPage)
    def get(self, request: Request) -> Response:
        """The caller's tokens."""
        return Response(outputs.TokenPage(paged(request, tokens_of(caller(request)))).data)

    @extend_schema(request=account_inputs.NewToken, responses={201: outputs.TokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a token. It lasts until it is revoked."""
        LOG_IN.hit(request)
        given = account_inputs.NewToken.read(request.data)
        form = LogInForm(
            request._request, {"username": given["name"], "password": given["password"]}
        )
        check(form, username="name")
        player = form.get_user()
        device = use_code(player, given["code"]) if "code" in given else None
        return Response({"token": make_token(player, verified_by=device)}, 201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def revoke(request: Request, key: str) -> Response:
    """Revoke a token by its key. Its sockets close."""
    if not revoke_token(caller(request), key):
        raise NotFound
    return Response(status=204)
