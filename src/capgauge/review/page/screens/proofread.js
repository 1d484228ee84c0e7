// Proofreading one draft, a sentence at a time with its sound.

import { get, videoPath } from "../api.js";
import { button, h, link, textBox } from "../dom.js";
import { bindKeys } from "../keys.js";
import { ask, attempt } from "../notices.js";
import { go, href, refresh } from "../router.js";
import { Saver } from "../saver.js";
import { signature } from "../session.js";
import { sound } from "../sound.js";
import { clock, number, plural } from "../words.js";
import { nextAfter } from "./lists.js";

const SHORTEST_MS = 1000;
let added = null; // the place of a sentence that has just been added

export async function proofread(id, signal) {
  const path = videoPath(id, "draft");
  const draft = await get(path);
  const { element: soundCard, player } = sound(draft.video, signal);
  const saver = new Saver(draft.revision, path);
  const count = h("span.hint");
  const checked = () => rows.flatMap((row, place) => (row.tick.checked ? [place] : []));
  const tally = (noun, some) =>
    some.length > 0 &&
    `${number(some.filter((row) => row.tick.checked).length)} of ${plural(some.length, noun)}`;
  const showCount = () => {
    const [gaps, sentences] = [true, false].map((isGap) =>
      rows.filter((row) => row.isGap === isGap),
    );
    count.textContent = `${[tally("sentence", sentences), tally("gap", gaps)].filter(Boolean).join(" and ")} checked`;
  };
  const changed = () => {
    showCount();
    const texts = rows.map((row) => row.box.value);
    saver.save("text", {
      method: "PUT",
      path,
      body: { texts, checked: checked() },
      words: texts.join("\n"),
    });
  };
  const add = attempt(async (before) => {
    await saver.send({ method: "POST", path: videoPath(id, "sentence"), body: { before } });
    added = before;
    await refresh();
  });
  const rows = draft.sentences.map((sentence, place) =>
    sentenceRow(sentence, place, draft, { player, changed, add }),
  );
  let current = rows[added] ?? rows.find((row) => !row.tick.checked) ?? rows[0];
  added = null;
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
        "Hear each sentence and put it right. Ctrl+Enter ticks it and plays the next. The gaps play too: type any speech that the draft missed. Empty a sentence that nobody said.",
      ),
      button("+ Add a sentence at the start", () => add(0), "quiet"),
      rows.map((row) => row.element),
      h("div.actions.closing", done, count),
    ),
    bindKeys(
      [
        ...(player?.keys ?? []),
        ["Ctrl+Enter", "tick, and hear the next", passAndGoOn],
        ["Alt+N", "add a sentence below", () => add(rows.indexOf(current) + 1)],
      ],
      signal,
    ),
  ];
}

/** What a row plays. Between them the rows play everything, however short a gap is. */
function rangeOf(sentences, place) {
  const { start_ms, end_ms } = sentences[place];
  if (start_ms == null) return null;
  const start = place ? Math.min(sentences[place - 1].end_ms ?? start_ms, start_ms) : 0;
  const end = place + 1 < sentences.length ? (end_ms ?? Infinity) : Infinity;
  const margin = end - start < SHORTEST_MS ? SHORTEST_MS : 0; // a sentence added between two others
  return [Math.max(start - margin, 0) / 1000, (end + margin) / 1000];
}

function sentenceRow(sentence, place, draft, { player, changed, add }) {
  const range = player && rangeOf(draft.sentences, place);
  const isGap = draft.gaps.includes(place);
  const gapsSoFar = draft.gaps.filter((gap) => gap <= place).length;
  const name = isGap ? `Gap ${gapsSoFar}` : `Sentence ${place + 1 - gapsSoFar}`;
  const onfocus = () => {
    if (!range) return;
    player.shade([range]);
    player.cue(...range);
  };
  const box = textBox({
    value: sentence.text,
    lang: draft.language,
    rows: 1,
    placeholder: isGap && "The draft has nothing here. Type anything that is said.",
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
  const plus = button("+", () => add(place + 1), "quiet");
  plus.title = plus.ariaLabel = "Add a sentence after this one";
  return {
    box,
    tick,
    hear,
    isGap,
    element: h(
      isGap ? "div.sentence.between" : "div.sentence",
      start,
      box,
      h("label.inline", tick, "Checked"),
      plus,
    ),
  };
}

async function finish({ video }, saver, path, unchecked) {
  const by = await signature();
  const content = [
    unchecked > 0 &&
      h("p.warning", `You have not ticked ${number(unchecked)} of the sentences and gaps.`),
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
  await saver.send({ method: "POST", path, body: { by } });
  const next = nextAfter(video.id, (await get("api/queue")).videos, (clip) => clip.has_draft);
  go("proofread", next, `${video.id} now has a reference.`);
}
