// Counts the seats' clocks down by the server's time, whatever this device's clock says.
const URGENT_SECONDS = 5;
const UNITS = { day: 86400, hour: 3600, minute: 60 };
const formats = {};

// Seconds for a live clock, and "2d", "23h" or "45m" for a slow one, rounded down.
function brief(seconds) {
  const unit = seconds > 300 && Object.keys(UNITS).find((name) => seconds >= 2 * UNITS[name]);
  if (!unit) return String(seconds);
  formats[unit] ??= new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "narrow" });
  return formats[unit].format(Math.floor(seconds / UNITS[unit]));
}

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
      const text = brief(left);
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("urgent", left <= URGENT_SECONDS);
    }
  }

  room.addEventListener("htmx:wsAfterMessage", draw);
  setInterval(draw, 250);
  draw();
}
