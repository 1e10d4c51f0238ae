"""Rendering a table, and finding the parts of it that have changed.

A template marks a part as `<div id="..." data-region>...<!--end--></div>`, and parts don't nest.
A socket sends only those that differ from what it sent last, so focus, a half-made selection and a
running animation elsewhere all survive. Nobody's text can pass for a mark, since `>` is escaped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template import engines
from django.utils.html import format_html
from django.utils.safestring import SafeString
from jinja2 import Template

from games.records.scene import Scene

START, END = " data-region>", "<!--end-->"


@dataclass(frozen=True, slots=True)
class Rendering:
    parts: list[str]
    """What is outside a region, what is inside it, and so on by turns."""

    @property
    def html(self) -> SafeString:
        marked = (part + (END if number % 2 else START) for number, part in enumerate(self.parts))
        return SafeString("".join(marked).removesuffix(START))

    @property
    def frame(self) -> tuple[str, ...]:
        return tuple(self.parts[::2])

    def since(self, shown: "Rendering | None") -> str:
        """The htmx swaps that turn the table as it is shown into this one."""
        if shown is None or shown.frame != self.frame:
            return _swap("table", self.html)
        regions = zip(self.parts[::2], self.parts[1::2], shown.parts[1::2], strict=False)
        return "".join(_swap(_last_id(before), new) for before, new, old in regions if new != old)


class Sketches:
    """The parts of one viewer's last table, so that only those that have changed are drawn again.

    `{% call keep("hand", view.hand) %}` is drawn when `view.hand` or `Scene.setting` changes.
    """

    def __init__(self) -> None:
        self._setting: object = None
        self._drawn: dict[object, tuple[object, str]] = {}

    def begin(self, scene: Scene) -> None:
        if (setting := scene.setting) != self._setting:
            self._setting, self._drawn = setting, {}

    def keep(self, name: object, *inputs: object, caller: Callable[[], str]) -> str:
        drawn = self._drawn.get(name)
        if drawn is None or drawn[0] != inputs:
            drawn = self._drawn[name] = inputs, caller()
        return drawn[1]


def render_table(scene: Scene, origin: str = "", sketches: Sketches | None = None) -> Rendering:
    name = f"{scene.match.game_key}/table.jinja" if scene.view else "games/table/waiting.jinja"
    html = render_scene(name, scene, origin, sketches)
    return Rendering(html.replace(END, START).split(START))


def render_scene(
    template: str, scene: Scene, origin: str = "", sketches: Sketches | None = None
) -> SafeString:
    sketches = sketches or Sketches()
    sketches.begin(scene)
    context = {
        "scene": scene,
        "match": scene.match,
        "view": scene.view,
        "chairs": scene.chairs,
        "me": scene.me,
        "origin": origin,
        "keep": sketches.keep,
    }
    return SafeString(_template(template).render(context))


def render_notice(text: str) -> str:
    return _swap("notice", format_html("<p>{}</p>", text) if text else "")


def _template(name: str) -> Template:
    engine: Any = engines["jinja2"]
    template: Template = engine.env.get_template(name)
    return template


def _last_id(html: str) -> str:
    return html.rpartition(' id="')[2].partition('"')[0]


def _swap(name: str, html: str) -> str:
    return f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>'
