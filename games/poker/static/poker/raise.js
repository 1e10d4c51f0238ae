// Keeps the slider, the typed amount, the presets and the raise button on one amount.
const byId = (id) => document.getElementById(id);
const language = document.documentElement.lang;

export function sizeRaises(room) {
  let field = byId("amount");

  room.addEventListener("input", ({ target }) => {
    if (target.id === "slider") byId("amount").value = target.value;
    if (target.matches("#slider, #amount")) show();
  });
  room.addEventListener("click", ({ target }) => {
    if (!target.dataset.total) return;
    byId("amount").value = target.dataset.total;
    show();
  });
  // On the window, so that the focus has been put back by now. A new turn mustn't start in the
  // field, where the keys are off and a phone opens its keyboard.
  addEventListener("htmx:wsAfterMessage", () => {
    if (byId("amount") !== field && byId("amount") === document.activeElement) byId("slider").focus();
    field = byId("amount");
    show();
  });
  show();
}

function show() {
  const total = byId("total");
  if (!total) return;
  const amount = readChips(byId("amount").value);
  const [bare, sized] = total.dataset.kind === "bet"
    ? [gettext("Bet"), gettext("Bet %(amount)s")]
    : [gettext("Raise"), gettext("Raise to %(amount)s")];
  const words = amount === Number(byId("slider").max) ? gettext("All-in %(amount)s") : sized;
  total.textContent = amount === null ? bare : interpolate(words, { amount: amount.toLocaleString(language, { useGrouping: "always" }) }, true);
  if (amount !== null) byId("slider").value = amount;
}

// This is only for the button's label. The server reads the text itself, in typed_chips.py.
function readChips(text) {
  const between = `[\\s'’${get_format("THOUSAND_SEPARATOR")}]`;
  const whole = new RegExp(`^(\\d+|[1-9]\\d{0,2}(${between}\\d{3})+)$`);
  const typed = text.normalize("NFKC").trim();
  return whole.test(typed) ? Number(typed.replace(/\D/g, "")) : null;
}
