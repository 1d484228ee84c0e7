// Adding videos: pasted links, a dropped export, and sound files named after their videos.

import { call, get, upload, videoPath } from "../api.js";
import { button, field, fill, h, table } from "../dom.js";
import { dropZone, filePicker } from "../files.js";
import { attempt, notify, showError } from "../notices.js";
import { refresh } from "../router.js";
import { session } from "../session.js";
import { capital, number, plural } from "../words.js";

const POLL_MS = 500;
const LINKS = `links ${session.name}`;
const isSound = (file) => /^(audio|video)\//.test(file.type);
const added = ({ rows, with_captions, warnings }) =>
  [`Found captions for ${number(with_captions)} of ${number(rows)}.`, ...warnings].join(" ");

export function addingVideos(study, signal) {
  const counts = study.statuses.map(([status, count]) => [capital(status), number(count)]);
  const inputs = study.statuses.reduce((sum, [, count]) => sum + count, 0);
  const from = inputs > study.videos ? `, from ${number(inputs)} inputs` : "";
  return [
    h("div.columns", linksForm(study, signal), dropping()),
    counts.length > 0 && [
      h("h3", `The study has ${plural(study.videos, "video")}${from}`),
      table(["Outcome", ">Count"], counts),
    ],
  ];
}

function dropping() {
  const receive = async (files) => {
    const news = [];
    notify("Adding the files. A large export takes a minute.", "waiting");
    for (const file of files.filter((file) => !isSound(file))) {
      news.push(added(await upload("POST", "api/export", file)));
    }
    if (files.some(isSound)) news.push(await attachSounds(files.filter(isSound)));
    await refresh(news.join(" "));
  };
  return dropZone(
    receive,
    h("span.label", "Or drop an export here"),
    h("span.hint", "From Apify’s TikTok Transcript Actor: JSON, JSON Lines, CSV or XLSX."),
    filePicker("Choose files", receive, { multiple: true }),
    h("span.hint", "Sound or video files go here too, if each name holds its video’s id."),
  );
}

async function attachSounds(files) {
  const silent = new Set(
    (await get("api/queue")).videos.filter((v) => !v.has_audio).map((v) => v.id),
  );
  let attached = 0;
  for (const file of files) {
    const names = [file.name.replace(/\.[^.]*$/, ""), ...(file.name.match(/\d{10,}/g) ?? [])];
    const id = names.find((name) => silent.delete(name));
    if (!id) continue;
    await upload("PUT", videoPath(id, "audio"), file);
    attached += 1;
  }
  const rest = files.length - attached;
  const skipped = rest ? ` ${number(rest)} named no video that lacks sound.` : "";
  return `Attached ${plural(attached, "sound file")}.${skipped}`;
}

function linksForm(study, signal) {
  const links = h("textarea", {
    rows: 4,
    required: true,
    spellcheck: "false",
    value: localStorage.getItem(LINKS),
    oninput: () => localStorage.setItem(LINKS, links.value),
  });
  const languages = h("input", { placeholder: "For example: en, ja" });
  const audio = h("input", { type: "checkbox", checked: true });
  const translations = h("input", { type: "checkbox" });
  const actions = h("div");

  async function follow(state) {
    while (state.running && !signal.aborted) {
      fill(actions, progress(state));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      state = await get("api/fetch");
    }
    if (signal.aborted) return;
    if (state.summary) localStorage.removeItem(LINKS); // the log has them now
    await refresh(state.summary && added(state.summary));
    if (state.error) showError(new Error(state.error));
  }
  const begin = async (path, body) => void follow(await call("POST", path, body)).catch(showError);
  const onsubmit = attempt(() =>
    begin("api/fetch", {
      links: links.value,
      languages: languages.value,
      translations: translations.checked,
      audio: audio.checked,
    }),
  );

  const resume = button(
    "Resume the last fetch",
    attempt(() => begin("api/fetch/resume", {})),
  );
  const stopped =
    "The last fetch stopped early. If TikTok blocked it, wait an hour or more before you resume.";
  fill(
    actions,
    study.fetch.can_resume && h("p.warning", stopped),
    h("div.actions", h("button.plain", "Fetch the captions"), study.fetch.can_resume && resume),
  );
  if (study.fetch.running) follow(study.fetch).catch(showError);
  return h(
    "form",
    { onsubmit },
    field("Paste links", links, "Public TikTok videos, one on each line. Try a single one first."),
    h("label.inline", audio, "Save the sound too, to listen here"),
    h(
      "details.more",
      h("summary", "Captions in a particular language"),
      field(
        "Languages, in order of preference",
        languages,
        "With none, you get the language spoken.",
      ),
      h("label.inline", translations, "Accept machine translations"),
    ),
    actions,
  );
}

function progress({ done, total }) {
  const count = total ? `${number(done)} of ${number(total)}` : "starting";
  const bar = h("progress", { max: total ?? 1, "aria-label": "Fetching" });
  if (total) bar.value = done;
  return [
    bar,
    h(
      "p.hint",
      `Fetching: ${count}. It goes slowly on purpose, and carries on if you leave this screen.`,
    ),
  ];
}
