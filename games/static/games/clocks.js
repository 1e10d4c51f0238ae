// Counts the seats' clocks down by the server's time, whatever this device's clock says.
const URGENT_SECONDS = 5;

export function keepClocks(room) {
  let stamp;
  let skew;

  function draw() {
    const latest = room.querySelector("[data-now]");
    if (latest !== stamp) {
      stamp = latest;
      skew = Number(stamp.dataset.now) - Date.now() / 1000;
    }
    for (const clock of room.querySelectorAll("[data-ends]")) {
      const left = Math.max(0, Math.ceil(clock.dataset.ends - Date.now() / 1000 - skew));
      if (clock.textContent !== String(left)) clock.textContent = left;
      clock.classList.toggle("urgent", left <= URGENT_SECONDS);
    }
  }

  room.addEventListener("htmx:wsAfterMessage", draw);
  setInterval(draw, 250);
  draw();
}
