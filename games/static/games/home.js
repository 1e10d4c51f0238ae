// Keeps a player's invitations, turns and friends on the home page up to date.
const POLL_MS = 10_000;
const CONTROLS = "a, button";
const arrivals = document.getElementById("arrivals");

const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
const waitingLinks = () => [...document.querySelectorAll("#own-turns li > div > a")];

/** A key that tells one row's "Accept" from another's. */
function keyOf(control) {
  return `${control.href ?? control.form.action} ${textOf(control)}`;
}

/** This is compared in place of the markup, whose CSRF tokens always differ. */
function contentOf(section) {
  return [textOf(section), ...[...section.querySelectorAll(CONTROLS)].map(keyOf)].join();
}

function update(shown, fresh) {
  if (contentOf(shown) === contentOf(fresh)) return;
  const focused = shown.querySelector(":focus");
  shown.replaceWith(fresh);
  if (!focused) return;
  const same = [...fresh.querySelectorAll(CONTROLS)].find((each) => keyOf(each) === keyOf(focused));
  same?.focus({ preventScroll: true });
}

async function refresh() {
  if (document.hidden) return;
  // After a failure or a logout, the page keeps what it has.
  const html = await fetch(arrivals.dataset.address, { redirect: "manual" })
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  const known = waitingLinks().map((link) => link.href);
  for (const fresh of [...new DOMParser().parseFromString(html, "text/html").body.children]) {
    update(document.getElementById(fresh.id), fresh);
  }
  const added = waitingLinks().filter((link) => !known.includes(link.href));
  arrivals.textContent = added.map((link) => textOf(link.closest("li"))).join(" ");
}

setInterval(refresh, POLL_MS);
document.addEventListener("visibilitychange", refresh);
