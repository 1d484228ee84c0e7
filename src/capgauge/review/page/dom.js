// Building elements. Text is always added as text, so nothing that users wrote becomes markup.

/** `h("p.hint", {id: "x"}, "text", child)`. Children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value" || name === "checked") element[name] = value ?? "";
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren(...shown);
  return element;
}

export const button = (label, onclick, kind = "plain") =>
  h(`button.${kind}`, { type: "button", onclick }, label);

export const link = (label, href, kind = "text") => h(`a.${kind}`, { href }, label);

export const field = (label, control, hint) =>
  h("label.field", h("span.label", label), hint && h("span.hint", hint), control);

export function select(options, value, attributes = {}) {
  const choices = Object.entries(options).map(([key, label]) => h("option", { value: key }, label));
  return Object.assign(h("select", attributes, choices), { value: value ?? "" });
}

let groups = 0;

/** Radio buttons drawn as a row of buttons. `options` is a list of [value, label]. */
export function choice(legend, options, chosen, onchoose) {
  const name = `choice-${++groups}`;
  const radios = options.map(([value, label]) => {
    const onchange = () => onchoose(value);
    return h(
      "label",
      h("input", { type: "radio", name, checked: value === chosen, onchange }),
      label,
    );
  });
  return h(
    "div.choice",
    { role: "radiogroup", "aria-label": legend },
    h("span.legend", legend),
    radios,
  );
}

/** A `choice` that can be taken back, which chooses null. */
export function clearableChoice(legend, options, chosen, onchoose) {
  const element = choice(legend, options, chosen, onchoose);
  const clear = () => {
    const radio = element.querySelector(":checked");
    radio.checked = false;
    radio.focus();
    onchoose(null);
  };
  element.append(button("Clear", clear, "quiet.clear"));
  return element;
}

/** A text box that grows with its text, and that the browser does not correct. */
export function textBox(attributes) {
  const off = {
    spellcheck: "false",
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "off",
  };
  return h("textarea.speech", { dir: "auto", rows: 2, ...off, ...attributes });
}

export function table(header, rows) {
  const numeric = header.map((name) => name.startsWith(">"));
  const cell = (tag) => (content, place) => h(numeric[place] ? `${tag}.number` : tag, [content]);
  const head = h("tr", header.map((name) => name.replace(/^>/, "")).map(cell("th")));
  const body = rows.map((row) => h("tr", row.map(cell("td"))));
  return h("div.scrolls", h("table", h("thead", head), h("tbody", body)));
}
