// Fills a slot on the felt for each card that is picked to be passed.
const room = document.querySelector(".room");

function count() {
  const slots = room.querySelector(".slots");
  if (slots) slots.dataset.picked = Math.min(3, room.querySelectorAll(".held :checked").length);
}

for (const name of ["pageshow", "change", "htmx:afterRequest", "htmx:wsAfterMessage"]) addEventListener(name, count);
