"""A release's files are written once."""

import shutil

import pytest

from tests.release import HERE, RELEASES, every_release, names
from tests.release.freeze import checksums, freeze
from tests.server import ROOT


def test_the_first_release_is_among_those_checked():
    assert HERE / "0.1.0" in RELEASES


@every_release
def test_no_frozen_file_was_edited_added_or_removed(release):
    assert checksums(release) == (release / "SHA256SUMS").read_text(), "Undo the change."


def test_an_edit_to_the_frozen_game_changes_the_checksums(tmp_path):
    copy = shutil.copytree(HERE / "0.1.0", tmp_path / "0.1.0")
    before = checksums(copy)
    (copy / "game/tests/hunch/rules.md").write_text("# Edited\n")
    assert checksums(copy) != before


def test_freezing_writes_every_file_and_refuses_to_do_so_twice(tmp_path):
    freeze(tmp_path / "9.0.0")
    written = {each.name for each in (tmp_path / "9.0.0").iterdir()}
    assert written == {each.name for each in RELEASES[-1].iterdir()}
    listed = (tmp_path / "9.0.0/names.txt").read_text("utf-8")
    assert names.breaks(listed, names.load(ROOT), {}) + names.import_failures(listed) == []
    with pytest.raises(FileExistsError):
        freeze(tmp_path / "9.0.0")
