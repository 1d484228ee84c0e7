// Showing a piece of speech with its error marked, and a button to hear it.

import { h } from "../dom.js";
import { clock } from "../words.js";

/** Wrong words or, where this side has none, a sign of the gap. */
export const marked = (text) =>
  text.trim() ? h("mark", text) : h("mark.gap", { role: "img", title: "Nothing here" });

export const excerpt = ([before, at, after]) => [
  h("span.context", before),
  marked(at),
  h("span.context", after),
];

/** What was heard above what the captions have. An added problem has neither. */
export function quotation({ reference, captions }, language, heard = "Heard") {
  const line = (label, parts) =>
    h(
      "span.line",
      h("span.hint", label),
      h("span.speech", { lang: language, dir: "auto" }, excerpt(parts)),
    );
  const hasWords = [...reference, ...captions].some(Boolean);
  return hasWords && [line(heard, reference), line("Captions", captions)];
}

export function hearButton(player, time, endTime) {
  if (!player) return h("span.hint.when", clock(time));
  const onclick = () => player.playAround(time, endTime);
  return h(
    "button.plain.when",
    { type: "button", "aria-label": `Hear it ${clock(time)}`.trim(), onclick },
    `▶ ${clock(time)}`,
  );
}
