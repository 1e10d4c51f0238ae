// What this browser noted before a match's first deal: the table's hash, and its own value.

export function recall(match) {
  try {
    return JSON.parse(localStorage.getItem(`deals ${match}`));
  } catch {
    return null; // Storage can be switched off.
  }
}

export function note(match, hash) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const noted = { hash, value: [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("") };
  try {
    localStorage.setItem(`deals ${match}`, JSON.stringify(noted));
  } catch {
    // The value still counts. Only this browser's own check of it is lost.
  }
  return noted;
}
