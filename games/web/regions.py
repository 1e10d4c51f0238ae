"""Rendering a table, and finding the parts of it that have changed.

A template marks parts with `{% region %}`. A socket sends only the regions that differ from what
it sent last, so focus, a half-made selection and a running animation elsewhere all survive.
"""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.tables.scene import Scene


@dataclass(frozen=True)
class Rendering:
    html: SafeString
    regions: dict[str, tuple[str, SafeString]]
    """By id: the whole element, and what is inside it."""

    @property
    def frame(self) -> str:
        """All that is outside the regions."""
        html: str = self.html
        for name, (element, _) in self.regions.items():
            html = html.replace(element, name)
        return html

    def since(self, shown: "Rendering | None") -> str:
        """The htmx swaps that turn the table as it is shown into this one."""
        if shown is None or shown.frame != self.frame:
            return _swap("table", self.html)
        return "".join(
            _swap(name, inside)
            for name, (_, inside) in self.regions.items()
            if inside != shown.regions[name][1]
        )


def render_table(scene: Scene, origin: str = "") -> Rendering:
    match = scene.match
    template = f"{match.game.key}/table.html" if scene.view else "games/table/waiting.html"
    regions: dict[str, tuple[str, SafeString]] = {}
    context = {
        "scene": scene,
        "match": match,
        "view": scene.view,
        "chairs": scene.chairs,
        "me": scene.me,
        "invitation": origin + match.get_absolute_url(),
        "regions": regions,
    }
    return Rendering(render_to_string(template, context), regions)


def render_notice(text: str) -> str:
    return _swap("notice", format_html("<p>{}</p>", text) if text else SafeString())


def _swap(name: str, inside: SafeString) -> str:
    return format_html('<div id="{}" hx-swap-oob="innerHTML">{}</div>', name, inside)
