// Which study this is, and who is working on it.

import { get } from "./api.js";
import { field, h } from "./dom.js";
import { ask } from "./notices.js";

export const session = await get("api/session");
export const isSecondListener = session.listener === "second";

const KEY = `${session.listener} listener`;
const shown = document.getElementById("name");
let name = localStorage.getItem(KEY);

function showName() {
  shown.hidden = !name;
  shown.textContent = name;
  shown.setAttribute("aria-label", `Working as ${name}. Change the name`);
}

async function askName() {
  const input = h("input", { value: name, required: true, pattern: ".*\\S.*", maxlength: 80 });
  const hint = "The study’s log records who did what.";
  if (await ask("Who is working?", field("Your name or initials", input, hint), "Continue")) {
    name = input.value.trim();
    localStorage.setItem(KEY, name);
    showName();
  }
}

/** The name to sign a change with. It is asked for the first time that it is needed. */
export async function signature() {
  if (!name) await askName();
  if (!name) throw new Error("That was not saved, because the log needs your name or initials.");
  return name;
}

shown.addEventListener("click", askName);
showName();
