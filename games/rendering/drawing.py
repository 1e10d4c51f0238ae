"""A scene as HTML."""

from collections.abc import Callable

from django.utils.safestring import SafeString

from games.records.scene import Scene
from games.rendering.jinja import active_environment

Changed = Callable[..., bool]
"""A template's `changed(name, *inputs)`: whether the part of that name must be drawn."""


def always(name: object, *inputs: object) -> bool:
    return True


def draw_table(scene: Scene, origin: str = "", changed: Changed = always) -> SafeString:
    name = f"{scene.match.game_key}/table.jinja" if scene.view else "games/table/waiting.jinja"
    return draw(name, scene, origin, changed)


def draw(template: str, scene: Scene, origin: str = "", changed: Changed = always) -> SafeString:
    html = (
        active_environment()
        .get_template(template)
        .render(
            scene=scene,
            match=scene.match,
            view=scene.view,
            chairs=scene.chairs,
            me=scene.me,
            origin=origin,
            changed=changed,
        )
    )
    return SafeString(html)
