// Brings a page's parts to life. templates/parts.html has their HTML.

import { card } from "./cards.js";
import { Exercise } from "./exercises.js";
import { Practice } from "./practice.js";
import { showProgress } from "./progress.js";
import { Python } from "./python.js";
import { startQuiz } from "./quizzes.js";
import { tryStorage } from "./storage.js";
import { startTransfer } from "./transfer.js";
import { WrittenAnswer } from "./written.js";

const all = (selector) => [...document.querySelectorAll(selector)];

async function startChapter({ name: lesson, files }) {
  tryStorage();
  const python = new Python(lesson, JSON.parse(files));
  const exercises = [];
  for (const box of all(".exercise")) exercises.push(new Exercise(box, lesson, python, exercises));
  const written = all(".written").map((box) => new WrittenAnswer(box, lesson));
  for (const box of all(".quiz")) startQuiz(box, lesson);
  const failing = () => exercises.filter((each) => each.isFailing).map((each) => each.name);
  all(".practice").forEach((box, n) => new Practice(box, `${lesson}/practice/${n}`, python, failing));
  startTransfer(all(".transfer"), { lesson, exercises, written, python });
  try {
    const { makeEditor } = await import("./editor.js");
    for (const exercise of exercises) exercise.edit(makeEditor);
  } catch (error) {
    const message = `Your work is still saved. Reload the page to try again.\n    ${error.message}`;
    const failure = { status: "error", headline: "The editor could not be loaded", message };
    for (const editor of all(".editor")) editor.replaceChildren(card(failure));
  }
}

document.documentElement.classList.add("live");
showProgress();
const opening = document.getElementById("lesson");
if (opening) startChapter(opening.dataset);
else all(".practice").forEach((box) => new Practice(box, "practice/problem", new Python("", [])));
