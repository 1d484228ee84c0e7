// Adding dropped or chosen files: exports, and sound files named after their videos.

import { get, upload, videoPath } from "../api.js";
import { h } from "../dom.js";
import { dropZone, filePicker } from "../files.js";
import { notify } from "../notices.js";
import { pagedTable } from "../paging.js";
import { refresh } from "../router.js";
import { capital, found, number, plural } from "../words.js";

const isSound = (file) => /^(audio|video)\//.test(file.type);
let outcomes = []; // of the latest drop

export function dropping() {
  return dropZone(
    receive,
    h("span.label", "Or drop an export here"),
    h("span.hint", "From Apify’s TikTok Transcript Actor: JSON, JSON Lines, CSV or XLSX."),
    filePicker("Choose files", receive, { multiple: true }),
    h("span.hint", "Sound or video files go here too, if each name holds its video’s id."),
  );
}

export function droppedFiles() {
  const row = ({ name, added, words }) => [
    h("span.name", name),
    h(`span.badge.${added ? "done" : "failed"}`, added ? "Added" : "Not added"),
    words,
  ];
  return (
    outcomes.length > 0 && [
      h("h3", "The files that you gave"),
      pagedTable(["File", "Outcome", "Details"], outcomes, row, ({ name }) => name),
    ]
  );
}

async function receive(files) {
  if (!files.length) throw new Error("There is no file in what you dropped.");
  outcomes = [];
  const addEach = async (some, add) => {
    for (const file of some) {
      notify(`Adding ${file.name}. A large export takes a minute.`, "waiting");
      const outcome = await add(file).then(
        (words) => ({ added: true, words }),
        (error) => ({ added: false, words: capital(error.message) }),
      );
      outcomes.push({ name: file.name, ...outcome });
    }
  };
  // The exports go first, since they make the videos that the sounds belong to.
  await addEach(
    files.filter((file) => !isSound(file)),
    addExport,
  );
  await addEach(files.filter(isSound), soundAttacher());
  outcomes.sort((a, b) => a.added - b.added);
  const added = outcomes.filter((outcome) => outcome.added).length;
  const news = `Added ${number(added)} of ${plural(files.length, "file")}.`;
  await refresh(news, added === files.length ? "good" : "bad");
}

async function addExport(file) {
  const summary = await upload("POST", "api/export", file);
  return `${found(summary)} Stored as the run ${summary.run}.`;
}

function soundAttacher() {
  let videos = null;
  return async (file) => {
    videos ??= new Map((await get("api/queue")).videos.map((video) => [video.id, video]));
    const names = [file.name.replace(/\.[^.]*$/, ""), ...(file.name.match(/\d{10,}/g) ?? [])];
    const video = videos.get(names.find((name) => videos.has(name)));
    if (!video) throw new Error("Its name holds the id of no video in this study.");
    if (video.has_audio) throw new Error(`The video ${video.id} has sound already.`);
    await upload("PUT", videoPath(video.id, "audio"), file);
    video.has_audio = true;
    return `It is the sound of ${video.id}.`;
  };
}
