// Practice problems: one at a time, with fresh numbers, and more often of the kinds that went wrong.

import { card, element, failureCard, progressIn } from "./cards.js";
import { load, save } from "./storage.js";

const STATUSES = { right: "passed", wrong: "wrong" };
const RESULTS = "practice/results"; // for each kind, whether each first attempt was right
const MOST_RESULTS = 50;

export class Practice {
  #isBusy = false;

  // `key` is where this box keeps its problem. `failing()` names the exercises that do not pass.
  constructor(box, key, python, failing = () => []) {
    Object.assign(this, { box, key, python, failing });
    this.part = (selector) => box.querySelector(selector);
    this.part("[data-action=next]").addEventListener("click", () => this.next());
    this.part("[data-action=step]").addEventListener("click", () => this.step());
    this.part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.mark();
    });
    const saved = load(key);
    this.problem = [saved?.steps, saved?.table].every(Array.isArray) ? saved : null;
    this.#show();
  }

  async next() {
    const topics = this.part("select") ? [this.part("select").value] : JSON.parse(this.box.dataset.topics);
    const request = ["problem", topics, this.#results(), this.problem?.kind ?? "", this.failing()];
    const problem = await this.#ask(request);
    if (!problem) return;
    this.problem = { ...problem, stepsShown: 0, isCounted: false, answer: "", reply: null };
    this.#keep();
    this.part("input").focus();
  }

  async mark() {
    const answer = this.part("input").value;
    const reply = await this.#ask(["mark", this.problem.kind, this.problem.seed, answer]);
    if (!reply) return;
    if (reply.status in STATUSES) this.#count(reply.status === "right");
    Object.assign(this.problem, { answer, reply });
    this.#keep();
  }

  step() {
    this.#count(false); // help before an attempt means that this kind needs more practice
    this.problem.stepsShown += 1;
    this.problem.answer = this.part("input").value;
    if (this.problem.stepsShown >= this.problem.steps.length) this.part("[data-action=next]").focus();
    this.#keep();
  }

  #results() {
    return Object.fromEntries(Object.entries(load(RESULTS) ?? {}).filter(([, each]) => Array.isArray(each)));
  }

  #count(isRight) {
    if (this.problem.isCounted) return;
    this.problem.isCounted = true;
    const [results, { kind }] = [this.#results(), this.problem];
    save(RESULTS, { ...results, [kind]: [...(results[kind] ?? []), isRight].slice(-MOST_RESULTS) });
  }

  async #ask(request) {
    if (this.#isBusy) return null;
    this.#isBusy = true;
    this.box.classList.add("busy");
    try {
      return await this.python.ask(request, { onProgress: progressIn(this.part(".waiting"), "") });
    } catch (failure) {
      this.part(".reply").replaceChildren(failureCard(failure));
      return null;
    } finally {
      this.part(".waiting").replaceChildren();
      this.box.classList.remove("busy");
      this.#isBusy = false;
    }
  }

  #keep() {
    save(this.key, this.problem);
    this.#show();
  }

  #show() {
    if (!this.problem) return;
    const { kind, title, given, table, question, aid, howToAnswer, steps, stepsShown, answer, reply } = this.problem;
    const [heading = [], ...rows] = table;
    const grid = element("table", "docutils");
    for (const cells of [heading, ...rows]) {
      grid.insertRow().append(...cells.map((cell) => element(cells === heading ? "th" : "td", "", cell)));
    }
    const wrapper = element("div", "table-wrapper");
    wrapper.append(grid);
    const parts = [element("p", "", given), ...(table.length ? [wrapper] : []), element("p", "asked", question)];
    if (aid) parts.push(element("p", "", aid));
    // A screen reader reads what changes, so the problem is left alone while it is the same.
    if (this.drawn !== this.problem) this.part(".problem").replaceChildren(...parts);
    this.drawn = this.problem;

    const results = this.#results()[kind] ?? [];
    const record = results.length ? ` · ${results.filter(Boolean).length} of ${results.length} right at the first attempt` : "";
    this.part(".standing").textContent = title + record;
    this.part(".how-to-answer").textContent = howToAnswer;
    this.part("form").hidden = false;
    this.part("input").value = answer;
    this.part("[data-action=step]").hidden = stepsShown >= steps.length;
    this.part("[data-action=next]").textContent = "Next problem";
    this.part(".reply").replaceChildren(...(reply ? [card({ ...reply, status: STATUSES[reply.status] })] : []));
    this.part(".steps").replaceChildren(...steps.slice(0, stepsShown).map((step) => element("li", "", step)));
  }
}
