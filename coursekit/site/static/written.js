// The box for a written answer.

import { loadText, save, watch } from "./storage.js";

export class WrittenAnswer {
  constructor(box, lesson) {
    Object.assign(this, { question: box.dataset.question, cell: box.dataset.cell });
    this.key = `${lesson}/written/${this.question}`;
    const area = box.querySelector("textarea");
    area.value = this.text;
    area.addEventListener("input", () => (this.text = area.value));
    watch((key) => {
      if (key === this.key && area.value !== this.text) area.value = this.text;
    });
  }

  get text() {
    return loadText(this.key) ?? "";
  }

  set text(value) {
    save(this.key, value || null);
  }
}
