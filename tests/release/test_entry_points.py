"""A release's commands and routes exist in every later one."""

import pytest

from tests.release import entry_points, every_release


@every_release
def test_every_released_command_takes_the_arguments_that_it_took(release):
    frozen = (release / "commands.txt").read_text().splitlines()
    assert entry_points.command_breaks(frozen, list(entry_points.commands())) == []


@every_release
def test_every_released_route_keeps_its_address_and_name(release):
    frozen = (release / "routes.txt").read_text().splitlines()
    assert set(frozen) - set(entry_points.routes()) == set()


@pytest.mark.parametrize(
    ("later", "found"),
    [
        (["serve"], ["serve --port is gone"]),
        (["serve", "serve --port", "serve requires port"], ["serve requires port"]),
        (["serve", "serve --port", "serve --host", "send", "send requires file"], []),
    ],
)
def test_a_lost_flag_or_a_new_required_argument_is_a_break(later, found):
    assert entry_points.command_breaks(["serve", "serve --port"], later) == found
