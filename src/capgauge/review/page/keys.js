// Keys that work while typing. None is one that a Japanese or Chinese input method uses
// (Ctrl+Space, Shift+Space, Ctrl+period, F6 to F10), and all give way while a word is composed.

import { h } from "./dom.js";

function nameOf(event) {
  const key = event.code.replace(/^(Key|Numpad)/, "");
  const control = event.ctrlKey || event.metaKey;
  return [control && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift", key]
    .filter(Boolean)
    .join("+")
    .replace("Escape", "Esc");
}

// Safari ends the composition before its last keydown, but still marks that one with 229.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** `keys` is a list of [key, what it does, action]. Returns their legend. */
export function bindKeys(keys, signal) {
  const onKey = (event) => {
    if (isComposing(event) || document.querySelector("dialog[open]")) return;
    const bound = keys.find(([key]) => key === nameOf(event));
    if (!bound) return;
    event.preventDefault();
    bound[2](event);
  };
  addEventListener("keydown", onKey, { signal });
  const legend = keys.map(([key, meaning]) => h("li", h("kbd", key), " ", meaning));
  return h("ul.keys", { "aria-label": "Keys that work while you type" }, legend);
}
