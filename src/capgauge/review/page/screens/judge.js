// Judging one video: its two texts, its errors, its analysis copy, and the decision.

import { get, videoPath } from "../api.js";
import { button, clearableChoice, field, fill, h, link, table } from "../dom.js";
import { bindKeys } from "../keys.js";
import { attempt } from "../notices.js";
import { go, href, refresh } from "../router.js";
import { Saver } from "../saver.js";
import { sound } from "../sound.js";
import { DECISIONS, capital, number, plural } from "../words.js";
import { setAside } from "./aside.js";
import { NOTE_DELAY_MS, errorCard, otherProblems } from "./errors.js";
import { marked } from "./excerpts.js";
import { nextAfter, toJudge } from "./lists.js";

const UNDO = {
  judged: "Undo the last answer",
  corrected: "Undo the correction",
  decided: "Undo the decision",
  kept: "Undo keeping it",
  dropped: "Undo the removal",
};

/** What has been said about a video so far, and the way to say more. Fires `change`. */
class Work extends EventTarget {
  constructor(state, player, saver) {
    super();
    Object.assign(this, { state, player, saver });
    saver.onAnswer = (answer) => {
      Object.assign(state, answer);
      this.dispatchEvent(new Event("change"));
    };
  }

  /** Save what `part` of the screen already shows. `words` are what was typed in it. */
  save(part, action, body, words, delay = 0) {
    this.saver.save(part, { ...this.#request(action, body), words }, delay);
  }

  send(action, body) {
    return this.saver.send(this.#request(action, body));
  }

  /** Send a change that may show anywhere on the screen. */
  async change(action, body) {
    await this.send(action, body);
    await refresh();
  }

  #request(action, body) {
    return { method: "POST", path: videoPath(this.state.video.id, action), body, signed: true };
  }

  /** Keep `element` filled with `render()`, again whenever `depends()` gives something new. */
  showing(element, depends, render) {
    let last = null;
    const update = () => {
      const now = JSON.stringify(depends());
      if (now !== last) fill(element, render());
      last = now;
    };
    this.addEventListener("change", update);
    update();
    return element;
  }
}

export async function judge(id, signal) {
  const path = videoPath(id, "errors");
  const state = await get(path);
  const { element: soundCard, player } = sound(state.video, signal);
  const work = new Work(state, player, new Saver(state.revision, path));
  const undo = attempt(() => work.change("undo"));
  const next = attempt(async () => {
    await work.saver.flush();
    go("judge", nextAfter(id, (await get("api/judging")).videos, toJudge));
  });
  return [
    link("← All videos", href("judge"), "back"),
    h("h1", `Judge ${id}`),
    h("p.lead", headline(state)),
    !state.sampled &&
      h(
        "p.warning",
        "This video is not in the sample. Your work on it is saved, but is not counted.",
      ),
    work.showing(
      h("div"),
      () => state.set_aside,
      () => setAside(work),
    ),
    soundCard,
    h(
      "section.card",
      texts(state),
      h(
        "p.hint",
        exclusions(state),
        link("See or edit your transcription", href("transcribe", id)),
      ),
    ),
    !state.unscored &&
      h(
        "section.card",
        h("h2", "Errors"),
        h(
          "p.hint",
          state.errors.length
            ? "A flag marks an error that may change the meaning. Open any other error to flag or correct it."
            : "The captions have the same words as your transcription.",
        ),
        state.errors.map((error) => errorCard(error, work)),
        otherProblems(work),
      ),
    work.showing(
      h("div"),
      () => [state.corrections, state.decision?.decision],
      () => analysisCopy(work),
    ),
    h(
      "section.card",
      h("h2", "Decide"),
      decision(work),
      h("div.actions.closing", button("Next video", next, "primary")),
    ),
    bindKeys(
      [...(player?.keys ?? []), ["Alt+Z", "undo", undo], ["Ctrl+Enter", "next video", next]],
      signal,
    ),
    work.showing(
      h("div.undo"),
      () => state.last_step,
      () => state.last_step && button(UNDO[state.last_step], undo),
    ),
  ];
}

function headline({ unscored, rate, rate_name, unit, counts }) {
  if (unscored) return `This video is not scored: ${unscored}.`;
  if (!counts.n)
    return `There is no rate, since no speech was transcribed. The captions add ${plural(counts.errors, unit)}.`;
  const kinds = `${number(counts.substitutions)} wrong, ${number(counts.deletions)} missing, ${number(counts.insertions)} extra`;
  return [
    `${capital(rate_name)} `,
    h("strong", rate),
    `: ${plural(counts.errors, "error")} in ${plural(counts.n, unit)} (${kinds}).`,
  ];
}

function texts({ reference, captions, language, run }) {
  const piece = ([kind, text]) =>
    kind === "wrong"
      ? marked(text)
      : kind === "excluded"
        ? h("s", { title: "Not compared" }, text)
        : text;
  const column = (title, pieces) =>
    h(
      "div",
      h("h3", title),
      h("p.speech.whole", { lang: language, dir: "auto", tabindex: 0 }, pieces.map(piece)),
    );
  return h(
    "div.columns",
    column("What you heard", reference),
    column(["The captions", run && h("span.hint", ` from the run ${run}`)], captions),
  );
}

function exclusions({ exclusions: { unclear_marks, opposite_marks, outside_spans }, unit }) {
  const parts = [
    unclear_marks > 0 &&
      `${plural(unclear_marks, "unclear word")} with ${plural(opposite_marks, `caption ${unit}`)} opposite`,
    outside_spans > 0 && `${plural(outside_spans, `caption ${unit}`)} outside the audible spans`,
  ].filter(Boolean);
  return parts.length > 0 && `Struck out and not compared: ${parts.join(", and ")}. `;
}

function analysisCopy(work) {
  const { corrections, analysis_copy, language, decision } = work.state;
  if (!corrections.length) return null;
  const rows = corrections.map(({ id, was, now, reason, by, time }) => [
    was || "(nothing)",
    now || "(nothing)",
    reason,
    by,
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    button(
      "Remove",
      attempt(() => work.send("drop", { id })),
      "quiet",
    ),
  ]);
  return h(
    "section.card",
    h("h2", "The analysis copy"),
    h(
      "p.hint",
      "Your corrections are made here. The original captions and the error rate do not change.",
    ),
    ["keep", "exclude"].includes(decision?.decision)
      ? h(
          "p.warning",
          `You chose “${DECISIONS[decision.decision]}”, so these corrections are on record but are not used.`,
        )
      : h("p.speech.whole", { lang: language, dir: "auto", tabindex: 0 }, analysis_copy),
    table(["Was", "Now", "Why", "Who", "When", ""], rows),
  );
}

function decision(work) {
  let chosen = work.state.decision?.decision;
  const save = (delay) =>
    work.save(
      "decision",
      "decision",
      { decision: chosen, reason: reason.value },
      reason.value,
      delay,
    );
  const reason = h("input", {
    value: work.state.decision?.reason,
    disabled: !chosen,
    oninput: () => save(NOTE_DELAY_MS),
  });
  const choose = (value) => {
    chosen = value;
    reason.disabled = !chosen;
    save();
  };
  return [
    clearableChoice(
      "What will you do with this video’s captions?",
      Object.entries(DECISIONS),
      chosen,
      choose,
    ),
    field("Why, if you want to say", reason),
    h(
      "p.hint",
      "Excluding a video leaves its text out of the corrected copy. It still counts in the error rate.",
    ),
  ];
}
