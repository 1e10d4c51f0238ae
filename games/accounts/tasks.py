"""The background jobs of accounts."""

from datetime import timedelta

from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from games.accounts.mail import message_id
from games.jobs import task
from games.models import RateCount, SiteSettings
from games.transactions import release_database, writing

SESSIONS_AT_ONCE = 100
"""Batches are small, because moves may have to wait for each one."""


@task()
def send_reset_mail(
    *,
    address: str,
    subject_template: str,
    body_template: str,
    context: dict[str, str],
    language: str,
    request_id: str,
) -> None:
    """One mail for each account with this address, if there is any.

    The link is made here, so that it is never stored.
    """
    mails = []
    for player in PasswordResetForm().get_users(address):
        with translation.override(getattr(player, "chosen_language", "") or language):
            values = context | {
                "site": SiteSettings.current().name,
                "user": player,
                "uid": urlsafe_base64_encode(force_bytes(player.pk)),
                "token": default_token_generator.make_token(player),
            }
            subject = render_to_string(subject_template, values).strip()
            body = render_to_string(body_template, values)
            headers = {"Message-ID": message_id(f"{request_id}.{player.pk}")}
            mails.append(EmailMessage(subject, body, to=[player.email], headers=headers))
    release_database()
    get_connection().send_messages(mails)


@task(every=timedelta(hours=1))
def clear_expired_sessions() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:SESSIONS_AT_ONCE]):
        with writing():
            expired.filter(pk__in=keys).delete()


@task(every=timedelta(hours=1))
def clear_expired_counts() -> None:
    with writing():
        RateCount.objects.filter(expires_at__lte=timezone.now()).delete()
