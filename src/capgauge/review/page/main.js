// The page's steps, and the screen behind each address.

import { fill, h } from "./dom.js";
import { href, startRouter } from "./router.js";
import { judge } from "./screens/judge.js";
import { judgeList, proofreadList, transcribeList } from "./screens/lists.js";
import { proofread } from "./screens/proofread.js";
import { results } from "./screens/results.js";
import { settle } from "./screens/settle.js";
import { start } from "./screens/start.js";
import { transcribe } from "./screens/transcribe.js";
import { isSecondListener, session } from "./session.js";
import { capital } from "./words.js";

const SCREENS = {
  start: { all: start },
  transcribe: { all: transcribeList, one: transcribe },
  proofread: { all: proofreadList, one: proofread },
  judge: { all: judgeList, one: judge },
  results: { all: results },
  settle: { one: settle, step: "transcribe" },
};
const steps = isSecondListener
  ? ["transcribe"]
  : Object.keys(SCREENS).filter((name) => SCREENS[name].all);

function findScreen(name, id) {
  const screen = Object.hasOwn(SCREENS, name) && SCREENS[name][id ? "one" : "all"];
  const step = screen && (SCREENS[name].step ?? name);
  if (!steps.includes(step)) return findScreen(session.home);
  const links = steps.map((each) =>
    h("a", { href: href(each), "aria-current": each === step && "page" }, capital(each)),
  );
  fill(document.querySelector("nav"), links);
  return screen;
}

document.getElementById("study-name").textContent =
  session.name + (isSecondListener ? " · second listener" : "");
startRouter(findScreen);
