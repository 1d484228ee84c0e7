// Two listeners' differences, and settling what was said.

import { get, videoPath } from "../api.js";
import { button, choice, fill, h, link } from "../dom.js";
import { bindKeys } from "../keys.js";
import { attempt } from "../notices.js";
import { go, href, refresh } from "../router.js";
import { Saver } from "../saver.js";
import { sound } from "../sound.js";
import { plural } from "../words.js";
import { excerpt, hearButton } from "./excerpts.js";

export async function settle(id, signal) {
  const path = videoPath(id, "agreement");
  const both = await get(path);
  const { element: soundCard, player } = sound(both.video, signal);
  const saver = new Saver(both.revision, path);
  const [first, second] = both.listeners;
  const names = { first: both.settled_by || !first ? "The reference" : first, second };
  const chosen = () => ({ wording: rows.map((row) => row.wording.value) });
  const save = () =>
    saver.save("choices", {
      method: "PUT",
      path,
      body: chosen(),
      words: chosen().wording.join("\n"),
    });
  const rows = both.differences.map((difference, place) =>
    differenceRow(difference, both.wording[place], { names, both, player, save }),
  );
  const throughout = (side) =>
    button(`${names[side]} throughout`, () => rows.forEach((row) => row.choose(side)));
  const onsubmit = attempt(async () => {
    await saver.send({ method: "POST", path, body: chosen(), signed: true });
    go("transcribe", id, "Settled. This is the reference now.");
  });
  const undo = attempt(async () => {
    await saver.send({ method: "DELETE", path, signed: true });
    await refresh("The reference is as it was before it was settled.");
  });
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
    both.can_undo && h("div.actions", button("Undo the settlement", undo)),
    both.spans_heard_by_one > 0 &&
      h(
        "p.hint",
        `Not compared: ${plural(both.spans_heard_by_one, "span")} that ${second} was not given.`,
      ),
    both.edit_under_way &&
      h(
        "p.warning",
        "This transcription has an edit under way. ",
        link("Save or discard it", href("transcribe", id)),
        " before you settle. Your choices here are kept.",
      ),
    rows.length > 0 && [
      soundCard,
      h(
        "form.card",
        { onsubmit },
        rows.map((row) => row.element),
        h(
          "div.actions.closing",
          h("button.primary", { disabled: both.edit_under_way }, "Settle"),
          rows.length > 1 && [throughout("first"), throughout("second")],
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

function differenceRow(difference, words, { names, both, player, save }) {
  const said = (side) => [
    side,
    `${names[side]}: ${difference[side] ? `“${difference[side]}”` : "nothing"}`,
  ];
  const sides = h("div");
  const showSides = () => {
    const side = ["first", "second"].find((each) => difference[each] === wording.value.trim());
    fill(sides, choice("Who is right?", [said("first"), said("second")], side, take));
  };
  const take = (side) => {
    wording.value = difference[side];
    save();
  };
  const oninput = () => {
    showSides();
    save();
  };
  const wording = h("input", { value: words, lang: both.language, spellcheck: "false", oninput });
  showSides();
  const element = h(
    "div.error",
    hearButton(player, difference.time, difference.end_time),
    h(
      "div",
      h("p.speech", { lang: both.language }, excerpt(difference.context)),
      h("div.actions", sides, h("label.inline", "Agreed words", wording)),
    ),
  );
  const choose = (side) => {
    take(side);
    showSides();
  };
  return { element, wording, choose };
}
