// On every page: starts the service worker, and keeps the badge and the push subscription up to date.
const PAGE_POLL_MS = 15_000;
const TABLE_POLL_MS = 120_000; // Tables stay open for long, and there may be thousands.
const READ_MS = 5000; // By then, opening a table has marked its own notification as read.
const { player } = document.getElementById("app").dataset;
const badge = () => document.querySelector("[data-unread]");
const isTable = Boolean(document.querySelector(".room"));

async function refreshBadge() {
  if (document.hidden || !badge()) return;
  // After a failure, the badge keeps its number until the next try.
  const answer = await fetch("/api/v1/notifications/unread/").then((each) => each.json()).catch(() => ({}));
  if (answer.unread === undefined) return;
  badge().textContent = answer.unread ? answer.unread.toLocaleString(document.documentElement.lang) : "";
}

function refreshSoon() {
  setTimeout(refreshBadge, isTable ? READ_MS : 0);
}

async function closeShownPush() {
  if (document.hidden) return;
  const registration = await navigator.serviceWorker.ready;
  for (const each of (await registration.getNotifications?.({ tag: location.pathname })) ?? []) each.close();
}

async function startWorker() {
  await navigator.serviceWorker.register(`/worker.${document.documentElement.lang}.js`);
  navigator.serviceWorker.onmessage = refreshBadge;
  if (window.Notification?.permission !== "granted") return;
  document.addEventListener("visibilitychange", closeShownPush);
  closeShownPush();
  const { followLogin } = await import("./push.js");
  await followLogin();
}

if (player) {
  setInterval(refreshBadge, isTable ? TABLE_POLL_MS : PAGE_POLL_MS);
  document.addEventListener("visibilitychange", refreshSoon);
  document.addEventListener("click", ({ target }) => target.closest("#open-menu") && refreshBadge());
  if (isTable) refreshSoon();
}
// Every page works without the worker, which a private window or a plain-HTTP site can't have.
if (navigator.serviceWorker) startWorker().catch(console.warn);
