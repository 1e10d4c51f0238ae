// Tells the server whether anyone is looking at the table, so that it notifies only those who aren't.
const IDLE_MS = 5 * 60 * 1000;

export function reportAttention(room) {
  let socket;
  let reported;
  let isIdle = false;
  let idleTimer;

  function report() {
    const state = document.hidden || isIdle ? "away" : "looking";
    if (state === reported || socket?.readyState !== WebSocket.OPEN) return;
    socket.send(state);
    reported = state;
  }

  function noteActivity() {
    isIdle = false;
    report();
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => {
      isIdle = true;
      report();
    }, IDLE_MS);
  }

  room.addEventListener("htmx:wsOpen", ({ detail }) => {
    socket = detail.event.target;
    reported = "looking"; // The server assumes that a new connection is being looked at.
    report();
  });
  for (const type of ["visibilitychange", "pointerdown", "pointermove", "keydown"]) {
    document.addEventListener(type, noteActivity, { passive: true });
  }
  noteActivity();
}
