// Asks the server for patches, and turns them into the swaps that htmx expects.
// games/rendering/patches.py says how they are written.
const WHOLE_TABLE = '<div id="table" ';
const REGION_MARKS = / data-region>|<!--end-->/;
const BETWEEN_REGIONS = "<|>";
const COPY = /^=(\d+),(\d+)>$/;

export function openSocket(url) {
  const socket = new WebSocket(`${url}?patches`);
  let regions = new Map(); // As this socket last sent them, whatever scripts have done to the page.

  // It is the first listener, so all others see the swaps.
  socket.addEventListener("message", (event) => {
    const message = event.data;
    if (message.startsWith(WHOLE_TABLE)) regions = regionsIn(message);
    else if (message && !message.startsWith("<")) Object.defineProperty(event, "data", { value: apply(message, regions) });
  });
  return socket;
}

function regionsIn(html) {
  const parts = html.split(REGION_MARKS);
  const regions = new Map();
  for (let index = 1; index < parts.length; index += 2) {
    regions.set(parts[index - 1].split(' id="').at(-1).split('"')[0], parts[index]);
  }
  return regions;
}

function apply(patch, regions) {
  const lineEnd = patch.indexOf("\n");
  const names = patch.slice(0, lineEnd).split(" ");
  const known = names.map((name) => regions.get(name)).join(BETWEEN_REGIONS).split("<");
  const pieces = patch.slice(lineEnd + 1).split("<").flatMap((piece) => {
    const [, first, count] = COPY.exec(piece)?.map(Number) ?? [];
    return count ? known.slice(first, first + count) : piece;
  });
  const contents = pieces.join("<").split(BETWEEN_REGIONS);
  names.forEach((name, index) => regions.set(name, contents[index]));
  return names.map((name) => `<div id="${name}" hx-swap-oob="innerHTML">${regions.get(name)}</div>`).join("");
}
