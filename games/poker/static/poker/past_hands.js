// Brings earlier hands into the panel of the log. Without it, each is a page of its own.

export function loadPastHands(room) {
  const byId = (id) => document.getElementById(id);
  let wanted;

  async function load(address) {
    wanted = address;
    const hand = await fetchHand(address);
    if (wanted !== address) return;
    byId("past-failed").hidden = Boolean(hand);
    if (!hand) return;
    const focused = byId("sheet").querySelector("[data-past-hand]:focus");
    byId("past").replaceChildren(hand);
    hand.dataset.address = address;
    offerPrevious();
    if (focused) (hand.querySelector(`#${focused.id}`) ?? hand.querySelector("h2")).focus();
  }

  function offerPrevious() {
    const link = byId("previous-hand");
    if (link) link.hidden = link.href === byId("past-hand")?.dataset.address;
  }

  room.addEventListener("toggle", ({ target, newState }) => {
    if (target.id === "sheet" && newState === "open" && byId("previous-hand")) load(byId("previous-hand").href);
  }, { capture: true });

  room.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-past-hand]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    load(link.href);
  });
}

async function fetchHand(address) {
  try {
    const page = await (await fetch(address)).text();
    return new DOMParser().parseFromString(page, "text/html").getElementById("past-hand");
  } catch {
    return null; // The request failed.
  }
}
