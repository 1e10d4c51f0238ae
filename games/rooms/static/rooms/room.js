// What a room adds to a table's script: each panel shows the refusals of its own forms.
const STAYS_OPEN = /^(add-bot|approv|decline|remove|readmit|mute|send)/; // A host does several of these in a row.
const room = document.querySelector(".room");

function showRefusal(text) {
  for (const line of room.querySelectorAll(".refusal")) line.textContent = line.closest(":popover-open") ? text : "";
}

// Many buttons share one form, and htmx doesn't read their own addresses and values.
room.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (!button?.hasAttribute("formaction")) return;
  detail.path = button.getAttribute("formaction");
  if (button.name) detail.formData.set(button.name, button.value);
});

room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  const refusal = document.getElementById("notice").textContent;
  const isDone = detail.successful && !detail.xhr.response;
  showRefusal(isDone ? "" : refusal);
  if (!isDone) return;
  if (target.matches("#to-buy, #to-join")) target.reset();
  const button = detail.requestConfig.triggeringEvent.submitter;
  if (button && !STAYS_OPEN.test(button.id)) room.querySelector(".room-panel:popover-open")?.hidePopover();
});

room.addEventListener("toggle", ({ target }) => target.matches(".room-panel") && showRefusal(""), { capture: true });
