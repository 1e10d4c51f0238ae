// This browser's push subscription. The server ties it to the login, so each new login renews it.
const ROUTE = "/api/v1/notifications/push/";
const HOLDER = "push-holder"; // The player for whom the browser is subscribed.
const { player, login } = document.getElementById("app").dataset;
const WISH = `push-for-${player}`; // Stored for each player who has turned push on here.

const wish = () => JSON.parse(localStorage.getItem(WISH));
const stateOf = ({ endpoint }) => [login, document.documentElement.lang, endpoint].join(" ");
const manager = async () => (await navigator.serviceWorker.ready).pushManager;

export class Refusal extends Error {}

async function call(path, method, body) {
  const csrf = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.detail ?? answer.non_field_errors ?? "");
  return answer;
}

async function dropSubscription() {
  await (await (await manager()).getSubscription())?.unsubscribe();
  localStorage.removeItem(HOLDER);
}

/** The id of this browser's subscription on the server, if the player has turned push on here. */
export function ownId() {
  return wish()?.id;
}

export function ownState() {
  return wish()?.state;
}

export async function turnOn() {
  const { public_key: key } = await call(ROUTE, "GET");
  if (localStorage.getItem(HOLDER) !== player || wish()?.key !== key) await dropSubscription();
  const subscription = await (await manager()).subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const { id } = await call(ROUTE, "POST", { endpoint, p256dh: keys.p256dh, auth: keys.auth });
  localStorage.setItem(HOLDER, player);
  localStorage.setItem(WISH, JSON.stringify({ id, key, state: stateOf(subscription) }));
}

export async function forget() {
  localStorage.removeItem(WISH);
  await dropSubscription();
}

let following;

/** Ends or renews the subscription to suit whoever is logged in. It runs once for each page. */
export function followLogin() {
  return (following ??= follow());
}

async function follow() {
  // Once its player has logged out, this browser mustn't get even the pushes that are on their way.
  const holder = localStorage.getItem(HOLDER);
  if (holder && holder !== player) await dropSubscription();
  if (!player || !wish()) return;
  const subscription = await (await manager()).getSubscription();
  if (!subscription || wish().state !== stateOf(subscription)) await turnOn();
}
