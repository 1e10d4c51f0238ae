// Shows new chat lines while the panel is shut, and empties the field once a line is sent.
const SHOWN_MS = 5000;
const byId = (id) => document.getElementById(id);

export function followChat(room) {
  const latest = () => room.querySelector("[data-line]:last-child");
  let seen = Number(latest()?.dataset.line ?? 0);
  let timer;

  room.addEventListener("htmx:wsAfterMessage", () => {
    const line = latest();
    if (!line || Number(line.dataset.line) <= seen) return;
    seen = Number(line.dataset.line);
    if (line.matches(".own-line")) return;
    const isOpen = byId("chat").matches(":popover-open");
    const bubble = document.createElement("p");
    bubble.append(...line.cloneNode(true).childNodes);
    bubble.classList.toggle("unseen", isOpen); // A screen reader still reads it out.
    byId("overheard").replaceChildren(bubble);
    clearTimeout(timer);
    timer = setTimeout(() => bubble.remove(), SHOWN_MS);
    // Translators: A screen reader says this after the name of the Chat button.
    if (!isOpen) room.querySelector(".unread").textContent = gettext(", unread");
  });

  room.addEventListener("click", (event) => {
    if (!event.target.closest("#open-chat")) return;
    // The browser would open the panel later, and the first keys might miss the field.
    event.preventDefault();
    byId("chat").togglePopover();
    byId("chat-text").focus();
    room.querySelector(".unread").textContent = "";
    byId("overheard").replaceChildren();
  });

  room.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape") target.closest("#chat")?.hidePopover();
  });

  // A line that is refused, or never arrives, stays in the field.
  room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    const field = byId("chat-text");
    if (target.id !== "to-say" || !detail.successful || detail.xhr.response) return;
    field.value = field.value.replace(detail.requestConfig.parameters.text, "");
  });
}
