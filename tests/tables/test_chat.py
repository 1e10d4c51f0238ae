import pytest

from games import limits
from games.accounts.services import delete_account
from games.engine.errors import Refused
from games.models import Message, Report
from games.moderation import rulings
from games.records.scene import scene, scene_of
from games.tables import chat, presence
from games.tables.table import Table
from tests.helpers import open_table, start


def heard(match, viewer):
    return [line.text for line in scene(match, viewer).chat.lines]


def test_those_with_a_seat_talk_and_a_spectator_neither_writes_nor_reads(ann, bob, cyd, client_of):
    match = start("hearts", ann, bob)
    chat.say(match, ann, "  <b>good</b>\n luck\0\u202e ")
    assert heard(match, bob) == ["<b>good</b> luck"]
    assert "&lt;b&gt;good&lt;/b&gt; luck" in client_of(bob).get(f"/matches/{match}/").text
    for path in (f"/matches/{match}/", f"/api/v1/matches/{match}/"):
        assert " luck" in client_of(bob).get(path).text
        assert " luck" not in client_of(cyd).get(path).text
    presence.leave(match, bob)
    for outsider in (cyd, bob):
        url = f"/api/v1/matches/{match}/chat/"
        assert client_of(outsider).post(url, {"text": "x"}, "application/json").status_code == 403
    assert Message.objects.count() == 1


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "x" * 201])
def test_a_line_has_1_to_200_characters(ann, text):
    match = open_table("hearts", ann)
    with pytest.raises(Refused, match="1 to 200 characters"):
        chat.say(match, ann, text)
    chat.say(match, ann, "🂡" * 200)


def test_the_eleventh_line_in_half_a_minute_is_refused(ann, client_of, settings):
    settings.CARDSITE_RATE_LIMITS = True
    limits.counts.reset()
    url, client = f"/matches/{open_table('hearts', ann)}/chat/", client_of(ann)
    answers = [client.post(url, {"text": "hi"}, HTTP_HX_REQUEST="true").text for _ in range(11)]
    assert answers[:10] == [""] * 10
    assert "Too many messages" in answers[10]
    assert Message.objects.count() == 10


def test_a_mute_holds_at_every_table_for_the_muter_alone_until_it_is_lifted(ann, bob, client_of):
    first, second = start("rps", ann, bob), start("rps", ann, bob)
    client_of(ann).post(f"/matches/{first}/mute/", {"mute": "Bob"})
    chat.say(second, bob, "boo")
    assert (heard(second, ann), heard(second, bob)) == ([], ["boo"])
    saved = {"theme": "system", "pace": "normal", "unmute": bob.pk}
    client_of(ann).post("/accounts/preferences/", saved)
    assert heard(second, ann) == ["boo"]


def test_a_report_shows_the_chat_even_once_its_author_has_gone(ann, bob, reviewer, client_of):
    reported, other = start("rps", ann, bob), start("rps", ann, bob)
    chat.say(reported, bob, "<i>rude</i>")
    chat.say(other, bob, "private")
    chat.mute(reported, ann, "Bob", True)
    rulings.file_report(reported, ann, "Rudeness")
    delete_account(bob)
    page = client_of(reviewer).get(f"/admin/games/report/{Report.objects.get().pk}/change/").text
    assert "&lt;i&gt;rude&lt;/i&gt;" in page
    assert Message.objects.count() == 1


def test_a_deleted_accounts_lines_leave_the_pages_that_are_open(ann, bob, cyd):
    match = start("hearts", ann, bob, cyd)
    chat.say(match, ann, "Goodbye")
    shown = scene(match, bob).chat
    delete_account(ann)
    assert (len(shown.lines), scene_of(Table(match), bob, shown).chat.lines) == (1, [])
