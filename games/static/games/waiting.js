// The waiting room: inviting, and adding this browser's value to the shuffles.
import { note, recall } from "./memory.js";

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

  // A name that is refused stays in the field.
  room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target.id === "to-invite" && detail.successful && !detail.xhr.response) target.reset();
  });
  room.addEventListener("htmx:wsAfterMessage", addValue);
  addValue();
}
