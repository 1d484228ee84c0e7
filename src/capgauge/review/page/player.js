// Playing a video's sound: whole or a stretch, slower or faster, once or in a loop.

import { address, videoPath } from "./api.js";
import { button, h } from "./dom.js";
import { Waveform } from "./waveform.js";
import { clock } from "./words.js";

const SPEEDS = ["0.5", "0.75", "1", "1.25", "1.5", "2"];
const JUMP = 2; // seconds
const LEAD = 1.2; // seconds around an error; caption times are seldom closer

export class Player {
  /** Called with a stretch that was dragged over. By default it is played. */
  onSelect = (start, end) => this.play(start, end);
  #range = null;

  constructor(video, signal) {
    const audio = (this.audio = h("audio", { preload: "auto" }));
    const onSeek = (seconds) => this.seek(seconds);
    this.waveform = new Waveform(audio, {
      onSeek,
      onSelect: (...r) => this.onSelect(...r),
      signal,
    });
    this.toggler = button("Play", () => this.toggle(), "primary");
    this.time = h("span.time");
    this.speed = h(
      "select",
      { onchange: () => (audio.playbackRate = Number(this.speed.value)) },
      SPEEDS.map((speed) => h("option", { value: speed, selected: speed === "1" }, `${speed}×`)),
    );
    this.loop = h("input", { type: "checkbox" });
    this.controls = h(
      "div.actions",
      this.toggler,
      button(`Back ${JUMP} s`, () => this.jump(-JUMP)),
      this.time,
      h("label.inline", "Speed", this.speed),
      h("label.inline", this.loop, "Loop"),
    );
    this.element = h("div.player", audio, this.waveform.element, this.controls);

    for (const name of ["loadedmetadata", "timeupdate", "pause", "ended"]) {
      audio.addEventListener(name, () => this.#tick());
    }
    audio.addEventListener("play", () => this.#follow());
    signal.addEventListener("abort", () => audio.pause());
    audio.src = address(videoPath(video.id, "audio"));
  }

  get keys() {
    return [
      ["Esc", "play or pause", () => this.toggle()],
      ["F1", "back", () => this.jump(-JUMP)],
      ["F2", "forward", () => this.jump(JUMP)],
      ["F3", "slower", () => this.#changeSpeed(-1)],
      ["F4", "faster", () => this.#changeSpeed(1)],
      ["Alt+R", "loop", () => this.loop.click()],
    ];
  }

  shade(spans) {
    this.waveform.spans = spans;
    this.waveform.draw();
  }

  /** Make this the stretch that plays and loops, without starting it. */
  cue(start, end) {
    if (this.#range?.[0] === start && this.#range[1] === end) return;
    this.audio.currentTime = start;
    this.#range = [start, end];
  }

  /** Let playing run on past the stretch. */
  release() {
    this.#range = null;
  }

  play(start, end) {
    this.cue(start, end);
    this.audio.currentTime = start;
    this.#start();
  }

  /** Play an error with a little on each side, or everything if its time is unknown. */
  playAround(time, endTime) {
    const range =
      time == null ? [0, Infinity] : [Math.max(time - LEAD, 0), (endTime ?? time) + LEAD];
    this.shade(time == null ? [] : [range]);
    this.play(...range);
  }

  toggle() {
    if (!this.audio.paused) return this.audio.pause();
    if (this.#pastTheEnd()) this.audio.currentTime = this.#range?.[0] ?? 0;
    return this.#start();
  }

  seek(seconds) {
    if (!Number.isFinite(this.audio.duration)) return;
    if (this.#range && (seconds < this.#range[0] || seconds >= this.#range[1])) this.release();
    this.audio.currentTime = Math.min(Math.max(seconds, 0), this.audio.duration);
  }

  jump(seconds) {
    const { currentTime } = this.audio;
    const floor = this.#range && currentTime > this.#range[0] + 0.3 ? this.#range[0] : 0;
    this.seek(Math.max(currentTime + seconds, floor));
  }

  #start() {
    this.audio.play().catch(() => {}); // a pause came first, or `error` has said why
  }

  #changeSpeed(step) {
    const place = Math.min(Math.max(this.speed.selectedIndex + step, 0), SPEEDS.length - 1);
    this.speed.selectedIndex = place;
    this.speed.dispatchEvent(new Event("change"));
  }

  #pastTheEnd() {
    return this.audio.ended || this.audio.currentTime >= (this.#range?.[1] ?? Infinity);
  }

  #follow() {
    this.#tick();
    if (!this.audio.paused) requestAnimationFrame(() => this.#follow());
  }

  #tick() {
    const { audio } = this;
    if (this.#pastTheEnd() && (!audio.paused || audio.ended)) {
      if (this.loop.checked) {
        audio.currentTime = this.#range?.[0] ?? 0;
        this.#start();
      } else audio.pause();
    }
    const label = audio.paused ? "Play" : "Pause";
    if (this.toggler.textContent !== label) this.toggler.textContent = label;
    this.time.textContent = `${clock(audio.currentTime)} / ${clock(audio.duration)}`;
    this.waveform.draw();
  }
}
