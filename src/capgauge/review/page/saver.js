// Saving as the person works: in order, with the revision last seen, and again if it fails.

import { Unreachable } from "./api.js";
import { backUp, deliver, newBackupKey } from "./backups.js";
import { clearNotice, showError } from "./notices.js";

const RETRY_MS = 1000;
const status = document.getElementById("saved");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let current = null;

/** A request is `{method, path, body, signed}`. Its `words` are shown if it is ever refused. */
export class Saver {
  #queue = Promise.resolve();
  #unsaved = new Map(); // the latest request for each part of the screen
  #timers = new Map();
  #sending = 0;
  #refused = new Set();
  #offline = false;
  #backup;

  /** A screen has one. `source` is the address that the screen was read from. */
  constructor(revision, source) {
    this.revision = revision;
    this.#backup = { key: newBackupKey(), source, hash: location.hash };
    current = this;
  }

  get unsaved() {
    return this.#unsaved.size + this.#sending > 0;
  }

  /** Save what `part` of the screen already shows, shortly. Steady typing does not put it off. */
  save(part, request, delay = 250) {
    this.#unsaved.set(part, structuredClone(request));
    if (!delay) this.#sendPart(part);
    else if (!this.#timers.has(part))
      this.#timers.set(
        part,
        setTimeout(() => this.#sendPart(part), delay),
      );
    this.#changed();
  }

  /** Send a request after all that is waiting. It makes the part called `replacing` needless. */
  send(request, replacing) {
    for (const part of [...this.#timers.keys()]) this.#sendPart(part);
    return this.#inTurn(() => request, replacing);
  }

  /** Send whatever is waiting. Resolves once all is saved, or cannot be for now. */
  async flush() {
    for (const part of [...this.#timers.keys()]) this.#sendPart(part);
    while (this.#sending && !this.#offline) await pause(15);
  }

  /** Give up what is not saved. */
  discard() {
    this.#unsaved.clear();
    this.#changed();
  }

  #sendPart(part) {
    clearTimeout(this.#timers.get(part));
    this.#timers.delete(part);
    this.#inTurn(() => this.#unsaved.get(part), part).catch((error) => {
      this.#refused.add(part);
      this.#show();
      if (this === current) showError(error);
    });
  }

  /** `latest` is asked again for every try, so that what is sent is what the screen shows. */
  #inTurn(latest, part) {
    this.#sending += 1;
    this.#show();
    const sent = this.#queue
      .then(() => this.#deliver(latest, part))
      .finally(() => {
        this.#sending -= 1;
        this.#show();
      });
    this.#queue = sent.catch(() => {});
    return sent;
  }

  async #deliver(latest, part) {
    for (let request; (request = latest()); await pause(RETRY_MS)) {
      const shown = this.#unsaved.get(part);
      try {
        const answer = await deliver(request, this.revision);
        if (this.#offline) clearNotice();
        this.#offline = false;
        this.revision = answer.revision;
        this.#refused.delete(part);
        if (this.#unsaved.get(part) === shown) this.#unsaved.delete(part);
        this.#changed();
        this.onAnswer?.(answer);
        return answer;
      } catch (error) {
        const wasOffline = this.#offline;
        this.#offline = error instanceof Unreachable;
        if (!this.#offline || this !== current) throw error;
        if (!wasOffline) showError(error);
        this.#show();
      }
    }
    return null;
  }

  #changed() {
    const { key, ...about } = this.#backup;
    backUp(key, { ...about, revision: this.revision, requests: [...this.#unsaved.values()] });
    this.#show();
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

export function stopSaving({ discard } = {}) {
  if (discard) current?.discard();
  current = null;
  status.textContent = "";
}

document.addEventListener("visibilitychange", everythingSaved);
addEventListener("beforeunload", (event) => {
  if (!current?.unsaved) return;
  current.flush();
  event.preventDefault();
});
