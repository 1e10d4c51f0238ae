// The service worker. It shows pushes, and the offline page when the site can't be reached.
// That page and its files are all that it ever stores. `SITE` comes from the script that loads it.
const CACHE = "offline";

addEventListener("install", (event) => {
  const requests = [SITE.offlinePage, ...SITE.offlineFiles].map((url) => new Request(url, { credentials: "omit" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

// A page then loads while the worker is still starting.
addEventListener("activate", (event) => event.waitUntil(registration.navigationPreload?.enable()));

async function loadPage(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(SITE.offlinePage, { ignoreVary: true })) ?? Response.error();
  }
}

// Forms, moves, sockets and every other request go to the network as if there were no worker.
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(loadPage(event));
  } else if (SITE.offlineFiles.includes(request.url.slice(location.origin.length))) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});

async function show({ title, text, url, language }) {
  // The tag is the table's address, so this replaces an earlier notification about that table.
  await registration.showNotification(title, { body: text, lang: language, icon: SITE.icon, tag: url, renotify: true });
  for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage("notified");
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

async function openTable(path) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const open = pages.find((page) => new URL(page.url).pathname === path);
  return open ? open.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});
