// The waiting room: copying the invitation, and adding this browser's value to the shuffles.
import { note, recall } from "./memory.js";

const COPIED_MS = 4000;

export function serveWaitingRoom(room) {
  let hasSent = false;

  function addValue() {
    const wanted = document.getElementById("value-wanted")?.dataset;
    if (!wanted || hasSent) return;
    hasSent = true;
    const body = new FormData(document.getElementById("act"));
    const { hash, value } = recall(wanted.match) ?? note(wanted.match, wanted.hash);
    body.set("hash", hash);
    body.set("value", value);
    fetch(wanted.address, { method: "POST", body }).catch(() => (hasSent = false));
  }

  async function copy(button) {
    const field = document.getElementById("invitation");
    field.select();
    // Browsers withhold the clipboard from plain HTTP, as on a home network.
    const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    button.textContent = isCopied || document.execCommand("copy") ? gettext("Copied") : gettext("Copy it by hand");
    button.focus();
    setTimeout(() => (button.textContent = gettext("Copy link")), COPIED_MS);
  }

  room.addEventListener("click", ({ target }) => target.id === "copy" && copy(target));
  // A name that is refused stays in the field.
  room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target.id === "to-invite" && detail.successful && !detail.xhr.response) target.reset();
  });
  room.addEventListener("focusin", ({ target }) => target.readOnly && target.select());
  room.addEventListener("htmx:wsAfterMessage", addValue);
  addValue();
}
