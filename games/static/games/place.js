// Keeps the focus, a half-made selection and an open panel when part of the table is replaced,
// and the chat and the chosen bots when the whole page is.
const USABLE = ":is(button, input):not([aria-disabled], [type=hidden])";
const STORED = "place";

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
    typed = typedIn(room);
  });

  room.addEventListener("pointerdown", () => (focused = null));

  room.addEventListener("htmx:wsAfterMessage", () => {
    for (const input of checked.map(byId)) if (input?.type === "checkbox") input.checked = true;
    restore({ typed, opened });
    if (focused && document.activeElement === document.body) {
      // A card that was played is gone, so the focus goes on to what is left of the hand.
      const near = byId(focused.region)?.querySelector(USABLE) ?? byId(focused.region)?.querySelector("button");
      const controls = byId("controls");
      const fallback = controls?.querySelector(USABLE) ?? controls?.querySelector("button") ?? byId("outcome");
      (byId(focused.id) ?? near ?? fallback)?.focus({ preventScroll: true });
    }
  });

  // Starting a match posts a form, so the host's page loads again.
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORED));
    if (stored?.path === location.pathname) restore(stored);
  } catch {
    return; // Storage can be switched off.
  }
  addEventListener("pagehide", () => {
    const opened = room.querySelector("#chat:popover-open") ? ["chat"] : [];
    sessionStorage.setItem(STORED, JSON.stringify({ path: location.pathname, typed: typedIn(room), opened }));
  });
}

function typedIn(room) {
  return [...room.querySelectorAll("#chat-text, select")].map(({ id, value }) => [id, value]);
}

function restore({ typed, opened }) {
  for (const [id, value] of typed) if (byId(id) && byId(id).value !== value) byId(id).value = value;
  for (const panel of opened.map(byId)) if (panel?.matches(":not(:popover-open)")) panel.showPopover();
}

function byId(id) {
  return id ? document.getElementById(id) : null;
}
