// The button that turns push on for this device.
import { Refusal, followLogin, forget, ownId, ownState, turnOn } from "./push.js";

const button = document.getElementById("turn-on-push");
const status = document.getElementById("push-status");
const BLOCKED = gettext("This browser blocks the site's notifications. Allow them in its settings.");

function whyNot() {
  if (!isSecureContext) return gettext("Push needs a site with HTTPS, and this one has none.");
  if (!navigator.serviceWorker || !window.PushManager) {
    return gettext("This browser has no push. On an iPhone or iPad, add the site to your Home Screen, and open it from there.");
  }
  return Notification.permission === "denied" ? BLOCKED : "";
}

button.addEventListener("click", async () => {
  if ((await Notification.requestPermission()) !== "granted") {
    status.textContent = BLOCKED;
    return;
  }
  status.textContent = gettext("Turning push on…");
  try {
    await turnOn();
    location.reload();
  } catch (error) {
    status.textContent = (error instanceof Refusal && error.message) || gettext("Push couldn't be turned on. Try again later.");
  }
});

const obstacle = whyNot();
if (!obstacle && Notification.permission === "granted") {
  const before = ownState();
  await followLogin().catch(console.warn);
  if (ownState() !== before) location.reload(); // The list of devices is out of date.
}
const own = !obstacle && document.getElementById(`device-${ownId()}`);
status.textContent = obstacle || (own ? gettext("Push is on for this device.") : gettext("Push is off for this device."));
button.hidden = Boolean(obstacle || own);
if (own) {
  own.querySelector(".badge").hidden = false;
  own.querySelector("form").addEventListener("submit", forget);
}
