// Start: declare the study, add videos, and draw a sample.

import { call, get } from "../api.js";
import { button, field, h, link } from "../dom.js";
import { attempt } from "../notices.js";
import { href, refresh } from "../router.js";
import { signature } from "../session.js";
import { number, plural } from "../words.js";
import { addingVideos } from "./adding.js";
import { rulesForm } from "./rules.js";

export async function start(id, signal) {
  const study = await get("api/start");
  const ready = study.declared && study.with_captions > 0;
  return [
    h("h1", "Start"),
    h(
      "p.lead",
      "Set down your rules, then add the videos. No caption is shown until you have transcribed its video.",
    ),
    h("section.card", h("h2", "1. Declare the study"), rulesForm(study)),
    h("section.card", h("h2", "2. Add videos"), addingVideos(study, signal)),
    h("section.card", h("h2", "3. Draw a sample, if you want one"), sampling(study)),
    ready && h("div.actions", link("Go on to transcribing", href("transcribe"), "primary")),
  ];
}

function sampling({ sample, sample_revision: revision, with_captions: population }) {
  if (!population)
    return h("p.hint", "Once videos are added, you can check a random few in place of all.");
  const size = h("input", {
    type: "number",
    min: 1,
    max: population,
    required: true,
    value: sample?.size,
  });
  const seed = h("input", {
    required: true,
    value: sample?.seed ?? Math.floor(Math.random() * 90000) + 10000,
  });
  const onsubmit = attempt(async () => {
    const drawing = { size: size.valueAsNumber, seed: seed.value, revision, by: await signature() };
    await call("POST", "api/sample", drawing);
    await refresh("The sample is drawn, and logged with its seed.");
  });
  const drop = attempt(async () => {
    await call("DELETE", "api/sample", { revision, by: await signature() });
    await refresh("The study is of all its videos again.");
  });
  const now = sample
    ? `The study is of ${plural(sample.size, "video")}, drawn from ${number(sample.population)} with seed ${sample.seed}.`
    : `With no sample, the study is of all ${plural(population, "video")} with captions.`;
  const grown = sample && population > sample.population;
  return h(
    "form",
    { onsubmit },
    h("p", now, grown && " Videos added since then are not in it."),
    h(
      "div.columns",
      field("How many videos", size, `From 1 to ${number(population)}.`),
      field("Seed", seed, "The same seed always draws the same sample."),
    ),
    h(
      "div.actions",
      h("button.plain", sample ? "Draw again" : "Draw the sample"),
      sample && button("Use all videos", drop),
    ),
  );
}
