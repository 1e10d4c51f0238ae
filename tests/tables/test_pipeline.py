"""Writes that are held back behave as if they had been sent at once."""

from contextlib import suppress

import pytest
from django.db import IntegrityError, transaction
from django.db.transaction import TransactionManagementError

from games.models import Player
from games.pipeline import pipelined, write

RENAME = "UPDATE games_player SET name = %s WHERE id = %s"


def name_of(player):
    return Player.objects.get(pk=player.pk).name


def test_a_read_sees_the_writes_before_it(ann):
    with transaction.atomic(), pipelined():
        write(RENAME, ["100%'; --", ann.pk])
        assert name_of(ann) == "100%'; --"


@pytest.mark.parametrize("is_read", [False, True])
def test_a_savepoint_undoes_its_own_writes_and_no_others(ann, bob, cyd, is_read):
    with transaction.atomic(), pipelined():
        write(RENAME, ["Before", ann.pk])
        with suppress(KeyError), transaction.atomic():
            with transaction.atomic():
                write(RENAME, ["Within", bob.pk])
            if is_read:
                name_of(bob)
            write(RENAME, [None, ann.pk])
            raise KeyError
        with transaction.atomic():
            write(RENAME, ["After", cyd.pk])
    assert [name_of(each) for each in (ann, bob, cyd)] == ["Before", "Bob", "After"]


def test_a_failed_write_undoes_everything_even_if_a_reader_swallows_its_error(ann, bob):
    def swallow():
        with transaction.atomic(), pipelined():
            write(RENAME, ["Before", ann.pk])
            write(RENAME, [None, bob.pk])
            with suppress(IntegrityError), transaction.atomic():
                name_of(bob)

    with pytest.raises(TransactionManagementError):
        swallow()
    assert name_of(ann) == "Ann"
