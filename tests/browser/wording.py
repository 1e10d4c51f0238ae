"""What a page in the pseudo-language gives away: unmarked text, and text that doesn't fit."""

import re

# Runs of text that are outside «guillemets», in the page and in the attributes that people read.
UNMARKED = """() => {
  const found = [], said = ["aria-label", "title", "placeholder", "alt"];
  const skipped = [
    "script, style, noscript, code, pre, textarea, [translate=no], #swagger-ui",
    "bdi",  // What people typed.
    "#id_language, #id_time_zone",  // Names that are the same in every language.
    "article.prose, time",  // Rules are whole files, and the browser words a local time.
  ].join();
  function outside(text, depth) {
    let run = "";
    for (const letter of text) {
      if (letter === "«") { depth++; run += " "; }
      else if (letter === "»") depth--;
      else if (!depth) run += letter;
    }
    if (/\\p{L}{2}/u.test(run)) found.push(run.trim().replace(/\\s+/g, " "));
    return depth;
  }
  let depth = 0;
  (function walk(node) {
    if (node.nodeType === Node.TEXT_NODE) depth = outside(node.data, depth);
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(skipped)) return;
    for (const name of said) outside(node.getAttribute(name) ?? "", 0);
    if (node.matches("input[type=submit]")) outside(node.value, 0);
    if (node.matches("meta[property$=title], meta[property$=description], meta[property$=alt]")) {
      outside(node.content, 0);
    }
    node.childNodes.forEach(walk);
  })(document.documentElement);
  return found;
}"""

# Marked text that is cut off, or runs out of its box or off the screen. A box that scrolls, or that
# ends a line with an ellipsis, does so on purpose.
SPILLED = """() => {
  const found = new Set(), range = document.createRange();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const scrolls = (style) => ["auto", "scroll"].includes(style.overflowX);
  const shortens = (style) => style.textOverflow === "ellipsis";
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!/[«»]/.test(text.data) || parent.closest("svg, option, .skip")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(text);
    const box = range.getBoundingClientRect();
    const boxes = [];
    for (let each = parent; each; each = each.parentElement) boxes.push(each);
    if (boxes.some((each) => each.getBoundingClientRect().width === 1)) continue;  // For readers.
    for (const each of boxes) {
      const style = getComputedStyle(each), edge = each.getBoundingClientRect();
      if (scrolls(style) || shortens(style)) break;
      const clips = style.overflowX !== "visible" && style.display !== "inline";
      if (clips || each.matches("button, .button, .badge, .tag, .panel, nav, html")) {
        const across = Math.max(edge.left - box.left, box.right - edge.right);
        const down = clips && style.overflowY !== "auto" ? box.bottom - edge.bottom : 0;
        if (across > 1 || down > 4) found.add(text.data.trim());
      }
      if (style.position === "fixed") break;
    }
  }
  return [...found];
}"""

# A browser empties a field whose number or date is written as people write it.
UNREAD = """() => [...document.querySelectorAll("input:is([type=number], [type^=date])")]
  .filter((field) => field.defaultValue && !field.value).map((field) => field.name)"""

NOT_FOR_TRANSLATING = re.compile(
    r"""
      Demo\ \w+ | (WM)+ | Cardsite | Club\ night | The\ Friday\ table  # Names.
    | Basil | Clover | Hazel | Fennel | Maple | Olive | Rowan | Sorrel | Juniper | Reviewers
    | I\ think\ that\ the\ queen\ was\ marked | \b(hearts|holdem)$ | ^\{.*\}$  # Stored data.
    | \b([a-z2-9]{14} | [0-9a-f]{64} | [2-9TJQKA][cdhs] | UTC)\b  # Ids, hashes, cards, the zone.
    | ^(True | False | Id)$  # Django's admin doesn't translate these.
    """,
    re.VERBOSE,
)


def wording_faults(page):
    for text in dict.fromkeys(page.evaluate(UNMARKED)):
        if re.search(r"[^\W\d]{2}", NOT_FOR_TRANSLATING.sub("", text)):
            yield "unmarked", text
    yield from (("doesn't fit", text) for text in page.evaluate(SPILLED))
    yield from (("localised value", name) for name in page.evaluate(UNREAD))
