// F folds, C checks or calls, and R focuses the amount of the raise. Enter then raises.
import { stored } from "./stored.js";

const KEYS = { f: "#fold", c: "#stay", r: "#raise" };
const TYPED_IN = "input:not([type=range], [type=radio], [type=checkbox]), textarea, select, [popover]";

export function listenForKeys(room) {
  const areOff = stored("poker keys off", show);

  function show() {
    const toggle = room.querySelector("#use-keys");
    if (toggle) toggle.ariaPressed = String(!areOff.get());
    for (const [key, selector] of Object.entries(KEYS)) {
      const button = room.querySelector(selector);
      if (button) button.ariaKeyShortcuts = areOff.get() ? null : key.toUpperCase();
    }
  }

  addEventListener("keydown", (event) => {
    if (areOff.get() || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest(TYPED_IN) || room.querySelector(":popover-open:not(#chat)")) return;
    const selector = KEYS[letterOf(event)];
    const button = selector && room.querySelector(selector);
    if (!button) return;
    event.preventDefault();
    if (button.id !== "raise") return button.click();
    const amount = room.querySelector("#amount");
    (amount ?? button).focus();
    amount?.select();
  });

  room.addEventListener("click", ({ target }) => {
    if (!target.closest("#use-keys")) return;
    areOff.set(areOff.get() ? null : true);
    show();
  });
  room.addEventListener("htmx:wsAfterMessage", show);
  show();
}

// On a keyboard with another alphabet, a key counts as the Latin letter in the same position.
function letterOf({ key = "", code = "" }) {
  const isOtherScript = /^[^\p{Script=Latin}\P{L}]$/u.test(key);
  return (isOtherScript ? code.replace("Key", "") : key).toLowerCase();
}
