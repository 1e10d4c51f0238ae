// Keeps the focus, a half-made selection and an open panel when part of the table is replaced. Keeps the selection,
// the chat and the chosen bots when the whole page is reloaded. The focus is never moved to a control that is marked
// `data-optional`.
const USABLE = ":is(button, input):not([aria-disabled], [type=hidden], [type=radio], [data-optional])";
const BUTTON = "button:not([data-optional])";
const STORED = "place";

export function keepPlace(room) {
  let focused; // Ids of the control, and of the region around it.
  let picks;
  let opened;
  let typed;

  room.addEventListener("htmx:wsBeforeMessage", () => {
    const active = document.activeElement;
    if (active !== document.body) {
      focused = { id: active.id, region: active.parentElement.closest("[id]")?.id };
    }
    picks = picksIn(room);
    opened = [...room.querySelectorAll(":popover-open")].map((panel) => panel.id);
    typed = typedIn(room);
  });

  room.addEventListener("pointerdown", () => (focused = null));

  function refocus() {
    if (focused && document.activeElement === document.body) {
      // A card that was played is gone, so the focus goes on to what is left of the hand.
      const near = byId(focused.region)?.querySelector(USABLE) ?? byId(focused.region)?.querySelector(BUTTON);
      const controls = byId("controls");
      const fallback = controls?.querySelector(USABLE) ?? controls?.querySelector(BUTTON) ?? byId("outcome");
      (byId(focused.id) ?? near ?? fallback)?.focus({ preventScroll: true });
    }
  }

  room.addEventListener("htmx:wsAfterMessage", () => {
    restore(room, { typed, opened, picks });
    refocus();
  });

  // A result can't take the focus while it waits for the last round to be seen.
  room.addEventListener("animationend", ({ target }) => target.id === "outcome" && refocus());

  // Starting a match posts a form, so the host's page loads again.
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORED));
    if (stored?.path === location.pathname) restore(room, stored);
  } catch {
    return; // Storage can be switched off.
  }
  function store() {
    const opened = room.querySelector("#chat:popover-open") ? ["chat"] : [];
    sessionStorage.setItem(STORED, JSON.stringify({ path: location.pathname, typed: typedIn(room), opened, picks: picksIn(room) }));
  }
  addEventListener("pagehide", store);
  // A phone may drop a tab that is out of sight, with no `pagehide`.
  document.addEventListener("visibilitychange", store);
}

function typedIn(room) {
  return [...room.querySelectorAll("#chat-text, #invitee, [data-typed], select")].map(({ id, value }) => [id, value]);
}

function turnIn(room) {
  return room.querySelector("[name=turn]")?.value;
}

function picksIn(room) {
  return { turn: turnIn(room), ids: [...room.querySelectorAll("input:checked")].map((input) => input.id) };
}

function restore(room, { typed, opened, picks }) {
  // The same card may be dealt again, so picks hold only for the turn that they were made in.
  if (picks && picks.turn === turnIn(room)) {
    for (const input of picks.ids.map(byId)) if (input) input.checked = true;
  }
  for (const [id, value] of typed) if (byId(id) && byId(id).value !== value) byId(id).value = value;
  for (const panel of opened.map(byId)) if (panel?.matches(":not(:popover-open)")) panel.showPopover();
}

function byId(id) {
  return id ? document.getElementById(id) : null;
}
