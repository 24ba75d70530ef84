// "Download my notebook" and "Load a notebook".

import { card, element, failureCard, progressIn } from "./cards.js";

const MOST_MEGABYTES = 50;

// `page` has the lesson's name, its exercises, its written answers and its Python.
export function startTransfer(panels, page) {
  // Fetched now, so that work can be downloaded after the connection has gone.
  let blank = fetchBlank(page.lesson);
  blank.catch(() => {});

  for (const panel of panels) {
    const [reply, chooser] = [panel.querySelector(".reply"), panel.querySelector("input")];
    const attempt = (action) => () =>
      action().catch((failure) => reply.replaceChildren(failureCard(failure)));
    const download = async () => {
      blank = blank.catch(() => fetchBlank(page.lesson));
      offer(`${page.lesson}.ipynb`, filledIn(JSON.parse(await blank), page));
      reply.replaceChildren(card({ headline: `Downloaded as ${page.lesson}.ipynb` }));
    };
    const load = async () => {
      const [file] = chooser.files;
      chooser.value = ""; // so that the same file can be chosen again
      if (file) await loadBack(file, page, reply);
    };
    panel.querySelector("[data-action=download]").addEventListener("click", attempt(download));
    panel.querySelector("[data-action=load]").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", attempt(load));
  }
}

async function fetchBlank(lesson) {
  const address = `notebooks/${encodeURIComponent(lesson)}.ipynb`;
  const response = await fetch(address, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error("The notebook could not be fetched. Check your connection.");
  return response.text();
}

function filledIn(notebook, { exercises, written }) {
  const cellOf = (id) => {
    const cell = notebook.cells.find((each) => each.id === id);
    if (!cell) throw new Error("The lesson has changed. Reload the page, and try again.");
    return cell;
  };
  const lines = (text) => text.split(/(?<=\n)/);
  for (const exercise of exercises) cellOf(exercise.box.dataset.cell).source = lines(exercise.code);
  for (const answer of written.filter((each) => each.text.trim())) {
    const cell = cellOf(answer.cell);
    cell.source = lines(`${cell.source[0]}\n${answer.text}`); // the first line is the heading
  }
  for (const cell of notebook.cells) {
    // These stored outputs are about the blank exercises.
    if (cell.cell_type === "code" && /^(check|progress)\(/.test(cell.source.at(-1))) {
      Object.assign(cell, { outputs: [], execution_count: null });
    }
  }
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

function offer(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function loadBack(file, { exercises, written, python }, reply) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`This file is over ${MOST_MEGABYTES} MB.`);
  const onProgress = progressIn(reply, "Reading…");
  const found = await python.ask(["load", await file.text()], { onProgress });
  const coded = exercises.filter((each) => Object.hasOwn(found.code, each.name));
  const answered = written.filter((each) => Object.hasOwn(found.written, each.question));

  const lost = [
    ...coded
      .filter((each) => ![each.stub, found.code[each.name]].includes(each.code))
      .map((each) => each.name),
    ...answered
      .filter((each) => !["", found.written[each.question]].includes(each.text.trim()))
      .map((each) => `question ${each.question}`),
  ];
  if (lost.length && !confirm(`Replace what this page has for ${lost.join(", ")}?`)) {
    return reply.replaceChildren(card({ headline: "Nothing was changed" }));
  }
  for (const each of coded) each.code = found.code[each.name];
  for (const each of answered) each.text = found.written[each.question];

  const headline = `Loaded ${counted(coded.length, "exercise")} and ${counted(answered.length, "written answer")}`;
  const message = found.left
    ? `Left in the file: ${counted(found.left, "other cell")} of yours, which no answer needs.`
    : "";
  reply.replaceChildren(card({ headline, message }));
  for (const each of coded) await each.check();
}

function counted(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}
