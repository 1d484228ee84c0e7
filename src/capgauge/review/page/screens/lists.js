// The lists of videos to transcribe, proofread and judge.

import { get } from "../api.js";
import { button, h, link } from "../dom.js";
import { attempt, notify } from "../notices.js";
import { pagedTable } from "../paging.js";
import { href } from "../router.js";
import { isSecondListener, session } from "../session.js";
import { DECISIONS, capital, clock, number, plural } from "../words.js";

const STATES = { waiting: "To do", begun: "Begun", done: "Done" };
const badge = (label, kind) => h(`span.badge.${kind}`, label);
const nothing = (...words) => h("section.card", h("p", words));

export const toTranscribe = (video) =>
  video.wanted && video.state !== "done" && (isSecondListener || !video.has_draft);
export const toJudge = (video) =>
  !video.decision || video.decision === "recheck" || video.to_review > 0;

/** The first of the videos after `id` that is `open`, going round to the start. */
export function nextAfter(id, videos, open) {
  const place = videos.findIndex((video) => video.id === id);
  return [...videos.slice(place + 1), ...videos.slice(0, Math.max(place, 0))].find(open)?.id;
}

function progress(done, total, next, noun = "video") {
  const bar = h("progress", { max: total, "aria-label": "Done so far" });
  bar.value = done;
  return h(
    "div.actions.summary",
    next,
    bar,
    h("span", `${number(done)} of ${plural(total, noun)} done`),
  );
}

export async function transcribeList() {
  const { videos } = await get("api/queue");
  const wanted = videos.filter(
    (video) => video.wanted && (video.state === "done" || toTranscribe(video)),
  );
  const others = videos.filter((video) => !video.wanted);
  const left = wanted.filter(toTranscribe);
  const next = left.find((video) => video.state === "begun") ?? left[0];
  const action = next
    ? link("Transcribe the next video", href("transcribe", next.id), "primary")
    : !isSecondListener && link("Go on to judging", href("judge"), "primary");
  const header = [
    "Video",
    ">Length",
    "Sound",
    "Transcription",
    ...(isSecondListener ? [] : ["Second listener"]),
  ];
  const empty = isSecondListener
    ? ["Videos appear here once the first listener has submitted them."]
    : ["There is nothing to transcribe yet. ", link("Add videos", href("start")), "."];
  return [
    h("h1", "Transcribe"),
    h(
      "p.lead",
      isSecondListener
        ? "Write what you hear. This link never shows the captions, or what the first listener wrote."
        : "Write what you hear. A video’s captions stay hidden until you submit your version.",
    ),
    wanted.length
      ? h(
          "section.card",
          progress(wanted.length - left.length, wanted.length, action),
          pagedTable(header, wanted, queueRow),
        )
      : nothing(empty),
    others.length > 0 && !isSecondListener && leftOut(others),
    !isSecondListener && wanted.length > 0 && secondListener(),
  ];
}

function queueRow(video) {
  const row = [
    link(video.id, href("transcribe", video.id)),
    clock(video.seconds),
    video.has_audio ? "Yes" : "No",
    badge(STATES[video.state], video.state),
  ];
  const compare = video.second_submitted && link("Compare", href("settle", video.id));
  return isSecondListener ? row : [...row, compare];
}

function leftOut(videos) {
  const why = (video) => (video.has_captions ? "Not in the sample" : capital(video.status));
  const row = (video) => [link(video.id, href("transcribe", video.id)), why(video)];
  return h(
    "details.card",
    h("summary", `No need to transcribe: ${plural(videos.length, "video")}`),
    pagedTable(["Video", "Why"], videos, row),
  );
}

function secondListener() {
  const copy = attempt(async () => {
    await navigator.clipboard.writeText(session.second_link);
    notify("The second listener’s link is copied. It works on this computer only.");
  });
  const open = { href: session.second_link, target: "_blank", rel: "noopener" };
  return h(
    "section.card",
    h("h2", "A second listener"),
    h(
      "p",
      "Someone else can transcribe any video that you have submitted, on this computer. Their link shows neither the captions nor your words. Close your own tab before you hand over.",
    ),
    h(
      "div.actions",
      h("a.plain", open, "Open the second listener’s page"),
      button("Copy its link", copy),
    ),
  );
}

export async function proofreadList() {
  const { videos } = await get("api/queue");
  const clips = videos.filter((video) => video.has_draft || video.made === "proofread draft");
  const left = clips.filter((clip) => clip.has_draft);
  const action =
    left.length > 0 && link("Proofread the next draft", href("proofread", left[0].id), "primary");
  const row = (clip) => [
    link(clip.id, href(clip.has_draft ? "proofread" : "transcribe", clip.id)),
    clock(clip.seconds),
    clip.has_draft ? badge("To do", "waiting") : badge("Done", "done"),
  ];
  return [
    h("h1", "Proofread"),
    h(
      "p.lead",
      "A machine’s draft is never scored against. It becomes a reference once you have checked it by ear.",
    ),
    clips.length
      ? h(
          "section.card",
          progress(clips.length - left.length, clips.length, action, "draft"),
          pagedTable(["Clip", ">Length", "Draft"], clips, row),
        )
      : nothing("There are no drafts here. A blind study has none, so you can skip this step."),
  ];
}

export async function judgeList() {
  const { videos } = await get("api/judging");
  const left = videos.filter(toJudge);
  const action = left.length
    ? link("Judge the next video", href("judge", left[0].id), "primary")
    : link("See the results", href("results"), "primary");
  const row = (video) => [
    link(video.id, href("judge", video.id)),
    h("span.unbroken", video.run),
    video.rate ?? "Unscored",
    video.errors,
    video.unjudged,
    [
      video.decision
        ? badge(DECISIONS[video.decision], toJudge(video) ? "begun" : "done")
        : badge("To do", "waiting"),
      video.to_review > 0 && [" ", badge(`${number(video.to_review)} to keep or drop`, "begun")],
      video.to_settle && [
        " ",
        link("Settle the listeners’ differences first", href("settle", video.id)),
      ],
    ],
  ];
  const header = ["Video", "Run", ">Error rate", ">Errors", ">Flags to check", "Decision"];
  return [
    h("h1", "Judge"),
    h("p.lead", "Hear each error, say whether it matters, and decide what to do with the video."),
    videos.length
      ? h(
          "section.card",
          progress(videos.length - left.length, videos.length, action),
          pagedTable(header, videos, row),
        )
      : nothing(
          "Videos appear here once you have ",
          link("transcribed them", href("transcribe")),
          ".",
        ),
  ];
}
