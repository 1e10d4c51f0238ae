"""Everything that needs pywebpush or cryptography. Import it only when it is about to be used."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import urlsplit

import pywebpush
import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from games.notifications.models import PushSubscription, VapidKey

TIMEOUT_SECONDS = 10
"""By default, pywebpush waits for ever."""


class PushFailed(OSError):
    """It is logged and shown to admins, so it names only the service's host."""


def new_key_pair() -> dict[str, str]:
    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    private = key.private_numbers().private_value.to_bytes(32)
    return {"private": urlsafe_base64_encode(private), "public": urlsafe_base64_encode(public)}


def check_public_key(point: bytes) -> None:
    """Raises `ValueError`."""
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def post(
    subscription: PushSubscription,
    key: VapidKey,
    payload: str,
    ttl: timedelta,
    headers: Mapping[str, str],
) -> tuple[int, str]:
    """Encrypt, sign and send one push. Returns the answer's status and its Retry-After."""
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            response = pywebpush.webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                payload,
                vapid_private_key=key.private,
                # A new dict each time, since pywebpush writes the audience and expiry into it.
                vapid_claims={"sub": _contact()},
                timeout=TIMEOUT_SECONDS,
                ttl=max(1, int(ttl.total_seconds())),
                headers=dict(headers),
                requests_session=session,
            )
        except (pywebpush.WebPushException, requests.TooManyRedirects) as refusal:
            response = refusal.response
        except requests.RequestException as error:
            # Drop the cause, because its message contains the secret endpoint.
            raise PushFailed(f"{subscription.service}: {type(error).__name__}") from None
    return response.status_code, response.headers.get("Retry-After", "")


def _contact() -> str:
    """A contact for the push service. py-vapid accepts neither a port nor a name without a dot."""
    host = urlsplit(settings.CARDSITE_URL).hostname or ""
    return f"https://{host}" if "." in host else "mailto:cardsite@localhost"
