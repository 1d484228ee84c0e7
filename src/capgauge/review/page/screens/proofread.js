// Proofreading one draft, a sentence at a time with its sound.

import { get, videoPath } from "../api.js";
import { button, h, link, textBox } from "../dom.js";
import { bindKeys } from "../keys.js";
import { ask, attempt } from "../notices.js";
import { go, href } from "../router.js";
import { Saver } from "../saver.js";
import { signature } from "../session.js";
import { sound } from "../sound.js";
import { clock, number, plural } from "../words.js";
import { nextAfter } from "./lists.js";

export async function proofread(id, signal) {
  const path = videoPath(id, "draft");
  const draft = await get(path);
  const { element: soundCard, player } = sound(draft.video, signal);
  const saver = new Saver(draft.revision);
  const count = h("span.hint");
  const checked = () => rows.flatMap((row, place) => (row.tick.checked ? [place] : []));
  const showCount = () =>
    (count.textContent = `${number(checked().length)} of ${plural(rows.length, "sentence")} checked`);
  const typed = () => ({ texts: rows.map((row) => row.box.value), checked: checked() });
  const changed = () => {
    showCount();
    saver.soon(path, () => saver.send("PUT", path, typed, "text"));
  };
  const rows = draft.sentences.map((sentence, place) =>
    sentenceRow(sentence, place, draft, player, changed),
  );
  let current = rows.find((row) => !row.tick.checked) ?? rows[0];
  current.box.dataset.focus = "";
  for (const row of rows) row.element.addEventListener("focusin", () => (current = row));

  const passAndGoOn = () => {
    current.tick.checked = true;
    changed();
    const next = rows[rows.indexOf(current) + 1];
    if (next) next.hear();
    else done.focus();
  };
  const done = button(
    "Mark as proofread",
    attempt(() => finish(draft, saver, path, rows.length - checked().length)),
    "primary",
  );
  showCount();
  return [
    link("← All drafts", href("proofread"), "back"),
    h("h1", `Proofread ${id}`),
    soundCard,
    h(
      "section.card",
      h(
        "p.hint",
        "Hear each sentence and put it right. Ctrl+Enter ticks it and plays the next. Empty a sentence that nobody said.",
      ),
      rows.map((row) => row.element),
      h("div.actions.closing", done, count),
    ),
    bindKeys(
      [...(player?.keys ?? []), ["Ctrl+Enter", "tick, and hear the next", passAndGoOn]],
      signal,
    ),
  ];
}

function sentenceRow(sentence, place, draft, player, changed) {
  const range = player &&
    sentence.start_ms != null && [sentence.start_ms / 1000, (sentence.end_ms ?? Infinity) / 1000];
  const name = `Sentence ${place + 1}`;
  const onfocus = () => {
    if (!range) return;
    player.shade([range]);
    player.cue(...range);
  };
  const box = textBox({
    value: sentence.text,
    lang: draft.language,
    rows: 1,
    "aria-label": name,
    oninput: changed,
    onfocus,
  });
  const tick = h("input", {
    type: "checkbox",
    checked: draft.checked.includes(place),
    "aria-label": `${name} is checked`,
    onchange: changed,
  });
  const hear = () => {
    box.focus();
    if (range) player.play(...range);
  };
  const start = range ? button(`▶ ${clock(range[0])}`, hear) : h("span.hint", String(place + 1));
  if (range) start.setAttribute("aria-label", `Hear ${name.toLowerCase()}`);
  return {
    box,
    tick,
    hear,
    element: h("div.sentence", start, box, h("label.inline", tick, "Checked")),
  };
}

async function finish({ video }, saver, path, unchecked) {
  const by = await signature();
  const content = [
    unchecked > 0 && h("p.warning", `You have not ticked ${plural(unchecked, "sentence")}.`),
    h(
      "p",
      video.made
        ? "It will take the place of this clip’s reference. The old one is kept."
        : "It becomes this clip’s reference, under your name.",
    ),
  ];
  if (
    !(await ask("Have you checked all of it by ear?", content, "Yes, it is done", "Keep working"))
  )
    return;
  await saver.flush();
  if (saver.unsaved)
    throw new Error("Your latest changes are not saved, so it cannot be marked done yet.");
  await saver.send("POST", path, () => ({ by }));
  const next = nextAfter(video.id, (await get("api/queue")).videos, (clip) => clip.has_draft);
  go("proofread", next, `${video.id} now has a reference.`);
}
