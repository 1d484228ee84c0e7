// Numbers and names as the page words them.

export const number = new Intl.NumberFormat("en").format;

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function clock(seconds) {
  if (!Number.isFinite(seconds)) return "";
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** What an import or a fetch gave. */
export const found = ({ rows, with_captions, warnings }) =>
  [`Found captions for ${number(with_captions)} of ${number(rows)}.`, ...warnings].join(" ");

export const flagName = (kind) =>
  ({ omission: "Omitted speech", invention: "Invented speech", loop: "Repeated words" })[kind] ??
  capital(kind);

export const DECISIONS = {
  keep: "Keep as they are",
  correct: "Correct them",
  exclude: "Exclude",
  recheck: "Recheck",
  "code by hand": "Code by hand",
};

const LANGUAGES = "en ja zh ar de es fr hi id it ko ms nl pl pt ru sv th tr uk vi".split(" ");

/** Language names by code, for a menu. `current` is added if it is not among them. */
export function languageNames(current) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const name = (code) => (/^[a-z]{2,3}$/.test(code) ? names.of(code) : code);
  return Object.fromEntries(
    [...LANGUAGES, current].filter(Boolean).map((code) => [code, name(code)]),
  );
}
