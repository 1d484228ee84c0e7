// The study's declared rules: the form, and the record of later changes.

import { call } from "../api.js";
import { button, field, fill, h, select, table } from "../dom.js";
import { attempt } from "../notices.js";
import { refresh } from "../router.js";
import { session, signature } from "../session.js";
import { languageNames } from "../words.js";

const LABELS = {
  purpose: "What must the words establish?",
  sampling: "How were the videos chosen?",
  language: "Language spoken",
  period: "Period",
  profile: "What counts as an error",
  unclear: "When a word is unclear",
};
const menus = (rules) => ({
  language: { "": "Several, or not known", ...languageNames(rules.language) },
  profile: {
    [rules.profile]: rules.profile,
    plain: "Plain: any other word (best for a study)",
    fair: "Fair: as plain, but other spellings are right",
    raw: "Raw: even capitals and punctuation",
  },
  unclear: { exclude: "Mark it, and leave it out", guess: "Write the best guess" },
});

export function rulesForm(study) {
  // Half-written rules are no declaration, so they are kept in the browser until they are one.
  const key = `rules ${session.key} ${study.revision}`;
  const typed = JSON.parse(localStorage.getItem(key));
  const place = h("div");
  const edit = () =>
    fill(place, form(study, key, typed))
      .querySelector("textarea")
      .focus();
  return fill(place, study.declared && !typed ? summary(study, edit) : form(study, key, typed));
}

function summary({ rules, changes }, edit) {
  const words = (name, value) => menus(rules)[name]?.[value ?? ""] ?? (value || "Not stated");
  const rows = changes.flatMap(({ time, by, reason, changes: changed }) =>
    Object.entries(changed).map(([name, [was, now]]) => [
      time.slice(0, 10),
      by,
      LABELS[name],
      words(name, was),
      words(name, now),
      reason,
    ]),
  );
  return [
    h(
      "dl",
      Object.entries(LABELS).map(([name, label]) => [
        h("dt", label),
        h("dd", words(name, rules[name])),
      ]),
    ),
    rows.length > 0 && [
      h("h3", "Later changes"),
      table(["When", "Who", "Rule", "Was", "Now", "Why"], rows),
    ],
    h("div.actions", button("Change the rules", edit)),
  ];
}

function form({ rules, declared, revision }, key, typed) {
  const values = typed ?? rules;
  const text = (tag, name, more) => h(tag, { name, value: values[name], ...more });
  const menu = (name) => field(LABELS[name], select(menus(rules)[name], values[name], { name }));
  const entered = () => Object.fromEntries(new FormData(element));
  const done = (news) => {
    localStorage.removeItem(key);
    return refresh(news);
  };
  const onsubmit = attempt(async () => {
    const { reason, ...given } = entered();
    await call("PUT", "api/rules", { rules: given, reason, revision, by: await signature() });
    await done(
      declared ? "The rules are saved, and the change is logged." : "The study is declared.",
    );
  });
  const element = h(
    "form",
    { onsubmit, oninput: () => localStorage.setItem(key, JSON.stringify(entered())) },
    field(
      LABELS.purpose,
      text("textarea", "purpose", { required: true, rows: 2 }),
      "For example: whether the speaker advises for or against watering.",
    ),
    field(
      LABELS.sampling,
      text("textarea", "sampling", { required: true, rows: 2 }),
      "For example: the first 100 public videos under #plantcare.",
    ),
    h(
      "div.columns",
      menu("language"),
      field(LABELS.period, text("input", "period", { placeholder: "When the videos were posted" })),
    ),
    h("div.columns", menu("profile"), menu("unclear")),
    declared &&
      field(
        "Why are the rules changing?",
        text("input", "reason", { required: true }),
        "This goes into the log.",
      ),
    h(
      "div.actions",
      h("button.primary", declared ? "Save the change" : "Declare the study"),
      declared && button("Cancel", () => done()),
    ),
  );
  return element;
}
