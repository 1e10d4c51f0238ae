"""What one viewer's page shows, and the htmx swaps that bring it up to date.

A template's `{% region %}` is drawn as `<div id="..." data-region>...<!--end--></div>`, and regions
don't nest. Only those that differ are sent, so focus, a half-made selection and a running animation
elsewhere all survive. Nobody's text can pass for a mark, since `>` is escaped.
"""

from collections.abc import Callable
from typing import Any, Protocol

from django.utils.html import format_html
from jinja2 import TemplateRuntimeError

from games.rendering.drawing import Changed, draw_table
from games.rendering.regions import END, NESTED, START


class Drawable(Protocol):
    @property
    def setting(self) -> object: ...


class Screen:
    """The whole table is drawn when `Scene.setting` changes.

    Until then, the frame around the regions is taken to stay as it is, and a region that
    `depends view.hand` is not even drawn while `view.hand` stays equal.
    """

    def __init__(
        self, origin: str = "", draw: Callable[[Any, str, Changed], str] = draw_table
    ) -> None:
        self.frame: list[str] = []
        self.regions: dict[str, str] = {}
        self._origin, self._draw = origin, draw
        self._setting: object = None
        self._inputs: dict[object, tuple[object, ...]] = {}

    def update(self, scene: Drawable) -> str:
        setting = scene.setting
        if is_whole := setting is None or setting != self._setting:
            self._setting, self._inputs = setting, {}
        html = self._draw(scene, self._origin, self._changed)
        parts = html.replace(END, START).split(START)
        frame = parts[::2]
        drawn = dict(zip(map(_last_id, frame), parts[1::2], strict=False))
        if is_whole and frame != self.frame:
            # The tag itself can't see a region that comes from a macro or a block.
            if any(part.count(START) > 1 for part in html.split(END)):
                raise TemplateRuntimeError(NESTED)
            self.frame, self.regions = frame, drawn
            return _swap("table", html)
        swaps = [_swap(name, new) for name, new in drawn.items() if new != self.regions[name]]
        self.regions |= drawn
        return "".join(swaps)

    def _changed(self, name: object, *inputs: object) -> bool:
        before, self._inputs[name] = self._inputs.get(name), inputs
        return inputs != before


def notice(text: str) -> str:
    return _swap("notice", format_html("<p>{}</p>", text) if text else "")


def _last_id(html: str) -> str:
    return html.rpartition(' id="')[2].partition('"')[0]


def _swap(name: str, html: str) -> str:
    return f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>'
