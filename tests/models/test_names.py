# ruff: noqa: RUF001
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection

from games.engine.marks import MOST_MARKS, without_towers
from games.engine.names import literal_key
from games.models import Player
from games.models.names import validate_name
from games.tables import chat
from tests.helpers import start

ALIREZA = "علی\u200cرضا"
CYRILLIC_ACE = "\u0430\u0441\u0435"
BURMESE = "\u1000\u103c\u103d\u1031\u102c\u1037\u103a"
TIBETAN = "\u0f67\u0f90\u0fb5\u0fa8\u0fb3\u0fba\u0fbc\u0fbb\u0f82"


@pytest.mark.parametrize(
    "name",
    [
        "Ann",
        "Mary Ann",
        "O'Neil-7",
        "j.r_r",
        "Émile",
        "Алиса",
        "Σοφία",
        "山田たろう",
        "प्रिया",
        "مريم",
        "O\u2019Neil",
        "Gal·la",
        "ジョン・スミス",
        "ශ්\u200dරී",
        ALIREZA,
        BURMESE,
        TIBETAN,
    ],
)
def test_a_name_in_one_script_is_fine(name):
    assert validate_name(name) is None


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Al", "length"),
        (" A  ", "length"),
        ("A\u200cl", "length"),
        ("\u200cAnn", "invisible"),
        ("An\u200c\u200cn", "invisible"),
        ("Ann·", "characters"),
        ("\u2019Ann", "characters"),
        ("A" * 25, "length"),
        ("\u0430lice", "scripts"),
        ("alic\u03b5", "scripts"),
        ("ali\u200bce", "invisible"),
        ("alice\u3164", "invisible"),
        ("alice\ufe0f", "invisible"),
        ("\u202eecila", "invisible"),
        ("<b>x</b>", "characters"),
        ("=1+1", "characters"),
        ("-1-1", "characters"),
        ("a/b/c", "characters"),
        ("...", "characters"),
        ("an\0n", "characters"),
        ("ann" + "\u0301" * 9, "characters"),
    ],
)
def test_an_invalid_name_is_refused_with_the_code_for_its_fault(name, code):
    with pytest.raises(ValidationError) as refusal:
        validate_name(name)
    assert refusal.value.code == code


def test_a_short_name_is_told_to_add_an_initial():
    with pytest.raises(ValidationError, match="add an initial"):
        validate_name("Al")


def test_chat_keeps_real_stacks_of_marks_and_cuts_towers(ann, bob):
    match = start("rps", ann, bob)
    chat.say(match, ann, f"{BURMESE} {TIBETAN} x" + "\u0301\0" * 20)
    assert ann.messages.get().text == f"{BURMESE} {TIBETAN} x" + "\u0301" * 3


@pytest.mark.parametrize("between", ["", "\u200d"])
def test_a_tower_of_different_marks_is_cut(between):
    tower = "x" + between.join(map(chr, range(0x300, 0x320)))
    assert without_towers(tower) == tower[: 1 + MOST_MARKS]


def clash(name):
    error = Player(name=name).name_clash()
    return error and error.code


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("O'Neil", "o\u2019neil"),
        ("O\u2019Neil", "O'Neil"),
        ("O'Neil", "O\u02bcNeil"),
        (ALIREZA, ALIREZA.replace("\u200c", "")),
        (ALIREZA.replace("\u200c", ""), ALIREZA),
    ],
)
def test_an_apostrophe_or_a_joiner_makes_no_different_name(db, stored, typed):
    player = Player.objects.create_user(stored)
    assert (Player.objects.named(typed).get(), clash(typed)) == (player, "name_taken")


@pytest.mark.parametrize(
    ("stored", "new"),
    [
        ("ace", CYRILLIC_ACE),
        ("ace", CYRILLIC_ACE.upper()),
        ("BOB", "\u0412\u041e\u0412"),
        ("I\u015f\u0131k", "I\u015eIK"),
        ("\u0130pek", "ipek"),
        ("Bill", "BiII"),
        ("عل\u064a", "عل\u06cc"),
    ],
)
def test_a_lookalike_is_refused_by_validation_and_by_the_database(db, stored, new):
    Player.objects.create_user(stored)
    assert clash(new) == "name_too_alike"
    with pytest.raises(ValidationError, match="looks too like"):
        Player.objects.create_superuser(new)
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(name=new)])


def test_ordinary_names_are_no_lookalikes(db):
    names = "Ann Anna Анна Άννα Ali All Ian Lan Amie Arnie Rene René Toma Тома Bob Боб Nina Нина"
    names += " แดง แตง ثریا پریا 김민아 김미나 さとう さどう דנה רנה Ann1 Ann2 Ann10"
    for name in names.split():
        assert (name, clash(name)) == (name, None)
        Player.objects.create_user(name)


def test_a_new_name_takes_its_keys_with_it(ann):
    ann.name = "ace"
    ann.save(update_fields=["name"])
    assert [clash(name) for name in ("Ann", "ACE", CYRILLIC_ACE)] == [
        None,
        "name_taken",
        "name_too_alike",
    ]


COLLIDING = ["O\u02bcNeil", "O'Neil", "ace", CYRILLIC_ACE, "I\u015f\u0131k", "I\u015eIK"]


@pytest.fixture
def migrated(db):
    """Players as release 0.1.0 stored them, after the migration."""
    for name in [*COLLIDING, "D\u02bcArcy"]:
        stored = Player.objects.filter(pk=Player.objects.create_user("New").pk)
        stored.update(
            name=name, name_key=literal_key(name), name_skeleton=None, folded_skeleton=None
        )
    migration = import_module("games.migrations.0006_fill_name_skeletons")
    migration.fill(apps, SimpleNamespace(connection=connection))


def test_stored_names_that_collide_each_log_in_and_can_be_saved(migrated, client):
    for name in COLLIDING:
        player = Player.objects.get(name=name)
        player.set_password(f"password {player.pk}")
        player.full_clean()
        player.save()
        client.post("/accounts/login/", {"username": name, "password": f"password {player.pk}"})
        assert client.get("/").context["user"].name == name
        assert Player.objects.named(name).get() == player


def test_a_stored_name_is_found_by_any_apostrophe(migrated):
    assert Player.objects.named("d\u2019arcy").get().name == "D\u02bcArcy"


def test_a_stored_lookalike_is_still_protected_when_the_other_has_gone(migrated):
    Player.objects.filter(name__in=["ace", "O\u02bcNeil"]).delete()
    assert [clash("ace"), clash("O\u02bcNeil")] == ["name_too_alike", "name_taken"]
