// Steps through a replay without reloading the page. Without it, every step is a plain link.
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "back-round", ArrowDown: "forward-round" };
const SHIFTED_KEYS = { ArrowLeft: "back-landmark", ArrowRight: "forward-landmark" };
const AUTOPLAY_MS = 1000;

const byId = (id) => document.getElementById(id);
let steps = Promise.resolve();
let autoplay = null;

// Says whether the step is shown. If it isn't, the reader is told why.
async function load(address) {
  let answer;
  const inspect = ({ detail }) => {
    answer = detail.xhr;
    detail.shouldSwap = isStep(answer);
  };
  addEventListener("htmx:beforeSwap", inspect);
  await htmx.ajax("GET", address, {
    target: "#table", select: "#table", selectOOB: "#transport,#notes", swap: "outerHTML",
  }).catch(() => {}); // The request failed.
  removeEventListener("htmx:beforeSwap", inspect);

  const hasFailed = !answer || answer.status >= 500;
  byId("step-failed").hidden = !hasFailed;
  if (hasFailed) return false;
  if (!isStep(answer)) location.assign(answer.responseURL); // The login page, or a refusal.
  return isStep(answer);
}

function isStep(answer) {
  return answer.status === 200 && new URL(answer.responseURL).pathname === location.pathname;
}

// Presses are queued, and each follows the link that the one before it brought.
function follow(id) {
  steps = steps.then(async () => {
    const address = byId(id)?.getAttribute("href");
    if (!address) return stopAutoplay();
    const focused = document.activeElement.id;
    if (!(await load(address))) return stopAutoplay();
    history.replaceState(null, "", byId("permalink").href);
    showAutoplay();
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }).catch(stopAutoplay);
  return steps;
}

function showAutoplay() {
  byId("autoplay").ariaPressed = String(autoplay !== null);
}

function stopAutoplay() {
  autoplay = null;
  showAutoplay();
}

async function startAutoplay() {
  const run = (autoplay = {});
  showAutoplay();
  while (autoplay === run) {
    await follow("forward");
    await new Promise((resolve) => setTimeout(resolve, AUTOPLAY_MS));
  }
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-moment]");
  if (event.target.closest("#autoplay")) {
    autoplay ? stopAutoplay() : startAutoplay();
  } else if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    stopAutoplay();
    follow(link.id);
  }
});

addEventListener("keydown", (event) => {
  const id = (event.shiftKey && byId(SHIFTED_KEYS[event.key])?.id) || KEYS[event.key];
  if (event.target.matches("[type=radio]")) return; // In a radio group, the arrows change the choice.
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.repeat && document.querySelector(".htmx-request")) return; // A held key mustn't run ahead.
  stopAutoplay();
  follow(id);
});
