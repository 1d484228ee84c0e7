// The study's figures, and its downloads.

import { get, respond } from "../api.js";
import { button, h, link, table } from "../dom.js";
import { attempt, notify } from "../notices.js";
import { pagedTable } from "../paging.js";
import { href } from "../router.js";
import { session } from "../session.js";
import { DECISIONS, capital, flagName, number, plural } from "../words.js";
import { notCounted } from "./aside.js";
import { quotation } from "./excerpts.js";

const DOWNLOADS = [
  ["report.html", "Report", "A web page to read or share, with every error."],
  ["workbook.xlsx", "Workbook", "Original beside working text, every aligned word, and the log."],
  [
    "corrected.csv",
    "Corrected copy",
    "The captions to code from. Videos not yet transcribed have no text.",
  ],
  ["methods.txt", "Methods paragraph", "The text below, for your paper."],
];
const card = (title, ...content) => h("section.card", h("h2", title), content);
const videoLink = (id) => link(id, href("judge", id));

export async function results() {
  const study = await get("api/results");
  const scored = study.totals.reduce((sum, each) => sum + each.videos, 0);
  const isWaiting = study.not_counted.some((each) => !each.kept);
  const copy = attempt(async () => {
    await navigator.clipboard.writeText(study.methods);
    notify("The methods paragraph is copied.");
  });
  return [
    h("h1", "Results"),
    h(
      "p.lead",
      `Scored so far: ${number(scored)} of ${plural(study.videos.length, "video")}. The figures describe these videos, not all videos.`,
      study.runs.length > 0 && ` Their captions are from ${study.runs.join(", ")}.`,
    ),
    isWaiting && notCounted(study.not_counted),
    study.totals.map(totals),
    scored === 0 &&
      h(
        "section.card",
        h(
          "p",
          "Figures appear once you have ",
          link("transcribed a video", href("transcribe")),
          ".",
        ),
      ),
    card("Downloads", h("div.downloads", DOWNLOADS.map(download))),
    scored > 0 && card("Errors that may change the meaning", meaning(study)),
    !isWaiting && notCounted(study.not_counted),
    study.unscored.length > 0 && card("Not scored", unscored(study.unscored)),
    study.videos.length > 0 && card("Each video", videos(study.videos)),
    card(
      "Methods",
      h("p.methods", study.methods),
      h("div.actions", button("Copy the paragraph", copy)),
    ),
  ];
}

function totals({
  language,
  rate_name,
  unit,
  pooled,
  mean,
  interval,
  interval_is_useful,
  counts,
  with_speech,
  exclusions,
  agreement,
  second_listened,
}) {
  const figure = (label, value, hint) =>
    h("div.figure", h("span.label", label), h("strong", value), h("span.hint", hint));
  const { unclear_marks, opposite_marks, outside_spans } = exclusions;
  const leftOut = [
    unclear_marks && plural(unclear_marks, "unclear word"),
    opposite_marks && `${plural(opposite_marks, `caption ${unit}`)} opposite`,
    outside_spans && `${plural(outside_spans, `caption ${unit}`)} outside the audible spans`,
  ].filter(Boolean);
  return card(
    `${capital(rate_name)}: ${language}`,
    h(
      "div.figures",
      figure("Pooled", pooled, `${plural(counts.errors, "error")} in ${plural(counts.n, unit)}`),
      figure(
        "95% interval",
        interval?.join(" to ") ?? "n/a",
        interval_is_useful
          ? "Where the pooled rate may lie, for videos like these"
          : "Too few videos for a useful one",
      ),
      figure("Mean", mean, `Of ${plural(with_speech, "video")}, each counting alike`),
      agreement &&
        figure("Listeners’ agreement", agreement, `On ${plural(second_listened, "video")}`),
    ),
    leftOut.length > 0 && h("p.hint", `Left out: ${leftOut.join(", ")}.`),
  );
}

function download([name, label, hint]) {
  const save = attempt(async () => {
    element.textContent = "Preparing…";
    try {
      const file = await (await respond("GET", `downloads/${name}`)).blob();
      const url = URL.createObjectURL(file);
      h("a", { href: url, download: `${session.name}-${name}` }).click();
      setTimeout(() => URL.revokeObjectURL(url), 60_000);
    } finally {
      element.textContent = label;
    }
  });
  const element = button(label, save);
  return h("div", element, h("span.hint", hint));
}

function meaning({ flags, problems, weighed, classification_changes }) {
  if (!problems.length) return h("p", "No error has been flagged.");
  const row = (problem) => [
    [videoLink(problem.video), h("span.hint.note", problem.at)],
    quotation(problem, problem.language) || "A problem that you added",
    [problem.flags, problem.note && h("span.hint.note", problem.note)],
    { true: "Yes", false: "No" }[problem.changes_classification],
  ];
  const header = ["Video", "Error", "Flags", "Changes the classification"];
  const toText = ({ video, reference, captions, flags, note }) =>
    [video, reference.join(""), captions.join(""), flags, note].join(" ");
  return [
    h(
      "p",
      weighed
        ? `You judged that errors change the classification of ${plural(classification_changes, "video")}.`
        : "You have not yet said of any error whether it changes your classification.",
    ),
    flags.length > 0 &&
      table(
        ["Kind", ">Confirmed", ">Dismissed", ">Added", ">Not judged yet"],
        flags.map(([kind, ...counts]) => [flagName(kind), ...counts]),
      ),
    pagedTable(header, problems, row, toText),
  ];
}

function unscored(rows) {
  const row = ([, why, count, of]) => [capital(why), plural(count, of.replace(/s$/, ""))];
  return [
    h(
      "p.hint",
      "These count in no rate. They are never taken for silence, or for perfect captions.",
    ),
    table(["Why", ">How many"], rows.map(row)),
  ];
}

function videos(all) {
  const worstFirst = all.toSorted((a, b) => (b.error_rate ?? -1) - (a.error_rate ?? -1));
  const row = (video) => [
    video.can_judge ? videoLink(video.id) : video.id,
    capital(video.status),
    h("span.unbroken", video.run),
    video.rate,
    video.errors,
    video.n,
    video.flags,
    DECISIONS[video.decision],
  ];
  const header = [
    "Video",
    "Status",
    "Run",
    ">Error rate",
    ">Errors",
    ">Words or characters",
    ">Flags",
    "Decision",
  ];
  const toText = (video) => `${video.id} ${video.status} ${video.decision ?? ""}`;
  return [
    worstFirst[0].error_rate > 1 &&
      h("p.hint", "A rate passes 100% when captions add more than was said."),
    pagedTable(header, worstFirst, row, toText),
  ];
}
