// One error's card: hear it, rule on its flags, say whether it matters, and correct it.

import { button, clearableChoice, field, fill, h, select } from "../dom.js";
import { ask, attempt } from "../notices.js";
import { soundLength, videoEnd } from "../sound.js";
import { flagName } from "../words.js";
import { excerpt, hearButton, quotation } from "./excerpts.js";

export const NOTE_DELAY_MS = 1500; // each save is a line in the log
const VERDICTS = [
  ["confirmed", "Confirm"],
  ["dismissed", "Dismiss"],
];
const ANSWERS = [
  [true, "Yes"],
  [false, "No"],
];
const flagNames = (kinds) => Object.fromEntries(kinds.map((kind) => [kind, flagName(kind)]));

const unjudged = ({ id }) => ({
  id,
  raised: [],
  judgement: { flags: {}, changes_classification: null, note: "" },
});

export function errorCard(error, work) {
  const { problems, corrections, language } = work.state;
  const own = problems.filter((problem) => problem.error === error.id);
  const details = h("details", h("summary", quotation(error, language)));
  // An edit may have joined two errors into one, which then has both their judgements.
  const judging = (problem) => [
    problem.heard_then != null &&
      h(
        "p.hint",
        `When you judged this, you had heard ${problem.heard_then ? `“${problem.heard_then}”` : "nothing"} here.`,
      ),
    questions(problem, error.flags, work),
  ];
  // A long video has hundreds of errors, so a card's controls are made when it is first opened.
  const build = () => {
    if (details.open && details.children.length === 1) {
      const judgements = (own.length ? own : [unjudged(error)]).map(judging);
      details.append(h("div.controls", judgements, correcting(error, work)));
    }
  };
  details.open = own.length > 0 || corrections.some((each) => each.error === error.id);
  details.addEventListener("toggle", build);
  build();
  return h("div.error", hearButton(work.player, error.time, error.end_time), details);
}

/** `flagged` are the kinds that capgauge raises here today. A verdict may have outlived its flag. */
function questions(problem, flagged, work) {
  const judgement = structuredClone(problem.judgement);
  const { flags } = judgement;
  const save = (delay) =>
    work.save(problem.id, "judgement", { error: problem.id, ...judgement }, judgement.note, delay);
  const ruling = (kind) => {
    const rule = (verdict) => {
      if (verdict) flags[kind] = verdict;
      else delete flags[kind];
      if (!verdict && !flagged.includes(kind)) element.remove();
      save();
    };
    const verdict = flags[kind] === "added" ? "confirmed" : flags[kind];
    const element = clearableChoice(
      `Flag: ${flagName(kind).toLowerCase()}`,
      VERDICTS,
      verdict,
      rule,
    );
    return element;
  };
  const answer = (value) => {
    judgement.changes_classification = value;
    save();
  };
  const oninput = ({ target }) => {
    judgement.note = target.value;
    save(NOTE_DELAY_MS);
  };
  const ruled = Object.keys(flags).filter((kind) => flags[kind] !== "added");
  const kinds = [...new Set([...problem.raised, ...ruled])];
  return [
    h("div.actions", kinds.map(ruling), ownFlags(flags, [...kinds, ...flagged], work, save)),
    h(
      "div.actions",
      clearableChoice(
        "Does it change your classification?",
        ANSWERS,
        judgement.changes_classification,
        answer,
      ),
      h("label.inline.wide", "Note", h("input", { value: judgement.note, oninput })),
    ),
  ];
}

function ownFlags(flags, raised, work, save) {
  const element = h("div.actions");
  const change = (edit) => {
    edit();
    render();
    element.querySelector("select").focus();
    save();
  };
  function render() {
    const own = Object.keys(flags).filter(
      (kind) => flags[kind] === "added" && !raised.includes(kind),
    );
    const free = work.state.flags_to_add.filter(
      (kind) => !own.includes(kind) && !raised.includes(kind),
    );
    const menu = select({ "": "Another flag…", ...flagNames(free) }, "", {
      "aria-label": "Another flag",
    });
    const add = button("Add", () => change(() => (flags[menu.value] = "added")));
    add.hidden = true;
    menu.addEventListener("change", () => (add.hidden = !menu.value));
    const chip = (kind) => {
      const onclick = () => change(() => delete flags[kind]);
      return h(
        "button.chip",
        { type: "button", "aria-label": `Remove the flag ${flagName(kind)}`, onclick },
        `${flagName(kind)} ×`,
      );
    };
    return fill(element, own.map(chip), menu, add);
  }
  return render();
}

function correcting(error, work) {
  const made = () => work.state.corrections.filter((each) => each.error === error.id);
  const correct = attempt(async () => {
    const [earlier] = made();
    const isOfTheSameWords =
      earlier?.place.reference === error.reference[1] && earlier.was === error.captions[1];
    const text = h("input", {
      value: isOfTheSameWords ? earlier.now : error.reference[1],
      lang: work.state.language,
      spellcheck: "false",
    });
    const reason = h("input", {
      required: true,
      pattern: ".*\\S.*",
      value: earlier?.reason,
      autofocus: true,
    });
    const content = [
      h("p.speech", { lang: work.state.language }, excerpt(error.captions)),
      field("Put this in its place", text, earlier && "It replaces your earlier correction here."),
      field(
        "Why?",
        reason,
        "It is logged with your name and the time. The original stays as it is.",
      ),
    ];
    if (await ask("Correct the analysis copy", content, "Correct")) {
      await work.send("correction", { error: error.id, text: text.value, reason: reason.value });
    }
  });
  const news = work.showing(h("span"), made, () =>
    made().map(({ now }) => h("span.badge.done.wraps", now ? `Corrected to “${now}”` : "Deleted")),
  );
  return h("div.actions", button("Correct it…", correct), news);
}

/** Problems that no difference in the words shows, such as a line given to the wrong speaker. */
export function otherProblems(work) {
  const { state, player } = work;
  const add = attempt(async () => {
    const kind = select(flagNames(state.flags_to_add), "speaker");
    const end = videoEnd(state.video, player);
    const at = h("input", {
      type: "number",
      min: 0,
      max: Number.isFinite(end) && end,
      step: "any",
      value: player?.audio.currentTime.toFixed(1),
    });
    const note = h("input");
    const content = [
      field("What kind?", kind),
      field("At what second, if you know?", at),
      field("What is wrong?", note),
    ];
    if (await ask("Add a problem", content, "Add")) {
      await work.change("problem", {
        flags: { [kind.value]: "added" },
        note: note.value,
        at: at.valueAsNumber,
        sound_seconds: soundLength(player),
      });
    }
  });
  const card = (problem) => {
    const remove = attempt(() => work.change("drop", { id: problem.id }));
    const about =
      problem.heard_then == null
        ? "A problem that you added"
        : "A judgement that stands, though there is no error here now";
    return h(
      "div.error",
      hearButton(player, problem.time),
      h(
        "div.controls",
        h(
          "div.actions.opening",
          h("span.hint", about),
          h("span.apart", button("Remove", remove, "quiet")),
        ),
        quotation(problem, state.language, "Heard then"),
        questions(problem, [], work),
      ),
    );
  };
  return [
    state.problems.filter((problem) => !problem.error).map(card),
    h(
      "div.actions.closing",
      button("Add a problem that is not listed", add),
      h("span.hint", "Such as the wrong speaker."),
    ),
  ];
}
