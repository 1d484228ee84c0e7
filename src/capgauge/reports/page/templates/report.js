"use strict";

const table = document.getElementById("item-table");
const items = table ? [...table.tBodies] : [];
const filter = document.getElementById("filter");
const onlyFlagged = document.getElementById("only-flagged");

// Opening items

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

async function setOpen(item, open) {
  item.querySelector(".opens").setAttribute("aria-expanded", open);
  item.querySelector(".detail").hidden = !open;
  const holder = item.querySelector("[data-packed]");
  if (open && holder) {
    // This is the report's own HTML, escaped when it was written.
    holder.innerHTML = await unpacked(holder.dataset.packed);
    delete holder.dataset.packed;
  }
}

async function goTo(item, offset) {
  item.hidden = false;
  await setOpen(item, true);
  const sentences = [...item.querySelectorAll("[data-start]")];
  const sentence = sentences.findLast((one) => Number(one.dataset.start) <= offset);
  const target = sentence ?? item.querySelector(".opens");
  document.querySelector(".chosen")?.classList.remove("chosen");
  if (sentence) {
    sentence.classList.add("chosen");
    sentence.tabIndex = -1;
  }
  (sentence ?? item).scrollIntoView({ block: sentence ? "center" : "start" });
  target.focus({ preventScroll: true });
}

function itemAt(address) {
  return address.startsWith("#item-") ? items.find(({ id }) => `#${id}` === address) : undefined;
}

// Sorting and filtering

function sortBy(heading) {
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const order = numeric ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
  const valued = items.map((item) => [item.rows[0].cells[heading.cellIndex].dataset.value, item]);
  // An item with no figure comes last, whichever way the rest go.
  valued.sort(([a], [b]) => (a === "") - (b === "") || (descending ? order(b, a) : order(a, b)));
  table.append(...valued.map(([, item]) => item));
}

const searchTexts = new Map();

async function searchText(item) {
  const holder = item.querySelector("[data-packed]");
  const detail = holder ? await unpacked(holder.dataset.packed) : item.rows[1].innerHTML;
  const originals = (detail.match(/<dd.*?<\/dd>/g) ?? []).join("\n");
  const text = new DOMParser().parseFromString(originals, "text/html").body.textContent;
  return `${item.rows[0].cells[0].textContent}\n${text}`.toLowerCase();
}

async function applyFilter() {
  if (filter.value && !searchTexts.size) {
    for (const item of items) searchTexts.set(item, searchText(item));
  }
  const texts = await Promise.all(items.map((item) => searchTexts.get(item) ?? ""));
  const wanted = filter.value.trim().toLowerCase();
  items.forEach((item, place) => {
    const unflagged = onlyFlagged.checked && item.dataset.flags === "0";
    item.hidden = unflagged || !texts[place].includes(wanted);
  });
  const shown = items.filter((item) => !item.hidden).length;
  document.getElementById("matching").value =
    shown < items.length ? `${shown} of ${items.length}` : "";
}

// Playing errors

const LEAD_IN = 0.8; // seconds heard before and after an error
const GUESSED_LEAD_IN = 6; // where the text has no times, and the place is only estimated

const player = document.getElementById("player");
const audio = player.querySelector("audio");
const status = player.querySelector("output");
let loaded, requested, stopAt;

function play(error) {
  const recording = document.getElementById(error.closest("[data-audio]")?.dataset.audio);
  if (!recording) return;
  requested = error.dataset;
  player.hidden = false;
  if (loaded !== recording || audio.error) {
    loaded = recording;
    audio.src = recording.value;
    audio.load();
  } else if (audio.readyState) {
    playRequested();
  }
}

function playRequested() {
  const timed = "from" in requested;
  const guess = Number(requested.share) * audio.duration;
  const margin = timed ? LEAD_IN : GUESSED_LEAD_IN;
  audio.currentTime = Math.max((timed ? Number(requested.from) : guess) - margin, 0) || 0;
  stopAt = (timed ? Number(requested.to) : guess) + margin;
  status.value = timed ? "" : "The text has no times, so the place is estimated.";
  audio.play().catch(() => {}); // a later click interrupted it, or the error event will say why
}

audio.addEventListener("loadedmetadata", playRequested);
audio.addEventListener("timeupdate", () => {
  if (audio.currentTime >= stopAt) {
    stopAt = Infinity;
    audio.pause();
  }
});
audio.addEventListener("error", () => {
  status.value = loaded.value.startsWith("data:")
    ? "This browser cannot play this recording."
    : `Cannot play ${loaded.value}. This page only links to it; --embed-audio puts it inside.`;
});

// Wiring

const PLAYABLE = "[data-from], [data-share]";

document.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  const link = within("a");
  const linked = link && (itemAt(link.getAttribute("href")) ?? link.closest("[data-flags]"));
  if (within(PLAYABLE)) {
    play(within(PLAYABLE));
  } else if (linked) {
    event.preventDefault();
    goTo(linked, Number(link.dataset.offset));
  } else if (within("#item-table thead button")) {
    sortBy(within("th"));
  } else if (within(".row") && (within(".opens") || getSelection().isCollapsed)) {
    setOpen(within("tbody"), within("tbody").querySelector(".detail").hidden);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("mark[role=button]") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    play(event.target);
  } else if (event.key === "Escape") {
    audio.pause();
    player.hidden = true;
  }
});

if (table) {
  filter.addEventListener("input", applyFilter);
  onlyFlagged.addEventListener("change", applyFilter);
  document.getElementById("show-right").addEventListener("change", ({ target }) => {
    table.classList.toggle("show-right", target.checked);
  });
  const addressed = itemAt(location.hash);
  if (addressed) goTo(addressed);
  else if (items.length === 1) setOpen(items[0], true);
}
