// Messages on the page, laid out like the notebook's cards. All text is inserted as text.

const INDENT = "    ";
const MARKS = { passed: "✓ ", unattempted: "○ ", elsewhere: "", note: "" };

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function markOf(status) {
  return MARKS[status] ?? "✗ ";
}

// Lines of `message` that are indented by four spaces are shown as code.
export function card({ headline, message = "", status = "note", code = "" }) {
  const box = element("div", "card");
  box.dataset.status = status;
  box.append(element("strong", "", markOf(status) + headline));
  for (const line of message ? String(message).split("\n") : []) {
    const isCode = line.startsWith(INDENT);
    if (isCode && box.lastChild.tagName === "PRE") box.lastChild.append(`\n${line.slice(4)}`);
    else box.append(isCode ? element("pre", "", line.slice(4)) : element("p", "", line));
  }
  if (code) box.append(element("pre", "", code));
  return box;
}

// A listener for Python.ask, which shows in `place` how far the loading is.
export function progressIn(place, whenReady) {
  const bar = element("progress", "");
  bar.setAttribute("aria-label", "Loading Python");
  return (share) => {
    if (share === null) return place.replaceChildren(whenReady);
    if (!bar.isConnected) place.replaceChildren("Loading Python… ", bar);
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value"); // all has arrived, and it is starting
  };
}

// What to tell the reader when a request got no answer.
export function failureCard(failure) {
  const headlines = { refused: "That did not work", stopped: "Stopped", crashed: "Python stopped" };
  if (failure.kind !== "unavailable") {
    const headline = headlines[failure.kind] ?? "That did not work";
    return card({ status: "error", headline, message: failure.message });
  }
  return card({
    status: "error",
    headline: "Python could not be loaded",
    message: "Your work is still here. Check your connection, reload the page, and try again.",
    code: failure.message.slice(-500),
  });
}
