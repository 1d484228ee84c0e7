// One error's card: hear it, rule on its flags, say whether it matters, and correct it.

import { button, choice, field, fill, h, select } from "../dom.js";
import { ask, attempt, showError } from "../notices.js";
import { flagName } from "../words.js";
import { excerpt, hearButton } from "./excerpts.js";

const NOTE_DELAY_MS = 1500; // each save is a line in the log
const VERDICTS = [
  ["confirmed", "Confirm"],
  ["dismissed", "Dismiss"],
];
const ANSWERS = [
  [true, "Yes"],
  [false, "No"],
];
const flagNames = (kinds) => Object.fromEntries(kinds.map((kind) => [kind, flagName(kind)]));

export function errorCard(error, work) {
  const { judgements, corrections, language } = work.state;
  const line = (label, parts) =>
    h(
      "span.line",
      h("span.hint", label),
      h("span.speech", { lang: language, dir: "auto" }, excerpt(parts)),
    );
  const touched = error.id in judgements || corrections.some((each) => each.error === error.id);
  const details = h(
    "details",
    h("summary", line("Heard", error.reference), line("Captions", error.captions)),
  );
  // A long video has hundreds of errors, so a card's controls are made when it is first opened.
  const build = () => {
    if (details.open && details.children.length === 1) {
      details.append(
        h("div.controls", questions(error.id, error.flags, work), correcting(error, work)),
      );
    }
  };
  details.open = touched || error.flags.length > 0;
  details.addEventListener("toggle", build);
  build();
  return h("div.error", hearButton(work.player, error.time, error.end_time), details);
}

function questions(id, raised, work) {
  const judgement = structuredClone(work.state.judgements[id]) ?? {
    flags: {},
    changes_classification: null,
    note: "",
  };
  // An edited reference may have changed which flags this error has.
  for (const [kind, verdict] of Object.entries(judgement.flags)) {
    if (raised.includes(kind) === (verdict === "added")) delete judgement.flags[kind];
  }
  const send = () => work.send("judgement", () => ({ error: id, ...judgement }), id);
  const answer = (target, key) => (value) => {
    target[key] = value;
    send().catch(showError);
  };
  const oninput = ({ target }) => {
    judgement.note = target.value;
    work.saver.soon(id, send, NOTE_DELAY_MS);
  };
  return [
    h(
      "div.actions",
      raised.map((kind) =>
        choice(
          `Flag: ${flagName(kind).toLowerCase()}`,
          VERDICTS,
          judgement.flags[kind],
          answer(judgement.flags, kind),
        ),
      ),
      ownFlags(judgement, raised, work, () => send().catch(showError)),
    ),
    h(
      "div.actions",
      choice(
        "Does it change your classification?",
        ANSWERS,
        judgement.changes_classification,
        answer(judgement, "changes_classification"),
      ),
      h("label.inline.wide", "Note", h("input", { value: judgement.note, oninput })),
    ),
  ];
}

function ownFlags({ flags }, raised, work, save) {
  const element = h("div.actions");
  const change = (edit) => {
    edit();
    render();
    element.querySelector("select").focus();
    save();
  };
  function render() {
    const own = Object.keys(flags).filter((kind) => flags[kind] === "added");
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
  const made = () => work.state.corrections.find((each) => each.error === error.id);
  const correct = attempt(async () => {
    const heard = error.reference[1].replace(/\s+/g, " ");
    const text = h("input", {
      value: made()?.now ?? heard,
      lang: work.state.language,
      spellcheck: "false",
    });
    const reason = h("input", {
      required: true,
      pattern: ".*\\S.*",
      value: made()?.reason,
      autofocus: true,
    });
    const content = [
      h("p.speech", { lang: work.state.language }, excerpt(error.captions)),
      field("Put this in its place", text),
      field(
        "Why?",
        reason,
        "It is logged with your name and the time. The original stays as it is.",
      ),
    ];
    if (await ask("Correct the analysis copy", content, "Correct")) {
      await work.send("correction", () => ({
        error: error.id,
        text: text.value,
        reason: reason.value,
      }));
    }
  });
  const news = work.showing(
    h("span"),
    () => [made()],
    () => made() && h("span.badge.done", "Corrected"),
  );
  return h("div.actions", button("Correct it…", correct), news);
}

/** Problems that no difference in the words shows, such as a line given to the wrong speaker. */
export function addedProblems(work) {
  const { state, player } = work;
  const add = attempt(async () => {
    const kind = select(flagNames(state.flags_to_add), "speaker");
    const at = h("input", {
      type: "number",
      min: 0,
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
      await work.send("problem", () => ({
        flags: { [kind.value]: "added" },
        note: note.value,
        at: at.valueAsNumber,
      }));
    }
  });
  const card = (id) =>
    h(
      "div.error",
      hearButton(player, state.judgements[id].at),
      h("div.controls", h("span.hint", "A problem that you added"), questions(id, [], work)),
    );
  return [
    work.showing(
      h("div"),
      () => state.added,
      () => state.added.map(card),
    ),
    h(
      "div.actions.closing",
      button("Add a problem that is not listed", add),
      h("span.hint", "Such as the wrong speaker."),
    ),
  ];
}
