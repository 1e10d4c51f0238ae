"""What one viewer's page shows, and the htmx swaps that bring it up to date.

A template's `{% region %}` is drawn as `<div id="..." data-region>...<!--end--></div>`, and regions
don't nest. Only those that differ are sent, so focus, a half-made selection and a running animation
elsewhere all survive. Nobody's text can pass for a mark, since `>` is escaped.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Protocol

from django.utils.html import format_html
from jinja2 import TemplateRuntimeError

from games.rendering.drawing import Changed, draw_table
from games.rendering.patches import patch
from games.rendering.regions import END, NESTED, START

LONGEST_KEPT_ONCE = 5000


class Drawable(Protocol):
    @property
    def setting(self) -> object: ...


@dataclass(frozen=True, eq=False, slots=True)
class Drawing:
    """A whole table. Nothing changes it, so viewers who see the same can share one."""

    frame: list[str] = field(default_factory=list)
    """What comes before, between and after the regions."""
    regions: dict[str, str] = field(default_factory=dict)
    setting: object = None
    inputs: dict[object, tuple[object, ...]] = field(default_factory=dict)
    """What each part was drawn from."""

    @property
    def html(self) -> str:
        parts = zip(self.frame, self.regions.values(), strict=False)
        return "".join(f"{before}{START}{region}{END}" for before, region in parts) + self.frame[-1]


class Screen:
    """The whole table is drawn when `Scene.setting` changes.

    Until then, the frame around the regions is taken to stay as it is, and a region that
    `depends view.hand` is not even drawn while `view.hand` stays equal.
    """

    def __init__(
        self,
        origin: str = "",
        draw: Callable[[Any, str, Changed], str] = draw_table,
        takes_patches: bool = False,
    ) -> None:
        self._origin, self._draw, self._takes_patches = origin, draw, takes_patches
        self._shown = Drawing()

    @property
    def frame(self) -> list[str]:
        return self._shown.frame

    @property
    def regions(self) -> dict[str, str]:
        return self._shown.regions

    def update(self, scene: Drawable) -> str:
        before, self._shown = self._shown, self.draw(scene)
        return _message(before, self._shown, self._takes_patches)

    def show_shared(self, drawing: Drawing) -> str:
        """Like `update`. All who come to it from the same drawing share the message too."""
        before, self._shown = self._shown, drawing
        return _shared_message(before, drawing, self._takes_patches)

    def draw(self, scene: Drawable) -> Drawing:
        last, setting = self._shown, scene.setting
        is_whole = setting is None or setting != last.setting
        inputs = {} if is_whole else last.inputs.copy()

        def changed(name: object, *values: object) -> bool:
            before, inputs[name] = inputs.get(name), values
            return values != before

        html = self._draw(scene, self._origin, changed)
        parts = html.replace(END, START).split(START)
        frame = parts[::2]
        drawn = dict(zip(map(_last_id, frame[:-1]), parts[1::2], strict=False))
        if not is_whole:
            if not drawn.keys() <= last.regions.keys():
                raise TemplateRuntimeError("A region has appeared that the page has no place for.")
            return Drawing(last.frame, last.regions | drawn, last.setting, inputs)
        # Much of a table is the same on other screens.
        regions = {_kept_once(name): _kept_once(region) for name, region in drawn.items()}
        if frame == last.frame:
            return Drawing(last.frame, regions, setting, inputs)
        # The tag itself can't see a region that comes from a macro or a block.
        if any(part.count(START) > 1 for part in html.split(END)):
            raise TemplateRuntimeError(NESTED)
        if len(drawn) != len(frame) - 1:
            raise TemplateRuntimeError("Two regions have the same name.")
        return Drawing(list(map(_kept_once, frame)), regions, setting, inputs)


def notice(text: str) -> str:
    return _swap("notice", format_html("<p>{}</p>", text) if text else "")


def _message(before: Drawing, after: Drawing, as_patch: bool) -> str:
    if after.frame is not before.frame and after.frame != before.frame:
        return _swap("table", after.html)
    old, new = before.regions, after.regions
    names = [name for name in new if new[name] != old[name]]
    if as_patch and names:
        return patch(names, old, new)
    return "".join([_swap(name, new[name]) for name in names])


_shared_message = lru_cache(maxsize=64)(_message)


def _kept_once(text: str) -> str:
    """An equal string that is already in memory, if one was seen lately."""
    return _seen_lately(text) if len(text) <= LONGEST_KEPT_ONCE else text


@lru_cache(maxsize=1000)
def _seen_lately(text: str) -> str:
    return text


def _last_id(html: str) -> str:
    return html.rpartition(' id="')[2].partition('"')[0]


def _swap(name: str, html: str) -> str:
    return f'<div id="{name}" hx-swap-oob="innerHTML">{html}</div>'
