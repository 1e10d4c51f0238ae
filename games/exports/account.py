"""The export's sections on the player's account, logins and tokens."""

from collections.abc import Iterator

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice
from knox.models import AuthToken

from games.accounts.export import exports
from games.accounts.services import tokens_of
from games.api.preferences import PreferencesSerializer
from games.api.serializers.outputs import EmblemSerializer, TokenEntrySerializer
from games.engine.reading import Json
from games.models import Arrival, Invitation, Player, ResetLink
from games.models.invitation import MAY_SEE
from games.second_factor.credentials import device_of
from games.second_factor.services import recovery_codes_left

COLUMNS = [
    *("name", "email", "is_bot", "is_guest", "is_staff", "is_superuser"),
    *("joined_at", "last_login", "last_seen_at"),
]


@exports("account", Player, Player.groups.through, Player.user_permissions.through, Arrival)
def account(player: Player) -> Json:
    """The stored values, so the staff flags are right even if no second factor has been given."""
    return {
        **Player.objects.values(*COLUMNS).get(pk=player.pk),
        "came_by_invitation": Arrival.objects.filter(player=player).exists(),
        "groups": sorted(player.groups.values_list("name", flat=True)),
        "permissions": sorted(player.user_permissions.values_list("codename", flat=True)),
        "emblem": EmblemSerializer(player.emblem).data,
        "preferences": PreferencesSerializer(player).data,
    }


@exports("logins")
def logins(player: Player) -> Iterator[Json]:
    """A session names its player only inside its data, so all of them have to be read."""
    current = Session.objects.filter(expire_date__gt=timezone.now()).order_by("expire_date")
    for session in current.iterator():
        if session.get_decoded().get(SESSION_KEY) == str(player.pk):
            yield {"expires_at": session.expire_date}


@exports("tokens", AuthToken)
def tokens(player: Player) -> Iterator[Json]:
    own = tokens_of(player).order_by("created")
    return map(TokenEntrySerializer().to_representation, own)


@exports("second_factor", TOTPDevice, StaticDevice)
def second_factor(player: Player) -> Json | None:
    if (app := device_of(player)) is None:
        return None
    return {
        "set_up_at": app.created_at,
        "last_used_at": app.last_used_at,
        "recovery_codes_left": recovery_codes_left(player),
    }


@exports("reset_links", ResetLink)
def reset_links(player: Player) -> Iterator[Json]:
    """The reset links that were made for the player."""
    for link in player.reset_links.order_by("pk"):
        yield {name: getattr(link, name) for name in ("state", "created_at", "expires_at")}


@exports("site_invitations", Invitation)
def site_invitations(player: Player) -> Iterator[Json]:
    """The invitations that the player made, if they may still see them. The codes are left out."""
    if player.is_staff and any(map(player.has_perm, MAY_SEE)):
        shown = ("note", "state", "uses", "times_used", "created_at", "expires_at")
        for invitation in Invitation.objects.filter(made_by=player).order_by("created_at"):
            yield {name: getattr(invitation, name) for name in shown}
