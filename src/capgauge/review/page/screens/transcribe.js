// Transcribing one video by ear.

import { call, get, videoPath } from "../api.js";
import { button, field, fill, h, link, select } from "../dom.js";
import { bindKeys } from "../keys.js";
import { ask, attempt, offerUndo } from "../notices.js";
import { go, href, refresh } from "../router.js";
import { Saver } from "../saver.js";
import { isSecondListener, signature } from "../session.js";
import { sound, soundLength } from "../sound.js";
import { clock, languageNames } from "../words.js";
import { reviewPrompt } from "./aside.js";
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
  const saver = new Saver(sheet.revision, path);
  const typed = () => ({ passages: sheet.passages, language: sheet.language });
  const save = () => {
    const words = sheet.passages.map((passage) => passage.text).join("\n");
    saver.save("text", { method: "PUT", path, body: typed(), words });
  };
  const passages = new Passages(sheet.passages, {
    player,
    readOnly,
    video: sheet.video,
    language: sheet.language ?? sheet.known_language,
    fixedTimes: sheet.fixed_times,
    onChange: save,
  });
  const parts = { passages, player, saver, path, typed, save };
  const work = readOnly ? submitted(sheet) : writing(sheet, parts);
  return [
    link("← All videos", href("transcribe"), "back"),
    h("h1", `Transcribe ${id}`),
    reviewPrompt(id, sheet.to_review),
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
  const { passages, player, saver, path, typed, save } = parts;
  const marksUnclear = sheet.unclear === "exclude";
  const markUnclear = () => passages.insert(UNCLEAR);
  const marker = !sheet.fixed_times && spanMarker(passages, player);
  const onchange = () => {
    sheet.language = (language.value !== sheet.known_language && language.value) || null;
    save();
  };
  const language = select(
    { "": "Tell from the text", ...languageNames(sheet.known_language) },
    sheet.language ?? sheet.known_language,
    { onchange },
  );
  if (sheet.known_language) language.options[0].remove();
  const submit = attempt(() => confirmAndSubmit(sheet, parts));
  const discard = attempt(async () => {
    const { revision } = await saver.send({ method: "PUT", path, body: { discard: true } }, "text");
    unlocked = null;
    await refresh();
    offerUndo("The edit is discarded.", async () => {
      await call("PUT", path, { ...typed(), revision });
      await refresh();
    });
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
          sheet.typed_over_another &&
            " The transcription has been replaced since you began this edit, and saving it replaces that one.",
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

async function confirmAndSubmit(sheet, { passages, player, saver, path, typed }) {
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
  const body = { ...typed(), by, reason: reason.value, sound_seconds: soundLength(player) };
  await saver.send({ method: "POST", path, body }, "text");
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
