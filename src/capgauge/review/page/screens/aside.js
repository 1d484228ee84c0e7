// Judgements, corrections and decisions that no longer apply, to be kept or dropped.

import { button, h, link } from "../dom.js";
import { attempt } from "../notices.js";
import { pagedTable } from "../paging.js";
import { href } from "../router.js";
import { number } from "../words.js";
import { hearButton, quotation } from "./excerpts.js";

/** One video's. */
export function setAside(work) {
  const { set_aside: all, language } = work.state;
  const card = (each) => {
    const act = (label, action) =>
      button(
        label,
        attempt(() => work.change(action, { id: each.id })),
      );
    const keeping = each.counts_if_kept
      ? "If you keep it, it counts as before."
      : "If you keep it, it stays on record and is not counted.";
    return h(
      "div.error",
      each.time == null ? h("span") : hearButton(work.player, each.time),
      h(
        "div.controls",
        quotation(each, language, "Heard then"),
        h("p", h("strong", `${each.kind}: `), each.said),
        h(
          "div.actions",
          !each.kept && act("Keep", "keep"),
          act("Drop", "drop"),
          h("span.hint", each.why, !each.kept && ` ${keeping}`),
        ),
      ),
    );
  };
  const [waiting, kept] = [false, true].map((state) => all.filter((each) => each.kept === state));
  return [
    waiting.length > 0 &&
      h(
        "section.card.attention",
        h("h2", "No longer applies"),
        h(
          "p.hint",
          "Until you keep or drop these, they are left out of the results and the analysis copy.",
        ),
        waiting.map(card),
      ),
    kept.length > 0 &&
      h("details.card", h("summary", `Kept on record: ${number(kept.length)}`), kept.map(card)),
  ];
}

/** The whole study's. Those that wait for a choice come first. */
export function notCounted(all) {
  if (!all.length) return null;
  const waiting = all.filter((each) => !each.kept).length;
  const row = (each) => [
    link(each.video, href("judge", each.video)),
    [quotation(each, null, "Heard then"), h("span.note", `${each.kind}: ${each.said}`)],
    each.why,
    !each.kept && h("span.badge.begun", "Keep or drop"),
  ];
  const sorted = all.toSorted((a, b) => a.kept - b.kept);
  return h(
    waiting ? "section.card.attention" : "section.card",
    h("h2", "Not counted"),
    h(
      "p.hint",
      "This work is saved, but is left out of the results.",
      waiting > 0 && ` Waiting for you to keep or drop: ${number(waiting)}.`,
    ),
    pagedTable(
      ["Video", "What you entered", "Why", ""],
      sorted,
      row,
      (each) => `${each.video} ${each.said}`,
    ),
  );
}

/** A line for the other screens of a video whose work waits for a choice. */
export const reviewPrompt = (id, count) =>
  count > 0 &&
  h(
    "p.warning",
    `No longer applying: ${number(count)} of your judgements and corrections. `,
    link(count === 1 ? "Keep or drop it" : "Keep or drop them", href("judge", id)),
    ".",
  );
