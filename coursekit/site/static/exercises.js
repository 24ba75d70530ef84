// An exercise: its editor, its buttons, and the latest verdict.

import { card, element, failureCard, markOf, progressIn } from "./cards.js";
import { LIMIT_SECONDS } from "./python.js";
import { load, loadText, save, watch } from "./storage.js";

const HARD_STOPS = {
  timeout: [
    "ran out of time",
    "Your code was still running long after it should have finished, so it was stopped. Look for " +
      "a loop that never ends, or a far larger calculation than you meant, here or in an earlier " +
      "answer that this one calls.",
  ],
  crashed: [
    "stopped with an error",
    "Python itself stopped. Does your code use very much memory, or call itself without end?",
  ],
};

export class Exercise {
  #running = null; // stops the request that is under way

  // `all` is the list of the page's exercises, since an answer may call the others.
  constructor(box, lesson, python, all) {
    Object.assign(this, { box, python, all, name: box.dataset.name, stub: box.dataset.stub });
    this.key = (part) => `${lesson}/${part}/${this.name}`;
    this.part = (selector) => box.querySelector(selector);
    this.seconds = LIMIT_SECONDS + Number(box.dataset.seconds); // more for a class or an open task
    this.points = this.part(".standing").textContent;
    for (const button of box.querySelectorAll("[data-action]")) {
      button.addEventListener("click", () => this[button.dataset.action]());
    }
    watch((key) => {
      if (key === this.key("code")) this.setText?.(this.code);
      if (key === this.key("code")) this.#showStanding();
      if (key === this.key("result")) this.#showResult();
    });
    this.#showResult();
    this.#showHelp();
  }

  get code() {
    return loadText(this.key("code")) ?? this.stub;
  }

  set code(text) {
    if (text !== this.code) save(this.key("code"), text === this.stub ? null : text);
  }

  get isFailing() {
    return ["wrong", "error", "timeout"].includes(load(this.key("result"))?.status);
  }

  edit(makeEditor) {
    this.setText = makeEditor(this.part(".editor"), {
      text: this.code,
      label: `Your code for ${this.name}`,
      onRun: () => this.check(),
      onChange: (text) => (this.code = text),
    });
    // Whoever clicks or types here will soon want a check. Whoever only reads downloads no Python.
    const prepare = (event) => {
      if (!["Tab", "Shift", "Escape"].includes(event.key)) this.prepared ??= this.python.prepare(this.name);
    };
    for (const type of this.part("[data-action=check]") ? ["click", "keydown"] : []) {
      this.part(".editor").addEventListener(type, prepare);
    }
  }

  async check() {
    if (!this.part("[data-action=check]")) return;
    const code = this.code;
    const answers = Object.fromEntries(this.all.map((each) => [each.name, each.code]));
    const result = await this.#ask(["check", this.name, answers], "Checking…");
    if (result) save(this.key("result"), { ...result, checked: code });
  }

  async hint() {
    const hints = await this.#ask(["hints", this.name]);
    if (!hints) return;
    save(this.key("hints"), hints.slice(0, this.#hints().length + 1));
    this.#showHelp();
  }

  // A second press puts the solution away.
  async solution() {
    this.shownSolution = this.shownSolution ? null : await this.#ask(["solution", this.name]);
    this.#showHelp();
  }

  reset() {
    if (this.code !== this.stub && !confirm(`Replace your code for ${this.name} with the blank exercise?`)) return;
    this.code = this.stub;
    save(this.key("result"), null);
    save(this.key("hints"), null);
    this.shownSolution = null;
    this.#showHelp();
  }

  stop() {
    this.#running?.abort();
  }

  async #ask(request, doing = "") {
    if (this.#running) return null;
    const [waiting, stop] = [this.part(".waiting"), this.part("[data-action=stop]")];
    this.#running = new AbortController();
    this.box.classList.add("busy");
    const slow = setTimeout(() => (stop.hidden = false), 500);
    try {
      const options = { onProgress: progressIn(waiting, doing), signal: this.#running.signal };
      return await this.python.ask(request, { ...options, seconds: this.seconds });
    } catch (failure) {
      if (request[0] === "check" && failure.kind in HARD_STOPS) {
        const [words, message] = HARD_STOPS[failure.kind];
        const status = failure.kind === "timeout" ? "timeout" : "error";
        return { status, score: 0, headline: `${this.name}: ${words}`, message };
      }
      this.part(".reply").replaceChildren(failureCard(failure));
      return null;
    } finally {
      clearTimeout(slow);
      if (document.activeElement === stop) this.part("button").focus();
      stop.hidden = true;
      waiting.replaceChildren();
      this.box.classList.remove("busy");
      this.#running = null;
    }
  }

  #hints() {
    const saved = load(this.key("hints"));
    return Array.isArray(saved) ? saved : [];
  }

  #showHelp() {
    const notes = [...this.#hints(), this.shownSolution].filter(Boolean);
    this.part(".help").replaceChildren(...notes.map(card));
    this.part("[data-action=solution]")?.setAttribute("aria-expanded", Boolean(this.shownSolution));
  }

  #showResult() {
    const [result, reply] = [load(this.key("result")), this.part(".reply")];
    reply.replaceChildren();
    if (result?.printed) reply.append(element("pre", "printed", result.printed));
    if (result?.headline) reply.append(card(result));
    this.#showStanding();
  }

  #showStanding() {
    const result = load(this.key("result"));
    const edited = result?.checked === this.code ? "" : ", edited since";
    this.part(".standing").textContent = result?.headline && result.status !== "elsewhere"
      ? `${markOf(result.status)}${result.score} of ${this.points}${edited}`
      : this.points;
  }
}
