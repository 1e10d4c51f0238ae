import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.utils.http import urlsafe_base64_encode

from games.accounts.sessions import SessionStore
from games.forms.accounts import SignUpForm
from games.models import Player
from games.records.audit import audit
from tests.helpers import at_once, open_table, start, status, win_rps

pytestmark = pytest.mark.django_db
PASSWORD = "three of clubs"


def sign_up(client, name, password=PASSWORD, **more):
    data = {"name": name, "password1": password, "password2": password, **more}
    return client.post("/accounts/signup/", data)


def log_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"username": name, "password": password})


def is_logged_in(client):
    return client.get("/").context["user"].is_authenticated


def test_a_login_lasts_until_it_expires(client, ann, wait):
    client.force_login(ann)
    wait(days=13)
    assert is_logged_in(client)
    wait(days=2)
    assert not is_logged_in(client)


def test_a_session_key_that_the_browser_made_up_is_not_adopted(db):
    session = SessionStore("madeup" * 4)
    session["anything"] = 1
    session.save()
    assert session.session_key != "madeup" * 4


def test_sign_up_log_out_log_in_and_change_the_password(client):
    assert sign_up(client, "  Mary   Ann ").url == "/"
    assert (Player.objects.get().name, is_logged_in(client)) == ("Mary Ann", True)
    new = {"new_password1": "four of spades", "new_password2": "four of spades"}
    client.post("/accounts/password/", {"old_password": PASSWORD, **new})
    assert is_logged_in(client)
    client.post("/accounts/logout/")
    assert "don&#x27;t match" in log_in(client, "Mary Ann").text
    assert not is_logged_in(client)
    log_in(client, "Mary Ann", "four of spades")
    assert is_logged_in(client)


@pytest.mark.parametrize(("first", "second"), [("Maria", "MARIA"), ("Émile", "émile")])
def test_a_name_is_the_same_name_in_any_case(client_of, first, second):
    sign_up(client_of(None), first)
    client = client_of(None)
    assert sign_up(client, second).context["form"].errors == {"name": ["That name is taken."]}
    log_in(client, f" {second.lower()} ")
    assert client.get("/").context["user"].name == first


@pytest.mark.parametrize(
    "name", ["", "Al", "A" * 25, "\u0430lice", "ali\u200bce", "<b>x</b>", "=1+1", "an\0n"]
)
def test_a_bad_name_is_one_error_on_its_field_and_stays_text(client, name):
    response = sign_up(client, name)
    errors = response.context["form"].errors
    assert (list(errors), len(errors["name"])) == (["name"], 1)
    assert "<b>x" not in response.text
    assert not Player.objects.exists()


@pytest.mark.parametrize("password", ["short", "password123", "bartholomew"])
def test_a_weak_password_is_refused(client, password):
    assert list(sign_up(client, "Bartholomew", password).context["form"].errors) == ["password2"]


def test_a_name_taken_between_the_check_and_the_save_is_a_form_error(client, monkeypatch):
    save = SignUpForm.save

    def slow_save(form, commit):
        Player.objects.create_user("MARIA")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", slow_save)
    assert sign_up(client, "Maria").context["form"].errors == {"name": ["That name is taken."]}


def test_a_lookalike_made_between_the_check_and_the_save_is_a_form_error(client, monkeypatch):
    save = SignUpForm.save

    def slow_save(form, commit):
        Player.objects.create_user("Bill")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", slow_save)
    for _ in ("in the race", "afterwards"):
        assert sign_up(client, "BiII").context["form"].errors == {
            "name": ["That name looks too like another player's."]
        }


def test_a_phones_apostrophe_works_wherever_a_name_is_typed(client):
    typed = "O\u2019Neil"
    sign_up(client, typed)
    assert Player.objects.get().name == "O'Neil"
    assert log_in(client, typed).status_code == 302
    for path in (f"/players/{typed}/", f"/api/v1/players/{typed}/", f"/history/?player={typed}"):
        assert client.get(path).status_code == 200
    credentials = {"name": typed, "password": PASSWORD}
    assert client.post("/api/v1/tokens/", credentials, "application/json").status_code == 201


@pytest.mark.parametrize("way", ["command", "admin", "mail", "axes", "axes with an address"])
def test_a_new_password_or_a_reset_command_ends_a_lockout(
    client_of, root, settings, monkeypatch, way
):
    settings.AXES_FAILURE_LIMIT, settings.CARDSITE_SENDS_MAIL = 2, True
    player, client = Player.objects.create_user("O'Neil", PASSWORD), client_of(None)
    for name in ("O'Neil", "o\u2019neil", "Root", "Root"):
        log_in(client, name, "a guess")
    player.save()
    assert log_in(client, "O'Neil").status_code == 429

    if way == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        call_command("changepassword", "o\u2019neil")
    elif way == "admin":
        new = {"password1": PASSWORD, "password2": PASSWORD}
        client_of(root).post(f"/admin/games/player/{player.pk}/password/", new)
    elif way == "mail":
        uid = urlsafe_base64_encode(str(player.pk).encode())
        form = client.get(f"/accounts/reset/{uid}/{default_token_generator.make_token(player)}/")
        client.post(form.url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    elif way == "axes":
        call_command("axes_reset_username", "o'neil")
    else:
        call_command("axes_reset_ip_username", "127.0.0.1", "O'Neil")
    assert [log_in(client, name).status_code for name in ("O'Neil", "Root")] == [302, 429]


def test_an_invitation_leads_back_to_its_table_after_sign_up(client, ann):
    table = f"/matches/{open_table('hearts', ann, private=True)}/"
    assert f'href="/accounts/signup/?next={table}"' in client.get(table, follow=True).text
    assert f'name="next" value="{table}"' in client.get(f"/accounts/signup/?next={table}").text
    assert sign_up(client, "Maria", next=table).url == table


def test_sign_up_never_leads_to_another_site(client):
    assert sign_up(client, "Maria", next="https://elsewhere.example/").url == "/"


def test_deleting_an_account_leaves_other_peoples_history_whole(client_of, ann, root):
    client = client_of(None)
    sign_up(client, "Maria")
    maria = Player.objects.get(name="Maria")
    other_tab = client_of(maria)
    client_of(root).post(f"/admin/games/player/{maria.pk}/change/", {"name": "Maria"})
    match, running = win_rps(maria, ann), start("rps", maria, ann)

    assert "your password" in client.post("/accounts/delete/", {"password": "a guess"}).text
    assert is_logged_in(client)
    client.post("/accounts/delete/", {"password": PASSWORD})
    log_in(client, "Maria")
    assert [is_logged_in(each) for each in (client, other_tab)] == [False, False]
    assert status(running) == "abandoned"

    paths = ["/history/", f"/matches/{match}/replay/", "/players/Ann/", "/history.csv"]
    assert all(f"[deleted {maria.pk}]" in client_of(ann).get(path).text for path in paths)
    assert "deleted" not in client.get("/leaderboards/").text
    assert client.get(f"/players/[deleted {maria.pk}]/").status_code == 404
    stored = [list(model._base_manager.values_list()) for model in apps.get_models()]
    assert ("deleted" in repr(stored), "maria" in repr(stored).lower()) == (True, False)
    assert list(audit()) == []
    assert sign_up(client, "Maria").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_lookalikes_who_sign_up_at_once_one_gets_the_name():
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    forms = [SignUpForm({"name": name, **passwords}) for name in ("Bill", "BiII", "BilI")]
    assert all(form.is_valid() for form in forms)
    made = at_once(*(form.create for form in forms))
    assert list(filter(None, made)) == [Player.objects.get()]
    assert sum(form.has_error("name", "name_too_alike") for form in forms) == 2
