// The picture of the sound: click to go there, drag to choose a stretch.

import { h } from "./dom.js";
import { clock } from "./words.js";

const DECODE_RATE = 8000; // enough for a picture, and a sixth of the memory
const LONGEST_DRAWN = 30 * 60; // seconds; decoding more could exhaust the tab's memory
const BARS = 2000;
const DRAG_PIXELS = 6;

async function loudness(url, signal) {
  const bytes = await (await fetch(url, { signal })).arrayBuffer();
  const sound = await new OfflineAudioContext(1, 1, DECODE_RATE).decodeAudioData(bytes);
  const peaks = new Float32Array(BARS);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    sound.getChannelData(channel).forEach((sample, index) => {
      const bar = Math.floor((index * BARS) / sound.length);
      peaks[bar] = Math.max(peaks[bar], Math.abs(sample));
    });
  }
  const loudest = Math.max(...peaks) || 1;
  return peaks.map((peak) => peak / loudest);
}

export class Waveform {
  /** The stretches to shade, each [start, end] in seconds. */
  spans = [];
  #peaks = null;
  #drag = null;

  constructor(audio, { onSeek, onSelect, signal }) {
    this.audio = audio;
    this.element = h("canvas.waveform", {
      tabindex: 0,
      role: "slider",
      "aria-label": "Place in the sound",
      "aria-valuemin": 0,
      "aria-valuenow": 0,
      onkeydown: (event) => this.#key(event, onSeek),
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: () => this.#release(onSeek, onSelect),
      onpointercancel: () => (this.#drag = null),
    });
    new ResizeObserver(() => this.draw()).observe(this.element);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw(), {
      signal,
    });
    audio.addEventListener("loadedmetadata", () => this.#load(signal), { once: true });
  }

  draw() {
    const canvas = this.element;
    const { duration, currentTime } = this.audio;
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const pen = canvas.getContext("2d");
    const style = getComputedStyle(canvas);
    const use = (colour) => (pen.fillStyle = style.getPropertyValue(colour));
    const at = (seconds) => (seconds / duration) * width;
    const dragged = this.#drag?.moved ? [this.#dragged()] : [];

    use("--span");
    for (const [start, end] of [...this.spans, ...dragged]) {
      pen.fillRect(at(start), 0, at(Math.min(end, duration) - start), height);
    }
    const step = 3 * devicePixelRatio;
    const bar = (x) => Math.floor((x / width) * BARS);
    for (let x = 0; x < width; x += step) {
      const peak = Math.max(0.02, ...(this.#peaks?.subarray(bar(x), bar(x + step) + 1) ?? []));
      use(x < at(currentTime) ? "--accent" : "--wave");
      pen.fillRect(x, (height * (1 - 0.9 * peak)) / 2, step * 0.67, height * 0.9 * peak);
    }
    use("--text");
    pen.fillRect(at(currentTime), 0, 1.5 * devicePixelRatio, height);
    canvas.setAttribute("aria-valuemax", Math.round(duration) || 0);
    canvas.setAttribute("aria-valuenow", Math.round(currentTime));
    canvas.setAttribute("aria-valuetext", clock(currentTime));
  }

  async #load(signal) {
    if (this.audio.duration > LONGEST_DRAWN) return;
    // A sound that plays but cannot be decoded whole keeps a flat line to click on.
    this.#peaks = await loudness(this.audio.src, signal).catch(() => null);
    this.element.classList.toggle("drawn", Boolean(this.#peaks));
    this.draw();
  }

  #secondsAt(event) {
    const box = this.element.getBoundingClientRect();
    return Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1) * this.audio.duration;
  }

  #dragged() {
    return [this.#drag.from, this.#drag.to].sort((a, b) => a - b);
  }

  #press(event) {
    if (event.button !== 0 || !Number.isFinite(this.audio.duration)) return;
    event.preventDefault(); // the text box keeps the cursor
    this.element.setPointerCapture(event.pointerId);
    this.#drag = { x: event.clientX, from: this.#secondsAt(event), moved: false };
  }

  #move(event) {
    if (!this.#drag) return;
    this.#drag.moved ||= Math.abs(event.clientX - this.#drag.x) > DRAG_PIXELS;
    this.#drag.to = this.#secondsAt(event);
    this.draw();
  }

  #release(onSeek, onSelect) {
    if (!this.#drag) return;
    const [moved, from, range] = [this.#drag.moved, this.#drag.from, this.#dragged()];
    this.#drag = null;
    if (moved) onSelect(...range);
    else onSeek(from);
    this.draw();
  }

  #key(event, onSeek) {
    const move = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!move) return;
    event.preventDefault();
    onSeek(this.audio.currentTime + move);
  }
}
