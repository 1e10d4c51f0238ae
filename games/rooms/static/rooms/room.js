// What a room adds to a table's script: its panels answer for their own forms.
const STAYS_OPEN = /^(add-bot|approv|decline|remove|readmit|mute|send)/; // A host does several of these at once.
const room = document.querySelector(".room");

function showRefusal(text) {
  for (const line of room.querySelectorAll(".refusal")) line.textContent = line.closest(":popover-open") ? text : "";
}

// Many buttons share one form, and htmx doesn't read a button's own address.
room.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = detail.triggeringEvent?.submitter?.getAttribute("formaction") ?? detail.path;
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
