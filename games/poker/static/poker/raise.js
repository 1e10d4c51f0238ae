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
  const { valueAsNumber: amount, max } = document.getElementById("amount");
  const [bare, sized] = total.dataset.kind === "bet"
    ? [gettext("Bet"), gettext("Bet %(amount)s")]
    : [gettext("Raise"), gettext("Raise to %(amount)s")];
  const shown = amount.toLocaleString(document.documentElement.lang);
  const words = amount === Number(max) ? gettext("All-in %(amount)s") : sized;
  total.textContent = Number.isNaN(amount) ? bare : interpolate(words, { amount: shown }, true);
}

room.addEventListener("input", ({ target }) => {
  if (target.matches("#slider, #amount")) show(target.value, target);
});
room.addEventListener("click", ({ target }) => {
  if (target.dataset.total) show(target.dataset.total);
});
room.addEventListener("htmx:wsAfterMessage", label);
label();
