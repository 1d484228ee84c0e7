// A long table, shown a page at a time, with a box to find a row.

import { button, fill, h, table } from "./dom.js";
import { number } from "./words.js";

const PAGE = 25;

/** `toRow` makes an item's cells, and `toText` the text that it is found by. */
export function pagedTable(header, items, toRow, toText = (item) => item.id) {
  if (items.length <= PAGE) return table(header, items.map(toRow));
  const [rows, count] = [h("div"), h("span.hint", { role: "status" })];
  let [found, first] = [items, 0];
  const show = (from) => {
    first = from;
    const page = found.slice(first, first + PAGE);
    fill(rows, table(header, page.map(toRow)));
    count.textContent = page.length
      ? `${number(first + 1)} to ${number(first + page.length)} of ${number(found.length)}`
      : "Nothing matches";
    earlier.disabled = first === 0;
    later.disabled = first + PAGE >= found.length;
  };
  const oninput = ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    found = items.filter((item) => toText(item).toLowerCase().includes(wanted));
    show(0);
  };
  const earlier = button("Previous", () => show(first - PAGE));
  const later = button("Next", () => show(first + PAGE));
  const search = h("input", { type: "search", placeholder: "Find", "aria-label": "Find", oninput });
  show(0);
  return h("div", h("div.actions", search, h("span.apart", count), earlier, later), rows);
}
