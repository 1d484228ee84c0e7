// Telling the person something, and asking them.

import { button, fill, h } from "./dom.js";

const banner = document.getElementById("notice");

const readingTime = (text) => 4000 + 100 * text.length;

export const clearNotice = () => fill(banner);

/** Good news goes away by itself, unless it offers an `action`. */
export function notify(message, kind = "good", action = null) {
  const close = button("Close", clearNotice, "quiet");
  const notice = h(`div.notice.${kind}`, h("span", message), action, close);
  fill(banner, notice);
  if (kind === "good" && !action) setTimeout(() => notice.remove(), readingTime(message));
}

export function offerUndo(message, undo) {
  const onclick = attempt(async () => {
    clearNotice();
    await undo();
  });
  notify(message, "good", button("Undo", onclick));
}

export function showError(error) {
  if (!error.stale) return notify(error.message, "bad");
  const advice = "Copy anything that you want to keep, then load the saved version.";
  const reload = button("Load the saved version", () => dispatchEvent(new Event("discard")));
  return notify(`${error.message} ${advice}`, "bad", reload);
}

/** A handler that runs once at a time, and shows its error if it has one. */
export function attempt(work) {
  let running = false;
  return async (event, ...rest) => {
    if (event?.type === "submit") event.preventDefault();
    if (running) return;
    running = true;
    document.body.classList.add("busy");
    try {
      await work(event, ...rest);
    } catch (error) {
      showError(error);
    } finally {
      running = false;
      document.body.classList.remove("busy");
    }
  };
}

/** Ask in a dialog. Resolves to whether the answer was yes. */
export function ask(title, content, yes, no = "Cancel") {
  return new Promise((resolve) => {
    const form = h(
      "form",
      { method: "dialog" },
      h("h2", title),
      content,
      h(
        "div.actions",
        h("button.primary", { value: "yes" }, yes),
        button(no, () => dialog.close()),
      ),
    );
    const dialog = h("dialog", { "aria-label": title }, form);
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
