"""Who is looking at a table. Each `Register` stands for one server."""

import pytest
from django.db import OperationalError

from games.models import Attendance, Server
from games.tables import attendance
from games.tables.attendance import Register
from tests.helpers import start


@pytest.fixture
def match(ann, bob, wait):
    return start("rps", ann, bob)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(attendance, "register", Register())
    return attendance.register


def looking():
    return set(Attendance.objects.looking().values_list("player__name", flat=True))


def test_a_closed_socket_counts_just_long_enough_for_a_reload(match, ann, server, wait):
    with server.attending(match, ann.pk):
        server.save()
    wait(seconds=2)
    server.save()
    assert looking() == {"Ann"}
    wait(seconds=3)
    server.save()
    assert not Attendance.objects.exists()


def test_a_hidden_tab_is_open_but_not_looked_at_unless_another_tab_is(match, ann, server, wait):
    with server.attending(match, ann.pk) as hidden:
        hidden.is_looking = False
        with server.attending(match, ann.pk):
            server.save()
            assert looking() == {"Ann"}
        wait(seconds=5)
        server.save()
        assert looking() == set()
        assert Attendance.objects.current().get().player == ann


def test_a_killed_servers_rows_lapse_and_the_others_stay(match, ann, bob, server, wait):
    killed = Register()
    with killed.attending(match, ann.pk), server.attending(match, bob.pk):
        killed.save()
        server.save()
        assert looking() == {"Ann", "Bob"}
        for _ in range(3):
            wait(seconds=5)
            server.save()
        assert looking() == {"Bob"}
        wait(minutes=6)
        server.save()
        assert (looking(), Server.objects.count(), Attendance.objects.count()) == ({"Bob"}, 1, 1)


def test_sockets_that_stay_open_cost_no_write(match, ann, server, wait, django_assert_num_queries):
    with server.attending(match, ann.pk):
        server.save()
        wait(seconds=1)
        with django_assert_num_queries(0):
            server.save()


def test_a_write_that_failed_is_made_good(match, ann, bob, server, monkeypatch, wait):
    def fail(rows):
        raise OperationalError

    with server.attending(match, ann.pk):
        server.save()
    wait(seconds=5)
    with server.attending(match, bob.pk):
        with monkeypatch.context() as patch:
            patch.setattr(Attendance.objects, "bulk_create", fail)
            with pytest.raises(OperationalError):
                server.save()
        server.save()
    assert looking() == {"Bob"}


def test_a_page_with_no_socket_counts_for_half_a_minute(match, ann, server, client_of, wait):
    client_of(ann).get(f"/matches/{match}/")
    wait(seconds=29)
    server.save()
    assert looking() == {"Ann"}
    wait(seconds=5)
    server.save()
    assert looking() == set()


def test_a_socket_takes_over_from_its_page(match, ann, server, client_of):
    client_of(ann).get(f"/matches/{match}/")
    with server.attending(match, ann.pk) as viewer:
        viewer.is_looking = False
        server.save()
    assert looking() == set()
