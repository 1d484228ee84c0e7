// Transcribing one video by ear.

import { get, videoPath } from "../api.js";
import { button, field, fill, h, link, select } from "../dom.js";
import { bindKeys } from "../keys.js";
import { ask, attempt } from "../notices.js";
import { go, href, refresh } from "../router.js";
import { Saver } from "../saver.js";
import { isSecondListener, signature } from "../session.js";
import { sound } from "../sound.js";
import { clock, languageNames } from "../words.js";
import { nextAfter, toTranscribe } from "./lists.js";
import { Passages } from "./passages.js";

const UNCLEAR = "[?]";
const TYPED_SPAN = 5; // seconds, to be changed by hand where there is no player
let unlocked = null; // the submitted video that the person has chosen to edit

export async function transcribe(id, signal) {
  const path = videoPath(id, "transcription");
  const sheet = await get(path);
  const readOnly = sheet.submitted && !sheet.unsubmitted_changes && unlocked !== id;
  const { element: soundCard, player } = sound(sheet.video, signal);
  const saver = new Saver(sheet.revision);
  const typed = () => ({ passages: sheet.passages });
  const passages = new Passages(sheet.passages, {
    player,
    readOnly,
    language: sheet.language,
    fixedTimes: sheet.fixed_times,
    onChange: () => saver.soon(path, () => saver.send("PUT", path, typed, "text")),
  });
  const work = readOnly ? submitted(sheet) : writing(sheet, { passages, player, saver, path });
  return [
    link("← All videos", href("transcribe"), "back"),
    h("h1", `Transcribe ${id}`),
    soundCard,
    h("section.card", work.above, passages.element, work.below),
    bindKeys([...(player?.keys ?? []), ...work.keys], signal),
  ];
}

function submitted({ video }) {
  const edit = () => {
    unlocked = video.id;
    refresh();
  };
  const actions = h(
    "div.actions",
    video.has_captions && link("Judge its captions", href("judge", video.id), "primary"),
    video.second_submitted &&
      link("Compare with the second listener", href("settle", video.id), "plain"),
    button("Edit (not blind)", edit),
  );
  return {
    above: h("p", "This transcription has been submitted."),
    below: !isSecondListener && actions,
    keys: [],
  };
}

function writing(sheet, parts) {
  const { passages, player, saver, path } = parts;
  const marksUnclear = sheet.unclear === "exclude";
  const markUnclear = () => passages.insert(UNCLEAR);
  const marker = !sheet.fixed_times && spanMarker(passages, player);
  const language = select(
    { "": "Tell from the text", ...languageNames(sheet.language) },
    sheet.language,
  );
  if (sheet.language) language.options[0].remove();
  const chosenLanguage = () => (language.value !== sheet.language && language.value) || null;
  const submit = attempt(() => confirmAndSubmit(sheet, parts, chosenLanguage()));
  const discard = attempt(async () => {
    await saver.flush();
    await saver.send("PUT", path, () => ({ discard: true }), "text");
    unlocked = null;
    await refresh();
  });
  const advice = [
    "Type exactly what is said.",
    marksUnclear
      ? `For a word that you cannot make out, type ${UNCLEAR}.`
      : "If a word is unclear, write your best guess.",
    marker &&
      `If only parts are clearly audible, mark them${player ? " by dragging over the waveform" : ""}: only those are compared.`,
  ];
  return {
    above: sheet.submitted
      ? h(
          "p.warning",
          "The captions are no longer hidden, so this edit will be logged as not blind. The earlier version is kept.",
        )
      : h("p.hint", advice.filter(Boolean).join(" ")),
    below: [
      h(
        "div.actions",
        marker?.element,
        marksUnclear && button(`Unclear word ${UNCLEAR}`, markUnclear),
        !isSecondListener && h("label.inline.apart", "Language spoken", language),
      ),
      h(
        "div.actions.closing",
        button(sheet.submitted ? "Save the edit" : "Submit", submit, "primary"),
        sheet.submitted && button("Discard the edit", discard),
      ),
    ],
    keys: [
      marker && ["Alt+M", player ? "start or end a span" : "add a span", marker.press],
      marksUnclear && ["Alt+Q", "unclear word", markUnclear],
      ["Ctrl+Enter", "submit", submit],
    ].filter(Boolean),
  };
}

/** The button that marks a span: pressed at its start, and again at its end. */
function spanMarker(passages, player) {
  const addTyped = () => {
    const start = passages.passages.at(-1).end_ms / 1000;
    passages.add(start, start + TYPED_SPAN);
  };
  if (!player) return { press: addTyped, element: button("Add an audible span", addTyped) };
  const IDLE = "Start an audible span here";
  let start = null;
  const press = () => {
    if (player.audio.error) return addTyped();
    const now = player.audio.currentTime;
    if (start === null) player.release();
    else passages.add(Math.min(start, now), Math.max(start, now));
    start = start === null ? now : null;
    fill(element, start === null ? IDLE : `End the span begun at ${clock(start)}`);
  };
  const element = button(IDLE, press);
  player.onSelect = (from, to) => passages.add(from, to);
  return { press, element };
}

async function confirmAndSubmit(sheet, { passages, saver, path }, language) {
  const by = await signature();
  const reason = h("input", { required: true, pattern: ".*\\S.*" });
  const isEmpty = sheet.passages.some((passage) => !passage.text.trim());
  const where = passages.hasSpans ? "A span has no text. It" : "You have typed nothing. The video";
  const content = [
    isEmpty && h("p.warning", `${where} will count as having no speech.`),
    sheet.submitted
      ? field("Why are you changing it?", reason, "This goes into the log.")
      : h(
          "p",
          isSecondListener
            ? "It cannot be changed afterwards."
            : "Its captions are then unlocked, and any later edit is logged as not blind.",
        ),
  ];
  const [title, yes] = sheet.submitted
    ? ["Save this edit?", "Save"]
    : ["Submit this transcription?", "Submit"];
  if (!(await ask(title, content, yes, "Keep working"))) return;
  await saver.flush();
  await saver.send(
    "POST",
    path,
    () => ({ passages: sheet.passages, by, language, reason: reason.value }),
    "text",
  );
  unlocked = null;
  const { id } = sheet.video;
  if (sheet.submitted) return refresh("The edit is saved, and logged as not blind.");
  const next = nextAfter(id, (await get("api/queue")).videos, toTranscribe);
  return go(
    "transcribe",
    next,
    `Submitted ${id}. ${next ? "Here is the next video." : "That was the last one."}`,
  );
}
