// The text boxes of a transcription: one for the whole video, or one for each audible span.

import { button, fill, h, textBox } from "../dom.js";
import { notify, offerUndo } from "../notices.js";
import { videoEnd } from "../sound.js";

const SHORTEST_MS = 200;
const timed = (passage) => passage.start_ms != null;
const seconds = (passage) => [passage.start_ms / 1000, passage.end_ms / 1000];

export class Passages {
  element = h("div.passages");
  #boxes = new Map();
  #typingIn = null;

  constructor(passages, { video, player, language, fixedTimes, readOnly, onChange }) {
    Object.assign(this, { passages, video, player, language, fixedTimes, readOnly, onChange });
    this.#render();
  }

  get hasSpans() {
    return this.passages.some(timed);
  }

  get #endMs() {
    return Math.round(1000 * videoEnd(this.video, this.player));
  }

  /** Mark a span, less whatever is marked already. Text typed with no span moves into the first. */
  add(start, end) {
    const span = {
      text: "",
      start_ms: Math.round(start * 10) * 100,
      end_ms: Math.min(Math.round(end * 10) * 100, this.#endMs),
    };
    for (const other of this.passages.filter(timed)) {
      if (other.start_ms <= span.start_ms) span.start_ms = Math.max(span.start_ms, other.end_ms);
      else span.end_ms = Math.min(span.end_ms, other.start_ms);
    }
    if (span.end_ms - span.start_ms < SHORTEST_MS) {
      return notify(
        "That span is too short, is marked already, or lies past the end of the video.",
        "bad",
      );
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

  #remove(span) {
    if (this.passages.length === 1) {
      this.passages[0] = { text: span.text, start_ms: null, end_ms: null };
    } else {
      this.passages.splice(this.passages.indexOf(span), 1);
      offerUndo("The span and its text are removed.", () => this.#restore(span));
    }
    this.#changed(this.passages[0]);
  }

  #restore(span) {
    if (!this.hasSpans || this.#overlapsAnother(span, span)) {
      throw new Error(`The spans have changed since. Its text was: ${span.text}`);
    }
    this.passages.push(span);
    this.#changed(span);
  }

  #overlapsAnother(span, { start_ms, end_ms }) {
    return this.passages.some(
      (other) => other !== span && other.start_ms < end_ms && start_ms < other.end_ms,
    );
  }

  #retime(span, edge, input) {
    const moved = { ...span, [edge]: Math.round(input.valueAsNumber * 1000) };
    const fits =
      moved.start_ms >= 0 && moved.start_ms < moved.end_ms && !this.#overlapsAnother(span, moved);
    if (fits && moved[edge] <= this.#endMs) {
      Object.assign(span, moved);
      this.#shade();
      return this.onChange();
    }
    input.value = span[edge] / 1000;
    const why = fits
      ? `The video ends at ${this.#endMs / 1000} s, so a span cannot lie past that.`
      : "A span must end after it starts, and cannot overlap another.";
    return notify(why, "bad");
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
