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
  const receive = attempt(async (event) => onFiles(await droppedFiles(event.dataTransfer)));
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    receive(event);
  });
  return zone;
}

/** With those inside any folder. The items can be read only before the first `await`. */
async function droppedFiles({ items }) {
  const each = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
    });
  return (await Promise.all(each)).flat();
}

async function filesIn(entry) {
  const promised = (ask) => new Promise(ask);
  if (entry.isFile) return [await promised(entry.file.bind(entry))];
  const [reader, files] = [entry.createReader(), []];
  for (let some; (some = await promised(reader.readEntries.bind(reader))).length;) {
    const visible = some.filter(({ name }) => !name.startsWith("."));
    files.push(...(await Promise.all(visible.map(filesIn))).flat());
  }
  return files.sort((a, b) => a.name.localeCompare(b.name));
}

// Otherwise the browser opens a dropped file, which would show an export's captions.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
