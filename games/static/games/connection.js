// Sends moves over the socket, says when it is down, and sees that no move is lost with it.
import { openSocket } from "./patches.js";

const FINAL_CLOSE_CODES = 4000;
const LOGIN_ENDED_CODE = 4401;
const NEW_LOGIN_MS = 1000; // Time for another tab to receive its new cookie.
const RETRIED_CLOSE_CODES = [1006, 1011, 1012, 1013]; // htmx reconnects after these by itself.
const ANSWER_MS = 5000;
const SILENCE_MS = 20000; // A little longer than the time between the server's heartbeats.

export function keepConnected(room) {
  let socket; // The browser's WebSocket, while it is open.
  let wrapper; // htmx's wrapper around it.
  let unanswered;
  let answerTimer;
  let silenceTimer;

  function show(state) {
    room.dataset.connection = state;
    document.getElementById("reconnecting").hidden = state !== "away";
    document.getElementById("closed").hidden = state !== "closed";
  }

  function reconnect() {
    if (!socket) return; // It is already reconnecting.
    socket.onclose = null; // Otherwise htmx would replace the new socket when this one closes.
    socket = null;
    show("away");
    wrapper.reconnect();
  }

  // A dead connection can look open for minutes. Only its silence gives it away.
  function awaitHeartbeat() {
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(reconnect, SILENCE_MS);
  }

  function awaitAnswer() {
    clearTimeout(answerTimer);
    answerTimer = setTimeout(reconnect, ANSWER_MS);
  }

  htmx.createWebSocket = openSocket;
  htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 3000) * (1 + Math.random() / 2);

  room.addEventListener("htmx:wsOpen", ({ detail }) => {
    socket = detail.event.target;
    wrapper = detail.socketWrapper;
    show("open");
    awaitHeartbeat();
    // A move names its turn, so sending it again can never play it twice.
    if (unanswered) {
      wrapper.send(unanswered);
      awaitAnswer();
    }
  });

  room.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
    if (event.code >= FINAL_CLOSE_CODES) {
      socket = null;
      show("closed");
      if (event.code === LOGIN_ENDED_CODE) reloadOnNewLogin(event.target.url);
    } else if (RETRIED_CLOSE_CODES.includes(event.code)) {
      socket = null;
      show("away");
    } else {
      reconnect();
    }
  });

  room.addEventListener("htmx:wsConfigSend", ({ detail }) => {
    const submit = detail.triggeringEvent;
    const fields = new FormData(submit.target, submit.submitter);
    fields.delete("csrfmiddlewaretoken");
    const entries = [...fields.keys()].map((name) => [name, fields.getAll(name)]);
    detail.messageBody = JSON.stringify(Object.fromEntries(entries));
  });

  // Where the socket can't be opened, as behind some proxies, the form posts like any other.
  room.addEventListener("submit", (event) => {
    if (!wrapper && event.target.matches("[ws-send]")) event.stopPropagation();
  }, { capture: true });

  room.addEventListener("htmx:wsAfterSend", ({ detail }) => {
    unanswered = detail.message;
    awaitAnswer();
  });

  room.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target.id !== "notice") return;
    unanswered = null;
    clearTimeout(answerTimer);
  });

  // A posted form that had expired, or that the database couldn't save, is answered with a notice.
  room.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const isNotice = [403, 503].includes(detail.xhr.status) && detail.xhr.responseText.startsWith("<p");
    if (isNotice) detail.shouldSwap = true;
  });

  room.addEventListener("htmx:wsBeforeMessage", awaitHeartbeat);
  addEventListener("online", reconnect);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

// Choosing a password in another tab ends this page's login, and gives the browser a new one. This checks for it over
// a socket, because a request with the old cookie would delete the new one.
function reloadOnNewLogin(url) {
  const ask = () => new WebSocket(url).addEventListener("message", () => location.reload(), { once: true });
  setTimeout(ask, NEW_LOGIN_MS);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
}
