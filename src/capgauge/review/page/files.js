// Choosing files, by a button or by dropping them.

import { h } from "./dom.js";
import { attempt } from "./notices.js";

export function filePicker(label, onFiles, attributes = {}, kind = "plain") {
  const onchange = attempt(async () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) await onFiles(files);
  });
  const input = h("input.unseen", { type: "file", onchange, ...attributes });
  return h(`label.picker.${kind}`, input, label);
}

export function dropZone(onFiles, ...content) {
  const zone = h("div.drop", content);
  const receive = attempt((event) => onFiles([...event.dataTransfer.files]));
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    receive(event);
  });
  return zone;
}

// Otherwise the browser opens a dropped file, which would show an export's captions.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
