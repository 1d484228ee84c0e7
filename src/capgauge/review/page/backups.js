// Work that the server has not taken yet, kept in the browser so that a reload loses none of it.

import { Unreachable, call, get } from "./api.js";
import { button, h, link } from "./dom.js";
import { attempt } from "./notices.js";
import { session, signature } from "./session.js";

const PREFIX = `unsaved ${session.key} ${session.listener} `;

export const newBackupKey = () => PREFIX + crypto.randomUUID();

/** `source` is the address that gives the latest revision. With no requests, nothing is kept. */
export function backUp(key, { source, hash, revision, requests }) {
  if (!requests.length) return localStorage.removeItem(key);
  return localStorage.setItem(key, JSON.stringify({ source, hash, revision, requests }));
}

export async function deliver({ method, path, body, signed }, revision) {
  return call(method, path, { ...body, ...(signed && { by: await signature() }), revision });
}

async function replay(key, backup) {
  while (backup.requests.length) {
    backup.revision = (await deliver(backup.requests[0], backup.revision)).revision;
    backup.requests.shift();
    backUp(key, backup);
  }
}

/** Save all that is waiting. Resolves to a card for each piece of work that was refused. */
export async function restore(refresh) {
  const cards = [];
  for (const [key, kept] of Object.entries(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    const backup = JSON.parse(kept);
    await replay(key, backup).catch((error) => {
      if (error instanceof Unreachable) throw error;
      cards.push(refusedCard(key, backup, error, refresh));
    });
  }
  return cards;
}

function refusedCard(key, backup, error, refresh) {
  if (backup.hash !== location.hash) {
    return h("p.warning", "Some of your work was not saved. ", link("See it", backup.hash), ".");
  }
  const insist = attempt(async () => {
    await replay(key, { ...backup, revision: (await get(backup.source)).revision });
    await refresh("Your version is saved.");
  });
  const discard = () => {
    localStorage.removeItem(key);
    refresh();
  };
  return h(
    "section.card.attention",
    h("h2", "Work that was not saved"),
    h("p", error.message),
    backup.requests.map(({ words }) => words && h("p.speech.whole", { dir: "auto" }, words)),
    h(
      "div.actions",
      button("Save it over the other version", insist),
      button("Discard it", discard),
    ),
  );
}
