// A choice made ahead of one's turn. It stays in this browser until it is played, as an ordinary move.
// It names its `moment`, which is one turn of one seat in one street of one hand, and the bet that it answers.
import { stored } from "./stored.js";

const CLAIM_MS = 5000;

export function chooseAhead(room) {
  const tick = stored(`ahead ${location.pathname}`, show);
  let shown; // The choice that this tab last saw in force.

  const situation = () => room.querySelector("[data-moment][data-bet]")?.dataset;

  function inForce() {
    const [now, ticked] = [situation(), tick.get()];
    if (!now || now.moment !== ticked?.moment) return null;
    return ticked.choice === "give-up" || ticked.bet === now.bet ? ticked : null;
  }

  function show() {
    shown = inForce();
    for (const button of room.querySelectorAll("[data-ahead]")) {
      button.ariaPressed = String(button.dataset.ahead === shown?.choice);
    }
  }

  // Only a choice that this tab saw in force is dropped, since another tab may be further on.
  function dropIfOvertaken() {
    if (!shown || inForce() || JSON.stringify(shown) !== JSON.stringify(tick.get())) return;
    tick.set(null);
    const note = room.querySelector("#ahead-cleared");
    if (note && situation().moment === shown.moment) note.textContent = gettext("The bet went up, so your choice was cleared.");
  }

  function playIfDue() {
    const ticked = room.querySelector("#stay") && inForce();
    if (!ticked) return;
    // There is no Fold button while checking is free. A button that the page has since replaced does nothing.
    const button = (ticked.choice === "give-up" && room.querySelector("#fold")) || room.querySelector("#stay");
    inOneTab(ticked.moment, () => {
      tick.set(null);
      button.click();
    });
  }

  room.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-ahead]")?.dataset.ahead;
    if (!choice) return;
    const { moment, bet } = situation();
    tick.set(choice === inForce()?.choice ? null : { moment, bet, choice });
    room.querySelector("#ahead-cleared").textContent = "";
    show();
  });

  // A connection starts with a message too, so a turn that came during a reload is played.
  room.addEventListener("htmx:wsAfterMessage", () => {
    dropIfOvertaken();
    show();
    playIfDue();
  });
  show();
}

// Plain HTTP has no locks. Two tabs may then both send the move, but only one counts for that turn.
function inOneTab(name, act) {
  if (!navigator.locks) return act();
  navigator.locks.request(`ahead ${name}`, { ifAvailable: true }, (lock) => {
    if (!lock) return null;
    act();
    return new Promise((release) => setTimeout(release, CLAIM_MS));
  }).catch(act); // A browser that refuses storage also refuses locks.
}
