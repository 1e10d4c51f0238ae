// Keeps the slider, the number field, the presets and the raise button on one amount.
const room = document.querySelector(".room");

function show(total, source) {
  for (const id of ["slider", "amount"]) {
    const field = document.getElementById(id);
    if (field !== source) field.value = total;
  }
  label();
}

function label() {
  const total = document.getElementById("total");
  if (!total) return;
  const amount = document.getElementById("amount").valueAsNumber;
  const [bare, sized] = total.dataset.kind === "bet"
    ? [gettext("Bet"), gettext("Bet %(amount)s")]
    : [gettext("Raise"), gettext("Raise to %(amount)s")];
  const shown = amount.toLocaleString(document.documentElement.lang);
  total.textContent = Number.isNaN(amount) ? bare : interpolate(sized, { amount: shown }, true);
}

room.addEventListener("input", ({ target }) => {
  if (target.matches("#slider, #amount")) show(target.value, target);
});
room.addEventListener("click", ({ target }) => {
  if (target.dataset.total) show(target.dataset.total);
});
room.addEventListener("htmx:wsAfterMessage", label);
label();
