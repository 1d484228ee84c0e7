// Adding videos: pasted links, dropped files, and how each of them fared.

import { Unreachable, call, get } from "../api.js";
import { button, field, fill, h, table } from "../dom.js";
import { attempt, showError } from "../notices.js";
import { pagedTable } from "../paging.js";
import { refresh } from "../router.js";
import { session } from "../session.js";
import { capital, found, number, plural } from "../words.js";
import { droppedFiles, dropping } from "./dropping.js";

const POLL_MS = 500;
const LINKS = `links ${session.key}`;
const LOST =
  "capgauge is not answering, so the fetch has stopped. Run capgauge review again to resume it.";

export function addingVideos(study, signal) {
  const counts = study.statuses.map(([status, count]) => [capital(status), number(count)]);
  const inputs = study.statuses.reduce((sum, [, count]) => sum + count, 0);
  const from = inputs > study.videos ? `, from ${number(inputs)} inputs` : "";
  return [
    h("div.columns", linksForm(study, signal), dropping()),
    droppedFiles(),
    missedLinks(study.missed),
    counts.length > 0 && [
      h("h3", `The study has ${plural(study.videos, "video")}${from}`),
      table(["Outcome", ">Count"], counts),
      study.runs.length > 0 && h("p.hint", `The captions are from ${study.runs.join(", ")}.`),
    ],
  ];
}

function missedLinks(missed) {
  const row = ([link, status, reason]) => [h("span.name", link), capital(status), reason];
  return (
    missed.length > 0 && [
      h("h3", "Links without captions"),
      pagedTable(["Link", "Outcome", "Details"], missed, row, (each) => each.join(" ")),
    ]
  );
}

/** The pasted lines, less those whose every link is among the `done` ones. */
function linesLeft(text, done) {
  const longestFirst = done.toSorted((a, b) => b.length - a.length);
  const isDone = (line) => {
    const rest = longestFirst.reduce((left, link) => left.replaceAll(link, ""), line);
    return rest !== line && !/tiktok\.com|\d{15}/i.test(rest);
  };
  return text
    .split("\n")
    .filter((line) => line.trim() && !isDone(line))
    .join("\n");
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
    let answering = true;
    while (state.running && !signal.aborted) {
      fill(actions, answering ? progress(state) : h("p.warning", LOST));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      try {
        [state, answering] = [await get("api/fetch"), true];
      } catch (error) {
        if (!(error instanceof Unreachable))
          return void fill(actions, h("p.warning", error.message));
        answering = false;
      }
    }
    if (signal.aborted) return;
    const { summary, error } = state;
    if (!summary) return refresh(error ?? "The fetch was cut short. You can resume it.", "bad");
    localStorage.setItem(LINKS, linesLeft(links.value, summary.done));
    const isWhole = summary.done.length === summary.rows && !summary.warnings.length;
    await refresh(found(summary), isWhole ? "good" : "bad");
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
    "The last fetch stopped early. Check the connection, and resume it. If TikTok blocked it, wait an hour or more first.";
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
