// Saving as the person works: in order, with the revision last seen, and again if it fails.

import { Unreachable, call } from "./api.js";
import { clearNotice, showError } from "./notices.js";

const RETRY_MS = 1000;
const status = document.getElementById("saved");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let current = null;

export class Saver {
  #queue = Promise.resolve();
  #waiting = new Map();
  #refused = new Set();
  #sending = 0;
  #offline = false;

  /** A screen has one. */
  constructor(revision) {
    this.revision = revision;
    current = this;
  }

  get unsaved() {
    return this.#waiting.size + this.#sending + this.#refused.size > 0;
  }

  /** Run `save` shortly. Steady typing does not put it off. */
  soon(key, save, delay = 250) {
    if (this.#waiting.has(key)) return;
    const run = () => {
      clearTimeout(timer);
      this.#waiting.delete(key);
      return save().catch(showError);
    };
    const timer = setTimeout(run, delay);
    this.#waiting.set(key, run);
    this.#show();
  }

  /**
   * `makeBody` is called when the request's turn comes, so that it sends the latest text.
   * `part` names what the screen already shows, which stays unsaved if the request is refused.
   */
  send(method, path, makeBody, part = null) {
    this.#sending += 1;
    this.#show();
    const sent = this.#queue.then(async () => {
      try {
        const answer = await this.#deliver(method, path, await makeBody());
        this.revision = answer.revision;
        this.#refused.delete(part);
        return answer;
      } catch (error) {
        if (part || error.stale) this.#refused.add(part);
        throw error;
      } finally {
        this.#sending -= 1;
        this.#show();
      }
    });
    this.#queue = sent.catch(() => {});
    return sent;
  }

  /** Send whatever is waiting. Resolves once all is saved, or cannot be for now. */
  async flush() {
    for (const run of [...this.#waiting.values()]) run();
    while (this.#sending && !this.#offline) await pause(15);
  }

  async #deliver(method, path, body) {
    for (;;) {
      try {
        const answer = await call(method, path, { ...body, revision: this.revision });
        if (this.#offline) clearNotice();
        this.#offline = false;
        return answer;
      } catch (error) {
        const wasOffline = this.#offline;
        this.#offline = error instanceof Unreachable;
        if (!this.#offline || this !== current) throw error;
        if (!wasOffline) showError(error);
        this.#show();
        await pause(RETRY_MS);
      }
    }
  }

  #show() {
    if (this !== current) return;
    const failed = this.#offline || this.#refused.size > 0;
    status.textContent = failed ? "Not saved" : this.unsaved ? "Saving…" : "Saved";
    status.classList.toggle("bad", failed);
  }
}

/** Save what can be saved, and say whether that was everything. */
export async function everythingSaved() {
  await current?.flush();
  return !current?.unsaved;
}

export function stopSaving() {
  current = null;
  status.textContent = "";
}

document.addEventListener("visibilitychange", everythingSaved);
addEventListener("beforeunload", (event) => {
  if (!current?.unsaved) return;
  current.flush();
  event.preventDefault();
});
