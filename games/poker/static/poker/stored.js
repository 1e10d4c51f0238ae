// A value that this browser's tabs share. Where storage is switched off, it lasts as long as the page.

export function stored(key, onChangeElsewhere) {
  let own = null;
  addEventListener("storage", (event) => event.key === key && onChangeElsewhere());
  return {
    get() {
      try {
        return own ?? JSON.parse(localStorage.getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      own = null;
      try {
        value === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value));
      } catch {
        own = value;
      }
    },
  };
}
