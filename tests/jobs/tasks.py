"""Tasks for the tests. Stored jobs find them by their path."""

import threading

from django.contrib.auth.models import Group

from games.jobs import task

calls = []
may_go_on = threading.Event()


@task()
def note(text):
    calls.append(text)


@task()
def fail(reason="The queen is in seat 2."):
    calls.append("fail")
    raise ValueError(reason)


@task()
def hang():
    calls.append("hang")
    may_go_on.wait(30)


@task(atomic=True)
def add_group(then=None):
    Group.objects.create(name=f"Made {Group.objects.count()}")
    if then == "die":
        raise SystemExit
