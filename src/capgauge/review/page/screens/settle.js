// Two listeners' differences, and settling what was said.

import { call, get, videoPath } from "../api.js";
import { choice, h, link } from "../dom.js";
import { bindKeys } from "../keys.js";
import { attempt } from "../notices.js";
import { go, href } from "../router.js";
import { signature } from "../session.js";
import { sound } from "../sound.js";
import { plural } from "../words.js";
import { excerpt, hearButton } from "./excerpts.js";

export async function settle(id, signal) {
  const path = videoPath(id, "agreement");
  const both = await get(path);
  const { element: soundCard, player } = sound(both.video, signal);
  const rows = both.differences.map((difference) => differenceRow(difference, both, player));
  const onsubmit = attempt(async () => {
    const wording = rows.map((row) => row.wording.value);
    await call("POST", path, { wording, revision: both.revision, by: await signature() });
    go("transcribe", id, "Settled. This is the reference now.");
  });
  const [first, second] = both.listeners;
  const left = both.settled_by
    ? `${both.settled_by} has settled their differences.`
    : rows.length
      ? `Settle ${plural(rows.length, "difference")} together, by listening again.`
      : "There is nothing to settle.";
  return [
    link("← All videos", href("transcribe"), "back"),
    h("h1", `Two listeners on ${id}`),
    h(
      "p.lead",
      `Agreement between ${first ?? "the reference"} and ${second}: `,
      h("strong", both.agreement),
      `. ${left}`,
    ),
    rows.length > 0 && [
      soundCard,
      h(
        "form.card",
        { onsubmit },
        rows.map((row) => row.element),
        h(
          "div.actions.closing",
          h("button.primary", "Settle"),
          h(
            "span.hint",
            "A change to the reference is logged as not blind. Both transcriptions are kept.",
          ),
        ),
      ),
      player && bindKeys(player.keys, signal),
    ],
  ];
}

function differenceRow({ first, second, context, time, end_time }, both, player) {
  const wording = h("input", { value: first, lang: both.language, spellcheck: "false" });
  const said = (name, words) => [words, `${name}: ${words.trim() ? `“${words}”` : "nothing"}`];
  const firstName = both.settled_by ? "The reference" : (both.listeners[0] ?? "The reference");
  const options = [said(firstName, first), said(both.listeners[1], second)];
  const element = h(
    "div.error",
    hearButton(player, time, end_time),
    h(
      "div",
      h("p.speech", { lang: both.language }, excerpt(context)),
      h(
        "div.actions",
        choice("Who is right?", options, first, (words) => (wording.value = words)),
        h("label.inline", "Agreed words", wording),
      ),
    ),
  );
  return { element, wording };
}
