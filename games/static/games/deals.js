// Compares what the page says with what this browser noted.
import { recall } from "./memory.js";

const shown = document.getElementById("claim")?.dataset;
const noted = shown && recall(shown.match);

if (noted) {
  const isUsed = !shown.values || shown.values.split(" ").includes(noted.value);
  const finding = noted.hash !== shown.hash ? "changed" : isUsed ? "remembered" : "too-late";
  document.getElementById(finding).hidden = false;
  if (finding !== "remembered") document.getElementById("unchosen")?.remove();
}
