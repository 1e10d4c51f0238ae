// What a table page adds to plain forms. Every game can be played without it.
import { reportAttention } from "./attention.js";
import { followChat } from "./chat.js";
import { keepClocks } from "./clocks.js";
import { keepConnected } from "./connection.js";
import { followNewLinks } from "./follow.js";
import { showHints } from "./hints.js";
import "./links.js";
import { watch } from "./motion.js";
import { keepPlace } from "./place.js";
import { play } from "./sound.js";
import { announceTurns } from "./turn.js";
import { serveWaitingRoom } from "./waiting.js";

const NOTICE_MS = 6000;
const room = document.querySelector(".room");
const notice = document.getElementById("notice");
let noticeTimer;

function versionIn(root) {
  return root.querySelector("[data-version]").dataset.version;
}

function expireNotice() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.querySelector("[data-stays], [data-hint]") || notice.replaceChildren(), NOTICE_MS);
}

room.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target === notice) {
    expireNotice();
  } else if (detail.target.id === "table") {
    // Every connection starts with the whole table, which is usually the one already shown.
    detail.shouldSwap = versionIn(detail.fragment) !== versionIn(detail.target);
  } else {
    detail.target.classList.add("updated"); // Only news is animated.
  }
});

room.addEventListener("htmx:afterRequest", expireNotice);

room.addEventListener("htmx:sendError", () => {
  const line = document.createElement("p");
  line.textContent = gettext("That wasn't sent, because the site can't be reached. Try again.");
  notice.replaceChildren(line);
});

// The second half of a double click would land on whatever the first half uncovered.
room.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button[form=move]")) event.preventDefault();
}, { capture: true });

// An element's `data-sound` is played when the element first becomes visible.
const sounded = () => [...room.querySelectorAll("[data-sound]")];
watch(room, sounded, (now, before) => {
  const fresh = now.find(({ dataset }) => !before.some((each) => each.dataset.sound === dataset.sound));
  if (fresh) play(fresh.dataset.sound, { delay: parseFloat(getComputedStyle(fresh).getPropertyValue("--wait") || 0) * 1000 });
});

expireNotice();
keepClocks(room);
keepConnected(room);
reportAttention(room);
keepPlace(room);
showHints(room, notice);
followChat(room);
followNewLinks(room);
announceTurns(room);
serveWaitingRoom(room);
