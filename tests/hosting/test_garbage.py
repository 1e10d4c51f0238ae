import gc
import weakref
from types import SimpleNamespace

import pytest

from cardsite import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def _short_pauses():
    was_frozen = gc.get_freeze_count()
    gc.callbacks.append(garbage.ShortPauses())
    yield
    gc.callbacks.pop()
    if not was_frozen:
        gc.unfreeze()


@pytest.mark.usefixtures("_short_pauses")
def test_the_survivors_of_a_slow_collection_are_left_out_only_for_a_while(monkeypatch):
    monkeypatch.setattr(garbage, "SLOW_SECONDS", -1)
    knot = Knot()
    still_there = weakref.ref(knot)
    gc.collect()
    del knot
    gc.collect()
    assert still_there()
    monkeypatch.setattr(garbage, "LEFT_OUT_SECONDS", -1)
    gc.collect()
    assert not still_there()


def test_a_sweep_takes_new_garbage_and_leaves_old_garbage_until_the_heap_has_grown(monkeypatch):
    blocks = 1000
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks))
    sweep, old = garbage.Sweeper(), Knot()
    sweep()
    old, new = weakref.ref(old), weakref.ref(Knot())
    blocks = 900
    sweep()
    assert (bool(old()), bool(new())) == (True, False)
    blocks = 1000
    sweep()
    assert not old()
