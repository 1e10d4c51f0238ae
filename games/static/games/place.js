// Keeps the focus, a half-made selection and an open panel when part of the table is replaced.
const USABLE = ":is(button, input):not([aria-disabled], [type=hidden])";

export function keepPlace(room) {
  let focused; // Ids of the control, and of the region around it.
  let checked;
  let opened;
  let typed;

  room.addEventListener("htmx:wsBeforeMessage", () => {
    const active = document.activeElement;
    if (active !== document.body) {
      focused = { id: active.id, region: active.parentElement.closest("[id]")?.id };
    }
    checked = [...room.querySelectorAll("input:checked")].map((input) => input.id);
    opened = [...room.querySelectorAll(":popover-open")].map((panel) => panel.id);
    typed = [...room.querySelectorAll("#chat-text, select")].map(({ id, value }) => [id, value]);
  });

  room.addEventListener("pointerdown", () => (focused = null));

  room.addEventListener("htmx:wsAfterMessage", () => {
    for (const input of checked.map(byId)) if (input?.type === "checkbox") input.checked = true;
    for (const [id, value] of typed) if (byId(id) && byId(id).value !== value) byId(id).value = value;
    for (const panel of opened.map(byId)) if (panel?.matches(":not(:popover-open)")) panel.showPopover();
    if (focused && document.activeElement === document.body) {
      // A card that was played is gone, so the focus goes on to what is left of the hand.
      const near = byId(focused.region)?.querySelector(USABLE) ?? byId(focused.region)?.querySelector("button");
      const controls = byId("controls");
      const fallback = controls?.querySelector(USABLE) ?? controls?.querySelector("button") ?? byId("outcome");
      (byId(focused.id) ?? near ?? fallback)?.focus({ preventScroll: true });
    }
  });
}

function byId(id) {
  return id ? document.getElementById(id) : null;
}
