"""The accessibility checker, run on a page in both themes."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.visitor import DESKTOP, PHONE

# Most of axe's time goes on making colours, so these two shortcuts halve it. Neither changes a
# result. The first is for the private fields of each colour, which axe's build keeps in WeakMaps.
NATIVE_PRIVATE_FIELDS = """
function WeakMap() {
  // Its base class returns the key in place of a new object, so the key gains the field.
  class Field extends function (key) { return key; } {
    #value;
    static has = (key) => Object(key) === key && #value in key;
    static get = (key) => (Field.has(key) ? key.#value : undefined);
    static set = (key, value) => void ((#value in key ? key : new Field(key)).#value = value);
  }
  return { has: Field.has, get: Field.get, set: Field.set };
}"""
PARSE_EACH_COLOUR_ONCE = """
const { prototype } = axe.commons.color.Color, { parseString } = prototype, known = new Map();
prototype.parseString = function (text) {
  if (!known.has(text)) {
    const { r, g, b, alpha } = parseString.call(this, text);
    known.set(text, { r, g, b, alpha });
  }
  return Object.assign(this, known.get(text));
};"""
AXE = Axe().axe_script
QUICK_AXE = f"(function () {{ {NATIVE_PRIVATE_FIELDS}\n{AXE};\n{PARSE_EACH_COLOUR_ONCE} }})();"

RUN_AXE = """(options) => {
  document.getAnimations().forEach((each) => each.finish());
  // Until a long waiting room is scrolled, its buttons float over whatever is at the screen's foot.
  if (document.querySelector(".lobby #controls")) scrollTo(0, 10_000);
  return axe.run(options).then((results) => results.violations);
}"""
EVERY_RULE = {"resultTypes": ["violations"], "preload": False}
# The markup is the same in both themes, so the second needs only the rules that read styles.
BY_STYLE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
LOOKS = [("light", DESKTOP, EVERY_RULE), ("dark", PHONE, EVERY_RULE | {"runOnly": BY_STYLE})]


def with_axe(visitor):
    """Every page that the visitor opens from now on has axe, which is compiled only once."""
    visitor.page.add_init_script(QUICK_AXE)
    return visitor


def each_look(page):
    """Show the page in each theme and size, beginning with the size that it already has."""
    for theme, size, options in sorted(LOOKS, key=lambda look: look[1] != page.viewport_size):
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(size)
        yield theme, size, options


def faults_of_access(visitor, name, on_a_phone=lambda page: ()):
    """What axe finds in both themes, any sideways scroll, and what `on_a_phone` finds."""
    page = visitor.page
    for theme, size, options in each_look(page):
        for found in page.evaluate(RUN_AXE, options):
            yield name, theme, found["id"], found["nodes"][0]["target"]
        if visitor.size()["width"] > size["width"]:
            yield name, theme, "sideways scroll"
        if size == PHONE:
            yield from ((name, *fault) for fault in on_a_phone(page))
