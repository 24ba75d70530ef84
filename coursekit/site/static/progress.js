// The scores so far, in a chapter and on the first page. They are those of the latest checks.

import { markOf } from "./cards.js";
import { load, watch } from "./storage.js";

export function showProgress() {
  draw();
  watch((key) => key.includes("/result/") && draw());
  addEventListener("pageshow", draw); // the Back button may bring the page as it was left
}

function draw() {
  for (const summary of document.querySelectorAll(".summary[data-points]")) {
    const resultOf = (name) => load(`${summary.dataset.name}/result/${name}`);
    const points = JSON.parse(summary.dataset.points);
    const results = Object.keys(points).map(resultOf);
    const passed = results.filter((result) => result?.status === "passed").length;
    summary.textContent = results.length ? `${passed} of ${results.length} passed` : "";
    summary.classList.toggle("complete", passed === results.length);

    const panel = summary.closest(".progress");
    if (!panel || !results.length) continue;
    const score = sum(results.map((result) => Number(result?.score) || 0));
    summary.textContent += `, ${score} of ${sum(Object.values(points))} points`;
    for (const item of panel.querySelectorAll("li")) {
      const result = resultOf(item.dataset.name);
      item.querySelector(".mark").textContent = markOf(result?.status ?? "unattempted");
      item.querySelector(".words").textContent = result?.headline?.split(": ")[1] ?? item.dataset.unchecked;
    }
  }
}

function sum(numbers) {
  return Math.round(numbers.reduce((total, number) => total + number, 0) * 100) / 100;
}
