// Showing the screen that the address names. Leaving one never drops unsaved work unasked.

import { restore } from "./backups.js";
import { fill, h } from "./dom.js";
import { ask, clearNotice, notify } from "./notices.js";
import { everythingSaved, stopSaving } from "./saver.js";

const main = document.querySelector("main");
let find = null;
let shown = null;
let leaving = new AbortController();
let turn = 0;
let message = null;

export const href = (screen, id) => (id ? `#/${screen}/${encodeURIComponent(id)}` : `#/${screen}`);

/** Go to a screen, and say `news` once there. */
export function go(screen, id, news) {
  message = news;
  if (location.hash === href(screen, id)) return refresh();
  location.hash = href(screen, id);
}

/** `findScreen(name, id)` gives a function from an id and a signal to the screen's content. */
export function startRouter(findScreen) {
  find = findScreen;
  history.scrollRestoration = "manual"; // or a reload would scroll away from the focus
  addEventListener("hashchange", () => refresh());
  addEventListener("discard", () => {
    stopSaving({ discard: true });
    refresh();
  });
  return refresh();
}

export async function refresh(news = message, kind = "good") {
  const mine = ++turn;
  message = null;
  if (!(await mayLeave())) return history.replaceState(null, "", shown || "#");
  if (mine !== turn) return;
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  stopSaving();
  main.inert = true;
  const content = await screenAt(location.hash, signal).catch((error) => [
    h("h1", "This cannot be shown"),
    h("p", error.message),
  ]);
  if (mine !== turn) return;
  const [same, scrolled] = [shown === location.hash, scrollY];
  shown = location.hash;
  main.inert = false;
  fill(main, content);
  if (news) notify(news, kind);
  else clearNotice();
  document.title = `${main.querySelector("h1").textContent} · capgauge`;
  scrollTo(0, same ? scrolled : 0);
  const focused = main.querySelector("[data-focus]");
  (focused ?? main).focus({ preventScroll: true });
  focused?.scrollIntoView({ block: "nearest" });
}

async function screenAt(hash, signal) {
  const [, name, id] = hash.split("/").map(decodeURIComponent);
  const unsaved = await restore(refresh);
  return [unsaved, await find(name, id)(id, signal)];
}

async function mayLeave() {
  if (await everythingSaved()) return true;
  const warning = h(
    "p",
    "Your latest changes on this screen are not saved yet. This browser keeps them.",
  );
  return ask("Leave without saving?", warning, "Leave", "Stay");
}
