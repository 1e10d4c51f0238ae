"""An authenticator app. Its codes come from another library than the one that checks them."""

from base64 import b32decode

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.second_factor import services
from games.second_factor.credentials import SessionCredential

KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def code_for(key, ahead=0):
    moment = timezone.now().timestamp() + ahead
    return TOTP(b32decode(key.replace(" ", "")), 6, SHA1(), 30).generate(moment).decode()


def wrong_code(key=KEY):
    right = {code_for(key, ahead) for ahead in (-30, 0, 30)}
    return min({"000000", "000001", "000002", "000003"} - right)


def enrol(player, session=None, key=KEY):
    """Set the app up in this session, or in a new one. Returns the recovery codes."""
    credential = SessionCredential(player, SessionStore() if session is None else session)
    return services.set_up(credential, key, code_for(key))
