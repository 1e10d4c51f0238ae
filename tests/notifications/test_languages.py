from django.core import mail
from django.utils import translation

from games.models import Player
from tests.notifications.tables import DAY, duel
from tests.translation.conftest import (  # noqa: F401
    _languages,
    _pseudo_language,
    catalogs,
    locale_folder,
)
from tests.translation.pseudo import PSEUDO


def test_each_reader_gets_their_own_language_by_every_channel(go_on, ann, bob, device_of, confirm):
    readers = {PSEUDO: ann, "en": bob}
    phones = {language: device_of(each, language=language) for language, each in readers.items()}
    for language, each in readers.items():
        confirm(each, language=language)
    duel(ann, bob, clock=DAY)
    go_on()
    go_on(minutes=2)
    for language, each in readers.items():
        [pushed], [mailed] = (
            phones[language].messages,
            [m for m in mail.outbox if each.email in m.to],
        )
        asked = phones[language].client.get(
            "/api/v1/notifications/", headers={"Accept-Language": language}
        )
        [listed] = asked.json()["results"]
        texts = [pushed["title"], pushed["text"], mailed.subject, mailed.body, listed["title"]]
        assert {text.startswith("«") for text in texts} == {language == PSEUDO}


def test_a_chosen_language_outranks_the_one_that_a_device_or_an_address_was_added_in(
    go_on, ann, bob, device_of, confirm
):
    phone = device_of(ann, language="en")
    confirm(ann, language="en")
    Player.objects.filter(pk=ann.pk).update(language="de")
    with translation.override("es"):  # Bob's, who sets the notification off.
        duel(ann, bob, clock=DAY)
        go_on()
        go_on(minutes=2)
    [pushed], [mailed] = phone.messages, mail.outbox
    assert pushed["title"] == mailed.subject == "Du bist am Zug: Schere, Stein, Papier"
    assert (pushed["language"], mailed.body.splitlines()[0]) == ("de", "Hallo Ann!")
