// The reader's work, in localStorage. Each item has its own key, so two tabs lose nothing.

// Several sites may share one host, as on GitHub Pages.
const PREFIX = `coursekit:1:${new URL("..", import.meta.url).pathname}:`;
const unsaved = new Map();
const watchers = [];

export function load(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null; // storage is blocked, or this item is damaged
  }
}

export function loadText(key) {
  const value = load(key);
  return typeof value === "string" ? value : null;
}

// Saving null removes the item.
export function save(key, value) {
  unsaved.set(key, value);
  for (const [each, kept] of unsaved) {
    try {
      if (kept === null) localStorage.removeItem(PREFIX + each);
      else localStorage.setItem(PREFIX + each, JSON.stringify(kept));
      unsaved.delete(each);
    } catch {
      // It stays in memory, and is tried again with the next change.
    }
  }
  warn(unsaved.size > 0);
  watchers.forEach((watcher) => watcher(key));
}

// `watcher(key)` hears of each change, in this tab or another.
export function watch(watcher) {
  watchers.push(watcher);
}

// Say before any work is done if it could not be kept.
export function tryStorage() {
  try {
    localStorage.setItem(`${PREFIX}trial`, "1");
    localStorage.removeItem(`${PREFIX}trial`);
  } catch {
    warn(true);
  }
}

function warn(isFailing) {
  const shown = document.querySelector(".storage-warning");
  if (!isFailing) return shown?.remove();
  if (shown) return;
  const warning = document.createElement("div");
  warning.className = "storage-warning";
  warning.setAttribute("role", "alert");
  warning.textContent =
    "Your work cannot be saved in this browser: its storage is blocked or full. " +
    "Choose “Download my notebook” before you leave this page.";
  document.body.append(warning);
}

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) watchers.forEach((watcher) => watcher(key.slice(PREFIX.length)));
});
addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
