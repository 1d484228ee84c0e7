// The text boxes of a transcription: one for the whole video, or one for each audible span.

import { button, fill, h, textBox } from "../dom.js";
import { ask, notify } from "../notices.js";

const SHORTEST_MS = 200;
const timed = (passage) => passage.start_ms != null;
const seconds = (passage) => [passage.start_ms / 1000, passage.end_ms / 1000];

export class Passages {
  element = h("div.passages");
  #boxes = new Map();
  #typingIn = null;

  constructor(passages, { player, language, fixedTimes, readOnly, onChange }) {
    Object.assign(this, { passages, player, language, fixedTimes, readOnly, onChange });
    this.#render();
  }

  get hasSpans() {
    return this.passages.some(timed);
  }

  /** Mark a span, less whatever is marked already. Text typed with no span moves into the first. */
  add(start, end) {
    const span = {
      text: "",
      start_ms: Math.round(start * 10) * 100,
      end_ms: Math.round(end * 10) * 100,
    };
    for (const other of this.passages.filter(timed)) {
      if (other.start_ms <= span.start_ms) span.start_ms = Math.max(span.start_ms, other.end_ms);
      else span.end_ms = Math.min(span.end_ms, other.start_ms);
    }
    if (span.end_ms - span.start_ms < SHORTEST_MS) {
      return notify("That span is too short, or is marked already.", "bad");
    }
    if (!this.hasSpans) span.text = this.passages.pop().text;
    this.passages.push(span);
    return this.#changed(span);
  }

  /** Type `text` at the cursor, as a key would, so that undo takes it out again. */
  insert(text) {
    const box = this.#typingIn ?? this.element.querySelector("textarea");
    box.focus();
    if (document.execCommand("insertText", false, text)) return;
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input"));
  }

  async #remove(span) {
    if (this.passages.length === 1) {
      this.passages[0] = { text: span.text, start_ms: null, end_ms: null };
    } else {
      const warning = h("p", "What you typed for it will be removed too.");
      if (span.text.trim() && !(await ask("Remove this span?", warning, "Remove"))) return;
      this.passages.splice(this.passages.indexOf(span), 1);
    }
    this.#changed(this.passages[0]);
  }

  #retime(span, edge, input) {
    const moved = { ...span, [edge]: Math.round(input.valueAsNumber * 1000) };
    const overlaps = (other) =>
      other !== span && other.start_ms < moved.end_ms && moved.start_ms < other.end_ms;
    if (moved.start_ms >= 0 && moved.start_ms < moved.end_ms && !this.passages.some(overlaps)) {
      Object.assign(span, moved);
      this.#shade();
      this.onChange();
    } else {
      input.value = span[edge] / 1000;
      notify("A span must end after it starts, and cannot overlap another.", "bad");
    }
  }

  #changed(focused) {
    this.passages.sort((a, b) => a.start_ms - b.start_ms);
    this.#render();
    this.#boxes.get(focused).focus();
    this.onChange();
  }

  #shade() {
    this.player?.shade(this.passages.filter(timed).map(seconds));
  }

  #render() {
    this.#typingIn = null;
    this.#boxes.clear();
    fill(
      this.element,
      this.passages.map((passage, place) => this.#passage(passage, place)),
    );
    this.#shade();
  }

  #passage(passage, place) {
    const isWhole = !timed(passage) && this.passages.length === 1;
    const name = isWhole ? "The whole video" : `Span ${place + 1}`;
    const box = textBox({
      value: passage.text,
      lang: this.language,
      readonly: this.readOnly,
      rows: isWhole ? 5 : 2,
      "aria-label": `What you hear: ${name.toLowerCase()}`,
      "data-focus": place === 0 && !this.readOnly,
      oninput: () => {
        passage.text = box.value;
        this.onChange();
      },
      onfocus: () => {
        this.#typingIn = box;
        if (timed(passage) && this.player?.audio.paused) this.player.cue(...seconds(passage));
      },
    });
    this.#boxes.set(passage, box);
    return h(
      "div.passage",
      h("div.actions", h("span.label", name), timed(passage) && this.#spanControls(passage, box)),
      box,
    );
  }

  #spanControls(span, box) {
    const locked = this.fixedTimes || this.readOnly;
    const edge = (label, key) => {
      const onchange = ({ target }) => this.#retime(span, key, target);
      const input = h("input.seconds", {
        type: "number",
        min: 0,
        step: 0.1,
        disabled: locked,
        value: span[key] / 1000,
        onchange,
      });
      return h("label.inline", label, input, "s");
    };
    const hear = () => {
      box.focus();
      this.player.play(...seconds(span));
    };
    return [
      this.player && button("Hear it", hear),
      edge("from", "start_ms"),
      edge("to", "end_ms"),
      !locked &&
        h(
          "span.apart",
          button("Remove", () => this.#remove(span), "quiet"),
        ),
    ];
  }
}
