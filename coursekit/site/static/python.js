// The page's side of the worker. It starts on first use, and takes one request at a time.

// coursekit stops a loop in an answer after 3 seconds. This limit is for what it cannot reach: a
// loop outside the function, or one long call into compiled code.
export const LIMIT_SECONDS = 20;

// `kind` is "timeout", "stopped", "unavailable", "crashed" or "refused".
export class Failure extends Error {
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }
}

export class Python {
  #worker = null;
  #started = null;
  #waiting = null; // the promise that the worker's next reply settles
  #queue = Promise.resolve();
  #listeners = new Set();
  #progress = 0; // null once Python is ready

  constructor(lesson, files) {
    const runtime = JSON.parse(document.getElementById("python-files").textContent);
    this.settings = { ...runtime, root: new URL("..", import.meta.url).href, lesson, files };
  }

  // Start loading early. If that fails, the next request tries again and says so.
  prepare(exercise) {
    return this.#start()
      .then(() => this.ask(["prepare", exercise]))
      .catch(() => {});
  }

  // `onProgress` gets the share that has loaded, and then null. `signal` stops the request.
  ask(request, { onProgress = () => {}, signal, seconds = LIMIT_SECONDS } = {}) {
    this.#listeners.add(onProgress);
    onProgress(this.#progress);
    const answer = this.#queue.then(() => this.#run(request, signal, seconds));
    this.#queue = answer.catch(() => {});
    return answer.finally(() => this.#listeners.delete(onProgress));
  }

  async #run(request, signal, seconds) {
    if (signal?.aborted) throw new Failure("stopped");
    const stop = () => this.#end(new Failure("stopped"));
    signal?.addEventListener("abort", stop);
    let timer;
    try {
      await this.#start();
      timer = setTimeout(() => this.#end(new Failure("timeout")), seconds * 1000);
      const { value, refusal } = await this.#send({ request: JSON.stringify(request) });
      if (refusal) throw new Failure("refused", refusal);
      return value;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  #start() {
    this.#started ??= this.#launch();
    return this.#started;
  }

  async #launch() {
    const fail = (text) => this.#end(new Failure(this.#progress === null ? "crashed" : "unavailable", text));
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => fail(event.message ?? "The worker did not load.");
    this.#worker.onmessage = ({ data }) => {
      if ("reply" in data) this.#waiting.resolve(JSON.parse(data.reply));
      else if ("failure" in data) fail(data.failure);
      else if (this.#progress !== null) this.#report(data.progress);
    };
    await this.#send({ start: this.settings });
    this.#report(null);
  }

  #send(message) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    });
  }

  #report(progress) {
    this.#progress = progress;
    this.#listeners.forEach((listener) => listener(progress));
  }

  #end(failure) {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
    this.#progress = 0;
    this.#waiting?.reject(failure);
  }
}
